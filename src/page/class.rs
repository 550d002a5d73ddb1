//! A class at a glance, for its teacher.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tiltile_i18n::{Language, Localize, printable, say};
use tiltile_judge::problem::ProblemName;
use tiltile_judge::run::Verdict;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::check::Checker;
use tiltile_puzzles::problem::mistakes::Mistake;

use super::{document, escaped, figure, prose, user_text};

/// What has become of one student's work. It is stored between runs, so a new field needs a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub student: String,
    pub id: String,
    pub file: String,
    pub verdict: String,
    pub score: Option<usize>,
    pub marks: Vec<usize>,
    pub mistakes: Vec<String>,
    pub note: String,
    /// From the folder of the index, or empty.
    pub page: String,
    /// The name of the folder or archive that the work came in.
    #[serde(default)]
    pub class: String,
    /// Every file that was handed in.
    #[serde(default)]
    pub files: Vec<String>,
    /// The score, group by group.
    #[serde(default)]
    pub groups: Vec<GroupScore>,
    #[serde(default)]
    pub is_late: bool,
    /// What identical programs share, or empty.
    #[serde(default)]
    pub code_digest: String,
    /// The files of the class that are no student's. Only the class's first row has them.
    #[serde(skip)]
    pub unowned: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub points: usize,
    pub out_of: usize,
}

fn verdict_meaning(code: &str, language: Language) -> Option<String> {
    Some(Verdict::ALL.into_iter().find(|verdict| verdict.code() == code)?.localize(language))
}

/// Returns a verdict's code with what it means.
pub fn verdict_in_words(code: &str, language: Language) -> String {
    verdict_meaning(code, language).map_or(code.into(), |meaning| format!("{code} ({meaning})"))
}

impl Row {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted.code()
    }
}

/// Returns the page of the whole class. `sheets` are the paths of the grade sheets, and `waiting`
/// counts the pages that are not final.
pub fn index(
    rows: &[Row],
    problem: &ProblemName,
    sheets: [&str; 2],
    waiting: usize,
    language: Language,
) -> String {
    let title = match problem {
        ProblemName::Number(problem) => say!(language, grade::title, problem),
        ProblemName::Title(title) => {
            say!(language, grade::folder_title, problem = printable(title))
        }
    };
    let mut body = format!(
        "<h1 class=\"class\">{}</h1>\n<p>{} {}</p>\n",
        escaped(&title),
        summary(rows, language),
        sheets.map(|sheet| link(sheet, sheet)).join(" ")
    );
    if waiting > 0 {
        body += &format!(
            "<p><mark>{}</mark></p>\n",
            say!(language, grade::index_unfinished, count = waiting)
        );
    }
    let [student, verdict, score, mistakes, file] = [
        say!(language, grade::column_student),
        say!(language, judge::column_verdict),
        say!(language, grade::column_score),
        say!(language, judge::column_mistake),
        say!(language, judge::column_source),
    ];
    body += &format!(
        "<section class=\"wide\">\n<table>\n<tr><th>{student}<th>{verdict}<th class=\"score\">{score}\
         <th>{mistakes}<th>{file}\n{}</table>\n</section>\n",
        String::from_iter(rows.iter().map(|row| table_row(row, language)))
    );
    let built_in = if let ProblemName::Number(id) = problem { Problem::from_id(*id) } else { None };
    let Some(problem) = built_in else { return document(&title, &body, language) };
    let makers = |mistake: Mistake| {
        Vec::from_iter(rows.iter().filter(|row| row.mistakes.iter().any(|it| it == mistake.name())))
    };
    let mut made = Vec::from_iter(
        Mistake::of(problem).map(|it| (it, makers(it))).filter(|it| !it.1.is_empty()),
    );
    made.sort_by_key(|(_, makers)| Reverse(makers.len()));
    if !made.is_empty() {
        body += &format!("<h2>{}</h2>\n", say!(language, grade::commonest));
    }
    body.extend(made.iter().map(|(mistake, makers)| lesson(*mistake, makers, problem, language)));
    document(&title, &body, language)
}

pub fn summary(rows: &[Row], language: Language) -> String {
    let scores = Vec::from_iter(rows.iter().filter_map(|row| row.score));
    let (total, accepted) = (rows.len(), rows.iter().filter(|row| row.is_accepted()).count());
    let mut sentences = vec![say!(language, grade::summary, total, accepted)];
    if !scores.is_empty() {
        let mean = format!("{:.1}", scores.iter().sum::<usize>() as f64 / scores.len() as f64);
        sentences.push(say!(language, grade::mean, mean));
    }
    let count = total - scores.len();
    sentences.extend((count > 0).then(|| say!(language, grade::unscored, count)));
    sentences.join(" ")
}

fn table_row(row: &Row, language: Language) -> String {
    let [id, file, note, verdict] =
        [&row.id, &row.file, &row.note, &row.verdict].map(|it| user_text(it));
    let score = row.score.map(|score| score.to_string()).unwrap_or_default();
    let meaning = verdict_meaning(&row.verdict, language).unwrap_or_default();
    let late = if row.is_late {
        format!("<small><mark>{}</mark></small>", say!(language, grade::late))
    } else {
        String::new()
    };
    let named =
        row.mistakes.iter().map(|name| format!("<a href=\"#{0}\">{0}</a>", user_text(name)));
    format!(
        "<tr><td>{}<small>{id}</small>{late}<td class=\"verdict {verdict}\">{verdict}<small>{meaning}</small><td class=\"score\">{score}\
         <td>{}<td>{file}<small>{note}</small>\n",
        link(&row.page, &row.student),
        Vec::from_iter(named).join(", ")
    )
}

/// A mistake with its smallest counterexample, which comes from nobody's program.
fn lesson(mistake: Mistake, makers: &[&Row], problem: Problem, language: Language) -> String {
    let (name, count) = (mistake.name(), say!(language, grade::students, count = makers.len()));
    let [sentence, advice] =
        [mistake.localize(language), mistake.advice(language)].map(|it| prose(&it));
    let example = mistake.counterexample(problem).map(|example| {
        let listings = [
            (say!(language, grade::example_input), example.puzzle.to_string()),
            (
                say!(language, grade::example_right),
                Checker::new(problem, &example.puzzle).expected(),
            ),
            (say!(language, grade::example_wrong), example.result()),
        ];
        let listings = listings.map(|(label, lines)| {
            format!("<div><b>{label}</b><pre>\n{}</pre></div>\n", escaped(&lines))
        });
        let picture = example.draw(language).map(|it| figure(&it.to_svg())).unwrap_or_default();
        format!("<div class=\"example\">\n{}</div>\n{picture}", listings.concat())
    });
    let makers = Vec::from_iter(makers.iter().map(|row| link(&row.page, &row.student))).join(", ");
    format!(
        "<section id=\"{name}\">\n<h3>{name}: {count}</h3>\n<p>{makers}</p>\n<p><b>{sentence}</b> {advice}</p>\n{}</section>\n",
        example.unwrap_or_default()
    )
}

/// Returns a link, or only the label if there is no `path`.
fn link(path: &str, label: &str) -> String {
    let encoded = |character: char| match character.is_ascii()
        && !character.is_alphanumeric()
        && !"/._-".contains(character)
    {
        true => format!("%{:02X}", character as u32),
        false => character.into(),
    };
    match path {
        "" => user_text(label),
        _ => format!(
            "<a href=\"{}\">{}</a>",
            String::from_iter(path.chars().map(encoded)),
            user_text(label)
        ),
    }
}
