//! An explanation as text for a terminal, section by section.

use tiltile_i18n::{Language, grouped, say};

use crate::domino::Floor;
use crate::domino::explain::{self as domino, Survey};
use crate::draw::floor_picture;
use crate::draw::svg::strip::Strip;
use crate::draw::terminal::{self, Ink, levels, wrapped};
use crate::marble::Board;
use crate::marble::explain::{Conclusion, Explanation, Review};
use crate::marble::solver::Census;
use crate::messages::explain::board::{self, BoardWording};
use crate::messages::explain::{floor, route_count};
use crate::problem::{Problem, answer};
use crate::puzzle::Puzzle;
use crate::search::Search;

/// The picture of a puzzle's answer, in ANSI colours and fitted to `width`. It is empty
/// if the search gives up.
pub fn answer_text(puzzle: &Puzzle, problem: Problem, width: usize, language: Language) -> String {
    let search = Search::new().max_moves(problem.max_moves());
    let mut sections = Sections::new(width, language);
    let _gave_up = match puzzle {
        Puzzle::Board(board) => board.explain(&search).map(|facts| sections.board(board, &facts)),
        Puzzle::Floor(floor) => {
            floor.survey(&search).map(|facts| sections.floor(floor, &facts, None))
        }
    };
    sections.finish()
}

pub struct Sections {
    text: String,
    width: usize,
    language: Language,
}

impl Sections {
    pub fn new(width: usize, language: Language) -> Self {
        Self { text: String::new(), width, language }
    }

    /// The text, without the blank line that ends each section.
    pub fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end().len() + usize::from(!self.text.is_empty()));
        self.text
    }

    fn lines(&mut self, sentences: impl IntoIterator<Item = String>, ink: Ink) {
        for sentence in sentences {
            for line in wrapped("", &sentence, self.width).lines() {
                self.text += &(ink.paint(line) + "\n");
            }
        }
    }

    pub fn judged_answer(&mut self, problem: Problem, verdict: &Conclusion) {
        let route = if let Conclusion::Solved(route) = verdict { Some(&route[..]) } else { None };
        let answer = answer::board_text(problem, route).trim_end().replace('\n', ", ");
        self.lines([say!(self.language, explain::prints, problem, answer)], Ink::Bold);
    }

    pub fn board(&mut self, board: &Board, explanation: &Explanation) {
        let wording = BoardWording::new(board, self.language);
        self.lines([wording.verdict(&explanation.verdict)], Ink::Bold);
        self.lines(wording.legend(&explanation.verdict), Ink::Dim);
        self.strip(&Strip::of_explanation(board, explanation));
    }

    fn strip(&mut self, strip: &Strip) {
        self.text.push('\n');
        self.text += &terminal::board::draw(strip, self.width, self.language);
    }

    pub fn board_search(&mut self, Explanation { verdict, counts, .. }: &Explanation) {
        let Some(Census { levels, shortest_routes }) = counts else {
            self.lines([say!(self.language, explain::not_counted)], Ink::Plain);
            return self.text.push('\n');
        };
        let (language, count) = (self.language, grouped(levels.iter().sum::<u64>()));
        self.lines([say!(language, explain::board_search, count)], Ink::Bold);
        let headings =
            [say!(language, explain::heading_tilts), say!(language, explain::heading_positions)];
        self.text += &levels::draw(levels, 0, headings, self.width);
        self.lines(verdict.shortest().map(|_| route_count(shortest_routes, language)), Ink::Plain);
        self.text.push('\n');
    }

    pub fn board_review(&mut self, board: &Board, review: &Review, fewest: Option<usize>) {
        let route = board::abridged(&review.route);
        self.lines([say!(self.language, explain::your_route, route)], Ink::Bold);
        self.strip(&Strip::of_review(board, review));
        self.lines(BoardWording::new(board, self.language).review(review, fewest), Ink::Bold);
    }

    pub fn floor(&mut self, floor: &Floor, survey: &Survey, limit: Option<usize>) {
        self.lines(floor::verdict(floor, survey, limit, self.language), Ink::Bold);
        self.lines([say!(self.language, explain::floor_legend)], Ink::Dim);
        self.bricks(floor, survey, None);
    }

    fn bricks(&mut self, floor: &Floor, survey: &Survey, review: Option<&domino::Review>) {
        self.text.push('\n');
        let picture = floor_picture(floor, survey, review);
        self.text += &terminal::floor::draw(&picture, self.width, self.language);
    }

    pub fn floor_search(&mut self, survey: &Survey) {
        let language = self.language;
        let (count, all) = (grouped(survey.reachable()), grouped(survey.distances.len()));
        self.lines([say!(language, explain::floor_search, count, all)], Ink::Bold);
        let headings =
            [say!(language, explain::heading_length), say!(language, explain::heading_tiles)];
        self.text += &levels::draw(&survey.levels, 1, headings, self.width);
        self.lines([route_count(&survey.shortest_routes, language)], Ink::Plain);
        self.text.push('\n');
    }

    pub fn floor_review(&mut self, floor: &Floor, survey: &Survey, review: &domino::Review) {
        let route = floor::abridged(&review.route);
        self.lines([say!(self.language, explain::your_route, route)], Ink::Bold);
        if !review.route.is_empty() {
            self.bricks(floor, survey, Some(review));
        }
        self.lines(floor::review(floor, survey, review, self.language), Ink::Bold);
    }
}
