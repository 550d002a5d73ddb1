//! A judge's report as one web page, which needs no other file and holds no script.

use super::{board_picture, floor_picture, step};
use crate::judge::{Report, Verdict};
use crate::messages::judge::{Excerpt, Part, notes, paragraphs};
use crate::messages::{Language, printable, say};
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::source::Source;

const STYLE: &str = include_str!("page.css");
/// Even if some text did get through as markup, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub fn html(report: &Report, name: &str, language: Language) -> String {
    let section = |parts: Vec<Part>| {
        format!("<section>\n{}</section>\n", String::from_iter(parts.into_iter().map(part)))
    };
    let notes = notes(report, language)
        .into_iter()
        .map(|text| vec![Part::Labelled(say!(language, cli::note) + ":", text)]);
    let mut body: String =
        paragraphs(report, name, false, language).into_iter().chain(notes).map(section).collect();
    if let Some(submission) = &report.submission {
        body += &listing(&submission.source, &report.lines(), language);
    }
    let verdict = report.verdict().map_or("", Verdict::code);
    let tag = match language {
        Language::English => "en",
        Language::Korean => "ko",
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"{tag}\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{verdict} {}</title>\n<style>\n{STYLE}</style>\n<main>\n{body}</main>\n</html>\n",
        escaped(&printable(name))
    )
}

fn part(part: Part) -> String {
    match part {
        Part::Headline(verdict, text) => {
            format!("<h1 class=\"{}\">{}</h1>\n", verdict.code(), escaped(&text))
        }
        Part::Text(text) => format!("<p>{}</p>\n", prose(&text)),
        Part::Verbatim(text) => format!("<pre>\n{}</pre>\n", escaped(&text)),
        Part::Labelled(label, text) => {
            format!("<p><b>{}</b> {}</p>\n", escaped(&label), prose(&text))
        }
        Part::Listing(heading, text) => {
            format!("<p><b>{}</b></p>\n<pre>\n{}</pre>\n", escaped(&heading), escaped(&text))
        }
        Part::Picture(puzzle, problem) => figure(&answer(puzzle, problem).unwrap_or_default()),
        Part::Step(wrong) => figure(&step::svg(wrong)),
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

fn answer(puzzle: &Puzzle, problem: Problem) -> Option<String> {
    let search = Search::new().max_moves(problem.max_moves());
    let drawing = match puzzle {
        Puzzle::Board(board) => board_picture(board, &board.explain(&search).ok()?, None),
        Puzzle::Floor(floor) => floor_picture(floor, &floor.survey(&search).ok()?, None).draw(),
    };
    Some(drawing.to_svg())
}

fn figure(svg: &str) -> String {
    format!("<figure>{svg}</figure>\n")
}

/// The whole source, with the `marked` lines standing out.
fn listing(source: &Source, marked: &[usize], language: Language) -> String {
    let line = |number: usize| {
        let class = if marked.contains(&number) { " class=\"marked\"" } else { "" };
        let text = escaped(&printable(&source.line(number).replace('\t', "    ")));
        let value =
            source.in_cell(number).map(|it| format!(" value=\"{}\"", it.line)).unwrap_or_default();
        format!("<li id=\"line-{number}\"{value}{class}>{text}</li>\n")
    };
    let lines: String = (1..=source.line_at(source.text.trim_end().len())).map(line).collect();
    format!(
        "<section>\n<h2>{}</h2>\n<ol>\n{lines}</ol>\n</section>\n",
        say!(language, mend::source)
    )
}

/// What stands between backticks is code.
fn prose(text: &str) -> String {
    let text = escaped(text);
    if text.matches('`').count() % 2 == 1 {
        return text;
    }
    let piece = |(at, piece): (usize, &str)| {
        if at % 2 == 1 { format!("<code>{piece}</code>") } else { piece.into() }
    };
    text.split('`').enumerate().map(piece).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
