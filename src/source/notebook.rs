//! Reads the code cells of a Jupyter notebook as one script.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::extract::Extract;

/// After any other cell magic, the cell is no Python.
const TRANSPARENT_MAGICS: [&str; 4] = ["%%time", "%%capture", "%%writefile", "%%prun"];

/// A line as a notebook shows it. Both numbers count from 1, and cells of every kind count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellLine {
    pub cell: usize,
    pub line: usize,
}

#[derive(Debug)]
pub enum NotebookError {
    /// The file stops being a notebook there.
    Malformed {
        line: usize,
        column: usize,
    },
    NotPython,
    NoCode,
}

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell<'a> {
    cell_type: String,
    /// A string, or a list of them.
    #[serde(borrow)]
    source: &'a RawValue,
}

type Letter = (char, Range<usize>);

/// The code without IPython's own commands, and the offset in it at which each line starts.
pub fn read(json: &str) -> Result<(Extract, Vec<(usize, CellLine)>), NotebookError> {
    let notebook: Notebook = serde_json::from_str(json)
        .map_err(|error| NotebookError::Malformed { line: error.line(), column: error.column() })?;
    let language = notebook.metadata["kernelspec"]["language"].as_str();
    if language.is_some_and(|language| !language.to_lowercase().starts_with("python")) {
        return Err(NotebookError::NotPython);
    }
    let (mut code, mut starts) = (Extract::default(), Vec::new());
    let cells = notebook.cells.iter().zip(1..).filter(|(cell, _)| cell.cell_type == "code");
    for (Cell { source, .. }, cell) in cells {
        let letters = letters(source.get(), source.get().as_ptr().addr() - json.as_ptr().addr());
        let text = String::from_iter(letters.iter().map(|it| it.0));
        if text.starts_with("%%") && !TRANSPARENT_MAGICS.iter().any(|it| text.starts_with(it)) {
            continue;
        }
        let lines = letters.split_inclusive(|it| it.0 == '\n').zip(text.lines()).zip(1..);
        for ((letters, _), line) in lines.filter(|((_, text), _)| !is_command(text)) {
            starts.push((code.text.len(), CellLine { cell, line }));
            letters.iter().for_each(|(letter, spelling)| code.push(*letter, spelling.clone()));
            if let Some((_, last)) = letters.last().filter(|it| it.0 != '\n') {
                code.push('\n', last.end..last.end);
            }
        }
    }
    if code.text.trim().is_empty() { Err(NotebookError::NoCode) } else { Ok((code, starts)) }
}

/// `%time` or `!pip`, but not the `% 2` or `!= 0` of an expression that goes on.
fn is_command(line: &str) -> bool {
    let name = line.strip_prefix(['%', '!']).map(|rest| rest.trim_start_matches('%'));
    name.is_some_and(|name| name.starts_with(|letter: char| letter.is_ascii_alphabetic()))
}

/// The characters of all the strings in some valid JSON, which starts at `offset` of the file.
fn letters(json: &str, offset: usize) -> Vec<Letter> {
    let (mut letters, mut is_in_string, mut at) = (Vec::new(), false, 0);
    while let Some(first) = json[at..].chars().next() {
        let (letter, length) =
            if first == '\\' { escaped(&json[at..]) } else { (first, first.len_utf8()) };
        if first == '"' {
            is_in_string = !is_in_string;
        } else if is_in_string {
            letters.push((letter, offset + at..offset + at + length));
        }
        at += length;
    }
    letters
}

/// The character that the escape at the start of `json` stands for, and the escape's length.
fn escaped(json: &str) -> (char, usize) {
    let lengths: &[usize] = if json.starts_with("\\u") { &[6, 12] } else { &[2] };
    let read = |&length: &usize| {
        Some((serde_json::from_str(&format!("\"{}\"", json.get(..length)?)).ok()?, length))
    };
    lengths.iter().find_map(read).unwrap_or((char::REPLACEMENT_CHARACTER, lengths[0]))
}

/// `text` as it stands inside a JSON string.
pub fn spelt(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
