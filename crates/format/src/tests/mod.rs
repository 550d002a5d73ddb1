mod inference;
mod language;
mod pages;
mod properties;

use crate::{Format, Statement, infer};

fn parsed(text: &str) -> Format {
    Format::parse(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"))
}

/// Returns the likeliest format on one line, with ` / ` between its lines.
fn inferred(description: &str, samples: &[&str], programs: &[crate::ProgramReads]) -> String {
    let statement = if description.is_empty() {
        Statement::default()
    } else {
        Statement::read(&format!("Input\n{description}"))
    };
    let text = infer(samples, &statement, programs)[0].to_string();
    let text = text
        .strip_suffix("no other rules?\n")
        .expect("an inferred format is never sure")
        .replace(",\n", ",");
    Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")))
        .join(" / ")
}
