//! What the browser playground asks of the library. No part of the public API.
//!
//! The page loads a text, then sends requests about it as JSON. A request carries all else that it
//! depends on, and what is kept between requests is only a cache. So the page can cancel a search
//! by ending its worker, and go on in a fresh one. Only the judge has a state, and a worker to itself.

mod asked;
mod board;
mod claim;
mod floor;
mod gallery;
mod judge;
mod make;
mod page_text;
mod reply;
mod request;
mod rewrite;
mod scene;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;

use std::fmt::Display;

use asked::ProblemInput;
use judge::Judging;
use judge::against::Comparison;
use judge::format::ShownFormat;
use judge::program::Program;
use page_text::PageText;
use reply::{Answer, Canvas, Edited, Frame, Game, Hint, JudgeInput, Reply, Summary};
use request::{Ask, Attempt, Place, PuzzleEdit, Question, Request};
use serde_json::json;
use tiltile_folder::statement_text;
use tiltile_i18n::{Language, Localize, byte_size, catalogue, grouped, say};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::check::Checker;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::{GaveUp, Progress, Search};

/// What one search may hold. A phone's tab survives this much.
const MAX_MEMORY: u64 = 256 << 20;

/// A text, and what has been learnt about it.
#[derive(Default)]
pub struct Playground {
    text: PageText,
    judging: Judging,
}

impl Playground {
    /// Replaces the text that requests are about.
    pub fn load(&mut self, text: Vec<u8>) {
        self.text = PageText::new(text);
    }

    /// Answers a JSON request with `{"ok": reply}` or `{"error": sentence}`. A long search tells
    /// `progress` how far it is.
    pub fn respond(&mut self, request: &[u8], progress: &(dyn Fn(&str) + Sync)) -> String {
        let Request { language, index, problem, span, ask } = match serde_json::from_slice(request)
        {
            Ok(request) => request,
            Err(error) => return json!({ "error": error.to_string() }).to_string(),
        };
        let language = Language::of_locale(&language);
        let observer = |Progress { depth, positions, memory, .. }| {
            let (positions, memory) = (grouped(positions), byte_size(memory));
            progress(&say!(language, playground::progress, depth, positions, memory));
        };
        let search = Search::new().max_memory(MAX_MEMORY).on_progress(&observer);
        let (problem, span) = (problem.and_then(Problem::from_id), span.clamp(4, 16));
        let sentence = match self.dispatch(index, ask, &Context { language, search, problem, span })
        {
            Ok(reply) => match serde_json::to_string(&reply) {
                Ok(json) => return json,
                Err(error) => error.to_string(),
            },
            Err(RequestError::Message(sentence)) => sentence,
            Err(RequestError::GaveUp(gave_up)) => gave_up.localize(language),
        };
        json!({ "error": sentence }).to_string()
    }

    fn dispatch(
        &mut self,
        index: usize,
        ask: Ask,
        context: &Context,
    ) -> Result<Reply, RequestError> {
        let language = context.language;
        Ok(match ask {
            Ask::Words => {
                let entries = catalogue::page::ENTRIES.iter();
                Reply::Words(entries.map(|entry| (entry.key, entry.template(language))).collect())
            }
            Ask::Examples => Reply::Examples(make::examples(language)),
            Ask::Example { name } => Reply::Example(make::example(&name)),
            Ask::Make { kind, difficulty, seed } => {
                Reply::Make(make::puzzle(kind, difficulty, seed, language)?.to_string())
            }
            Ask::Blank { kind } => Reply::Blank(make::blank(kind)),
            Ask::Mistakes => Reply::Mistakes(gallery::list(language)),
            Ask::Mistake { name, problem } => {
                Reply::Mistake(gallery::exhibit(&name, problem, context)?)
            }
            Ask::Read => Reply::Read(self.text.reading(index, language)),
            Ask::Edit { edit } => {
                let session = self.text.session(index, language)?;
                let puzzle = session.edit(&edit, language)?;
                let is_cut =
                    matches!(edit, PuzzleEdit::Resize { .. }) && !grows_back(&puzzle, session);
                let loss = is_cut.then(|| say!(language, playground::cut_off));
                let text = self.text.replacing(index, &puzzle);
                let unfit = || RequestError::Message(say!(language, playground::cannot_rewrite));
                Reply::Edit(Edited { text: text.ok_or_else(unfit)?, loss })
            }
            Ask::About { question } => {
                ask_about(self.text.session(index, language)?, question, context)?
            }
            Ask::Open { name, bytes } => Reply::Open(Program::open(&name, &bytes, language)?),
            Ask::OpenStatement { bytes } => Reply::OpenStatement(
                statement_text(&bytes)
                    .ok_or_else(|| RequestError::Message(say!(language, browser::not_text)))?,
            ),
            Ask::Language { program } => {
                let toolchain =
                    program.toolchain().filter(|_| program.unsupported_language().is_none());
                Reply::Language(toolchain.map(|it| it.id))
            }
            Ask::Comparison => Reply::Comparison(Comparison::example(language)),
            Ask::Judge { program, against, slots } => {
                Reply::Judge(self.judging.start(&program, against.as_ref(), slots, context)?)
            }
            Ask::Try { program, against, input, slots } => {
                Reply::Try(self.judging.try_input(&program, &against, input, slots, language)?)
            }
            Ask::Proceed { happened, now } => Reply::Proceed(self.judging.proceed(
                happened,
                judge::executor::duration(now),
                language,
            )?),
            Ask::Findings => Reply::Findings(self.judging.findings(language)),
            Ask::Trial => Reply::Trial(self.judging.trial(language)),
            Ask::Format { text, statement, seed } => {
                Reply::Format(ShownFormat::new(&text, &statement, seed, language))
            }
        })
    }
}

