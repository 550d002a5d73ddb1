//! Help and usage errors. clap parses and lays out, and every word comes from the catalogue.

use std::error::Error;
use std::io::Write;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};
use tiltile_i18n::{Language, printable, say};

use super::{Exit, Failure, Subcommand, args};

pub fn command(subcommands: &[Subcommand], language: Language) -> Command {
    let version =
        args::flag("version", say!(language, cli::version)).short('V').action(ArgAction::Version);
    let root = Command::new("tiltile")
        .bin_name("tiltile")
        .version(env!("CARGO_PKG_VERSION"))
        .about(say!(language, cli::about))
        .after_help(say!(language, cli::examples))
        .disable_version_flag(true)
        .disable_help_subcommand(true)
        .args([args::lang(language).display_order(100), version]);
    let defined = subcommands
        .iter()
        .map(|subcommand| (subcommand.define)(Command::new(subcommand.name), language));
    let mut root = root.subcommands(defined.map(|command| with_headings(command, language)));
    if subcommands.len() > 1 {
        let topics = subcommands.iter().map(|subcommand| subcommand.name).collect::<Vec<_>>();
        let topic = Arg::new("COMMAND").value_parser(topics).hide_possible_values(true);
        let help = Command::new("help").about(say!(language, cli::help_command)).arg(topic);
        root = root.subcommand(with_headings(help, language));
    }
    with_headings(root, language)
}

/// Gives the help its headings. A command's `after_help` is its examples.
fn with_headings(command: Command, language: Language) -> Command {
    let section = |heading: String, body: &str| format!("\n\n{heading}:\n{body}");
    let mut template = format!("{{about}}\n\n{}: {{usage}}", say!(language, cli::heading_usage));
    if command.has_subcommands() {
        template += &section(say!(language, cli::heading_commands), "{subcommands}");
    }
    if command.get_positionals().any(|argument| argument.get_help().is_some()) {
        template += &section(say!(language, cli::heading_arguments), "{positionals}");
    }
    template += &section(say!(language, cli::heading_options), "{options}");
    if let Some(examples) = command.get_after_help() {
        template += &section(say!(language, cli::heading_examples), &examples.to_string());
    }
    let help = args::flag("help", say!(language, cli::help)).short('h').action(ArgAction::Help);
    command
        .help_template(template)
        .disable_help_flag(true)
        .args_override_self(true)
        .arg(help.display_order(101))
}

/// Answers `tiltile help [COMMAND]`, and `tiltile` alone, which is bad usage.
pub fn show_help(mut command: Command, matches: &ArgMatches) -> Result<Exit, Failure> {
    command.build();
    let Some((_, asked)) = matches.subcommand() else {
        // It is bad usage whether or not anybody reads this.
        let _ = write!(std::io::stderr(), "{}", command.render_help());
        return Ok(Exit::Usage);
    };
    let topic = asked.get_one::<String>("COMMAND").and_then(|name| command.find_subcommand(name));
    write!(std::io::stdout(), "{}", topic.unwrap_or(&command).clone().render_help())?;
    Ok(Exit::Done)
}

pub fn help_or_failure(
    error: &clap::Error,
    subcommand: Option<&str>,
    language: Language,
) -> Result<Exit, Failure> {
    if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) {
        write!(std::io::stdout(), "{}", error.render())?;
        return Ok(Exit::Done);
    }
    let context = |kind| error.get(kind).map(ContextValue::to_string).map(|text| printable(&text));
    let [argument, value, other] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::PriorArg]
            .map(|kind| context(kind).unwrap_or_default());
    let message = match error.kind() {
        ErrorKind::UnknownArgument => say!(language, cli::unknown_argument, argument),
        ErrorKind::InvalidSubcommand => {
            say!(
                language,
                cli::unknown_command,
                command = context(ContextKind::InvalidSubcommand).unwrap_or_default()
            )
        }
        ErrorKind::InvalidValue if value.is_empty() => say!(language, cli::missing_value, argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            say!(language, cli::invalid_value, value, argument)
        }
        ErrorKind::MissingRequiredArgument => say!(language, cli::missing_argument, argument),
        ErrorKind::ArgumentConflict if !other.is_empty() => {
            say!(language, cli::conflict, argument, other)
        }
        _ => say!(language, cli::bad_usage),
    };

    let choices = context(ContextKind::ValidValue).filter(|choices| !choices.is_empty());
    let suggestion =
        context(ContextKind::SuggestedArg).or(context(ContextKind::SuggestedSubcommand));
    let command = subcommand.map_or("tiltile".to_owned(), |name| format!("tiltile {name}"));
    // Our value parsers word their own errors, in the user's language.
    let advice = (error.source().map(ToString::to_string))
        .or(choices.map(|choices| say!(language, cli::want_one_of, choices)))
        .or(suggestion.map(|suggestion| say!(language, cli::did_you_mean, suggestion)))
        .unwrap_or_else(|| say!(language, cli::see_help, command));
    Err(Failure::usage(message).with_note(advice))
}
