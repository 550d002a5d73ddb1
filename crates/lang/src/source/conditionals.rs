//! Evaluates `#if` far enough to tell which tokens the online judge is sure to compile.
//!
//! It reads leaves, because an `#if` inside a statement has no node of its own.

use std::collections::HashSet;

use super::Token;

/// The macros that the online judge defines.
pub const JUDGE_MACROS: [&str; 2] = ["ONLINE_JUDGE", "BOJ"];

pub fn mark_compiled(tokens: &mut [Token]) {
    let mut defined = HashSet::from(JUDGE_MACROS);
    // For each open `#if`: whether it is compiled itself, and whether its branch is taken, if known.
    let mut open: Vec<(bool, Option<bool>)> = Vec::new();
    let mut is_compiled = true;
    for line in tokens.chunk_by_mut(|_, next| !next.starts_line) {
        if let Some(directive) = line[0].text.strip_prefix('#').filter(|_| !line[0].is_literal()) {
            let words = line[1..].iter().filter(|it| !it.is_any(&["(", ")"])).map(|it| it.text);
            let mut enter = |is_taken| open.push((is_compiled, is_taken));
            match (directive.trim(), &Vec::from_iter(words)[..]) {
                ("define", [name, ..]) if is_compiled => drop(defined.insert(name)),
                ("ifdef", [name]) | ("if", ["defined", name]) => {
                    enter(Some(defined.contains(name)))
                }
                ("ifndef", [name]) | ("if", ["!", "defined", name]) => {
                    enter(Some(!defined.contains(name)));
                }
                ("if", [digit @ ("0" | "1")]) => enter(Some(*digit == "1")),
                ("if" | "ifdef" | "ifndef", _) => enter(None),
                (directive @ ("else" | "elif"), _) => {
                    if let Some((_, is_taken)) = open.last_mut() {
                        *is_taken = is_taken.filter(|_| directive == "else").map(|it| !it);
                    }
                }
                ("endif", _) => drop(open.pop()),
                _ => {}
            }
            is_compiled = open.last().is_none_or(|&branch| branch == (true, Some(true)));
        }
        line.iter_mut().for_each(|token| token.is_compiled = is_compiled);
    }
}
