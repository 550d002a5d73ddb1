//! Answers as text or as JSON.

use std::io::{self, Write};

use tiltile_puzzles::domino::{Path, Tile};
use tiltile_puzzles::marble::Direction;
use tiltile_puzzles::problem::{Problem, answer};
use tiltile_puzzles::search::Outcome;

#[derive(Clone, Copy)]
pub struct Format {
    pub problem: Option<Problem>,
    pub max_moves: Option<usize>,
    pub json: bool,
}

impl Format {
    #[inline(always)]
    pub fn board(&self, outcome: Outcome<&[Direction]>, out: &mut Vec<u8>) {
        if !self.json {
            return answer::for_board(self.problem, outcome.route(), out);
        }
        let mut object = self.json_start("marble", &outcome);
        match outcome.route() {
            Some(route) => {
                let letters: String = route.iter().map(|direction| direction.letter()).collect();
                object += &format!(r#""length":{},"route":"{letters}"}}"#, route.len());
            }
            None => object += r#""length":null,"route":null}"#,
        }
        out.extend(object.bytes().chain([b'\n']));
    }

    /// Writes a floor's answer. The JSON is written by hand because a path can be too long to hold
    /// as text.
    pub fn floor(
        &self,
        outcome: &Outcome<Path>,
        last_tile: Tile,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let path = if let Outcome::Solved(path) = outcome { Some(path) } else { None };
        if !self.json {
            return answer::for_floor(path, out);
        }
        out.write_all(self.json_start("domino", outcome).as_bytes())?;
        let Some(path) = path else {
            return writeln!(out, r#""length":null,"goal":null,"fallback":null,"route":null}}"#);
        };
        let (length, goal) = (path.tile_count(), path.goal());
        write!(
            out,
            r#""length":{length},"goal":{goal},"fallback":{},"route":["#,
            goal != last_tile
        )?;
        path.write_to(out, b',')?;
        out.write_all(b"]}\n")
    }

    fn json_start<R>(&self, puzzle: &str, outcome: &Outcome<R>) -> String {
        let status = match outcome {
            Outcome::Solved(_) => "solved",
            Outcome::Unsolvable => "unsolvable",
            Outcome::NoneWithinLimit => "none-within-limit",
        };
        let problem = serde_json::Value::from(self.problem.map(Problem::id));
        let max_moves = serde_json::Value::from(self.max_moves);
        format!(
            r#"{{"puzzle":"{puzzle}","problem":{problem},"max_moves":{max_moves},"status":"{status}","#
        )
    }
}
