//! Inputs from a folder's own generators, or from a format.

use std::io::{self, Write};

use clap::ArgMatches;
use clap::parser::ValueSource;
use tiltile_exec::native::sandbox::SandboxMode;
use tiltile_folder::{Fault, Oracle, Role};
use tiltile_i18n::{Language, say};
use tiltile_judge::Stage;

use crate::cli::problem_folder::ProblemFolder;
use crate::cli::{Exit, Failure};

const OWN_OPTIONS: [&str; 8] =
    ["problem", "count", "seed", "threads", "generator", "validator", "format", "lang"];
/// How many inputs are made before they are printed.
const BATCH: u64 = 16;
/// It gives up after this many tries in a row at which a format has made no input.
const MAX_MISSES: usize = 200;

/// Prints `--count` inputs. They are the random cases that `judge` runs for that `--seed`.
pub fn print(
    folder: &ProblemFolder,
    matches: &ArgMatches,
    language: Language,
) -> Result<Exit, Failure> {
    let is_foreign = |id: &&str| {
        !OWN_OPTIONS.contains(id) && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    if let Some(option) = matches.ids().map(clap::Id::as_str).find(is_foreign) {
        return Err(Failure::usage(say!(language, folder::not_for_folder, option)));
    }
    let [count, seed] = [("count", 1), ("seed", 0)]
        .map(|(name, usual)| matches.get_one(name).copied().unwrap_or(usual));
    let outcome = folder.work(SandboxMode::Preferred, async |package, context| {
        let oracle = Oracle::new(package);
        oracle.build(context, &[Role::Generator, Role::Validator]).await?;
        let (mut first, mut left, mut misses) = (0, count, 0);
        while left > 0 {
            let numbers = 0..BATCH.min(left) as u32;
            let inputs =
                numbers.clone().map(|at| oracle.generate(context, seed, first + u64::from(at)));
            let inputs =
                Vec::from_iter(context.all(Stage::Random, inputs).await?.into_iter().flatten());
            misses = if inputs.is_empty() { misses + numbers.len() } else { 0 };
            if misses > MAX_MISSES {
                return Err(Fault::NoInputs.into());
            }
            (first, left) = (first + numbers.len() as u64, left - inputs.len() as u64);
            let text = inputs.concat();
            if let Err(error) = io::stdout().write_all(text.as_bytes()) {
                return Ok(Err(error));
            }
        }
        Ok(Ok(Exit::Done))
    });
    Ok(outcome.map_err(|error| folder.failure(&error))??)
}
