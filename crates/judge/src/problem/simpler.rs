//! Makes simpler inputs from a failing one, knowing only that it is lines of words.
//!
//! Any number near the top of a block may be a count: of the lines after it, of the words in them,
//! of their characters, or of whole cases. Each reading gives cuts, and the problem's validator
//! drops those of the wrong readings.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// A list is cut into at most this many runs. A long input comes within it as it shrinks.
const MAX_PIECES: usize = 64;
/// How many numbers are tried as counts, and how many are lowered one by one.
const MAX_COUNTS: usize = 16;
const MAX_NUMBERS: usize = 256;
/// How many numbers are bisected. One is enough to bring a sum down to the least that overflows.
const MAX_BISECTED: usize = 4;
/// A line of counts has at most this many words.
const MAX_HEADER_WORDS: usize = 6;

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

/// A number of the input, with its place.
#[derive(Clone, Copy)]
struct Number {
    row: usize,
    column: usize,
    value: i64,
}

/// What one candidate removes. The parts can be combined, as for a square grid.
#[derive(Clone, Default)]
struct Cut {
    /// A count, with its new value.
    count: Option<Number>,
    rows: Vec<Range<usize>>,
    words: Option<Slice>,
    characters: Option<Slice>,
    /// How much it removes of what it cuts, from 0 to 1.
    share: f64,
}

/// A run of the words in each line, or of the characters in each word, that has `length` of them.
#[derive(Clone)]
struct Slice {
    rows: Range<usize>,
    length: usize,
    run: Range<usize>,
}

impl SimplerInputs {
    /// Removes runs of lines, words or characters, lowering the count that stands before them, and
    /// brings numbers nearer to zero.
    pub fn by_lines_and_numbers(input: &str) -> Self {
        let words = |line: &str| line.split_ascii_whitespace().map(str::to_owned).collect();
        let lines: Rc<Lines> = Rc::new(input.lines().map(words).collect());
        let mut cuts = uncounted_cuts(&lines);
        for count in counts(&lines) {
            cuts.extend(counted_cuts(&lines, count));
            cuts.extend(case_cuts(&lines, count));
        }
        // Most formats have counts, so those cuts go first among equals.
        cuts.sort_by(|a, b| {
            b.share.total_cmp(&a.share).then(b.count.is_some().cmp(&a.count.is_some()))
        });
        let cuts = cuts.into_iter().map(|cut| candidate(&lines, move |lines| cut.apply(lines)));
        Self { cuts: cuts.collect(), simplifications: simplifications(&lines) }
    }
}

/// Returns a candidate that edits the lines. It makes no input if that changes nothing.
fn candidate(lines: &Rc<Lines>, edit: impl Fn(&mut Lines) + 'static) -> Candidate {
    let lines = lines.clone();
    Box::new(move || {
        let mut edited = Lines::clone(&lines);
        edit(&mut edited);
        (edited != *lines).then(|| edited.iter().map(|line| line.join(" ") + "\n").collect())
    })
}

impl Cut {
    fn apply(&self, lines: &mut Lines) {
        if let Some(Slice { rows, length, run }) = &self.words {
            let lines = lines[rows.clone()].iter_mut().filter(|line| line.len() == *length);
            lines.for_each(|line| drop(line.drain(run.clone())));
        }
        if let Some(Slice { rows, length, run }) = &self.characters {
            let words = lines[rows.clone()].iter_mut().flatten();
            let words = words.filter(|word| word.len() == *length && word.is_ascii());
            words.for_each(|word| word.replace_range(run.clone(), ""));
        }
        if let Some(Number { row, column, value }) = self.count {
            lines[row][column] = value.to_string();
        }
        self.rows.iter().rev().for_each(|rows| drop(lines.drain(rows.clone())));
    }
}

fn numbers(lines: &Lines) -> impl Iterator<Item = Number> {
    lines.iter().enumerate().flat_map(|(row, words)| {
        let number = move |(column, word): (usize, &String)| {
            Some(Number { row, column, value: word.parse().ok()? })
        };
        words.iter().enumerate().filter_map(number)
    })
}

/// Whether a line has another number of words than the one before it.
fn starts_block(lines: &Lines, row: usize) -> bool {
    row == 0 || lines[row].len() != lines[row - 1].len()
}

/// Returns the numbers that may be counts.
fn counts(lines: &Lines) -> impl Iterator<Item = Number> {
    let may_count = |&Number { row, column, value }: &Number| {
        let is_header =
            lines[row].len() <= MAX_HEADER_WORDS && (row < 3 || starts_block(lines, row));
        value > 0 && (is_header || column == 0 && value as usize == lines[row].len() - 1)
    };
    numbers(lines).filter(may_count).take(MAX_COUNTS)
}

