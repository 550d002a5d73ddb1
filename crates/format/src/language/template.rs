//! A text of numbers with fixed marks between them, such as a time or a date.

/// Each run of digits lies between those of `least` and `most`, and has at least the width that it has
/// in `least`. All else is as in both.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub least: String,
    pub most: String,
}

/// A text, cut round its runs of digits.
struct Pieces<'t> {
    marks: Vec<&'t str>,
    digits: Vec<&'t str>,
    numbers: Vec<i128>,
}

impl<'t> Pieces<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let mut pieces = Self { marks: Vec::new(), digits: Vec::new(), numbers: Vec::new() };
        let mut rest = text;
        while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
            let end = rest[start..]
                .find(|it: char| !it.is_ascii_digit())
                .map_or(rest.len(), |at| start + at);
            pieces.marks.push(&rest[..start]);
            pieces.digits.push(&rest[start..end]);
            pieces.numbers.push(rest[start..end].parse::<u64>().ok()?.into());
            rest = &rest[end..];
        }
        pieces.marks.push(rest);
        Some(pieces)
    }

    /// Returns the text with other `numbers`, none narrower than its own.
    fn with(&self, numbers: impl IntoIterator<Item = i128>) -> String {
        let parts = self.marks.iter().zip(&self.digits).zip(numbers);
        let start = parts.map(|((mark, digits), number)| {
            format!("{mark}{number:0width$}", width = digits.len())
        });
        String::from_iter(start) + self.marks[self.digits.len()]
    }
}

impl Template {
    /// Returns `None` unless the two have numbers and the same marks, and each is within itself.
    pub fn new(least: String, most: String) -> Option<Self> {
        let has_numbers =
            least.contains(|it: char| it.is_ascii_digit()) && !least.contains(char::is_whitespace);
        Some(Self { least, most })
            .filter(|it| has_numbers && it.allows(&it.least) && it.allows(&it.most))
    }

    /// Returns a template for all of `texts`, whose numbers go down to 1, and after a colon up to 59.
    pub fn around(texts: &[String]) -> Option<Self> {
        let all = texts.iter().map(|text| Pieces::of(text)).collect::<Option<Vec<_>>>()?;
        let first = all.first().filter(|first| all.iter().all(|it| it.marks == first.marks))?;
        let column = |at: usize| all.iter().map(move |it| it.numbers[at]);
        let narrowest = |at: usize| {
            let digits = || all.iter().map(move |it| it.digits[at]);
            let is_padded = first.marks.contains(&":")
                || digits().any(|it| it.len() > 1 && it.starts_with('0'));
            digits().min_by_key(|it| it.len()).filter(|_| is_padded).unwrap_or("0")
        };
        let places = || 0..first.numbers.len();
        let widths = Pieces {
            marks: first.marks.clone(),
            digits: places().map(narrowest).collect(),
            numbers: Vec::new(),
        };
        let is_clock = |at: usize| first.marks[at] == ":" && narrowest(at).len() == 2;
        let least =
            places().map(|at| column(at).chain([i128::from(!is_clock(at))]).min().unwrap_or(0));
        let most =
            places().map(|at| column(at).chain(is_clock(at).then_some(59)).max().unwrap_or(0));
        Self::new(widths.with(least), widths.with(most))
            .filter(|it| texts.iter().all(|text| it.allows(text)))
    }

    pub fn allows(&self, text: &str) -> bool {
        let Some(own) = Pieces::of(text) else { return false };
        let mut numbers = own.numbers.iter();
        self.filled(|least, most| numbers.next().map_or(least, |&it| it.max(least).min(most)))
            .is_some_and(|it| it == text)
    }

    /// Returns the text whose numbers `choose` takes from their ranges.
    pub fn filled(&self, mut choose: impl FnMut(i128, i128) -> i128) -> Option<String> {
        let (least, most) = (Pieces::of(&self.least)?, Pieces::of(&self.most)?);
        Some(least.with(
            least.numbers.iter().zip(&most.numbers).map(|(&least, &most)| choose(least, most)),
        ))
    }
}
