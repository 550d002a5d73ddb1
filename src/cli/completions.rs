use std::io::Write;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use tiltile_i18n::{Language, say};

use super::{Exit, Failure, SUBCOMMANDS, usage};

pub fn define(command: Command, language: Language) -> Command {
    let shell =
        Arg::new("SHELL").help(say!(language, cli::completions_shell)).hide_possible_values(true);
    command
        .about(say!(language, cli::completions_about))
        .after_help(say!(language, cli::completions_examples))
        .arg(shell.required(true).value_parser(value_parser!(Shell)))
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("SHELL") {
        clap_complete::generate(
            shell,
            &mut usage::command(SUBCOMMANDS, language),
            "tiltile",
            &mut script,
        );
        if shell == Shell::PowerShell {
            script = for_a_profile(&String::from_utf8_lossy(&script)).into();
        }
    }
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}

/// Makes a PowerShell script safe to append to a profile. `using` is allowed only at the top of a
/// file, and version 5.1 reads a file in the system's code page. So types get their full names, and
/// the texts, which stand in single quotes, become ASCII.
fn for_a_profile(script: &str) -> String {
    const TYPES: [(&str, &str); 4] = [
        ("CompletionResult", ""),
        ("CompletionResultType", ""),
        ("StringConstantExpressionAst", "Language."),
        ("StringConstantType", "Language."),
    ];
    let lines = script.split_inclusive('\n').filter(|line| !line.starts_with("using "));
    let in_full = |script: String, (name, space): &(&str, &str)| {
        script
            .replace(&format!("[{name}]"), &format!("[System.Management.Automation.{space}{name}]"))
    };
    let as_ascii = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..128) => char::from(byte).to_string(),
        _ => format!("'+[char]{unit:#x}+'"),
    };
    let script = TYPES.iter().fold(String::from_iter(lines), in_full);
    String::from_iter(script.encode_utf16().map(as_ascii)).replace("+''+", "+")
}