/// Returns the cuts of lines, of the words of long lines, and of the characters of long words.
fn uncounted_cuts(lines: &Lines) -> Vec<Cut> {
    let share = |run: &Range<usize>, length: usize| run.len() as f64 / length as f64;
    let of_lines = |run| Cut { share: share(&run, lines.len()), rows: vec![run], ..Cut::default() };
    let mut cuts = Vec::from_iter(runs(lines.len()).filter(|_| lines.len() > 1).map(of_lines));
    for (row, line) in lines.iter().enumerate().take(MAX_COUNTS) {
        let slices = |length| {
            runs(length)
                .map(move |run| (share(&run, length), Slice { rows: row..row + 1, length, run }))
        };
        if line.len() > MAX_HEADER_WORDS || lines.len() == 1 && line.len() > 1 {
            for (share, slice) in slices(line.len()) {
                cuts.push(Cut { share, words: Some(slice), ..Cut::default() });
            }
        }
        let texts = line.iter().filter(|word| word.len() > 1 && word.parse::<i64>().is_err());
        for length in BTreeSet::from_iter(texts.map(String::len)).into_iter().rev().take(2) {
            for (share, slice) in slices(length) {
                cuts.push(Cut { share, characters: Some(slice), ..Cut::default() });
            }
        }
    }
    cuts
}

/// Returns the cuts for a number that counts lines, words or characters, or several of those.
fn counted_cuts(lines: &Lines, count: Number) -> Vec<Cut> {
    let (length, after) = (count.value as usize, count.row + 1..lines.len());
    let later = || lines[after.clone()].iter();
    let has_words = later().any(|line| line.len() == length);
    let has_characters = length > 1 && later().flatten().any(|word| word.len() == length);
    let counts_own_line = count.column == 0 && lines[count.row].len() - 1 == length;
    // Its lines may follow at once, start a later block, or end the input.
    let blocks = after.clone().filter(|&row| starts_block(lines, row)).take(4);
    let mut starts = BTreeSet::from_iter(blocks);
    starts.extend([after.start, after.start + 1, lines.len().saturating_sub(length)]);
    starts.retain(|&start| start >= after.start && length <= lines.len().saturating_sub(start));
    // A case may take several lines, and a tree has one line fewer than it has vertices.
    let lines_each =
        Some(after.len() / length).filter(|&each| each > 1 && after.len() % length == 0);
    let is_tree = length > 1 && after.len() + 1 >= length;

    let mut cuts = Vec::new();
    for run in runs(length) {
        let lowered = Number { value: (length - run.len()) as i64, ..count };
        let cut =
            Cut { count: Some(lowered), share: run.len() as f64 / length as f64, ..Cut::default() };
        let slice = Slice { rows: after.clone(), length, run: run.clone() };
        let mut columns =
            Vec::from_iter(has_words.then(|| Cut { words: Some(slice.clone()), ..cut.clone() }));
        columns.extend(has_characters.then(|| Cut { characters: Some(slice), ..cut.clone() }));

        let mut rows =
            Vec::from_iter(starts.iter().map(|start| start + run.start..start + run.end));
        if let Some(each) = lines_each {
            rows.push(after.start + run.start * each..after.start + run.end * each);
        }
        if is_tree && run.end == length && run.len() < length {
            rows.push(lines.len() - run.len()..lines.len());
        }
        for rows in rows {
            let with_rows = |cut: &Cut| Cut { rows: vec![rows.clone()], ..cut.clone() };
            cuts.extend([&cut].into_iter().chain(&columns).map(with_rows));
        }
        cuts.extend(columns);
        if counts_own_line {
            let (rows, run) = (count.row..count.row + 1, run.start + 1..run.end + 1);
            cuts.push(Cut { words: Some(Slice { rows, length: length + 1, run }), ..cut });
        }
    }
    cuts
}

/// Returns the cuts that keep one case, for a first number that counts cases of any length.
fn case_cuts(lines: &Lines, count: Number) -> Vec<Cut> {
    let may_count_cases = count.row == 0 && count.value >= 2 && lines[0].len() == 1;
    let Some(first) = lines.get(1).filter(|_| may_count_cases) else { return Vec::new() };
    let starts = Vec::from_iter((1..lines.len()).filter(|&row| lines[row].len() == first.len()));
    let mut cuts = Vec::new();
    for (at, &start) in starts.iter().enumerate().take(2 * MAX_PIECES) {
        // A case ends where the next may start, or after as many lines as its own counts say.
        let header = lines[start].iter().take(MAX_HEADER_WORDS);
        let sizes = header.filter_map(|word| word.parse::<usize>().ok());
        let counted = sizes.flat_map(|size| [1, 2].map(|more| size.saturating_add(start + more)));
        let ends = starts[at + 1..].iter().copied().take(2).chain(counted).chain([lines.len()]);
        let ends = ends.filter(|end| *end == lines.len() || starts.binary_search(end).is_ok());
        for end in BTreeSet::from_iter(ends) {
            let count = Some(Number { value: 1, ..count });
            let rows = vec![1..start, end..lines.len()];
            // These are many and seldom legal, so they wait for the halves of other readings.
            cuts.push(Cut { count, rows, share: 0.4, ..Cut::default() });
        }
    }
    cuts
}

