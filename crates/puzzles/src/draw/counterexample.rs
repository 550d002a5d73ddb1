//! A mistake's counterexample: what is right, above what the faulty program does.

use tiltile_i18n::Language;

use super::svg::Drawing;
use super::svg::floor::FloorPicture;
use super::svg::strip::{Owner, Strip, heading};
use crate::problem::mistakes::Play;
use crate::problem::mistakes::example::MistakeExample;
use crate::puzzle::Puzzle;
use crate::search::Search;

impl MistakeExample {
    pub fn draw(&self, language: Language) -> Option<Drawing> {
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
                let flagged = story.first_fault.or(past_the_limit);
                let wrong = Strip { flagged, ..Strip::new(board, &story.tilts) };
                let right = title.above(&Strip::new(board, &tilts).draw(), 10.0);
                Some(right.above(&heading(Owner::Rival, printed), 26.0).above(&wrong.draw(), 10.0))
            }
            (Puzzle::Floor(floor), Play::Path(shortest), Play::Path(rival)) => {
                let survey = floor.survey(&Search::new()).ok()?;
                let flagged = survey.review(floor, rival.clone()).fault.map(|(step, _)| step);
                let distances = &survey.distances;
                Some(FloorPicture { floor, distances, shortest, rival, flagged }.draw(language))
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

    use tiltile_i18n::{Language, Localize};

    use super::MistakeExample;
    use crate::problem::Problem;
    use crate::problem::check::Checker;
    use crate::problem::mistakes::Mistake;

    const MARKER: &str =
        "<!-- The rest is written by `UPDATE_DOCS=1 cargo test --lib mistakes_page`. -->\n";

    /// One language's page: its name, the way from it to the pictures, and its own words.
    struct Page {
        language: Language,
        name: &'static str,
        root: &'static str,
        titles: [&'static str; 2],
        heading: &'static str,
        caption: &'static str,
    }

    const PAGES: [Page; 2] = [
        Page {
            language: Language::English,
            name: "mistakes.md",
            root: "",
            titles: ["Marble boards", "Domino floors"],
            heading: "| Problem | Right | The program prints |",
            caption: "The right answer and the program's, for",
        },
        Page {
            language: Language::Korean,
            name: "ko/mistakes.md",
            root: "../",
            titles: ["구슬 보드", "도미노 바닥"],
            heading: "| 문제 | 정답 | 코드의 출력 |",
            caption: "정답과 코드의 답:",
        },
    ];

    fn section(example: &MistakeExample, picture: &str, page: &Page) -> String {
        let (mistake, problem) = (example.variant.mistake, example.variant.problem);
        let (name, Page { language, root, heading, caption, .. }) = (mistake.name(), page);
        let [sentence, advice] = [mistake.localize(*language), mistake.advice(*language)];
        let (right, wrong) = (Checker::new(problem, &example.puzzle).expected(), example.result());
        let [right, wrong] =
            [right, wrong].map(|text| format!("`{}`", text.trim_end().replace('\n', "`<br>`")));
        format!(
            "\n### `{name}`\n\n{sentence} {advice}\n\n```text\n{}```\n\n\
             {heading}\n|---|---|---|\n| {problem} | {right} | {wrong} |\n\n\
             ![{caption} {name}]({root}{picture})\n",
            example.puzzle
        )
    }

    #[test]
    fn the_mistakes_pages_and_their_pictures_are_what_the_models_do() {
        let docs = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).join("docs");
        let mut files = Vec::from_iter(PAGES.iter().map(|page| {
            let old = fs::read_to_string(docs.join(page.name)).unwrap();
            (page.name.to_owned(), old.split_once(MARKER).unwrap().0.to_owned() + MARKER)
        }));
        let kinds = [
            ("marble", &[Problem::FewestInTen, Problem::Fewest][..]),
            ("domino", &[Problem::Totem]),
        ];
        for (number, (kind, problems)) in kinds.into_iter().enumerate() {
            for (page, (_, text)) in PAGES.iter().zip(&mut files) {
                writeln!(text, "\n## {}", page.titles[number]).unwrap();
            }
            for &mistake in Mistake::ALL {
                let Some(&problem) = problems.iter().find(|&&it| mistake.applies_to(it)) else {
                    continue;
                };
                let example = mistake.counterexample(problem).unwrap();
                for (number, page) in PAGES.iter().enumerate() {
                    // Only a floor's picture has words.
                    let folder = if kind == "domino" { page.name } else { PAGES[0].name };
                    let picture =
                        format!("{}/{kind}-{}.svg", folder.trim_end_matches(".md"), mistake.name());
                    files[number].1 += &section(&example, &picture, page);
                    files.push((picture, example.draw(page.language).unwrap().to_svg()));
                }
            }
        }
        for (name, text) in files {
            if env::var_os("UPDATE_DOCS").is_some() {
                fs::write(docs.join(&name), &text).unwrap();
            }
            assert!(fs::read_to_string(docs.join(&name)).unwrap() == text, "docs/{name} is stale");
        }
    }
}
