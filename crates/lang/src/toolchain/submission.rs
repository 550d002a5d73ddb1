//! A source with its language, and what must change in a copy of it for that to run here.
//!
//! The copy is UTF-8 under an ASCII name, and every line keeps its number.

use super::Toolchain;
use super::extra_files::ExtraSourceFile;
use super::places::{ends_in_word, places};
use crate::source::{
    Edit, NamedFile, PortabilityWarning, Source, Syntax, WorkingCopy, absent_devices, begins_with,
    named_files,
};

pub struct Submission {
    pub source: Source,
    pub toolchain: &'static Toolchain,
    pub comments: String,
    pub portability_warnings: Vec<PortabilityWarning>,
    /// The files that it names. None of them is redirected unless its edits are asked for.
    pub files: Vec<NamedFile>,
    pub file_name: String,
    pub entry: Option<String>,
    /// The program's other files.
    pub extra_files: Vec<ExtraSourceFile>,
    /// The names and texts of files that take the place of those which only another system has.
    pub stand_ins: Vec<(String, String)>,
    /// The pieces of what is loaded before the program.
    pub prelude: Vec<&'static str>,
    /// Flags that go after the usual ones.
    pub extra_flags: &'static [&'static str],
    /// Whether it includes a library of which it uses little.
    pub has_large_header: bool,
    pub(super) edits: Vec<Edit>,
}

/// What a language's `adapt` reads and fills in.
pub struct Adaptation<'a> {
    pub source: &'a Source,
    pub syntax: &'a Syntax<'a>,
    pub file_name: String,
    pub entry: Option<String>,
    pub stand_ins: Vec<(String, String)>,
    pub prelude: Vec<&'static str>,
    pub edits: Vec<Edit>,
    pub portability_warnings: Vec<PortabilityWarning>,
    /// Whether the language takes any space for a plain one, outside its literals.
    pub takes_any_space: bool,
}

impl Adaptation<'_> {
    /// Gives each way to ask about the system the answer that it has on the online judge.
    pub fn answer_as_linux(&mut self, answers: &[(&str, &str)]) {
        let tokens = &self.syntax.tokens;
        for (at, first) in tokens.iter().enumerate() {
            let is_whole = |phrase: &str| {
                begins_with(&tokens[at..], phrase)
                    && !tokens[..at].last().is_some_and(|it| it.is("."))
            };
            if let Some((phrase, answer)) = answers.iter().find(|(phrase, _)| is_whole(phrase)) {
                let last = tokens[at + phrase.matches(' ').count()];
                self.edits.push(Edit::new(first.start..last.range().end, *answer));
            }
        }
    }

    /// Returns the first line on which the online judge would stumble over a space that only looks
    /// plain.
    fn odd_space(&self) -> Option<usize> {
        let Syntax { tokens, comments, .. } = self.syntax;
        let is_refused = |&&offset: &&usize| match self.takes_any_space {
            true => (tokens[..tokens.partition_point(|it| it.start <= offset)].last())
                .is_some_and(|it| it.is_literal() && offset < it.range().end),
            false => (comments[..comments.partition_point(|it| it.start < offset)].last())
                .is_none_or(|it| it.end < offset),
        };
        self.source.odd_spaces().iter().find(is_refused).map(|&offset| self.source.line_at(offset))
    }
}

impl Submission {
    pub fn new(source: Source, toolchain: &'static Toolchain) -> Self {
        let syntax = toolchain.parse(&source.text);
        let mut adaptation = Adaptation {
            source: &source,
            syntax: &syntax,
            file_name: toolchain.file_name.into(),
            entry: None,
            stand_ins: Vec::new(),
            prelude: Vec::new(),
            edits: source.plain_line_ends().collect(),
            portability_warnings: Vec::from_iter(
                source.in_cell(1).map(|_| PortabilityWarning::Notebook),
            ),
            takes_any_space: false,
        };
        (toolchain.adapt)(&mut adaptation);
        let odd_space = adaptation.odd_space().map(|line| source.file_line(line));
        let Adaptation {
            file_name,
            entry,
            stand_ins,
            prelude,
            mut edits,
            mut portability_warnings,
            ..
        } = adaptation;
        portability_warnings.extend(odd_space.map(|line| PortabilityWarning::OddSpaces { line }));
        edits.extend(absent_devices(&syntax, cfg!(windows)));
        let files = named_files(&syntax, &toolchain.streams);
        let comments = syntax.comments.iter().flat_map(|it| [&source.text[it.clone()], "\n"]);
        let (comments, extra_files) = (comments.collect(), Vec::new());
        Self {
            source,
            toolchain,
            comments,
            portability_warnings,
            files,
            file_name,
            entry,
            extra_files,
            stand_ins,
            prelude,
            extra_flags: &[],
            has_large_header: false,
            edits,
        }
    }

