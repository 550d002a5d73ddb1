//! Skips what stands between puzzles: titles, fences, remarks, answers, and the count of boards.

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

/// What the text follows, which decides what a lone number in it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum After {
    Nothing,
    Board,
    Floor,
}

/// A number from here on is a problem's, and neither a count nor an answer.
const MIN_PROBLEM_ID: usize = 1000;

/// Consumes lines up to the start of the next puzzle, and returns the one that counts the boards, if
/// there is one.
pub fn skip(
    lines: &mut Lines<impl Read>,
    after: After,
    skipped: &mut Option<Skipped>,
) -> Result<Option<Line>, InputError> {
    let (mut due, mut count) = (Due::Nothing, None);
    loop {
        lines.look_inside(None)?;
        let is_lone = due != Due::Length && after != After::Floor && stands_alone(lines, after)?;
        let Some(line) = lines.peek()? else { break };
        let plain = line.plain();
        due = match (line.kind, due) {
            (Kind::Prose, _) if line.continues => break,
            (Kind::Prose, _) if plain.trim_start().starts_with(['`', '~']) => due,
            (Kind::Prose, _) => after_prose(&plain, due),
            (Kind::Numbers, _) if plain.trim() == "-1" => Due::Nothing,
            (Kind::Numbers, Due::Length) if line.numbers().count() == 1 => {
                Due::Route { length: line.lone_number().unwrap_or(0) }
            }
            (Kind::Numbers, _) if is_lone && after == After::Board => {
                Due::Route { length: line.lone_number().unwrap_or(0) }
            }
            (Kind::Numbers, Due::Route { length })
                if after != After::Board && is_path(line, length) =>
            {
                if line.continues {
                    due
                } else {
                    Due::Nothing
                }
            }
            (Kind::Numbers, _) if is_lone => {
                if line.lone_number() < Some(MIN_PROBLEM_ID) {
                    count = Some(line.clone());
                }
                Due::Nothing
            }
            (Kind::Row, Due::Route { length: 1 }) if plain.trim() == "R" => Due::Nothing,
            _ => break,
        };
        let Some(mut line) = lines.next_line()? else { break };
        let number = line.number;
        let first = skipped.take().map_or_else(|| line.clone(), |run| run.first);
        while line.continues
            && let Some(piece) = lines.next_if(|piece| piece.number == number)?
        {
            (line, due) = (piece, Due::Nothing);
        }
        *skipped = Some(Skipped { first, last: line });
    }
    Ok(count)
}

/// Whether the next line is a number that starts no puzzle.
fn stands_alone(lines: &mut Lines<impl Read>, after: After) -> Result<bool, InputError> {
    let Some(line) = lines.next_if(|line| line.lone_number().is_some())? else { return Ok(false) };
    let number = line.lone_number().unwrap_or(0);
    lines.look_inside(Some(number))?;
    let is_typed = lines.interactive;
    let is_alone = match lines.peek()? {
        None => after == After::Board && number < MIN_PROBLEM_ID,
        Some(next) if after == After::Board && next.plain().trim() == "R" => true,
        // It is the size of a square board, unless it cannot be.
        Some(next) if next.is_row_for(number) && next.kind != Kind::Prose => {
            next.cells().count() != number
                && (number >= MIN_PROBLEM_ID || number == 1 && after == After::Nothing)
        }
        Some(next) if next.kind == Kind::Prose => {
            let is_mistyped_tile = next.numbers().next().is_some_and(|it| it.value.is_some());
            !is_mistyped_tile && !next.is_row_for(number)
        }
        Some(next) if next.lone_number().is_some() => true,
        // A floor of one tile is complete, and whoever typed it waits for the answer.
        Some(next) if is_typed && number == 1 && next.numbers().all(|it| it.value <= Some(6)) => {
            false
        }
        Some(_) => starts_a_board(lines)?,
    };
    lines.put_back(line);
    Ok(is_alone)
}

/// Whether two numbers come next, with rows under them.
fn starts_a_board(lines: &mut Lines<impl Read>) -> Result<bool, InputError> {
    let is_pair = |line: &Line| !line.continues && line.numbers().count() == 2;
    let Some(sizes) = lines.next_if(is_pair)? else { return Ok(false) };
    let width = sizes.numbers().nth(1).and_then(|number| number.value).unwrap_or(0);
    lines.look_inside(Some(width))?;
    let has_rows = lines.peek()?.is_some_and(|line| line.is_row_for(width));
    lines.put_back(sizes);
    Ok(has_rows)
}

fn is_path(line: &Line, length: usize) -> bool {
    line.numbers().next().is_some_and(|first| first.value == Some(1))
        && (line.continues || line.numbers().count() == length)
}

/// Returns what is still due after a line of prose. An output heading holds only such words as `예제
/// 출력 1 복사` or `Expected output:`. If the length follows a colon on the same line, only the route
/// can be left to come.
fn after_prose(text: &str, due: Due) -> Due {
    const OUTPUT: &str =
        "output out answer ans expected result correct 출력 답 결과 정답 오답 기댓값";
    const FILLER: &str = "sample example test case the copy for my your actual wrong is should be \
        예제 예시 예상 복사 실행 올바른 기대 값 번 예 내 제 나의 실제 코드 프로그램 의 은 는 다음과 같습니다";
    let text = text.to_lowercase();
    let mut has_output_word = false;
    for mut word in text.split(|character: char| !character.is_alphabetic()) {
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
        Some(value) if value.contains(|character: char| character.is_ascii_digit()) => {
            value.parse().map_or(Due::Nothing, |length| Due::Route { length })
        }
        // Unlike `예제 출력 1` or `Output 1`, the number in `답 10` is the answer itself.
        _ if text.contains(|character: char| character.is_ascii_digit())
            && !["output", "출력"].iter().any(|word| text.contains(word)) =>
        {
            Due::Nothing
        }
        _ => Due::Length,
    }
}
