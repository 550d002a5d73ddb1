//! A judge's report.

use tiltile_i18n::{Language, say};
use tiltile_judge::paragraph::{Excerpt, Outlet, Part};
use tiltile_judge::report::Report;
use tiltile_judge::run::Verdict;
use tiltile_judge::wording::{notes, paragraphs};
use tiltile_lang::source::Source;

use super::class::{GroupScore, Row};
use super::{document, escaped, figure, prose, user_text};

/// The page for whoever ran the judge.
pub fn html(report: &Report, name: &str, language: Language) -> String {
    page(report, name, Outlet::CommandLine { is_saved: false }, "", language)
}

/// The page that a teacher sends to the program's author, whose grade is in `row`.
pub fn student_html(report: &Report, name: &str, row: &Row, language: Language) -> String {
    page(report, name, Outlet::StudentPage, &score(row, language), language)
}

fn score(row: &Row, language: Language) -> String {
    let Some(score) = row.score else { return String::new() };
    let group = |GroupScore { name, points, out_of }: &GroupScore| {
        let class = if points < out_of { " class=\"lost\"" } else { "" };
        format!("<tr{class}><td>{}<td class=\"score\">{points} / {out_of}\n", user_text(name))
    };
    let late = if row.is_late {
        format!("<p>{}</p>\n", say!(language, grade::handed_in_late))
    } else {
        String::new()
    };
    format!(
        "<section>\n<table class=\"groups\">\n<tr><th>{}<th class=\"score\">{score} / 100\n{}</table>\n{late}</section>\n",
        say!(language, grade::column_score),
        String::from_iter(row.groups.iter().map(group)),
    )
}

/// Lays a report out, with the markup of its `score` under the verdict.
fn page(report: &Report, name: &str, outlet: Outlet, score: &str, language: Language) -> String {
    let section = |parts: Vec<Part>| {
        format!(
            "<section>\n{}</section>\n",
            String::from_iter(parts.into_iter().map(|it| part(it, language)))
        )
    };
    let notes = notes(report, language)
        .into_iter()
        .map(|text| vec![Part::Labelled(say!(language, cli::note) + ":", text)]);
    let mut sections =
        paragraphs(report, name, outlet, language).into_iter().chain(notes).map(section);
    let mut body = sections.next().unwrap_or_default() + score;
    body.extend(sections);
    if let Some(submission) = &report.submission {
        body += &listing(&submission.source, &report.lines(), language);
    }
    let verdict = report.verdict().map_or("", Verdict::code);
    document(&format!("{verdict} {name}"), &body, language)
}

/// The page of somebody for whom there is no verdict.
pub fn without_verdict(name: &str, reason: &str, language: Language) -> String {
    let (title, about) = (say!(language, grade::not_judged), user_text(name));
    let body = format!(
        "<h1>{title}</h1>\n<p>{about}</p>\n<section>\n<p>{}</p>\n</section>\n",
        escaped(reason)
    );
    document(name, &body, language)
}

fn part(part: Part, language: Language) -> String {
    match part {
        Part::Headline(verdict, text) => {
            format!("<h1 class=\"{}\">{}</h1>\n", verdict.code(), escaped(&text))
        }
        Part::Text(text) => format!("<p>{}</p>\n", prose(&text)),
        Part::Verbatim(text) => format!("<pre>\n{}</pre>\n", escaped(&text)),
        Part::Labelled(label, text) => {
            format!("<p><b>{}</b> {}</p>\n", escaped(&label), prose(&text))
        }
        Part::Listing(heading, text) | Part::Input { heading, shown: text, .. } => {
            format!("<p><b>{}</b></p>\n<pre>\n{}</pre>\n", escaped(&heading), escaped(&text))
        }
        Part::Outputs(outputs) => outputs.map(|it| self::part(it.listing(), language)).concat(),
        Part::Picture(picture) => figure(&picture.svg(language).unwrap_or_default()),
        Part::Excerpt(Excerpt { file, line, code_line, pieces, label }) => {
            let ([before, marked, after], [file, label]) =
                (pieces.map(|it| escaped(&it)), [file, label].map(|it| escaped(&it)));
            let before = before.trim_start();
            format!(
                "<p><a href=\"#line-{code_line}\">{file}:{line}</a> {label}</p>\n<pre>{before}<mark>{marked}</mark>{after}</pre>\n"
            )
        }
        Part::Diff(lines) => {
            let line = |line: &String| match line.chars().next() {
                Some('+') => format!("<ins>{}</ins>\n", escaped(line)),
                Some('-') => format!("<del>{}</del>\n", escaped(line)),
                _ => escaped(line) + "\n",
            };
            format!("<pre>{}</pre>\n", String::from_iter(lines.iter().map(line)))
        }
    }
}

/// The whole source, with the `marked` lines standing out.
fn listing(source: &Source, marked: &[usize], language: Language) -> String {
    let line = |number: usize| {
        let class = if marked.contains(&number) { " class=\"marked\"" } else { "" };
        let text = user_text(&source.line(number).replace('\t', "    "));
        let value =
            source.in_cell(number).map(|it| format!(" value=\"{}\"", it.line)).unwrap_or_default();
        format!("<li id=\"line-{number}\"{value}{class}>{text}</li>\n")
    };
    let lines: String = (1..=source.line_at(source.text.trim_end().len())).map(line).collect();
    format!(
        "<section>\n<h2>{}</h2>\n<ol>\n{lines}</ol>\n</section>\n",
        say!(language, repair::source)
    )
}
