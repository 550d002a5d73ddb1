//! Hangul syllables, put together from the strokes of their letters.

use super::Point;

const WIDTH: f64 = 10.5;
const TOP: f64 = -1.3;
const BOTTOM: f64 = 11.7;

/// In Unicode's order. A double or compound consonant stands as its two parts.
const INITIALS: &str = "ㄱ ㄱㄱ ㄴ ㄷ ㄷㄷ ㄹ ㅁ ㅂ ㅂㅂ ㅅ ㅅㅅ ㅇ ㅈ ㅈㅈ ㅊ ㅋ ㅌ ㅍ ㅎ";
const VOWELS: &str = "ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ";
const FINALS: &str = " ㄱ ㄱㄱ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅅㅅ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ";

/// Strokes between commas, on a grid from 0 to 8. A point is two digits, right and down, and `o`
/// starts an ellipse between two corners.
fn strokes(letter: char, is_beside_a_vowel: bool) -> &'static str {
    match letter {
        'ㄱ' if is_beside_a_vowel => "00 80 73 46 08",
        'ㄱ' => "00 80 88",
        'ㄴ' => "00 08 88",
        'ㄷ' => "80 00 08 88",
        'ㄹ' => "00 80 84 04 08 88",
        'ㅁ' => "00 80 88 08 00",
        'ㅂ' => "00 08 88 80,04 84",
        'ㅅ' => "40 42 35 08,42 55 88",
        'ㅇ' => "o 00 88",
        'ㅈ' => "00 80,40 42 35 08,42 55 88",
        'ㅊ' => "40 42,02 82,42 35 08,42 55 88",
        'ㅋ' if is_beside_a_vowel => "00 80 73 46 08,03 73",
        'ㅋ' => "00 80 88,04 84",
        'ㅌ' => "80 00 08 88,04 74",
        'ㅍ' => "00 80,20 28,60 68,08 88",
        'ㅎ' => "40 41,01 81,o 13 78",
        'ㅏ' => "40 48,44 84",
        'ㅐ' => "20 28,24 74,70 78",
        'ㅑ' => "40 48,43 83,45 85",
        'ㅒ' => "20 28,23 73,25 75,70 78",
        'ㅓ' => "60 68,04 64",
        'ㅔ' => "04 34,30 38,80 88",
        'ㅕ' => "60 68,02 62,05 65",
        'ㅖ' => "02 32,05 35,30 38,80 88",
        'ㅣ' => "60 68",
        'ㅗ' => "40 48,08 88",
        'ㅛ' => "30 38,50 58,08 88",
        'ㅜ' => "00 80,40 48",
        'ㅠ' => "00 80,20 28,60 68",
        _ => "04 84",
    }
}

/// Relative path data from the top left, and the width.
pub fn syllable(symbol: char) -> Option<(String, f64)> {
    let number = ('가'..='힣').contains(&symbol).then(|| symbol as usize - '가' as usize)?;
    let part = |parts: &'static str, index| parts.split(' ').nth(index);
    let initial = part(INITIALS, number / (21 * 28))?;
    let (vowel, last) = (part(VOWELS, number / 28 % 21)?, part(FINALS, number % 28)?);
    let flat = vowel.chars().find(|&letter| "ㅗㅛㅜㅠㅡ".contains(letter));
    let upright = vowel.chars().find(|&letter| Some(letter) != flat);

    let mut pen = Pen::default();
    // Where the initial and its vowel end, and how far to the right the initial may go.
    let foot = match (last, flat) {
        ("", _) => BOTTOM,
        (_, None) => 5.7,
        _ => 6.7,
    };
    let right = if upright.is_some() { 5.4 } else { WIDTH - 1.2 };
    let left = if upright.is_some() { 0.0 } else { 1.2 };
    let at = |share: f64| TOP + share * (foot - TOP);
    let (initial_ends, flat_spans) = match (flat, last.is_empty()) {
        (None, true) => ([0.12, 0.8], [0.0; 2]),
        (None, false) => ([0.06, 0.84], [0.0; 2]),
        (Some('ㅗ' | 'ㅛ'), true) => ([0.06, 0.52], [0.6, 0.87]),
        (Some('ㅗ' | 'ㅛ'), false) => ([0.0, 0.54], [0.62, 0.86]),
        (Some('ㅡ'), true) => ([0.06, 0.58], [0.85, 0.85]),
        (Some('ㅡ'), false) => ([0.0, 0.54], [0.82, 0.82]),
        (Some(_), true) => ([0.03, 0.42], [0.62, 1.0]),
        (Some(_), false) => ([0.0, 0.5], [0.77, 1.06]),
    };
    let is_beside = flat.is_none();
    pen.row(initial, is_beside, (left, at(initial_ends[0])), (right, at(initial_ends[1])));
    if let Some(letter) = flat {
        let end = if upright.is_some() { 6.9 } else { WIDTH + 0.3 };
        pen.letter(strokes(letter, false), (-0.3, at(flat_spans[0])), (end, at(flat_spans[1])));
    }
    if let Some(letter) = upright {
        // Beside a flat vowel, the tick of ㅓ goes under that.
        let shape = if vowel == "ㅜㅓ" { "60 68,27 67" } else { strokes(letter, false) };
        pen.letter(shape, (6.3, TOP), (WIDTH + 0.4, foot));
    }
    pen.row(last, false, (1.5, 7.5), (WIDTH - 1.0, BOTTOM));
    Some((pen.data, WIDTH))
}

/// Writes relative path data. It counts in tenths, so that rounding does not add up.
#[derive(Default)]
struct Pen {
    data: String,
    at: Point,
}

impl Pen {
    /// Consonants side by side, between two corners.
    fn row(&mut self, letters: &str, is_beside: bool, (left, top): Point, (right, bottom): Point) {
        const GAP: f64 = 1.5;
        let pitch = (right - left + GAP) / letters.chars().count() as f64;
        for (number, letter) in letters.chars().enumerate() {
            let left = left + number as f64 * pitch;
            self.letter(strokes(letter, is_beside), (left, top), (left + pitch - GAP, bottom));
        }
    }

    fn letter(&mut self, strokes: &str, (left, top): Point, (right, bottom): Point) {
        let place = |digits: &str| {
            let [x, y] = [0, 1].map(|at| f64::from(digits.as_bytes()[at] - b'0') / 8.0);
            (left + x * (right - left), top + y * (bottom - top))
        };
        for stroke in strokes.split(',') {
            let points = Vec::from_iter(stroke.split(' ').filter(|&it| it != "o").map(place));
            if let [(x, y), (far_x, far_y)] = points[..]
                && stroke.starts_with('o')
            {
                let arc = format!(
                    "a{:.1} {:.1} 0 0 0 ",
                    (far_x - x) / 2.0 - 0.1,
                    (far_y - y) / 2.0 - 0.1
                );
                for (command, x) in [("m", x), (&arc, far_x), (&arc, x)] {
                    self.go(command, (x, y.midpoint(far_y)));
                }
                continue;
            }
            for (number, point) in points.into_iter().enumerate() {
                self.go(if number == 0 { "m" } else { "l" }, point);
            }
        }
    }

    fn go(&mut self, command: &str, (x, y): Point) {
        let to = ((10.0 * x).round(), (10.0 * y).round());
        let (right, down) = ((to.0 - self.at.0) / 10.0, (to.1 - self.at.1) / 10.0);
        self.data += &format!("{command}{right} {down}");
        self.at = to;
    }
}