fn ask_about(
    session: &mut dyn PuzzleSession,
    question: Question,
    context: &Context,
) -> Result<Reply, GaveUp> {
    Ok(match question {
        Question::Answer => Reply::Answer(session.answer(context)?),
        Question::Solution { step } => Reply::Solution(session.solution(step, context)?),
        Question::Level { step } => Reply::Level(session.level(step, context)?),
        Question::Review { text, step } => Reply::Review(session.review(&text, step, context)?),
        Question::Play { moves, attempt, target } => {
            Reply::Play(session.play(moves, attempt, target, context))
        }
        Question::Hint { moves } => Reply::Hint(session.hint(&moves, context)?),
        Question::Canvas { centre } => Reply::Canvas(session.canvas(centre, context)),
        Question::JudgeInput => {
            let asked = ProblemInput::new(session.puzzle(), context.problem);
            let (text, objection) = (asked.puzzle.to_string(), asked.objection(context.language));
            Reply::JudgeInput(JudgeInput { text, objection })
        }
        Question::Output => {
            let asked = ProblemInput::new(session.puzzle(), context.problem);
            Reply::Output(Checker::within(asked.rules(), &asked.puzzle, context.search)?.expected())
        }
        Question::Picture => Reply::Picture(session.picture(context)?),
    })
}

fn session_of(puzzle: Puzzle) -> Box<dyn PuzzleSession> {
    match puzzle {
        Puzzle::Board(board) => Box::new(board::BoardSession::new(board)),
        Puzzle::Floor(floor) => Box::new(floor::FloorSession::new(floor)),
    }
}

/// The 64-bit FNV-1a hash of a puzzle's text. Saved games are stored under it, so it must stay the
/// same in every release, which the standard library's hashers do not promise.
fn fingerprint(puzzle: &impl Display) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", puzzle.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

#[test]
fn a_fingerprint_is_the_published_hash() {
    assert_eq!(fingerprint(&"foobar"), "85944171f73967e8");
}

/// Whether `resized` is the `original` again at the original's size.
fn grows_back(resized: &Puzzle, original: &dyn PuzzleSession) -> bool {
    let Summary { rows, columns, .. } = original.summary(Language::English);
    let back = PuzzleEdit::Resize { rows, columns };
    session_of(resized.clone())
        .edit(&back, Language::English)
        .is_ok_and(|it| it == original.puzzle())
}

/// How one request wants its reply.
struct Context<'a> {
    language: Language,
    search: Search<'a>,
    problem: Option<Problem>,
    /// The rows of a floor that are large enough to touch on this screen.
    span: usize,
}

/// Why a request has no reply.
#[derive(Debug)]
enum RequestError {
    GaveUp(GaveUp),
    Message(String),
}

impl From<GaveUp> for RequestError {
    fn from(gave_up: GaveUp) -> Self {
        Self::GaveUp(gave_up)
    }
}

/// What the page can do with a puzzle of either kind. A method searches only if it can give up.
trait PuzzleSession {
    fn puzzle(&self) -> Puzzle;
    fn summary(&self, language: Language) -> Summary;
    /// The puzzle alone, to be edited.
    fn canvas(&self, centre: Place, context: &Context) -> Canvas;
    fn edit(&self, edit: &PuzzleEdit, language: Language) -> Result<Puzzle, RequestError>;
    /// The game after `moves` and, if the rules allow it, `attempt`.
    fn play(
        &self,
        moves: Vec<u32>,
        attempt: Option<Attempt>,
        target: Option<reply::Target>,
        context: &Context,
    ) -> Game;

    fn answer(&mut self, context: &Context) -> Result<Answer, GaveUp>;
    fn solution(&mut self, step: usize, context: &Context) -> Result<Frame, GaveUp>;
    fn level(&mut self, step: usize, context: &Context) -> Result<Frame, GaveUp>;
    /// Replays what the user has entered. With no `step`, shows the first fault.
    fn review(
        &mut self,
        entry: &str,
        step: Option<usize>,
        context: &Context,
    ) -> Result<Frame, GaveUp>;
    fn hint(&mut self, moves: &[u32], context: &Context) -> Result<Hint, GaveUp>;
    /// The SVG document that `tiltile explain` saves.
    fn picture(&mut self, context: &Context) -> Result<String, GaveUp>;
}

/// The result of a search. Giving up is cached too, since the search would only give up again.
type Cached<T> = Option<Result<T, GaveUp>>;

fn cached<T>(
    slot: &mut Cached<T>,
    search: impl FnOnce() -> Result<T, GaveUp>,
) -> Result<&T, GaveUp> {
    slot.get_or_insert_with(search).as_ref().map_err(|gave_up| *gave_up)
}
