//! Reads what the user meant where the command line says less, or a shell has garbled it.

use std::ffi::OsString;
use std::path::Path;

use tiltile_lang::toolchain::Toolchain;

const PUZZLE_EXTENSIONS: [&str; 6] = ["txt", "text", "in", "inp", "dat", "md"];

/// Returns the subcommand that is meant where none is named, as in `tiltile main.py`.
pub fn implied_command(
    arguments: &[OsString],
    is_command: impl Fn(&OsString) -> bool,
) -> Option<&'static str> {
    if arguments.get(1).is_some_and(&is_command) {
        return None;
    }
    let words = || arguments.iter().skip(1).take_while(|word| *word != "--");
    let is_file = |path: &&Path| {
        let is_named_so = path
            .extension()
            .is_some_and(|it| it.to_string_lossy().starts_with(char::is_alphabetic));
        !path.to_string_lossy().starts_with('-') && (is_named_so || path.exists())
    };
    let first = match &arguments[1.min(arguments.len())..] {
        [option, _, first, ..] if option == "--lang" => first,
        words => words.first()?,
    };
    let may_be = first.to_string_lossy().starts_with('-') || is_file(&Path::new(first));
    if !may_be || words().any(is_command) {
        return None;
    }
    let files = Vec::from_iter(words().map(Path::new).filter(is_file));
    let is_puzzle = |path: &Path| {
        let is_text = |it: &std::ffi::OsStr| {
            PUZZLE_EXTENSIONS.iter().any(|text| it.eq_ignore_ascii_case(text))
        };
        !path.is_dir() && path.extension().is_none_or(is_text)
    };
    let has_source = files.iter().any(|path| Toolchain::of_source(path).is_some());
    files.first().map(|first| if is_puzzle(first) && !has_source { "explain" } else { "judge" })
}

/// Repairs the arguments after a quoted folder. PowerShell completes a folder as `'.\my folder\'`
/// and passes that on as `".\my folder\"`, where the backslash hides the closing mark. So the
/// folder arrives with the mark, and all that followed it.
pub fn with_folders_unquoted(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut unquoted = Vec::new();
    for word in arguments {
        let parts = word.to_str().and_then(|word| word.split_once('"'));
        let is_ours = !unquoted.iter().any(|word| word == "--");
        match parts.filter(|(folder, _)| {
            is_ours && Path::new(folder).is_dir() && !Path::new(&word).exists()
        }) {
            Some((folder, rest)) => {
                unquoted.extend(
                    [folder].into_iter().chain(rest.split_whitespace()).map(OsString::from),
                );
            }
            None => unquoted.push(word),
        }
    }
    unquoted
}
