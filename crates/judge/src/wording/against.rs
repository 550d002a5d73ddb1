//! The paragraphs about a comparison with accepted programs: what it assumes, and what it has tried.

use tiltile_i18n::{Language, Localize, grouped, printable, say};

use crate::paragraph::{Outlet, Part};
use crate::problem::{TriedInputs, Unknowns};
use crate::report::{Counterexample, TestCounts};

/// Returns the list of what a failure assumes.
pub fn assumptions(found: &Counterexample, outlet: Outlet, language: Language) -> Vec<Part> {
    let items =
        found.assumptions.iter().map(|it| Part::Text(format!("- {}", it.words.localize(language))));
    let heading = Part::Labelled(say!(language, against::assumes), String::new());
    let advice = found.may_be_right().then(|| {
        Part::Text(match outlet {
            Outlet::Playground => say!(language, browser::several_answers),
            _ => say!(language, against::several_answers),
        })
    });
    match found.assumptions.is_empty() {
        true => Vec::new(),
        false => [heading].into_iter().chain(items).chain(advice).collect(),
    }
}

pub fn format(unknowns: &dyn Unknowns, outlet: Outlet, language: Language) -> Vec<Part> {
    let format = unknowns.format().filter(|_| outlet != Outlet::Playground);
    let Some((text, has_guesses)) = format else { return Vec::new() };
    let heading = match has_guesses {
        true => say!(language, against::guessed_format),
        false => say!(language, against::format),
    };
    let lines =
        Vec::from_iter(text.lines().map(|line| format!("  {}", printable(line)))).join("\n");
    let advice =
        (has_guesses && outlet.has_options()).then(|| say!(language, against::edit_format));
    [Part::Listing(heading, lines)].into_iter().chain(advice.map(Part::Text)).collect()
}

/// Returns what was tried, and what was not, where no difference was found.
pub fn tried(unknowns: &dyn Unknowns, counts: &TestCounts, language: Language) -> Vec<Part> {
    let kinds = unknowns.tried();
    let samples =
        say!(language, against::samples_tried, count = grouped(counts.built_in + counts.tests));
    let row = |TriedInputs { name, compared, is_cut_short, .. }: &TriedInputs| {
        let row = format!("  {}: {}", name.localize(language), grouped(compared));
        if *is_cut_short { format!("{row} {}", say!(language, against::cut_short)) } else { row }
    };
    let rows = Vec::from_iter([format!("  {samples}")].into_iter().chain(kinds.iter().map(row)));
    let dropped: usize = kinds.iter().map(|kind| kind.dropped).sum();
    let disputed: usize = kinds.iter().map(|kind| kind.disputed).sum();
    let notes = [
        (dropped > 0).then(|| say!(language, against::dropped, count = grouped(dropped))),
        (disputed > 0).then(|| say!(language, against::disputed, count = grouped(disputed))),
        Some(match (counts.random, unknowns.format()) {
            (0, _) => say!(language, against::only_samples),
            (_, Some(_)) => say!(language, against::outside_format),
            (_, None) => say!(language, against::outside_generator),
        }),
    ];
    let listing = Part::Listing(say!(language, against::tried), rows.join("\n"));
    [listing].into_iter().chain(notes.into_iter().flatten().map(Part::Text)).collect()
}

/// Returns the labels of the expected answer and of the output.
pub fn labels(found: &Counterexample, language: Language) -> [String; 2] {
    match found.assumptions.is_empty() {
        true => [say!(language, judge::expected), say!(language, judge::actual)],
        false => [say!(language, against::theirs), say!(language, against::yours)],
    }
}
