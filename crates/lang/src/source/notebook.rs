//! Reads the code cells of a Jupyter notebook as one script.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::extract::Extract;

/// After any other cell magic, the cell is no Python.
const TRANSPARENT_MAGICS: [&str; 3] = ["%%time", "%%capture", "%%prun"];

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

type Character = (char, Range<usize>);

/// Returns the code without IPython's own commands, and the offset in it at which each line starts.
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
        let characters =
            characters(source.get(), source.get().as_ptr().addr() - json.as_ptr().addr());
        let text = String::from_iter(characters.iter().map(|it| it.0));
        if !is_python(text.lines().next().unwrap_or_default()) {
            continue;
        }
        for (characters, line) in characters.split_inclusive(|it| it.0 == '\n').zip(1..) {
            let characters = without_command(characters);
            starts.extend(characters.first().map(|_| (code.text.len(), CellLine { cell, line })));
            characters
                .iter()
                .for_each(|(character, in_file)| code.push(*character, in_file.clone()));
            if let Some((_, last)) = characters.last().filter(|it| it.0 != '\n') {
                code.push('\n', last.end..last.end);
            }
        }
    }
    if code.text.trim().is_empty() { Err(NotebookError::NoCode) } else { Ok((code, starts)) }
}

fn is_python(first_line: &str) -> bool {
    !first_line.starts_with("%%")
        || TRANSPARENT_MAGICS.iter().any(|magic| first_line.starts_with(magic))
        || first_line.starts_with("%%writefile") && first_line.trim_end().ends_with(".py")
}

/// Removes a notebook's command from a line. `%time` is taken off its statement. Any other command
/// goes whole, and leaves `pass` in a block.
fn without_command(line: &[Character]) -> Vec<Character> {
    let (indentation, rest) =
        line.split_at(line.iter().take_while(|it| " \t".contains(it.0)).count());
    let text = String::from_iter(rest.iter().map(|it| it.0));
    // An expression may go on with `% 2` or `!= 0`, and inside brackets with `%size` too.
    let marks: &[char] = if indentation.is_empty() { &['%', '!'] } else { &['!'] };
    let name = text.strip_prefix(marks).map(|name| name.trim_start_matches('%'));
    match (text.starts_with("%time "), name.is_some_and(|it| it.starts_with(char::is_alphabetic))) {
        (true, _) => [indentation, &rest["%time ".len()..]].concat(),
        (_, true) if indentation.is_empty() => Vec::new(),
        (_, true) => {
            let pass =
                "pass\n".chars().map(|character| (character, rest[0].1.start..rest[0].1.start));
            indentation.iter().cloned().chain(pass).collect()
        }
        (false, false) => line.into(),
    }
}

/// Returns the characters of all the strings in some valid JSON, which starts at `offset` of the
/// file.
fn characters(json: &str, offset: usize) -> Vec<Character> {
    let (mut characters, mut is_in_string, mut at) = (Vec::new(), false, 0);
    while let Some(first) = json[at..].chars().next() {
        let (character, length) =
            if first == '\\' { escaped(&json[at..]) } else { (first, first.len_utf8()) };
        if first == '"' {
            is_in_string = !is_in_string;
        } else if is_in_string {
            characters.push((character, offset + at..offset + at + length));
        }
        at += length;
    }
    characters
}

/// Returns the character that the escape at the start of `json` stands for, and the escape's
/// length.
fn escaped(json: &str) -> (char, usize) {
    let lengths: &[usize] = if json.starts_with("\\u") { &[6, 12] } else { &[2] };
    let read = |&length: &usize| {
        Some((serde_json::from_str(&format!("\"{}\"", json.get(..length)?)).ok()?, length))
    };
    lengths.iter().find_map(read).unwrap_or((char::REPLACEMENT_CHARACTER, lengths[0]))
}

/// `text` as it stands inside a JSON string.
pub fn escaped_text(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
