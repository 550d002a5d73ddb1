//! The one-line form in which built-in puzzles are kept.
//!
//! A board is its rows without the border, as in `RB. .O.`, and a floor is N and then its tiles, as
//! in `2 11 12 23`.

use crate::puzzle::Puzzle;

pub fn puzzle(sketch: &str) -> Puzzle {
    let words: Vec<&str> = sketch.split(' ').collect();
    let text = if sketch.contains('R') {
        let wall = "#".repeat(words[0].len() + 2);
        format!("{wall}\n#{}#\n{wall}\n", words.join("#\n#"))
    } else {
        let tiles = words[1..].iter().map(|tile| format!("{} {}\n", &tile[..1], &tile[1..]));
        format!("{}\n{}", words[0], tiles.collect::<String>())
    };
    text.parse().expect("the tests read every sketch")
}

/// A board flipped left to right.
pub fn mirrored(sketch: &str) -> String {
    sketch.split(' ').map(|row| row.chars().rev().collect()).collect::<Vec<String>>().join(" ")
}

/// A board with its rows and columns exchanged.
pub fn transposed(sketch: &str) -> String {
    let rows: Vec<&str> = sketch.split(' ').collect();
    let column = |at: usize| rows.iter().map(|row| &row[at..=at]).collect();
    (0..rows[0].len()).map(column).collect::<Vec<String>>().join(" ")
}

/// A board as it is, flipped left to right, upside down, and both; then each of those transposed.
pub fn orientations(sketch: &str) -> [String; 8] {
    let upside_down = sketch.rsplit(' ').collect::<Vec<_>>().join(" ");
    let flips = [sketch.to_owned(), mirrored(sketch), upside_down.clone(), mirrored(&upside_down)];
    std::array::from_fn(|at| if at < 4 { flips[at].clone() } else { transposed(&flips[at - 4]) })
}