    /// Returns it with the newest standard of its language, or `None` if the usual flags ask for
    /// no older one.
    pub fn in_newest_standard(self) -> Option<Self> {
        (self.toolchain.id == super::cpp::CPP.id)
            .then_some(Self { extra_flags: &[super::cpp::NEWEST_STANDARD], ..self })
    }

    /// Whether its own file includes a header of that name, from any folder.
    pub fn includes(&self, name: &str) -> bool {
        self.source.text.contains(name)
            && self.syntax().includes().any(|(_, path)| path.rsplit('/').next() == Some(name))
    }

    /// Supplies the large header of that name, wherever the source expects it.
    pub fn with_header(mut self, name: &str, text: String) -> Self {
        let in_folder = format!("/{name}");
        let syntax = self.syntax();
        let paths =
            syntax.includes().filter(|(it, path)| it.is_literal() && path.ends_with(&in_folder));
        let edits = Vec::from_iter(paths.map(|(token, _)| Edit::new(token.range(), name)));
        drop(syntax);
        self.edits.extend(edits);
        self.stand_ins.push((format!("include/{name}"), text));
        Self { has_large_header: true, ..self }
    }

    pub fn syntax(&self) -> Syntax<'_> {
        self.toolchain.parse(&self.source.text)
    }

    /// Whether all of the program is in `source`, so that what that lacks is really missing.
    pub fn is_whole(&self) -> bool {
        self.extra_files.iter().all(|it| it.is_inactive)
    }

    pub(super) fn add_to_prelude(&mut self, mut pieces: Vec<&'static str>) {
        pieces.retain(|piece| !self.prelude.contains(piece));
        self.prelude.extend(pieces);
    }

    /// Returns the copy to build, with further `edits` to the original.
    pub fn copy(&self, edits: &[Edit]) -> WorkingCopy {
        WorkingCopy::new(&self.source, self.edits.iter().chain(edits).cloned())
    }

    /// Returns the lines of a copy that the compiler's errors are about, or were reached from.
    pub fn lines_with_errors(&self, messages: &str) -> Vec<usize> {
        let blames = |line: &&str| line.contains("error") || line.contains("required from here");
        let place = |line| places(line, &self.file_name).next().filter(|it| it.bytes.start == 0);
        messages.lines().filter(blames).filter_map(place).map(|place| place.line).collect()
    }

    /// Rewrites a message about our copies so that it speaks of the user's own files.
    pub fn in_users_terms(&self, message: &str) -> String {
        let text = renamed(&self.in_cells(message), &self.file_name, &self.source.name);
        let rename = |text: String, it: &ExtraSourceFile| renamed(&text, &it.file_name, &it.path);
        (self.toolchain.restore_names)(&self.extra_files.iter().fold(text, rename))
    }

    /// Numbers the lines of a notebook in the way that IPython does.
    fn in_cells(&self, message: &str) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for place in places(message, &self.file_name).filter(|place| place.is_traceback) {
            let Some(own) = self.source.in_cell(place.line) else { break };
            let before =
                message[copied..place.bytes.end].rsplit_once("line ").unwrap_or_default().0;
            text += &format!("{before}cell {}, line {}", own.cell, own.line);
            copied = place.bytes.end;
        }
        text + &message[copied..]
    }
}

fn renamed(message: &str, copy: &str, original: &str) -> String {
    let mut pieces = message.split(copy);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        while text.ends_with("./") || text.ends_with(".\\") {
            text.truncate(text.len() - 2);
        }
        text += if ends_in_word(&text) { copy } else { original };
        text += piece;
    }
    text
}
