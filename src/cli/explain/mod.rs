//! `tiltile explain`.

mod json;
mod picture;
mod sections;

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Command, ValueHint};

use super::failure::{note, print_keeping};
use super::input::Input;
use super::interrupt::Watch;
use super::json::{json_line, write_json};
use super::progress::StatusLine;
use super::{Exit, Failure, args};
use crate::domino::{Floor, Tile, tiles};
use crate::draw::svg::{Drawing, map};
use crate::draw::terminal::wrapped;
use crate::draw::{board_picture, floor_picture};
use crate::marble::explain::Review;
use crate::marble::{Board, Route};
use crate::messages::explain::board::Voice;
use crate::messages::{Language, Localize, say};
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::search::{GaveUp, Search};
use picture::Target;
use sections::Sections;
pub use sections::width as terminal_width;

pub fn define(command: Command, language: Language) -> Command {
    let target =
        move |name: &str| Target::new(name).ok_or_else(|| say!(language, explain::want_picture));
    command
        .about(say!(language, explain::about))
        .after_help(say!(language, explain::examples))
        .args([
            args::path("FILE", say!(language, explain::file)),
            args::problem(language),
            args::option("route", "ROUTE", say!(language, explain::route)),
            args::flag("hint", say!(language, explain::hint)).conflicts_with("output"),
            args::option("output", "PICTURE", say!(language, explain::output))
                .short('o')
                .value_hint(ValueHint::FilePath)
                .value_parser(target),
            args::json(language),
            args::max_moves(language),
            args::max_memory(language),
            args::threads(language),
        ])
}

/// The picture of a puzzle's answer, in ANSI colours and fitted to the terminal's width. It is empty
/// if the search gives up.
pub fn terminal_picture(puzzle: &Puzzle, problem: Option<Problem>, language: Language) -> String {
    let search = Search::new().max_moves(problem.and_then(Problem::max_moves));
    let mut sections = Sections::new(language);
    let _gave_up = match puzzle {
        Puzzle::Board(board) => board.explain(&search).map(|facts| sections.board(board, &facts)),
        Puzzle::Floor(floor) => {
            floor.survey(&search).map(|facts| sections.floor(floor, &facts, None))
        }
    };
    sections.finish()
}

struct Request<'a> {
    matches: &'a ArgMatches,
    problem: Option<Problem>,
    max_moves: Option<usize>,
    max_memory: u64,
    route: Option<&'a str>,
    is_json: bool,
    language: Language,
}

pub fn run(matches: &ArgMatches, language: Language) -> Result<Exit, Failure> {
    let problem = args::problem_of(matches);
    let request = Request {
        matches,
        problem,
        max_moves: args::max_moves_of(matches, problem),
        max_memory: args::max_memory_of(matches),
        route: matches.get_one::<String>("route").map(String::as_str),
        is_json: matches.get_flag("json"),
        language,
    };
    let file = matches.get_one::<PathBuf>("FILE").map(PathBuf::as_path);
    if let Some(target) = matches.get_one::<Target>("output") {
        target.check(file, language)?;
    }
    let puzzle = Input::open(file, language)?.read_one(problem, request.max_memory, language)?;
    match (puzzle, matches.get_flag("hint")) {
        (Puzzle::Board(board), false) => request.board(&board)?,
        (Puzzle::Board(board), true) => request.hint(&board)?,
        (Puzzle::Floor(floor), false) => request.floor(&floor)?,
        (Puzzle::Floor(_), true) => {
            return Err(Failure::new(Exit::Usage, say!(language, explain::hint_needs_board)));
        }
    }
    Ok(Exit::Done)
}

