//! Splits prose into sentences of tokens.

use crate::language::Number;

/// The rest of a longer text is not read. No problem's is near that.
const MAX_CHARACTERS: usize = 30_000;
const MAX_SENTENCE: usize = 250;
/// The first four are numbers even with no digit before them.
const KOREAN_POWERS: [(&str, u32); 7] =
    [("십억", 9), ("천만", 7), ("백만", 6), ("십만", 5), ("만", 4), ("억", 8), ("천", 3)];
/// The exponents of 2 that limits usually have.
const BIT_COUNTS: [i128; 5] = [31, 32, 62, 63, 64];

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Number(Number),
    /// An English word or a variable, with the subscript that markup gives it.
    Latin {
        word: String,
        subscript: String,
    },
    /// Letters of any other script.
    Word(String),
    Quoted(String),
    Sign(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub piece: Piece,
    /// Whether no space comes before it.
    pub is_attached: bool,
    pub is_in_formula: bool,
}

impl Token {
    pub fn is(&self, sign: char) -> bool {
        self.piece == Piece::Sign(sign)
    }

    pub fn text(&self) -> String {
        match &self.piece {
            Piece::Number(number) => number.to_string(),
            Piece::Quoted(text) => format!("'{text}'"),
            Piece::Sign(sign) => sign.to_string(),
            Piece::Latin { word, .. } | Piece::Word(word) => word.clone(),
        }
    }

    /// Returns its letters, which are none unless it is a word.
    pub fn word(&self) -> &str {
        match &self.piece {
            Piece::Latin { word, .. } | Piece::Word(word) => word,
            _ => "",
        }
    }
}

pub fn sentences(prose: &str) -> Vec<Vec<Token>> {
    let characters = Vec::from_iter(prose.chars().take(MAX_CHARACTERS));
    let has_exponents = prose.contains('^');
    let (mut sentences, mut sentence) = (Vec::new(), Vec::<Token>::new());
    let (mut rest, mut is_attached, mut is_in_formula) = (&characters[..], false, false);
    while let [first, after @ ..] = rest {
        // A browser copies a line break before each formula.
        let is_break = *first == '\n' && after.first() != Some(&'$');
        let is_stop =
            *first == '.' && after.first().is_none_or(|it| it.is_whitespace() || *it == '(');
        if is_break || is_stop || sentence.len() == MAX_SENTENCE {
            sentences.extend(Some(std::mem::take(&mut sentence)).filter(|it| !it.is_empty()));
            is_in_formula &= !is_break;
        }
        if first.is_whitespace() || *first == '$' || is_stop {
            is_in_formula ^= *first == '$';
            is_attached &= *first == '$' && !is_in_formula;
            rest = after;
            continue;
        }
        let (piece, length) = first_piece(rest, is_attached, has_exponents || is_in_formula);
        sentence.push(Token { piece, is_attached, is_in_formula });
        (rest, is_attached) = (&rest[length..], true);
    }
    sentences.extend(Some(sentence).filter(|it| !it.is_empty()));
    sentences
}

/// Returns the piece that `text` starts with, and its length.
fn first_piece(text: &[char], is_attached: bool, has_exponents: bool) -> (Piece, usize) {
    let run = |from: usize, is_part: fn(&char) -> bool| {
        from + text[from..].iter().take_while(|it| is_part(it)).count()
    };
    let string = |from: usize, to: usize| String::from_iter(&text[from..to]);
    let closing = |mark: &[char], from: usize, most: usize| {
        text[from..].iter().take(most).position(|it| mark.contains(it)).map(|at| from + at)
    };
    match text[0] {
        '0'..='9' => number(text, has_exponents),
        'a'..='z' | 'A'..='Z' => {
            let end = run(0, char::is_ascii_alphanumeric);
            let (mut length, mut subscript) = (end, String::new());
            while let Some((from, to, next)) = match &text[length..] {
                ['_', '{', ..] => closing(&['}'], length, 16).map(|at| (length + 2, at, at + 1)),
                ['[', ..] => closing(&[']'], length, 8).map(|at| (length + 1, at, at + 1)),
                ['_', it, ..] if it.is_ascii_alphanumeric() => {
                    Some((length + 1, length + 2, length + 2))
                }
                _ => None,
            } {
                subscript += &string(from, to);
                length = next;
            }
            (Piece::Latin { word: string(0, end), subscript }, length)
        }
        letter if letter.is_alphabetic() => {
            let start = string(0, text.len().min(2));
            if let Some(&(_, power)) = KOREAN_POWERS[..4].iter().find(|it| it.0 == start) {
                return (Piece::Number(10i128.pow(power).into()), 2);
            }
            let end = run(0, |it| it.is_alphabetic() && !it.is_ascii());
            (Piece::Word(string(0, end)), end)
        }
        '\'' | '‘' | '"' | '“' | '`' if !is_attached || text.get(2) == Some(&'\'') => {
            match closing(&['\'', '’', '"', '”', '`'], 2.min(text.len()), 30) {
                Some(end) => (Piece::Quoted(string(1, end).replace(['$', '{', '}'], "")), end + 1),
                None => (Piece::Sign(text[0]), 1),
            }
        }
        sign => (Piece::Sign(sign), 1),
    }
}

/// Reads `1,000`, `1 000`, `0.5`, `1e9` or `10만`.
fn number(text: &[char], has_exponents: bool) -> (Piece, usize) {
    let digits_at =
        |from: usize| text.iter().skip(from).take_while(|it| it.is_ascii_digit()).count();
    let plain = digits_at(0);
    let mut end = plain;
    while plain <= 3
        && text[0] != '0'
        && digits_at(end + 1) == 3
        && [',', ' ', '\u{2009}'].contains(&text[end])
    {
        end += 4;
    }
    if digits_at(end + 1) > 0 && text[end] == '.' {
        end += 1 + digits_at(end + 1);
    }
    let written =
        String::from_iter(text[..end].iter().filter(|it| it.is_ascii_digit() || **it == '.'));
    let Some(number) = Number::parse(&written) else { return (Piece::Quoted(written), end) };
    let rest = String::from_iter(text[end..].iter().take(3));
    let korean =
        KOREAN_POWERS.iter().find(|(word, _)| rest.starts_with(word) && !rest.starts_with("만큼"));
    let power = match korean {
        Some(&(word, power)) => Some((power, word.chars().count())),
        None if rest.starts_with('e') => {
            let length = digits_at(end + 1);
            String::from_iter(&text[end + 1..end + 1 + length])
                .parse()
                .ok()
                .map(|power| (power, 1 + length))
        }
        None => None,
    };
    if let Some((power, length)) = power {
        let scaled = number.times(10i128.saturating_pow(power).into()).unwrap_or(number);
        return (Piece::Number(scaled.floor(0).into()), end + length);
    }
    // A browser copies 10<sup>9</sup> as 109.
    let power = match number.integer().filter(|_| end == plain && !has_exponents) {
        Some(copied @ 103..=109) => 10i128.pow(copied as u32 - 100).into(),
        Some(copied @ 1010..=1018) => 10i128.pow(copied as u32 - 1000).into(),
        Some(copied) if BIT_COUNTS.contains(&(copied - 200)) => (1 << (copied - 200)).into(),
        _ => number,
    };
    (Piece::Number(power), end)
}
