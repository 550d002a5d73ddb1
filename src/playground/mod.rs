//! What the browser playground asks of the library. No part of the public API.
//!
//! The page loads a text, then sends requests about it as JSON. A request carries all else that it
//! depends on, and what is kept between requests is only a cache. So the page can cancel a search
//! by ending its worker, and go on in a fresh one.

mod board;
mod claim;
mod floor;
mod gallery;
mod make;
mod page_text;
mod reply;
mod request;
mod scene;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::messages::{Language, Localize, byte_size, catalogue, grouped, say};
use crate::puzzle::Puzzle;
use crate::search::{GaveUp, Progress, Search};
use page_text::PageText;
use reply::{Answer, Canvas, Edited, Frame, Game, Hint, Summary};
use request::{Ask, Attempt, Place, PuzzleEdit, Question, Request};

/// What one search may hold. A phone's tab survives this much.
const MAX_MEMORY: u64 = 256 << 20;

/// A text, and what has been learnt about it.
#[derive(Default)]
pub struct Playground {
    text: PageText,
}

impl Playground {
    /// Replaces the text that requests are about.
    pub fn load(&mut self, text: Vec<u8>) {
        self.text = PageText::new(text);
    }

    /// Answers a JSON request with `{"ok": reply}` or `{"error": sentence}`. A long search tells
    /// `progress` how far it is.
    pub fn respond(&mut self, request: &[u8], progress: &(dyn Fn(&str) + Sync)) -> String {
        let Request { language, index, span, ask } = match serde_json::from_slice(request) {
            Ok(request) => request,
            Err(error) => return json!({ "error": error.to_string() }).to_string(),
        };
        let language = Language::of_locale(&language);
        let observer = |Progress { depth, positions, memory }| {
            let (positions, memory) = (grouped(positions), byte_size(memory));
            progress(&say!(language, playground::progress, depth, positions, memory));
        };
        let search = Search::new().max_memory(MAX_MEMORY).on_progress(&observer);
        match self.dispatch(index, ask, &Context { language, search, span: span.clamp(4, 16) }) {
            Ok(reply) => json!({ "ok": reply }),
            Err(Refusal::Said(sentence)) => json!({ "error": sentence }),
            Err(Refusal::GaveUp(gave_up)) => json!({ "error": gave_up.localize(language) }),
        }
        .to_string()
    }

    fn dispatch(&mut self, index: usize, ask: Ask, context: &Context) -> Result<Value, Refusal> {
        let language = context.language;
        match ask {
            Ask::Words => {
                let entries = catalogue::page::ENTRIES.iter();
                let words =
                    entries.map(|entry| (entry.key.into(), entry.template(language).into()));
                Ok(Value::Object(words.collect::<Map<_, _>>()))
            }
            Ask::Examples => value(make::examples(language)),
            Ask::Example { name } => value(make::example(&name)),
            Ask::Make { kind, difficulty, seed } => {
                value(make::puzzle(kind, difficulty, seed, language)?.to_string())
            }
            Ask::Mistakes => value(gallery::list(language)),
            Ask::Mistake { name, problem } => value(gallery::exhibit(&name, problem, context)?),
            Ask::Read => value(self.text.reading(index, language)),
            Ask::Edit { edit } => {
                let puzzle = self.text.study(index, language)?.edit(&edit, language)?;
                value(Edited { text: self.text.replacing(index, &puzzle) })
            }
            Ask::About { question } => {
                ask_about(self.text.study(index, language)?, question, context)
            }
        }
    }
}

fn ask_about(
    study: &mut dyn Study,
    question: Question,
    context: &Context,
) -> Result<Value, Refusal> {
    match question {
        Question::Answer => value(study.answer(context)?),
        Question::Solution { step } => value(study.solution(step, context)?),
        Question::Level { step } => value(study.level(step, context)?),
        Question::Review { text, problem, step } => {
            value(study.review(&claim::Entry { text, problem }, step, context)?)
        }
        Question::Play { moves, attempt, target } => {
            value(study.play(moves, attempt, target, context))
        }
        Question::Hint { moves } => value(study.hint(&moves, context)?),
        Question::Canvas { centre } => value(study.canvas(centre, context)),
        Question::JudgeInput => value(study.judge_input()),
        Question::Picture => value(study.picture(context)?),
    }
}

fn value(reply: impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(reply).map_err(|error| Refusal::Said(error.to_string()))
}

/// How one request wants its reply.
struct Context<'a> {
    language: Language,
    search: Search<'a>,
    /// The rows of a floor that are large enough to touch on this screen.
    span: usize,
}

/// Why a request has no reply.
#[derive(Debug)]
enum Refusal {
    GaveUp(GaveUp),
    Said(String),
}

impl From<GaveUp> for Refusal {
    fn from(gave_up: GaveUp) -> Self {
        Self::GaveUp(gave_up)
    }
}

/// What the page can do with a puzzle of either kind. Only the methods that can give up search.
trait Study {
    fn summary(&self, language: Language) -> Summary;
    /// The puzzle alone, to be edited.
    fn canvas(&self, centre: Place, context: &Context) -> Canvas;
    fn edit(&self, edit: &PuzzleEdit, language: Language) -> Result<Puzzle, Refusal>;
    fn judge_input(&self) -> String;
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
    /// With no `step`, shows the first fault.
    fn review(
        &mut self,
        entry: &claim::Entry,
        step: Option<usize>,
        context: &Context,
    ) -> Result<Frame, GaveUp>;
    fn hint(&mut self, moves: &[u32], context: &Context) -> Result<Hint, GaveUp>;
    /// The SVG document that `tiltile explain` saves.
    fn picture(&mut self, context: &Context) -> Result<String, GaveUp>;
}

/// The value in `slot`, which `compute` fills the first time that it succeeds.
fn cached<T>(
    slot: &mut Option<T>,
    compute: impl FnOnce() -> Result<T, GaveUp>,
) -> Result<&T, GaveUp> {
    match slot {
        Some(value) => Ok(value),
        None => Ok(slot.insert(compute()?)),
    }
}
