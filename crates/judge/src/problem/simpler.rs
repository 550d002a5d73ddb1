//! Makes simpler inputs from a failing one, knowing only that it is lines of words.

use std::ops::Range;
use std::rc::Rc;

/// A list is cut into at most this many runs, and only this many numbers are lowered. A long input
/// comes within both as it shrinks.
const MAX_PIECES: usize = 64;

/// Makes an input on demand, since it can be large.
pub type Candidate = Box<dyn Fn() -> Option<String>>;

#[derive(Default)]
pub struct SimplerInputs {
    /// Smaller inputs, the smallest first. After one helps, the new list is tried from its start.
    pub cuts: Vec<Candidate>,
    /// Inputs as large, with less in them. After one helps, the new list is tried from the next.
    pub simplifications: Vec<Candidate>,
}

type Lines = Vec<Vec<String>>;
/// Edits the lines, or returns `None` if that would change nothing.
type Change = Box<dyn Fn(&mut Lines) -> Option<()>>;

impl SimplerInputs {
    /// Removes runs of lines or of a line's words, lowering the count that stands before them, and
    /// brings numbers nearer to zero.
    pub fn by_lines_and_numbers(input: &str) -> Self {
        let words = |line: &str| line.split_ascii_whitespace().map(str::to_owned).collect();
        let lines: Rc<Lines> = Rc::new(input.lines().map(words).collect());
        let candidate = |change: Change| -> Candidate {
            let lines = lines.clone();
            Box::new(move || {
                let mut lines = Lines::clone(&lines);
                change(&mut lines)?;
                Some(lines.iter().map(|line| line.join(" ") + "\n").collect())
            })
        };
        let places =
            (0..lines.len()).flat_map(|row| (0..lines[row].len()).map(move |at| (row, at)));
        let number_at =
            |(row, at): (usize, usize)| Some((row, at, lines[row][at].parse::<i64>().ok()?));
        let numbers = Vec::from_iter(places.filter_map(number_at).take(MAX_PIECES));

        let mut simpler = Self::default();
        for &(row, at, number) in &numbers {
            let count = usize::try_from(number).unwrap_or(0);
            let lower =
                move |lines: &mut Lines, by: usize| lines[row][at] = (count - by).to_string();
            // The number may count the lines after it, or the words of the next line.
            for run in runs(count).filter(|_| row + count < lines.len()) {
                simpler.cuts.push(candidate(Box::new(move |lines| {
                    lower(lines, run.len());
                    lines.drain(row + 1 + run.start..row + 1 + run.end).next().map(drop)
                })));
            }
            let counts_words = lines.get(row + 1).is_some_and(|next| next.len() == count);
            for run in runs(count).filter(|_| counts_words) {
                simpler.cuts.push(candidate(Box::new(move |lines| {
                    lower(lines, run.len());
                    lines[row + 1].drain(run.clone()).next().map(drop)
                })));
            }
            for smaller in [0, number.signum(), number / 2, number - number.signum()] {
                simpler.simplifications.push(candidate(Box::new(move |lines| {
                    (smaller != number).then(|| lines[row][at] = smaller.to_string())
                })));
            }
        }
        for run in runs(lines.len()) {
            simpler
                .cuts
                .push(candidate(Box::new(move |lines| lines.drain(run.clone()).next().map(drop))));
        }
        simpler
    }
}

/// Returns the halves of `0..count`, then its quarters, and so on down to single items.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let halved = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    let lengths = std::iter::successors(halved(&count), halved);
    lengths.take_while(move |length| count / length <= MAX_PIECES).flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn made(candidates: &[Candidate]) -> Vec<String> {
        candidates.iter().filter_map(|make| make()).collect()
    }

    #[test]
    fn a_cut_lowers_the_count_of_what_it_removes() {
        for (input, cut) in [
            ("3\n7 8 9\n", "2\n7 9\n"),
            ("9 3\na b\nc d\ne f\nend\n", "9 1\ne f\nend\n"),
            ("a\nb\n", "b\n"),
        ] {
            let cuts = made(&SimplerInputs::by_lines_and_numbers(input).cuts);
            assert!(cuts.contains(&cut.into()), "{cuts:?}");
        }
    }

    #[test]
    fn every_candidate_is_simpler_so_shrinking_ends() {
        let weight = |text: &str| {
            let numbers = text.split_whitespace().filter_map(|word| word.parse::<i128>().ok());
            (
                text.split_whitespace().count() + text.lines().count(),
                numbers.map(i128::abs).sum::<i128>(),
            )
        };
        let words = [
            "0",
            "1",
            "2",
            "3",
            "-5",
            "x",
            "\n",
            "\n",
            "9223372036854775807",
            "-9223372036854775808",
        ];
        let (mut random, mut seen) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..500 {
            let input = Vec::from_iter((0..12).filter_map(|_| random.choice(words))).join(" ");
            let SimplerInputs { cuts, simplifications } =
                SimplerInputs::by_lines_and_numbers(&input);
            for simpler in made(&cuts).into_iter().chain(made(&simplifications)) {
                assert!(weight(&simpler) < weight(&input), "{input:?} {simpler:?}");
                seen += 1;
            }
        }
        assert!(seen > 5000, "{seen}");
    }
}
