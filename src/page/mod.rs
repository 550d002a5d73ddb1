//! Web pages, each of which needs no other file and holds no script.

pub mod class;
mod report;

pub use report::{html, student_html, without_verdict};
use tiltile_i18n::{Language, printable};

const STYLE: &str = include_str!("style.css");
/// Even if some text did get through as markup, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

fn document(title: &str, body: &str, language: Language) -> String {
    let tag = language.tag();
    format!(
        "<!DOCTYPE html>\n<html lang=\"{tag}\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n<main>\n{body}</main>\n</html>\n",
        user_text(title)
    )
}

fn figure(svg: &str) -> String {
    format!("<figure>{svg}</figure>\n")
}

/// Converts prose to HTML. What stands between backticks is code.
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

/// Converts a name or a line of the user's to HTML, with its control characters made visible.
fn user_text(text: &str) -> String {
    escaped(&printable(text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
