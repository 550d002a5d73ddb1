//! Skips what stands between puzzles: titles, fences, remarks, and answers under their headings.

use std::io::Read;

use crate::text::{InputError, Kind, Line, Lines};

/// A run of lines that were no part of a puzzle.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub first: Line,
    pub last: Line,
}

/// What may still follow an output heading.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Due {
    Nothing,
    Length,
    Route { length: usize },
}

/// Consumes lines up to the start of the next puzzle. A path can follow only a floor's answer.
pub fn skip(
    lines: &mut Lines<impl Read>,
    after_board: bool,
    skipped: &mut Option<Skipped>,
) -> Result<(), InputError> {
    let mut due = Due::Nothing;
    while let Some(line) = lines.peek()? {
        let plain = line.plain();
        due = match (line.kind, due) {
            (Kind::Prose, _) if line.continues => break,
            (Kind::Prose, _) if plain.trim_start().starts_with(['`', '~']) => due,
            (Kind::Prose, _) => after_prose(&plain, due),
            (Kind::Numbers, _) if plain.trim() == "-1" => Due::Nothing,
            (Kind::Numbers, Due::Length) if line.numbers().count() == 1 => {
                Due::Route { length: line.numbers().find_map(|number| number.value).unwrap_or(0) }
            }
            (Kind::Numbers, Due::Route { length }) if !after_board && is_path(line, length) => {
                if line.continues {
                    due
                } else {
                    Due::Nothing
                }
            }
            (Kind::Row, Due::Route { length: 1 }) if plain.trim() == "R" => Due::Nothing,
            _ => break,
        };
        let Some(mut line) = lines.next()? else { break };
        let (number, first) =
            (line.number, skipped.take().map_or_else(|| line.clone(), |run| run.first));
        while line.continues
            && let Some(piece) = lines.next_if(|piece| piece.number == number)?
        {
            (line, due) = (piece, Due::Nothing);
        }
        *skipped = Some(Skipped { first, last: line });
    }
    Ok(())
}

fn is_path(line: &Line, length: usize) -> bool {
    line.numbers().next().is_some_and(|first| first.value == Some(1))
        && (line.continues || line.numbers().count() == length)
}

/// An output heading holds only such words as `예제 출력 1 복사` or `Expected output:`. If the length
/// follows a colon on the same line, only the route can be left to come.
fn after_prose(text: &str, due: Due) -> Due {
    const OUTPUT: &str =
        "output out answer ans expected result correct 출력 답 결과 정답 오답 기댓값";
    const FILLER: &str = "sample example test case the copy for my your actual wrong is should be \
        예제 예시 예상 복사 실행 올바른 기대 값 번 예 내 제 나의 실제 코드 프로그램 의 은 는 다음과 같습니다";
    let text = text.to_lowercase();
    let mut has_output_word = false;
    for mut word in text.split(|letter: char| !letter.is_alphabetic()) {
        // Korean headings are often written without spaces.
        while !word.is_empty() {
            let known =
                OUTPUT.split(' ').chain(FILLER.split(' ')).filter(|known| word.starts_with(known));
            let Some(known) = known.max_by_key(|known| known.len()) else { return Due::Nothing };
            has_output_word |= OUTPUT.split(' ').any(|output| output == known);
            word = &word[known.len()..];
        }
    }
    if !has_output_word {
        // A rule of dashes, or the word on a copy button, leaves the heading in force.
        return due;
    }
    let value =
        text.rsplit_once([':', '=', '>']).map(|(_, value)| value.trim_matches([' ', '*', '`']));
    match value {
        Some(value) if value.contains(|letter: char| letter.is_ascii_digit()) => {
            value.parse().map_or(Due::Nothing, |length| Due::Route { length })
        }
        // Unlike `예제 출력 1` or `Output 1`, the number in `답 10` is the answer itself.
        _ if text.contains(|letter: char| letter.is_ascii_digit())
            && !["output", "출력"].iter().any(|word| text.contains(word)) =>
        {
            Due::Nothing
        }
        _ => Due::Length,
    }
}
