//! The numbers that a problem's statement and right programs hold, for a fix to draw on.

use std::collections::BTreeSet;

use crate::package::Package;

/// How many numbers are taken from a program. One with more holds a table of answers.
const MAX_FROM_PROGRAMS: usize = 24;

impl Package {
    pub(crate) fn constants(&self) -> Vec<i64> {
        let mut numbers =
            BTreeSet::from_iter(self.statement.prose().into_iter().flat_map(stated_numbers));
        let programs = self.accepted.iter().chain(&self.solutions).take(1);
        numbers.extend(programs.flat_map(|it| literals(it.source())).take(MAX_FROM_PROGRAMS));
        numbers.into_iter().collect()
    }
}

/// Reads `1,000,000`, `1\,000` and `10^6` alike.
fn stated_numbers(prose: &str) -> Vec<i64> {
    let prose = prose.replace("\\,", ",").replace(['{', '}'], "");
    let words = prose.split(|it: char| !it.is_ascii_digit() && it != ',' && it != '^');
    let value = |word: &str| match word.split_once('^') {
        Some((base, exponent)) => base.parse::<i64>().ok()?.checked_pow(exponent.parse().ok()?),
        None => word.parse().ok(),
    };
    words.filter_map(|word| value(&word.replace(',', ""))).filter(|&it| it > 1).collect()
}

/// Returns the numbers of a source, each once, in their order.
fn literals(source: &str) -> impl Iterator<Item = i64> {
    let words = source.split(|it: char| !it.is_alphanumeric() && it != '_');
    let mut seen = BTreeSet::new();
    words
        .filter_map(|word| word.trim_end_matches(['L', 'l']).parse().ok())
        .filter(move |&it| it > 1 && seen.insert(it))
}

#[test]
fn numbers_are_read_as_statements_and_programs_write_them() {
    let prose = "(1 ≤ N ≤ 100,000), $M \\le 2\\,000$, 10^{9}, 45678로 나눈 나머지, 2^99";
    assert_eq!(stated_numbers(prose), [100_000, 2000, 1_000_000_000, 45678]);
    assert_eq!(Vec::from_iter(literals("x2 = 543 + 7LL * 543 - 1;")), [543, 7]);
}
