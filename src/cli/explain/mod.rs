//! `tiltile explain`.

mod json;
mod picture;

use std::io::{BufWriter, Write};

use clap::{ArgMatches, Command, ValueHint};
use picture::Target;
use tiltile_i18n::{Language, Localize, say};
use tiltile_puzzles::domino::{Floor, Tile, tiles};
use tiltile_puzzles::draw::svg::{Drawing, map};
use tiltile_puzzles::draw::terminal::sections::Sections;
use tiltile_puzzles::draw::terminal::wrapped;
use tiltile_puzzles::draw::{board_picture, floor_picture};
use tiltile_puzzles::marble::explain::Review;
use tiltile_puzzles::marble::{Board, Route};
use tiltile_puzzles::messages::explain::board::BoardWording;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::{GaveUp, Search};

use super::failure::{note, print_with_exit};
use super::input::Input;
use super::interrupt::InterruptGuard;
use super::json::write_json;
use super::progress::StatusLine;
use super::{Exit, Failure, args};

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

/// `COLUMNS`, or else the terminal's width, or else 80.
pub fn terminal_width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(measured).unwrap_or(80).clamp(25, 400)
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
    let file = args::path_of(matches, "FILE");
    if let Some(target) = matches.get_one::<Target>("output") {
        target.check(file, language)?;
    }
    let puzzle = Input::open(file, language)?.read_one(problem, request.max_memory, language)?;
    match (puzzle, matches.get_flag("hint")) {
        (Puzzle::Board(board), false) => request.board(&board)?,
        (Puzzle::Board(board), true) => request.hint(&board)?,
        (Puzzle::Floor(floor), false) => request.floor(&floor)?,
        (Puzzle::Floor(_), true) => {
            return Err(Failure::usage(say!(language, explain::hint_needs_board)));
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
        let mut sections = Sections::new(terminal_width(), self.language);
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
            return print_json(&json::hint(self, hint));
        }
        print(&wrapped("", &BoardWording::new(board, self.language).hint(hint), terminal_width()))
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
        let mut sections = Sections::new(terminal_width(), self.language);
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
        Failure::usage(say!(self.language, explain::bad_route, why))
    }

    /// Runs a search with progress and Ctrl-C. `is_from_start` is for a search from a board's start,
    /// which has proved a lower bound even if it gives up.
    fn search<T>(
        &self,
        is_from_start: bool,
        work: impl FnOnce(&Search) -> Result<T, GaveUp>,
    ) -> Result<T, Failure> {
        let (status, interrupt, language) =
            (StatusLine::new(), InterruptGuard::start(), self.language);
        let show = |progress| status.show_search(progress, language);
        let search = Search::new()
            .max_moves(self.max_moves)
            .max_memory(self.max_memory)
            .threads(args::threads_of(self.matches))
            .on_progress(&show)
            .cancel_on(interrupt.flag());
        work(&search).map_err(|gave_up| Failure::gave_up(&gave_up, is_from_start, language))
    }

    /// Saves the picture, if one was asked for. `held` is the bytes that are in use while the
    /// picture is drawn.
    fn save(&self, held: u64, draw: impl FnOnce() -> Drawing) -> Result<(), Failure> {
        let Some(target) = self.matches.get_one::<Target>("output") else { return Ok(()) };
        let (language, name) = (self.language, target.name());
        let input = args::path_of(self.matches, "FILE");
        let search = Search::new().max_memory(self.max_memory).holding(held);
        target.save(input, draw, &search, language)?;
        note(language, say!(language, explain::saved, name));
        Ok(())
    }
}

fn print(text: &str) -> Result<(), Failure> {
    print_with_exit(Exit::Done, text).map(drop)
}

fn print_json(facts: &impl serde::Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    write_json(&mut out, facts)?;
    out.write_all(b"\n")?;
    Ok(out.flush()?)
}
