//! Sentences about a board.

use tiltile_i18n::{Language, say};

use crate::marble::explain::{BadTilt, Conclusion, End, Hint, Obstacle, Review};
use crate::marble::{Board, Color, Direction, Notation, Roll, Square, Status, Stop, Tilt};

/// Speaks of one board's marbles by the board's own colours.
#[derive(Clone, Copy)]
pub struct BoardWording {
    language: Language,
    notation: Notation,
    /// Whether some colour has several marbles, so that "red" names none in particular.
    is_crowded: bool,
}

impl BoardWording {
    pub fn new(board: &Board, language: Language) -> Self {
        let has_several = |color| board.start().cells(color).nth(1).is_some();
        let is_crowded = has_several(Color::Red) || has_several(Color::Blue);
        Self { language, notation: board.notation(), is_crowded }
    }

    pub fn name(self, color: Color) -> String {
        match (color, self.notation) {
            (Color::Red, Notation::Judge) => say!(self.language, explain::red),
            (Color::Red, Notation::Tilt) => say!(self.language, explain::green),
            (Color::Blue, _) => say!(self.language, explain::blue),
        }
    }

    pub fn direction(self, direction: Direction) -> String {
        match direction {
            Direction::Left => say!(self.language, explain::left),
            Direction::Right => say!(self.language, explain::right),
            Direction::Up => say!(self.language, explain::up),
            Direction::Down => say!(self.language, explain::down),
        }
    }

    /// One line on what a tilt did, and how the game then stands.
    pub fn tilt(self, tilt: &Tilt, status: Status) -> String {
        let language = self.language;
        let events = if tilt.rolls.iter().all(|roll| roll.from == roll.to) {
            vec![say!(language, explain::nothing_moves)]
        } else if self.is_crowded {
            self.crowd(&tilt.rolls)
        } else {
            tilt.rolls.iter().map(|roll| self.roll(roll)).collect()
        };
        let (direction, events) = (self.direction(tilt.direction), events.join(", "));
        match status {
            Status::Open => say!(language, explain::tilt_open, direction, events),
            Status::Won => say!(language, explain::tilt_won, direction, events),
            Status::Lost => say!(language, explain::tilt_lost, direction, events),
        }
    }

    fn roll(self, roll: &Roll) -> String {
        let (language, marble) = (self.language, self.name(roll.color));
        let cells = roll.from.row.abs_diff(roll.to.row) + roll.from.column.abs_diff(roll.to.column);
        match (roll.stop, cells) {
            (Stop::Hole, _) => say!(language, explain::drops, marble),
            (Stop::Wall, 0) => say!(language, explain::stays, marble),
            (Stop::Wall, _) => say!(language, explain::rolls_to_wall, marble, cells),
            (Stop::Marble(other), 0) => {
                say!(language, explain::held, marble, other = self.name(other))
            }
            (Stop::Marble(other), _) => {
                say!(language, explain::rolls_to_marble, marble, cells, other = self.name(other))
            }
        }
    }

    /// Counts the marbles that did alike.
    fn crowd(self, rolls: &[Roll]) -> Vec<String> {
        let (language, mut events) = (self.language, Vec::new());
        for stop in [Stop::Hole, Stop::Marble(Color::Red), Stop::Marble(Color::Blue), Stop::Wall] {
            for color in [Color::Red, Color::Blue] {
                let is_alike =
                    |roll: &&Roll| (roll.stop, roll.color) == (stop, color) && roll.from != roll.to;
                let (count, marble) = (rolls.iter().filter(is_alike).count(), self.name(color));
                events.extend((count > 0).then(|| match stop {
                    Stop::Hole => say!(language, explain::some_drop, count, marble),
                    Stop::Wall => say!(language, explain::some_to_wall, count, marble),
                    Stop::Marble(other) => {
                        let other = self.name(other);
                        say!(language, explain::some_to_marble, count, marble, other)
                    }
                }));
            }
        }
        events
    }

