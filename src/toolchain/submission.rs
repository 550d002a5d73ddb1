//! A source with its language, and what must change in a copy of it for that to run here.
//!
//! The copy is UTF-8 under an ASCII name, and every line keeps its number.

use super::Toolchain;
use crate::source::{
    Edit, Habit, NamedFile, Scan, Source, WorkingCopy, absent_devices, named_files,
};

pub struct Submission {
    pub source: Source,
    pub toolchain: &'static Toolchain,
    pub comments: String,
    pub habits: Vec<Habit>,
    /// None of them is redirected unless its edits are asked for.
    pub files: Vec<NamedFile>,
    pub file_name: String,
    pub entry: Option<String>,
    pub has_own_headers: bool,
    edits: Vec<Edit>,
}

/// What a language's `adapt` reads and fills in.
pub struct Adaptation<'a> {
    pub source: &'a Source,
    pub scan: &'a Scan<'a>,
    pub file_name: String,
    pub entry: Option<String>,
    pub has_own_headers: bool,
    pub edits: Vec<Edit>,
    pub habits: Vec<Habit>,
}

impl Submission {
    pub fn new(source: Source, toolchain: &'static Toolchain) -> Self {
        let scan = Scan::new(&source.text, toolchain.syntax);
        let mut adaptation = Adaptation {
            source: &source,
            scan: &scan,
            file_name: toolchain.file_name.into(),
            entry: None,
            has_own_headers: false,
            edits: source.plain_line_ends().collect(),
            habits: Vec::new(),
        };
        (toolchain.adapt)(&mut adaptation);
        let Adaptation { file_name, entry, has_own_headers, mut edits, habits, .. } = adaptation;
        edits.extend(absent_devices(&scan, cfg!(windows)));
        let files = named_files(&scan, &toolchain.streams);
        let comments = scan.comments;
        Self {
            source,
            toolchain,
            comments,
            habits,
            files,
            file_name,
            entry,
            has_own_headers,
            edits,
        }
    }

    pub fn scan(&self) -> Scan<'_> {
        Scan::new(&self.source.text, self.toolchain.syntax)
    }

    /// The copy to build, with further `edits` to the original.
    pub fn copy(&self, edits: &[Edit]) -> WorkingCopy {
        WorkingCopy::new(&self.source, self.edits.iter().chain(edits).cloned())
    }

    /// The lines of a copy that the compiler's errors are about, or were reached from.
    pub fn lines_with_errors(&self, messages: &str) -> Vec<usize> {
        let blames = |line: &&str| line.contains("error") || line.contains("required from here");
        let number =
            |line: &str| line.strip_prefix(&self.file_name)?.split(':').nth(1)?.parse().ok();
        messages.lines().filter(blames).filter_map(number).collect()
    }

    /// Rewrites a message about our copy so that it speaks of the user's own file.
    pub fn in_users_terms(&self, message: &str) -> String {
        let mut pieces = message.split(&self.file_name);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            if text.ends_with("./") {
                text.truncate(text.len() - 2);
            }
            let is_in_word =
                text.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
            text += if is_in_word { &self.file_name } else { &self.source.name };
            text += piece;
        }
        (self.toolchain.restore_names)(&text)
    }
}
