//! Recognises a marble program by the letters that its source tests for.

use tiltile_lang::source::Lexeme;
use tiltile_lang::toolchain::Submission;

/// The squares of a board, with the two usual misspellings of the hole.
const SQUARES: &str = "RB#.O0o";

/// Whether its literals spell both marbles, the hole, and the wall or the floor. A program that
/// crashes or never finds a win still does.
pub fn has_marble_pieces(submission: &Submission) -> bool {
    let tokens = submission.syntax().tokens;
    let literals = tokens.iter().filter(|token| token.lexeme == Lexeme::Literal);
    let is_of_squares = |text: &&str| text.chars().all(|letter| SQUARES.contains(letter));
    let spelled: String = literals.map(|token| token.text).filter(is_of_squares).collect();
    ["R", "B", "O0o", "#."].iter().all(|letters| letters.chars().any(|it| spelled.contains(it)))
}
