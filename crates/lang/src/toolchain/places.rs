//! Finds the places in a file that the messages of compilers and runtimes name.

use std::ops::Range;

/// What stands between a file's name and its line: for most tools, for Visual Studio, and for Python.
const SEPARATORS: [&str; 4] = [":", "(", "\", line ", ", line "];

pub struct Place {
    /// From the file's name to the end of the line's number.
    pub bytes: Range<usize>,
    pub line: usize,
    pub column: Option<usize>,
    /// Python's traceback ends with the innermost call, and all others begin with it.
    pub is_traceback: bool,
}

pub fn places<'a>(text: &'a str, file_name: &'a str) -> impl Iterator<Item = Place> + 'a {
    let digits = |text: &'a str| &text[..text.bytes().take_while(u8::is_ascii_digit).count()];
    text.match_indices(file_name).filter_map(move |(start, _)| {
        let after = &text[start + file_name.len()..];
        let separator = SEPARATORS.into_iter().find(|it| after.starts_with(it))?;
        let line = digits(&after[separator.len()..]);
        let end = start + file_name.len() + separator.len() + line.len();
        let column = text[end..].strip_prefix([':', ',']).and_then(|it| digits(it).parse().ok());
        let line = line.parse().ok().filter(|_| !ends_in_word(&text[..start]))?;
        Some(Place { bytes: start..end, line, column, is_traceback: separator.ends_with("line ") })
    })
}

/// Returns the innermost place of a crash, or that of the first error.
pub fn chief_place(text: &str, file_name: &str) -> Option<Place> {
    let last_call = places(text, file_name).filter(|place| place.is_traceback).last();
    last_call.or_else(|| places(text, file_name).next())
}

pub fn ends_in_word(text: &str) -> bool {
    text.ends_with(|character: char| character.is_alphanumeric() || character == '_')
}
