//! `--moves`: one length, or a range that is dealt out evenly over the puzzles.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use clap::{Arg, ArgMatches};
use tiltile_i18n::{Language, say};
use tiltile_puzzles::random::Random;

use crate::cli::{Failure, args};

pub fn option(language: Language) -> Arg {
    let parse = move |text: &str| parse(text).ok_or_else(|| say!(language, generate::want_moves));
    args::option("moves", "K", say!(language, generate::moves))
        .allow_negative_numbers(true)
        .value_parser(parse)
}

/// Parses `7`, `5-9` or `5~9`.
fn parse(text: &str) -> Option<RangeInclusive<usize>> {
    let (low, high) = text.split_once(['-', '~', '–']).unwrap_or((text, text));
    let [low, high] = [low, high].map(|end| end.trim().parse::<u32>().ok().filter(|&it| it > 0));
    Some(low? as usize..=high? as usize).filter(|range| !range.is_empty())
}

/// No length comes up again until every other has.
pub struct Lengths {
    pub range: RangeInclusive<usize>,
    dealt: HashSet<usize>,
    /// Those for which no puzzle was found.
    failed: HashSet<usize>,
}

/// Why there is no puzzle of some length.
pub struct Miss {
    pub failure: Failure,
    /// The longest that the search came to, if it fell short. No greater length is then tried.
    pub longest: Option<usize>,
}

impl Lengths {
    pub fn of(matches: &ArgMatches) -> Option<Self> {
        matches.get_one("moves").cloned().map(Self::new)
    }

    fn new(range: RangeInclusive<usize>) -> Self {
        Self { range, dealt: HashSet::new(), failed: HashSet::new() }
    }

    /// A puzzle of the next length that has one. The failure is that of the last length tried.
    pub fn deal<T>(
        &mut self,
        random: &mut Random,
        mut make: impl FnMut(usize, &mut Random) -> Result<T, Miss>,
    ) -> Result<T, Failure> {
        loop {
            let tilts = self.draw(random);
            let Miss { failure, longest } = match make(tilts, random) {
                Ok(puzzle) => return Ok(puzzle),
                Err(miss) => miss,
            };
            self.failed.insert(tilts);
            self.range = *self.range.start()..=longest.unwrap_or(usize::MAX).min(*self.range.end());
            if self.range.clone().all(|tilts| self.failed.contains(&tilts)) {
                return Err(failure);
            }
        }
    }

    fn draw(&mut self, random: &mut Random) -> usize {
        let (low, high) = self.range.clone().into_inner();
        if self
            .range
            .clone()
            .all(|tilts| self.dealt.contains(&tilts) || self.failed.contains(&tilts))
        {
            self.dealt.clear();
        }
        loop {
            // A single length takes no random number, which keeps the boards of every seed.
            let tilts = if low == high { low } else { random.between(low, high) };
            if !self.failed.contains(&tilts) && self.dealt.insert(tilts) {
                return tilts;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::Exit;

    #[test]
    fn a_range_has_its_ends_in_order() {
        assert_eq!(["7", "5-9", "5 ~ 9"].map(parse), [Some(7..=7), Some(5..=9), Some(5..=9)]);
        for text in ["", "0", "-3", "9-5", "0-4", "5-", "1-2-3", "4294967296"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn lengths_come_evenly_and_those_without_a_puzzle_are_tried_once() {
        let (mut lengths, mut random, mut misses) = (Lengths::new(3..=1 << 31), Random::new(1), 0);
        let mut make = |tilts, _: &mut Random| match tilts {
            3 | 4 | 6 => Ok(tilts),
            _ => {
                misses += 1;
                let failure = Failure::new(Exit::GaveUp, String::new());
                Err(Miss { failure, longest: (tilts > 6).then_some(6) })
            }
        };
        let mut dealt =
            Vec::from_iter((0..9).map(|_| lengths.deal(&mut random, &mut make).unwrap()));
        assert!(Lengths::new(7..=99).deal(&mut random, &mut make).is_err());
        dealt.sort_unstable();
        assert_eq!((dealt, misses), (vec![3, 3, 3, 4, 4, 4, 6, 6, 6], 3));
    }
}
