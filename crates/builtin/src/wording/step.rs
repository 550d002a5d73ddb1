//! The paragraph about the first wrong step of a program's search.

use std::rc::Rc;

use serde_json::{Value, json};
use tiltile_i18n::{Language, say};
use tiltile_judge::expert::{Explanation, Wording};
use tiltile_judge::paragraph::Part;
use tiltile_lang::source::{CellLine, Source};
use tiltile_puzzles::marble::{Cell, Color, Square};
use tiltile_puzzles::messages::explain::board::BoardWording;

use crate::tracing::WrongStep;

impl Explanation for WrongStep {
    fn paragraphs(&self, Wording { language, advice, source }: Wording) -> Vec<Vec<Part>> {
        let wording = BoardWording::new(&self.board, language);
        let (direction, route) = (wording.direction(self.direction).to_lowercase(), &self.route);
        let place = match route.len() {
            0 => say!(language, step::at_the_start),
            _ => say!(language, step::after_route, route),
        };
        let what = match self.actual {
            Some(_) => say!(language, step::misplaced, place, direction),
            None => say!(language, step::dropped, place, direction),
        };
        let mut parts = vec![Part::Labelled(say!(language, step::label), what)];
        if !self.is_counterexample {
            let board = self.board.to_string().trim_end().to_owned();
            parts.push(Part::Listing(say!(language, step::other_input), board));
        }
        parts.push(Part::Picture(Rc::new(self.clone())));
        let sentences = match self.actual {
            Some(actual) => Some(differences(self, actual, language)),
            None => advice.text(say!(language, step::dropped_advice)),
        };
        let line = self.line.map(|line| match source.and_then(|source| source.in_cell(line)) {
            Some(CellLine { cell, line }) => say!(language, forms::step_in_cell, cell, line),
            None => say!(language, step::line, line),
        });
        parts.extend(sentences.into_iter().chain(line).map(Part::Text));
        vec![parts]
    }

    fn json(&self, source: Option<&Source>) -> Value {
        let line = self.line.map(|line| source.map_or(line, |source| source.file_line(line)));
        let marbles = |[red, blue]: [Cell; 2]| json!({ "red": [red.row, red.column], "blue": [blue.row, blue.column] });
        json!({
            "input": self.board.to_string(),
            "route": self.route.to_string(),
            "from": marbles(self.from),
            "tilt": self.direction.letter(),
            "expected": marbles(self.expected),
            "actual": self.actual.map(marbles),
            "line": line,
        })
    }
}

fn differences(step: &WrongStep, actual: [Cell; 2], language: Language) -> String {
    let written = |cell: Cell| format!("({}, {})", cell.row, cell.column);
    let difference = |color: Color| {
        let (found, right) = (actual[color as usize], step.expected[color as usize]);
        let (marble, actual) =
            (BoardWording::new(&step.board, language).name(color), written(found));
        (found != right).then(|| match step.board.square(right) {
            Square::Hole => say!(language, step::should_drop, marble, actual),
            _ => say!(language, step::should_stop, marble, actual, expected = written(right)),
        })
    };
    let mut sentences: Vec<_> =
        [Color::Red, Color::Blue].into_iter().flat_map(difference).collect();
    sentences.extend((actual[0] == actual[1]).then(|| say!(language, step::same_cell)));
    sentences.push(say!(language, step::coordinates));
    sentences.join(" ")
}
