//! The words with which statements give bounds and counts, in Korean and in English.

use crate::language::Comparison::{self, AtLeast, AtMost, Greater, Less};

/// What follows a bound in Korean. A particle may come first, and a word need only start so.
pub const AFTER_BOUND: [(&str, Comparison); 18] = [
    ("보다 작거나", AtMost),
    ("보다 적거나", AtMost),
    ("보다 같거나 작", AtMost),
    ("보다 크지", AtMost),
    ("보다 크거나", AtLeast),
    ("보다 같거나 크", AtLeast),
    ("보다 같거나 큰", AtLeast),
    ("보다 작지", AtLeast),
    ("보다 작", Less),
    ("보다 크", Greater),
    ("보다 큰", Greater),
    ("이하", AtMost),
    ("이내", AtMost),
    ("넘지", AtMost),
    ("초과하지", AtMost),
    ("이상", AtLeast),
    ("미만", Less),
    ("초과", Greater),
];
pub const BEFORE_BOUND: [(&str, Comparison); 22] = [
    ("최대", AtMost),
    ("많아야", AtMost),
    ("최소", AtLeast),
    ("적어도", AtLeast),
    ("at most", AtMost),
    ("up to", AtMost),
    ("not exceed", AtMost),
    ("not exceeding", AtMost),
    ("never exceed", AtMost),
    ("no more than", AtMost),
    ("not more than", AtMost),
    ("no greater than", AtMost),
    ("not greater than", AtMost),
    ("no larger than", AtMost),
    ("no longer than", AtMost),
    ("less than or equal to", AtMost),
    ("at least", AtLeast),
    ("no less than", AtLeast),
    ("greater than or equal to", AtLeast),
    ("less than", Less),
    ("smaller than", Less),
    ("greater than", Greater),
];
/// Words for a kind of number, with its least value.
pub const KINDS_OF_NUMBER: [(&str, i128); 7] = [
    ("음이 아닌", 0),
    ("non negative", 0),
    ("nonnegative", 0),
    ("자연수", 1),
    ("양의", 1),
    ("양수", 1),
    ("positive", 1),
];
pub const PARTICLES: [&str; 6] = ["을", "를", "개", "개를", "이", "가"];
pub const LENGTH_UNITS: [&str; 7] =
    ["자", "글자", "문자", "characters", "letters", "symbols", "자리"];
pub const LENGTH_WORDS: [&str; 2] = ["길이", "length"];
pub const MAGNITUDE_WORDS: [&str; 3] = ["절댓값", "절대값", "absolute"];
/// What follows the name of a count.
pub const COUNTED: [&str; 17] = [
    "개",
    "줄",
    "명",
    "행",
    "쌍",
    "가지",
    "마리",
    "장",
    "lines",
    "rows",
    "integers",
    "numbers",
    "space",
    "test",
    "cases",
    "characters",
    "following",
];
/// The words for the numbers from four on, in Korean and in English.
pub const NUMERALS: [&str; 7] = [
    "네 넷째 four",
    "다섯 다섯째 five",
    "여섯 여섯째 six",
    "일곱 일곱째 seven",
    "여덟 여덟째 eight",
    "아홉 아홉째 nine",
    "열 열째 ten",
];
/// The ends of Korean words that look like a sentence's topic, and are none.
pub const NO_TOPICS: [&str; 16] = [
    "에는",
    "에서는",
    "부터는",
    "하는",
    "되는",
    "있는",
    "없는",
    "내는",
    "지는",
    "않는",
    "않은",
    "같은",
    "작은",
    "넘는",
    "또는",
    "혹은",
];
/// The words that lead on to the input's next line, in a sentence that speaks of a line.
pub const NEXT_LINE: [&str; 19] = [
    "첫",
    "둘째",
    "두",
    "셋째",
    "세",
    "넷째",
    "네",
    "다음",
    "이어",
    "이후",
    "마지막",
    "그",
    "first",
    "second",
    "third",
    "next",
    "following",
    "last",
    "then",
];
