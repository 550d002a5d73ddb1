//! What the page gets back. Every string is plain text, except a [`Scene`]'s markup.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltile_i18n::{Language, Localize};
use tiltile_puzzles::problem::mistakes::Mistake;

use super::gallery::{Exhibit, Listed};
use super::judge::against::Comparison;
use super::judge::format::ShownFormat;
use super::judge::opening::Opening;
use super::judge::program::Program;
use super::judge::report::Block;
use super::judge::{Findings, Turn};
use super::make::Example;
use super::page_text::Reading;
use super::request::{Kind, Way};
use super::scene::Scene;

/// Each has the name of the request, or of the question, that it is for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "for", content = "ok", rename_all = "kebab-case")]
pub enum Reply {
    Words(BTreeMap<&'static str, &'static str>),
    Examples(Vec<Example>),
    Example(String),
    Make(String),
    Blank(String),
    Mistakes(Vec<Listed>),
    Mistake(Option<Exhibit>),
    Read(Reading),
    Edit(Edited),
    Open(Program),
    OpenStatement(String),
    Language(Option<&'static str>),
    Comparison(Comparison),
    /// `None` if the programs cannot be judged. `Findings` then says why.
    Judge(Option<Opening>),
    Try(Opening),
    Proceed(Turn),
    Findings(Findings),
    Trial(Vec<Block>),
    Format(ShownFormat),
    Answer(Answer),
    Solution(Frame),
    Level(Frame),
    Review(Frame),
    Play(Game),
    Hint(Hint),
    Canvas(Canvas),
    JudgeInput(JudgeInput),
    /// All that a right program prints.
    Output(String),
    Picture(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Warning,
    Bad,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Note {
    pub text: String,
    pub tone: Tone,
}

impl Tone {
    pub fn of(is_good: bool) -> Self {
        if is_good { Self::Good } else { Self::Bad }
    }

    pub fn note(self, text: String) -> Note {
        Note { text, tone: self }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub kind: Kind,
    pub title: String,
    pub rows: usize,
    pub columns: usize,
    /// The same for equal puzzles, however their texts are written.
    pub fingerprint: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answer {
    /// The shortest length, or -1.
    pub length: i64,
    pub unit: String,
    /// Each judged problem that fits, and the first line of its answer.
    pub judged: Vec<(u32, i64)>,
    /// The one of those that is meant.
    pub problem: Option<u32>,
    /// Why its answer is not `length`, or why no problem fits.
    pub remark: Option<String>,
    pub target: Target,
}

/// What a player is up against. The page hands it back, so that playing needs no search.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Target {
    pub best: Option<usize>,
    pub goal: Option<u32>,
}

/// One step of something that can be played through.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub scene: Scene,
    pub step: usize,
    pub last: usize,
    /// What happens in this step.
    pub caption: Note,
    /// What is true of the whole.
    pub notes: Vec<Note>,
    /// The steps near this one.
    pub chips: Vec<Chip>,
    /// The sizes of a search's levels.
    pub bars: Vec<Bar>,
    /// Some positions of this level.
    pub figures: Vec<Figure>,
    /// How many positions those leave out.
    pub more: Option<String>,
    /// The known mistakes that print what was entered.
    pub suspects: Vec<Suspect>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Suspect {
    name: &'static str,
    title: String,
    advice: String,
}

impl Suspect {
    pub fn new(mistake: Mistake, language: Language) -> Self {
        let (title, advice) = (mistake.localize(language), mistake.advice(language));
        Self { name: mistake.name(), title, advice }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chip {
    pub step: usize,
    pub label: String,
    pub tone: Tone,
}

/// The largest of the levels from `step` up to the next bar's.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bar {
    pub step: usize,
    pub size: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    pub scene: Scene,
    pub caption: Note,
}

impl Frame {
    pub fn new(scene: Scene, step: usize, last: usize, caption: Note) -> Self {
        Self {
            scene,
            step,
            last,
            caption,
            notes: vec![],
            chips: vec![],
            bars: vec![],
            figures: vec![],
            more: None,
            suspects: vec![],
        }
    }

    /// Labels the page of steps on which this one lies.
    pub fn with_chips(self, label: impl Fn(usize) -> String, flagged: Option<usize>) -> Self {
        const PAGE: usize = 24;
        let first = self.step.saturating_sub(1) / PAGE * PAGE + 1;
        let chip = |step| {
            let tone = if flagged == Some(step) { Tone::Bad } else { Tone::Plain };
            Chip { step, label: label(step), tone }
        };
        Self { chips: (first..=self.last).take(PAGE).map(chip).collect(), ..self }
    }

    pub fn with_bars(self, size: impl Fn(usize) -> usize) -> Self {
        const MAX_BARS: usize = 80;
        let width = (self.last + 1).div_ceil(MAX_BARS);
        let largest = |step| (step..=self.last).take(width).map(&size).max().unwrap_or(0);
        let bars = (0..=self.last).step_by(width).map(|step| Bar { step, size: largest(step) });
        Self { bars: bars.collect(), ..self }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game {
    pub scene: Scene,
    pub moves: Vec<u32>,
    /// The length so far, in the unit of the answer.
    pub count: usize,
    pub caption: Note,
    pub over: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    pub text: String,
    pub way: Option<Way>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Canvas {
    pub scene: Scene,
    /// Whether the scene shows only a part of the puzzle.
    pub partial: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JudgeInput {
    pub text: String,
    /// The limit of the problem that it breaks.
    pub objection: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edited {
    /// With all its puzzles.
    pub text: String,
    /// What a smaller size has cost.
    pub loss: Option<String>,
}
