// A solver for the marble problems, written as a student might. `PROBLEM` and `FAULT` in the
// environment choose what it answers and what it gets wrong.
use std::collections::{HashSet, VecDeque};
use std::io::Read;

fn main() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    let (problem, fault) = (setting("PROBLEM"), setting("FAULT"));
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    print!("{}", answer(&problem, &fault, &text));
}

pub fn answer(problem: &str, fault: &str, text: &str) -> String {
    let has = |name: &str| fault.split(',').any(|it| it == name);
    let rows: Vec<_> = text.lines().skip(1).collect();
    let (cells, width) = (rows.concat().into_bytes(), rows[0].len() as isize);
    let find = |piece| cells.iter().position(|&cell| cell == piece).unwrap() as isize;
    let hole = find(b'O');
    let roll = |from: isize, step: isize, blocker: isize| {
        let mut at = from;
        while (at != hole || at == from || has("rolls-over-hole"))
            && cells[(at + step) as usize] != b'#'
            && (at + step != blocker || blocker == hole || has("marbles-overlap"))
        {
            at += step;
        }
        at
    };
    let limit = match () {
        _ if has("extra-tilt") => 11,
        _ if has("two-extra-tilts") => 12,
        _ if has("tilt-too-few") => 9,
        _ if has("no-move-limit") || problem == "15653" && !has("stale-move-limit") => usize::MAX,
        _ => 10,
    };
    let debugging = if has("extra-output") { format!("hole at {hole}\n") } else { String::new() };
    assert!(!has("crashes-when-wide") || width < 8, "too wide");

    let start = (find(b'R'), find(b'B'));
    let mut seen = HashSet::from([start]);
    let (mut reds, mut blues) = (HashSet::from([start.0]), HashSet::from([start.1]));
    let mut queue = VecDeque::from([(start, String::new())]);
    let mut best = None;
    'search: while let Some(((red, blue), route)) =
        if has("first-route-found") { queue.pop_back() } else { queue.pop_front() }
    {
        for (letter, step) in [('D', width), ('R', 1), ('U', -width), ('L', -1)] {
            if route.len() == limit || has("never-up") && letter == 'U' {
                continue;
            }
            let is_red_ahead = (red - blue) * step > 0 && !(has("misorders-left") && letter == 'L');
            let (r, b);
            if has("red-rolls-first") || is_red_ahead && !has("blue-rolls-first") {
                r = roll(red, step, blue);
                b = roll(blue, step, r);
            } else {
                b = roll(blue, step, red);
                r = roll(red, step, b);
            }
            let route = format!("{route}{letter}");
            if r == hole && (b != hole || has("both-drop-wins")) {
                best = Some(route);
                break 'search;
            } else if b == hole && has("blue-drop-ends-search") {
                break 'search;
            } else if b == hole && (r == hole || !has("blue-drop-ignored")) {
                continue;
            }
            let is_new = match () {
                _ if has("seen-red-only") => reds.insert(r),
                _ if has("seen-separately") => reds.insert(r) | blues.insert(b),
                _ => seen.insert((r, b)),
            };
            if is_new {
                queue.push_back(((r, b), route));
            }
        }
    }
    let gives_up = has("gives-up") || has("gives-up-when-wide") && width > rows.len() as isize;
    let answer = match (problem, best.filter(|_| !gives_up)) {
        ("13459", best) => format!("{}\n", u8::from(best.is_some())),
        (_, None) => "-1\n".to_owned(),
        ("15644", Some(route)) => format!("{}\n{route}\n", route.len()),
        // Neither the carriage return, the spaces nor standard error may fail a right answer.
        (_, Some(route)) => {
            eprintln!("{route}");
            format!("{}  \r\n\r\n", route.len())
        }
    };
    debugging + &answer
}
