//! Answers as each problem prints them. With no problem, an answer is a length and a route.

use std::io::{self, Write};

use super::Problem;
use crate::domino::Path;
use crate::marble::Direction;

/// Appends the answer for a board whose shortest route within the move limit is `route`.
#[inline(always)]
pub fn for_board(problem: Option<Problem>, route: Option<&[Direction]>, out: &mut Vec<u8>) {
    match (problem, route) {
        (Some(Problem::WinsInTen), _) => out.push(b'0' + u8::from(route.is_some())),
        (_, None) => out.extend_from_slice(b"-1"),
        (_, Some(route)) => {
            match route.len() {
                length @ 0..10 => out.push(b'0' + length as u8),
                length @ 10..100 => {
                    out.extend([length / 10, length % 10].map(|digit| b'0' + digit as u8))
                }
                length => out.extend_from_slice(length.to_string().as_bytes()),
            }
            if matches!(problem, None | Some(Problem::RouteInTen)) {
                out.push(b'\n');
                out.extend(route.iter().map(|direction| direction.letter() as u8));
            }
        }
    }
    out.push(b'\n');
}

/// Returns what [`for_board`] appends.
pub(crate) fn board_text(problem: Problem, route: Option<&[Direction]>) -> String {
    let mut text = Vec::new();
    for_board(Some(problem), route, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// Streams the answer for a floor whose shortest path within the move limit is `path`.
pub fn for_floor(path: Option<&Path>, out: &mut impl Write) -> io::Result<()> {
    let Some(path) = path else { return out.write_all(b"-1\n") };
    writeln!(out, "{}", path.tile_count())?;
    path.write_to(out, b' ')?;
    out.write_all(b"\n")
}
