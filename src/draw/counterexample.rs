//! A mistake's counterexample: what is right, above what the faulty program does.

use super::svg::Drawing;
use super::svg::floor::FloorPicture;
use super::svg::strip::{Owner, Strip, heading};
use crate::problem::mistakes::Play;
use crate::problem::mistakes::specimen::Specimen;
use crate::puzzle::Puzzle;
use crate::search::Search;

impl Specimen {
    pub fn draw(&self) -> Option<Drawing> {
        let output = self.variant.output(&self.puzzle);
        // Other output comes before the answer, and the route after it.
        let printed = match self.variant.mistake.verdict() {
            Some("TLE") => "…",
            Some(_) => "!",
            None => output.lines().find(|line| line.parse::<i64>().is_ok())?,
        };
        match (&self.puzzle, &self.right, &self.wrong) {
            (Puzzle::Board(board), Play::Route(right), _) => {
                let title = match right {
                    Some(route) => heading(Owner::Shortest, &route.len().to_string()),
                    None => heading(Owner::Nobody, "-1"),
                };
                let tilts = board.replay(right.as_deref().unwrap_or_default()).ok()?;
                let story = self.story()?;
                let past_the_limit = self.variant.problem.max_moves().map(|limit| limit + 1);
                let flagged = story.astray.or(past_the_limit);
                let wrong = Strip { flagged, ..Strip::new(board, &story.tilts) };
                let right = title.above(&Strip::new(board, &tilts).draw(), 10.0);
                Some(right.above(&heading(Owner::Rival, printed), 26.0).above(&wrong.draw(), 10.0))
            }
            (Puzzle::Floor(floor), Play::Path(shortest), Play::Path(rival)) => {
                let survey = floor.survey(&Search::new()).ok()?;
                let flagged = survey.review(floor, rival.clone()).fault.map(|(step, _)| step);
                let distances = &survey.distances;
                Some(FloorPicture { floor, distances, shortest, rival, flagged }.draw())
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;
    use std::path::Path;
    use std::{env, fs};

    use crate::messages::{Language, Localize};
    use crate::problem::check::Checker;
    use crate::problem::mistakes::Mistake;
    use crate::problem::{Problem, PuzzleKind};

    const MARKER: &str =
        "<!-- The rest is written by `UPDATE_DOCS=1 cargo test --lib mistakes_page`. -->\n";

    /// The section on a mistake, and the name and text of its picture.
    fn section(mistake: Mistake, problem: Problem) -> (String, String, String) {
        let example = mistake.counterexample(problem).unwrap();
        let name = mistake.name();
        let picture = match problem.kind() {
            PuzzleKind::Marble => format!("mistakes/marble-{name}.svg"),
            PuzzleKind::Domino => format!("mistakes/domino-{name}.svg"),
        };
        let [en, ko] = [Language::English, Language::Korean]
            .map(|language| format!("{} {}", mistake.localize(language), mistake.advice(language)));
        let (right, wrong) = (Checker::new(problem, &example.puzzle).expected(), example.result());
        let [right, wrong] =
            [right, wrong].map(|text| format!("`{}`", text.trim_end().replace('\n', "`<br>`")));
        let text = format!(
            "\n### `{name}`\n\n{en}\n\n{ko}\n\n```text\n{}```\n\n\
             | Problem | Right | The program prints |\n|---|---|---|\n| {problem} | {right} | {wrong} |\n\n\
             ![The right answer and the program's, for {name}]({picture})\n",
            example.puzzle
        );
        (text, picture, example.draw().unwrap().to_svg())
    }

    #[test]
    fn the_mistakes_page_and_its_pictures_are_what_the_models_do() {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        let old = fs::read_to_string(docs.join("mistakes.md")).unwrap();
        let mut page = old.split_once(MARKER).unwrap().0.to_owned() + MARKER;
        let mut files = Vec::new();
        let boards = [Problem::FewestInTen, Problem::Fewest];
        for (title, problems) in
            [("Marble boards", &boards[..]), ("Domino floors", &[Problem::Totem])]
        {
            writeln!(page, "\n## {title}").unwrap();
            for &mistake in Mistake::ALL {
                if let Some(&problem) =
                    problems.iter().find(|&&problem| mistake.applies_to(problem))
                {
                    let (text, picture, svg) = section(mistake, problem);
                    page += &text;
                    files.push((picture, svg));
                }
            }
        }
        files.push(("mistakes.md".to_owned(), page));
        for (name, text) in files {
            if env::var_os("UPDATE_DOCS").is_some() {
                fs::write(docs.join(&name), &text).unwrap();
            }
            assert!(fs::read_to_string(docs.join(&name)).unwrap() == text, "docs/{name} is stale");
        }
    }
}
