//! How much a line with foreign characters is like a row of a board.
//!
//! Skipping a mistyped row as prose would change the puzzle, and refusing prose would annoy. So the
//! nearer a line stands to where a row could be, the less likeness it takes to be read as one.

pub fn is_cell(symbol: char) -> bool {
    matches!(symbol, '#' | '*' | '.' | 'R' | 'r' | 'G' | 'g' | 'B' | 'b' | 'O' | 'o' | '0')
}

/// Cells and spaces only, and neither a number nor a rule of stars.
pub fn is_clean_row(text: &str) -> bool {
    text.chars().all(|symbol| symbol == ' ' || is_cell(symbol))
        && text.chars().any(|symbol| !matches!(symbol, ' ' | '0' | '*'))
}

/// Whether a word is one that people put above or below a puzzle.
fn is_heading(chars: &[char]) -> bool {
    const WORDS: &str = "input output answer result expected sample example board map test case \
        입력 출력 정답 답 결과 예제 예시 반례 보드";
    let text = String::from_iter(chars).to_lowercase();
    let label = text.split(':').next().unwrap_or_default().trim_end_matches(char::is_numeric);
    !label.is_empty()
        && WORDS.split(' ').fold(label.to_owned(), |rest, word| rest.replace(word, "")).is_empty()
}

fn is_structure(symbol: char) -> bool {
    matches!(symbol, '#' | '.' | '*')
}

/// Counts the characters that are cells. Lower-case cells are too common in words to count.
fn cells_in(chars: &[char]) -> usize {
    chars.iter().filter(|&&symbol| is_structure(symbol) || "RBGO".contains(symbol)).count()
}

pub struct Likeness {
    /// Without the spaces.
    chars: Vec<char>,
    first_word: usize,
    /// One word, or single characters with spaces between them.
    is_laid_out: bool,
}

impl Likeness {
    pub fn of(text: &str) -> Self {
        let lengths: Vec<usize> =
            text.split_whitespace().map(|word| word.chars().count()).collect();
        Self {
            chars: text.chars().filter(|symbol| !symbol.is_whitespace()).collect(),
            first_word: lengths.first().copied().unwrap_or(0),
            is_laid_out: lengths.len() == 1 || lengths.iter().all(|&length| length == 1),
        }
    }

    /// Whether it is a row wherever it stands. `#R.x#` and `#R..# <- here` are, and `### Input`,
    /// `***` and `Hmm....` are not.
    pub fn is_row(&self) -> bool {
        let chars = &self.chars[..];
        let (&[first, ..], &[.., last]) = (chars, chars) else { return false };
        if self.is_all(is_cell) {
            return self.has(|symbol| symbol != '*');
        }
        let blockers = chars.iter().filter(|&&symbol| symbol == 'X').count();
        let is_blocked = (blockers > 1 || self.first_word == 1)
            && (3..).contains(&chars.len())
            && blockers < chars.len();
        if self.is_in_tilt_letters() && (chars.contains(&'.') || is_blocked) {
            return true;
        }
        let word = &chars[..self.first_word];
        let row_then_remark = word.len() >= 3
            && word.iter().all(|&symbol| is_cell(symbol))
            && word.iter().any(|symbol| matches!(symbol, '#' | '.'))
            && word.iter().any(|&symbol| symbol != first);
        let typo_inside =
            self.is_laid_out && is_structure(first) && is_structure(last) && self.is_mostly_cells();
        (row_then_remark || typo_inside) && !self.is_markup()
    }

    /// Whether it is a row, right under a complete board: it has that board's `width`, and half of
    /// it is cells.
    pub fn is_extra_row(&self, width: usize) -> bool {
        let starts_with_size = matches!(self.chars.first(), Some('1'..='9'));
        self.chars.len() == width
            && (self.is_all(|symbol| symbol == '0')
                || (self.is_laid_out
                    && 2 * cells_in(&self.chars) >= width
                    && !starts_with_size
                    && !self.is_markup()))
    }

    /// Whether it may be a row, where one of `width` cells is due or at the edge of a board that
    /// has no size line.
    pub fn could_be_row(&self, width: usize) -> bool {
        let chars = &self.chars[..];
        let has_structure = |chars: &[char]| chars.iter().any(|&symbol| is_structure(symbol));
        let fits = chars.len() == width
            && (self.is_in_tilt_letters()
                || self.is_all(|symbol| !symbol.is_alphanumeric())
                || (self.is_laid_out && has_structure(chars))
                || (self.is_laid_out && self.first_word == 1 && 2 * cells_in(chars) > width));
        let starts_as_row = chars.first() == Some(&'.')
            || chars
                .get(..width)
                .is_some_and(|row| row.iter().all(|&symbol| is_cell(symbol)) && has_structure(row));
        let is_rule = self.is_all(|symbol| symbol == '*') && !fits;
        (fits || starts_as_row || self.is_mostly_cells()) && !is_rule && !self.is_markup()
    }

    /// Whether it may be a row, beside a board with no size line to tell how many rows there are.
    pub fn could_be_outer_row(&self, width: usize) -> bool {
        let is_size = |symbol: &char| matches!(symbol, '1'..='9');
        let is_word = self.is_laid_out
            && self.has(char::is_alphabetic)
            && !self.has(|symbol| "`~[]{}()<>=".contains(symbol))
            && !self.chars.first().is_some_and(is_size);
        self.could_be_row(width)
            || is_word && self.chars.len() == width && !is_heading(&self.chars) && !self.is_markup()
    }

    fn is_in_tilt_letters(&self) -> bool {
        self.is_all(|symbol| "XGBO0.".contains(symbol))
    }

    fn is_all(&self, test: impl Fn(char) -> bool) -> bool {
        self.chars.iter().all(|&symbol| test(symbol))
    }

    fn has(&self, test: impl Fn(char) -> bool) -> bool {
        self.chars.iter().copied().any(test)
    }

    fn is_mostly_cells(&self) -> bool {
        2 * cells_in(&self.chars) > self.chars.len() && self.has(is_structure)
    }

    /// Whether it is a Markdown fence, rule, heading or bold title, or the marks round a string,
    /// list or comment.
    fn is_markup(&self) -> bool {
        let is_title = |marks: &[char]| {
            let start = self.chars.iter().take_while(|symbol| marks.contains(symbol)).count();
            let title: Vec<char> =
                self.chars[start..].iter().copied().filter(|&symbol| symbol != '*').collect();
            start > 0 && !title.contains(&'#') && 2 * cells_in(&title) < title.len()
        };
        let is_end = |symbol: char| "\"'[]{}()/".contains(symbol);
        self.is_all(|symbol| "`~-=_".contains(symbol))
            || self.has(is_end) && self.is_all(|symbol| is_end(symbol) || "`*,;\\".contains(symbol))
            || is_title(&['#'])
            || (self.first_word > 2 && is_title(&['*']))
    }
}
