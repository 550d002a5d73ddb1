//! What the page sends.

use serde::Deserialize;

use super::judge::against::Against;
use super::judge::executor::RunnerEvent;
use super::judge::program::Program;
use super::reply::Target;

/// A row and a column from 0: of a board's cells, or of a floor's halves.
pub type Place = (usize, usize);

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Request {
    pub language: String,
    /// Which of the text's puzzles is meant, from 0.
    pub index: usize,
    /// The number of the problem that was chosen, if one was.
    pub problem: Option<u32>,
    pub span: usize,
    pub ask: Ask,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "for", rename_all = "kebab-case")]
pub enum Ask {
    Words,
    Examples,
    Example {
        name: String,
    },
    Make {
        kind: Kind,
        difficulty: Difficulty,
        seed: u64,
    },
    Blank {
        kind: Kind,
    },
    Mistakes,
    Mistake {
        name: String,
        problem: u32,
    },
    Read,
    Edit {
        edit: PuzzleEdit,
    },
    About {
        question: Question,
    },
    Open {
        name: String,
        bytes: Vec<u8>,
    },
    OpenStatement {
        bytes: Vec<u8>,
    },
    /// The language that a pasted program shows.
    Language {
        program: Program,
    },
    /// A wrong program, with all that it is compared with.
    Comparison,
    /// Starts to judge, with so many runs at once. With no `against`, that is for a puzzle.
    Judge {
        program: Program,
        #[serde(default)]
        against: Option<Against>,
        slots: usize,
    },
    /// Starts to run both programs on an input.
    Try {
        program: Program,
        against: Against,
        input: String,
        slots: usize,
    },
    /// `now` is in milliseconds since judging began.
    Proceed {
        happened: Vec<RunnerEvent>,
        now: f64,
    },
    /// What the last judging has found so far.
    Findings,
    /// What came of the last `Try`.
    Trial,
    /// Reads the text of a format, and makes a few inputs by it.
    Format {
        text: String,
        statement: String,
        seed: u32,
    },
}

/// A request about the chosen puzzle. Moves are numbers of directions, or of tiles after the first.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "for", rename_all = "kebab-case")]
pub enum Question {
    Answer,
    Solution { step: usize },
    Level { step: usize },
    Review { text: String, step: Option<usize> },
    Play { moves: Vec<u32>, attempt: Option<Attempt>, target: Option<Target> },
    Hint { moves: Vec<u32> },
    Canvas { centre: Place },
    JudgeInput,
    Output,
    Picture,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Attempt {
    Towards(Way),
    Onto(Place),
}

/// A board tilts in the four straight ways. On a floor, up and down take whichever side is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Left,
    Right,
    Up,
    Down,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum PuzzleEdit {
    /// The places that a pointer has passed since it was pressed.
    Stroke { tool: Tool, places: Vec<Place> },
    /// A floor has only rows.
    Resize { rows: usize, columns: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    /// Drags a piece, paints or rubs out walls, or adds a pip, by what it is pressed on.
    Hand,
    Wall,
    Floor,
    Hole,
    Red,
    Blue,
    Pips(u8),
}

#[derive(Clone, Copy, Debug, Deserialize, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Board,
    /// A board with green marbles.
    Tilt,
    Floor,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

/// The places of a stroke with the gaps filled in, since a quick pointer skips some. Those outside
/// `rows` and `columns` are left out.
pub fn joined(places: &[Place], (rows, columns): Place) -> Vec<Place> {
    let mut line: Vec<Place> = Vec::new();
    for &to in places.iter().filter(|(row, column)| *row < rows && *column < columns) {
        let Some(&from) = line.last() else {
            line.push(to);
            continue;
        };
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        let between =
            |a: usize, b: usize, step| (a * (steps - step) + b * step + steps / 2) / steps;
        line.extend((1..=steps).map(|at| (between(from.0, to.0, at), between(from.1, to.1, at))));
    }
    line
}
