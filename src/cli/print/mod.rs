//! `tiltile print`.

mod pdf;

use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgAction, ArgMatches, Command, ValueHint};
use tiltile_i18n::{Language, printable_path, say};
use tiltile_puzzles::draw::sheets::{self, Card, Paper, Sheets, Unfit};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::Search;

use super::failure::{note, print_with_exit};
use super::input::{Input, skipped_note};
use super::output::{OutputFile, Work, check_output};
use super::progress::StatusLine;
use super::{Exit, Failure, args};

pub fn define(command: Command, language: Language) -> Command {
    let pdf = move |name: &str| {
        let is_pdf =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdf"));
        Some(PathBuf::from(name)).filter(is_pdf).ok_or_else(|| say!(language, print::want_pdf))
    };
    command.about(say!(language, print::about)).after_help(say!(language, print::examples)).args([
        args::path("FILE", say!(language, print::files)).action(ArgAction::Append),
        args::option("output", "SHEETS.pdf", say!(language, print::output))
            .short('o')
            .required(true)
            .value_hint(ValueHint::FilePath)
            .value_parser(pdf),
        args::problem(language),
        args::option("paper", "PAPER", say!(language, print::paper))
            .ignore_case(true)
            .value_parser(["a4", "letter"]),
        args::max_memory(language),
        args::threads(language),
    ])
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let target = matches.get_one::<PathBuf>("output").expect("it is required");
    let file = printable_path(target);
    let cannot_save = |error: io::Error| Failure::cannot_save(target, &error, language);
    let paths = args::paths_of(matches, "FILE").unwrap_or(vec!["-".into()]);
    let inputs = Vec::from_iter(paths.iter().map(PathBuf::as_path));
    check_output(target, &inputs).map_err(cannot_save)?;
    let output = OutputFile::new(target, Work::of_inputs("print", &inputs));

    let mut cards = Vec::new();
    for path in &paths {
        add_cards(path, matches, language, &mut cards)?;
    }
    let is_letter =
        matches.get_one::<String>("paper").is_some_and(|it| it.eq_ignore_ascii_case("letter"));
    let (count, paper) = (cards.len(), if is_letter { Paper::Letter } else { Paper::A4 });
    let Sheets { puzzles: mut pages, answers } = sheets::draw(cards, paper, language);
    let range = |first: usize, count: usize| match count {
        1 => first.to_string(),
        _ => format!("{first}-{}", first + count - 1),
    };
    let (fronts, key) = (range(1, pages.len()), range(pages.len() + 1, answers.len()));
    pages.extend(answers);
    pdf::document(&pages).and_then(|bytes| output.write(&bytes)).map_err(cannot_save)?;
    print_with_exit(Exit::Done, &(say!(language, print::saved, file, count, fronts, key) + "\n"))
}

fn add_cards(
    path: &Path,
    matches: &ArgMatches,
    language: Language,
    cards: &mut Vec<Card>,
) -> Result<(), Failure> {
    let (problem, max_memory) = (args::problem_of(matches), args::max_memory_of(matches));
    let input = Input::open(Some(path), language)?;
    let name = input.name.clone();
    let mut reader = input.puzzles(problem, max_memory);
    let (status, threads) = (StatusLine::new(), args::threads_of(matches));
    let show = |progress| status.show_search(progress, language);
    let search = Search::new().max_memory(max_memory).threads(threads).on_progress(&show);
    for number in 1_usize.. {
        let puzzle = reader.next();
        if let Some(skipped) = reader.take_skipped() {
            status.suspend(|| note(language, skipped_note(&skipped, &name, language)));
        }
        let Some(puzzle) = puzzle else { break };
        let puzzle = puzzle.map_err(|error| Failure::input(&error, &name, language))?;
        let is_board = matches!(puzzle, Puzzle::Board(_));
        let card =
            Card::new(puzzle, problem.and_then(Problem::max_moves), &search).map_err(|unfit| {
                let failure = match unfit {
                    Unfit::TooLarge(limit) if is_board => {
                        Failure::bad_input(say!(language, print::board_too_large, limit))
                    }
                    Unfit::TooLarge(limit) => {
                        Failure::bad_input(say!(language, print::floor_too_large, limit))
                    }
                    Unfit::GaveUp(gave_up) => Failure::gave_up(&gave_up, is_board, language),
                };
                failure.map_message(|cause| say!(language, print::in_puzzle, name, number, cause))
            });
        cards.push(card?);
    }
    Ok(())
}
