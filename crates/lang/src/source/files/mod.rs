//! The files that a program names, and the edits that would make each its input or its output.
//!
//! A file that is neither keeps its name, and so behaves as it would on the online judge.

mod computed;
mod usage;

use std::collections::{HashMap, HashSet};

use usage::{FileUse, Mention};

use super::{Edit, PortabilityWarning, Syntax, Token};

pub const INPUT_FILE: &str = "input.txt";
/// Not `output.txt`, which a program may well choose for its log.
pub const OUTPUT_FILE: &str = "tiltile-output.txt";

/// Parts of the names that people give to inputs, to logs, and to answers.
const INPUT_NAMES: [&str; 8] = ["in", "test", "sample", "ex", "case", "data", "예제", "입력"];
const LOG_NAMES: [&str; 5] = ["log", "debug", "err", "trace", "로그"];
const ANSWER_NAMES: [&str; 6] = ["out", "ans", "result", "expect", "출력", "정답"];

/// How a language speaks of files and streams. Each phrase has spaces between its tokens.
#[derive(Clone, Copy)]
pub struct Streams {
    /// Calls that name a file and leave open what is done with it.
    pub opens: &'static [&'static str],
    /// Calls that read a file, unless a mode such as `"w"` follows its name.
    pub reads: &'static [&'static str],
    pub writes: &'static [&'static str],
    /// Calls whose arguments together name a file.
    pub joins: &'static [&'static str],
    /// The object for the file `#`, in a language where such an object has methods that read it.
    pub path_object: Option<&'static str>,
    /// Ways to put a file in place of standard input, output and error.
    pub replaces: [&'static [&'static str]; 3],
    pub uses_input: &'static [&'static str],
    /// Ways to ask where the program runs, so as to choose its input by that.
    pub asks_where: &'static [&'static str],
}

/// One name, with every place where it stands.
pub struct NamedFile {
    pub role: Role,
    pub edits: Vec<Edit>,
    /// The warning that is due if it is redirected.
    pub portability_warning: Option<PortabilityWarning>,
}

/// What the source suggests that a file is. Only running the program can show that this is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    UnlikelyInput,
    /// It takes the place of standard output, though perhaps only for a while.
    LikelyOutput,
    UnlikelyOutput,
}

impl Role {
    pub fn is_likely(self) -> bool {
        matches!(self, Self::Input | Self::LikelyOutput)
    }
}

/// Returns the files that could be the input or the output. Those with computed names come first,
/// as one.
pub fn named_files(syntax: &Syntax, streams: &Streams) -> Vec<NamedFile> {
    let usage = FileUse::new(syntax, streams);
    let written: HashSet<_> =
        usage.mentions.iter().filter(|it| it.is_written).map(|it| it.name.text).collect();
    let (mut files, mut numbers) = (Vec::new(), HashMap::new());
    for mention in &usage.mentions {
        let (name, [_, is_stdout, is_stderr]) = (mention.name.text, mention.replaces);
        let role = match mention.is_written {
            true if is_stdout && !is_named_like(mention, &LOG_NAMES) => Role::LikelyOutput,
            true if is_stdout || !is_stderr => Role::UnlikelyOutput,
            false if !written.contains(name) && is_input(mention, &usage) => Role::Input,
            false if !written.contains(name) => Role::UnlikelyInput,
            true | false => continue,
        };
        let (target, portability_warning) = match mention.is_written {
            true => (OUTPUT_FILE, PortabilityWarning::FixedOutput(name.into())),
            false => (INPUT_FILE, PortabilityWarning::FixedInput(name.into())),
        };
        let number = *numbers.entry(name).or_insert_with(|| {
            files.push(NamedFile { role, edits: Vec::new(), portability_warning: None });
            files.len() - 1
        });
        let file = &mut files[number];
        file.edits
            .push(Edit::new(mention.name.range(), format!("{}{target}", kept_folder(mention))));
        // A program that chooses its file by where it runs is as it should be.
        if mention.name.is_compiled && !usage.asks_where {
            file.portability_warning = Some(portability_warning);
        }
    }
    if let Some(first) = usage.computed.first() {
        let name = syntax.text[first.range.clone()].trim().to_owned();
        let portability_warning =
            (!usage.asks_where).then_some(PortabilityWarning::FixedInput(name));
        files.insert(
            0,
            NamedFile { role: Role::UnlikelyInput, edits: usage.computed, portability_warning },
        );
    }
    files
}

/// Makes `/dev/stdin` a file where it is absent: with `lacks_devices`, as on Windows, and as the
/// `./dev/stdin` of programs that were written for a judge that runs them in `/`.
pub fn absent_devices(syntax: &Syntax, lacks_devices: bool) -> Vec<Edit> {
    let is_absent = |token: &&Token| {
        token.is_literal()
            && token.text.trim_start_matches(['.', '/']) == "dev/stdin"
            && (lacks_devices || !token.text.starts_with('/'))
    };
    syntax.tokens.iter().filter(is_absent).map(|it| Edit::new(it.range(), INPUT_FILE)).collect()
}

fn is_input(mention: &Mention, usage: &FileUse) -> bool {
    let [is_stdin, ..] = mention.replaces;
    let is_log_or_answer =
        is_named_like(mention, &LOG_NAMES) || is_named_like(mention, &ANSWER_NAMES);
    let has_no_other_input = !usage.uses_input || usage.asks_where;
    is_stdin || (has_no_other_input || is_named_like(mention, &INPUT_NAMES)) && !is_log_or_answer
}

/// Whether the file's own name, without its folders, has a word that starts with one of `parts`.
fn is_named_like(mention: &Mention, parts: &[&str]) -> bool {
    has_word_like(mention.name.text.rsplit(['/', '\\']).next().unwrap_or_default(), parts)
}

/// Whether a word of `name`, in any case, starts with one of `parts`.
pub fn has_word_like(name: &str, parts: &[&str]) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|character: char| !character.is_alphabetic());
    words.any(|word| parts.iter().any(|part| word.starts_with(part)))
}

/// Returns the folder to keep before the name. In `__dirname + "/in.txt"` and `${__dirname}/in.txt`
/// it is already the right one.
fn kept_folder<'a>(mention: &Mention<'a>) -> &'a str {
    let name = mention.name.text;
    match name.rfind('}') {
        Some(at) if name[at + 1..].starts_with('/') => &name[..at + 2],
        _ if mention.is_appended && name.starts_with(['/', '\\']) => "/",
        _ => "",
    }
}