/// Returns the inputs with smaller numbers: all by their rank, one value everywhere, or one alone.
fn simplifications(lines: &Rc<Lines>) -> Vec<Candidate> {
    let replacing = |first_row: usize, smaller: Rc<dyn Fn(i64) -> i64>| {
        candidate(lines, move |lines| {
            for Number { row, column, value } in
                Vec::from_iter(numbers(lines).filter(|it| it.row >= first_row))
            {
                if smaller(value) != value {
                    lines[row][column] = smaller(value).to_string();
                }
            }
        })
    };
    let positive = |first_row| {
        let values = numbers(lines).filter(|it| it.row >= first_row && it.value > 0);
        Vec::from_iter(BTreeSet::from_iter(values.map(|it| it.value)))
    };
    let in_body = positive(1);
    let rank = move |value| in_body.binary_search(&value).map_or(value, |at| at as i64 + 1);
    let mut candidates = vec![replacing(1, Rc::new(rank))];
    // A graph's highest vertex can go only if it goes from the count and the edges together.
    for highest in positive(0).into_iter().rev().take(MAX_COUNTS) {
        candidates.push(replacing(0, Rc::new(move |value| value - i64::from(value == highest))));
    }
    let mut lower = |Number { row, column, value }, smaller: i64| {
        candidates.push(candidate(lines, move |lines| {
            if smaller != value {
                lines[row][column] = smaller.to_string();
            }
        }));
    };
    for number @ Number { value, .. } in numbers(lines).take(MAX_NUMBERS) {
        let step = if value / 8 == 0 { value.signum() } else { value / 8 };
        for smaller in [0, value.signum(), value / 100, value / 2, value - step] {
            lower(number, smaller);
        }
    }
    // Subtract each power of two in turn. Steps of one would take for ever to reach a threshold.
    for number in numbers(lines).filter(|number| number.value / 8 != 0).take(MAX_BISECTED) {
        for power in (0..number.value.unsigned_abs().ilog2()).rev() {
            lower(number, number.value - (number.value.signum() << power));
        }
    }
    candidates
}

/// Returns the halves of `0..count`, then its quarters, and so on down to single items.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let halved = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    let lengths = std::iter::successors(halved(&count).or((count == 1).then_some(1)), halved);
    lengths.take_while(move |length| count / length <= MAX_PIECES).flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start.saturating_add(length)))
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
            ("2 3\n.#.\n#..\n", "2 2\n..\n#.\n"),
            ("2\n1 2\n3 4\n", "1\n4\n"),
            ("3 2\n5 6 7\n1 2\n2 3\n", "3 1\n5 6 7\n2 3\n"),
            ("3\n1 2 3\n4 5 6\n", "2\n1 3\n4 6\n"),
            ("3 7 8 9\n", "1 9\n"),
            ("3\n1 2\n2 3\n", "2\n1 2\n"),
            ("3\n1\n5 5\n2\n6 6\n7 7\n1\n8 8\n", "1\n2\n6 6\n7 7\n"),
            ("abcd\n", "cd\n"),
        ] {
            let cuts = made(&SimplerInputs::by_lines_and_numbers(input).cuts);
            assert!(cuts.contains(&cut.into()), "{cuts:?}");
        }
    }

    #[test]
    fn a_threshold_is_reached_exactly_in_few_steps() {
        let sum =
            |text: &str| text.split_whitespace().flat_map(str::parse::<i64>).sum::<i64>().abs();
        for (first, threshold) in [("900000001 800000003 700000007", 1 << 31), ("-99999", 46341)] {
            let simpler = |input: &String| {
                let all = made(&SimplerInputs::by_lines_and_numbers(input).simplifications);
                all.into_iter().filter(|text| sum(text) >= threshold).min_by_key(|text| sum(text))
            };
            let steps = Vec::from_iter(std::iter::successors(Some(first.into()), simpler).take(40));
            assert_eq!(sum(&steps[steps.len() - 1]), threshold, "{steps:?}");
        }
    }

    #[test]
    fn every_candidate_is_simpler_so_shrinking_ends() {
        let weight = |text: &str| {
            let numbers = text.split_whitespace().filter_map(|word| word.parse::<i128>().ok());
            (
                text.split_whitespace().count() + text.lines().count(),
                text.split_whitespace().map(str::len).sum::<usize>(),
                numbers.map(i128::abs).sum::<i128>(),
            )
        };
        let words = [
            "0",
            "1",
            "2",
            "3",
            "-5",
            "xyz",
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