impl Request<'_> {
    fn board(&self, board: &Board) -> Result<(), Failure> {
        let route = self.tilts()?;
        let explanation = self.search(true, |search| board.explain(search))?;
        let fewest = explanation.verdict.shortest().map(|route| route.len());
        let review = |route| {
            self.search(false, |search| {
                board.review(route, fewest, &search.holding(explanation.memory()))
            })
        };
        let review = route.map(review).transpose()?;
        let held =
            board.memory() + explanation.memory() + review.as_ref().map_or(0, Review::memory);
        self.save(held, || board_picture(board, &explanation, review.as_ref()))?;
        if self.is_json {
            return print_json(&json::board(self, &explanation, review.as_ref()));
        }
        let mut sections = Sections::new(self.language);
        if let Some(problem) = self.problem {
            sections.judged_answer(problem, &explanation.verdict);
        }
        sections.board(board, &explanation);
        sections.board_search(&explanation);
        if let Some(review) = &review {
            sections.board_review(board, review, fewest);
        }
        print(&sections.finish())
    }

    fn hint(&self, board: &Board) -> Result<(), Failure> {
        let route = self.tilts()?.unwrap_or_default();
        let hint = self.search(route.is_empty(), |search| board.hint_after(&route, search))?;
        if self.is_json {
            return print(&(json_line(&json::hint(self, hint)) + "\n"));
        }
        print(&wrapped("", &Voice::new(board, self.language).hint(hint), sections::width()))
    }

    fn floor(&self, floor: &Floor) -> Result<(), Failure> {
        let route = self.tiles()?;
        let survey = if self.is_json { Floor::exact_survey } else { Floor::survey };
        let survey = self.search(false, |search| survey(floor, search))?;
        let review = route.map(|route| survey.review(floor, route));
        let held = size_of_val(floor.dominoes()) as u64
            + survey.memory()
            + map::memory_to_trace(survey.path.len());
        self.save(held, || floor_picture(floor, &survey, review.as_ref()).draw(self.language))?;
        if self.is_json {
            return print_json(&json::floor(self, floor, &survey, review.as_ref()));
        }
        let mut sections = Sections::new(self.language);
        sections.floor(floor, &survey, self.max_moves);
        sections.floor_search(&survey);
        if let Some(review) = &review {
            sections.floor_review(floor, &survey, review);
        }
        print(&sections.finish())
    }

    fn tilts(&self) -> Result<Option<Route>, Failure> {
        let route = self.route.map(str::parse::<Route>).transpose();
        route.map_err(|error| self.bad_route(&error))
    }

    fn tiles(&self) -> Result<Option<Vec<Tile>>, Failure> {
        let tiles = self.route.map(tiles::read_typed).transpose();
        tiles.map_err(|error| self.bad_route(&error))
    }

    fn bad_route(&self, error: &impl Localize) -> Failure {
        let why = error.localize(self.language);
        Failure::new(Exit::Usage, say!(self.language, explain::bad_route, why))
    }

    /// Only a search from a board's start has `proved` something about it when it gives up.
    fn search<T>(
        &self,
        proves: bool,
        work: impl FnOnce(&Search) -> Result<T, GaveUp>,
    ) -> Result<T, Failure> {
        let (status, interrupt, language) = (StatusLine::new(), Watch::start(), self.language);
        let show = |progress| status.show_search(progress, language);
        let search = Search::new()
            .max_moves(self.max_moves)
            .max_memory(self.max_memory)
            .threads(args::threads_of(self.matches))
            .on_progress(&show)
            .cancel_on(interrupt.flag());
        work(&search).map_err(|gave_up| Failure::gave_up(&gave_up, proves, language))
    }

    /// `held` is the bytes that are in use while the picture is drawn.
    fn save(&self, held: u64, draw: impl FnOnce() -> Drawing) -> Result<(), Failure> {
        let Some(target) = self.matches.get_one::<Target>("output") else { return Ok(()) };
        let (language, name) = (self.language, target.name());
        let input = self.matches.get_one::<PathBuf>("FILE").map(PathBuf::as_path);
        let search = Search::new().max_memory(self.max_memory).holding(held);
        target.save(input, draw, &search, language)?;
        note(language, say!(language, explain::saved, name));
        Ok(())
    }
}

fn print(text: &str) -> Result<(), Failure> {
    print_keeping(Exit::Done, text).map(drop)
}

fn print_json(facts: &impl serde::Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    write_json(&mut out, facts)?;
    out.write_all(b"\n")?;
    Ok(out.flush()?)
}