    pub fn verdict(self, verdict: &Conclusion) -> String {
        let (language, red) = (self.language, self.name(Color::Red));
        let obstacle = match verdict {
            Conclusion::Solved(route) => {
                let (count, route) = (route.len(), abridged(route));
                return say!(language, explain::solved, count, route);
            }
            Conclusion::OverLimit { limit, route } => {
                let (count, route) = (route.len(), abridged(route));
                return say!(language, explain::over_limit, limit, count, route);
            }
            Conclusion::NoneWithinLimit { limit } => {
                return say!(language, explain::none_within, limit);
            }
            Conclusion::Unsolvable(obstacle) => obstacle,
        };
        let route = obstacle.route().map(|route| abridged(route)).unwrap_or_default();
        match (obstacle, self.is_crowded) {
            (Obstacle::RedDropsWithBlue(_), false) => say!(language, explain::together, red, route),
            (Obstacle::RedDropsWithBlue(_), true) => {
                say!(language, explain::last_together, red, route)
            }
            (Obstacle::BlueDropsFirst(_), false) => say!(language, explain::blue_first, red, route),
            (Obstacle::BlueDropsFirst(_), true) => {
                say!(language, explain::some_blue_first, red, route)
            }
            (Obstacle::RedNeverDrops { .. }, false) => say!(language, explain::never, red),
            (Obstacle::RedNeverDrops { .. }, true) => say!(language, explain::never_all, red),
            (Obstacle::Undetermined, _) => say!(language, explain::undetermined, red),
        }
    }

    /// What the characters of a terminal picture mean.
    pub fn legend(self, verdict: &Conclusion) -> Option<String> {
        let letter = Square::Red.letter(self.notation).to_ascii_lowercase();
        match verdict {
            Conclusion::Unsolvable(Obstacle::RedNeverDrops { .. }) => {
                Some(say!(self.language, explain::reach_legend, red = self.name(Color::Red)))
            }
            Conclusion::Unsolvable(Obstacle::Undetermined) | Conclusion::NoneWithinLimit { .. } => {
                None
            }
            _ => Some(say!(self.language, explain::board_legend, letter)),
        }
    }

    /// The first fault, then how the route ends. The shortest route takes `fewest` tilts.
    pub fn review(self, review: &Review, fewest: Option<usize>) -> Vec<String> {
        let (language, played) = (self.language, review.tilts.len());
        let fault = review.fault.map(|(step, fault)| {
            let tilt = review.route[step - 1];
            match fault {
                BadTilt::Loses => say!(language, explain::fault_loses, step, tilt),
                BadTilt::AfterTheEnd => say!(language, explain::fault_after_end, step, tilt),
                BadTilt::DeadEnd { better } => {
                    say!(language, explain::fault_dead_end, step, tilt, better)
                }
                BadTilt::Detour { better, total } => {
                    let fewest = fewest.unwrap_or_default();
                    say!(language, explain::fault_detour, step, tilt, better, total, fewest)
                }
            }
        });
        let end = match (review.end, review.fault) {
            (End::Won, None) => Some(say!(language, explain::route_is_shortest)),
            (End::Open { remaining, .. }, None) => {
                Some(say!(language, explain::on_course, remaining))
            }
            (End::Open { remaining, .. }, _) => {
                Some(say!(language, explain::unfinished, remaining))
            }
            (End::Lost, Some((_, BadTilt::Loses)))
            | (End::Stuck { .. }, Some((_, BadTilt::DeadEnd { .. }))) => None,
            (end, _) => Some(self.hint(Hint { played, end, over_limit: None })),
        };
        fault.into_iter().chain(end).collect()
    }

    pub fn hint(self, Hint { played, end, over_limit }: Hint) -> String {
        let language = self.language;
        let hint = match end {
            End::Won => say!(language, explain::end_won, played),
            End::Lost => say!(language, explain::end_lost, played),
            End::Stuck { since: 0 } => say!(language, explain::end_never),
            End::Stuck { since } => say!(language, explain::end_stuck, since),
            End::Open { next, .. } => {
                say!(language, explain::next_tilt, letter = next, direction = self.direction(next))
            }
        };
        match over_limit {
            Some(limit) if matches!(end, End::Won) => {
                hint + " " + &say!(language, explain::won_over_limit, limit)
            }
            Some(limit) => hint + " " + &say!(language, explain::hint_over_limit, limit),
            None => hint,
        }
    }
}

/// A route's letters, without the middle of a very long one.
pub fn abridged(route: &[Direction]) -> String {
    const END: usize = 50;
    let letters: String = route.iter().map(|direction| direction.letter()).collect();
    if letters.len() <= 2 * END {
        return letters;
    }
    format!("{} ... {}", &letters[..END], &letters[letters.len() - END..])
}
