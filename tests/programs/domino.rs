// A solver for problem 5213, written as a student might. `FAULT` in the environment chooses what it
// gets wrong.
use std::collections::VecDeque;
use std::io::Read;

fn main() {
    let fault = std::env::var("FAULT").unwrap_or_default();
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    if text.contains('#') {
        // As a C++ program does whose reads fail: no tile has a neighbour.
        return println!("1\n1");
    }
    print!("{}", answer(&fault, &text).expect("there is no tile 0"));
}

/// Returns `None` where the program would crash.
pub fn answer(fault: &str, text: &str) -> Option<String> {
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, last) = (numbers[0], numbers.len() / 2);

    // Each half's tile and pips, inside a frame of nothing.
    let width = 2 * n + 2;
    let mut halves = vec![(0, 0); width * (n + 2)];
    let mut left_half = vec![0];
    for row in 0..n {
        for column in 0..n - row % 2 {
            let (tile, at) = (left_half.len(), (row + 1) * width + 1 + row % 2 + 2 * column);
            halves[at] = (tile, numbers[2 * tile - 1]);
            halves[at + 1] = (tile, numbers[2 * tile]);
            left_half.push(at);
        }
    }
    let neighbours = |tile: usize| {
        let (l, r) = (left_half[tile], left_half[tile] + 1);
        let mut steps = vec![(r, r + 1), (l, l + width), (r, r + width)];
        if fault == "overwrites-parent" {
            steps = vec![(l, l - width), (r, r - width), (l, l - 1), steps[0], steps[1], steps[2]];
        } else if fault != "never-leftward" {
            steps.push((l, l - 1));
        }
        if fault != "never-upward" {
            steps.extend([(l, l - width), (r, r - width)]);
        }
        if fault == "wraps-rows" && tile < last {
            steps.push((r, left_half[tile + 1]));
        }
        steps.retain(|&(from, to)| halves[from].1 == halves[to].1);
        steps.into_iter().map(|(_, to)| halves[to].0)
    };

    let (mut parent, mut found_last) = (vec![0; last + 1], 1);
    let mut copies = vec![Vec::new(); last + 1];
    let mut queue = VecDeque::from([(1, 1)]);
    while let Some((tile, from)) =
        if fault == "first-route-found" { queue.pop_back() } else { queue.pop_front() }
    {
        if parent[tile] == 0 {
            let overwrites = fault == "overwrites-parent";
            let latest = overwrites.then(|| queue.iter().rfind(|entry| entry.0 == tile)).flatten();
            (parent[tile], found_last) = (latest.map_or(from, |entry| entry.1), tile);
            if fault == "copies-paths" {
                copies[tile] = [&copies[from][..], &[tile]].concat();
            }
            queue.extend(neighbours(tile).map(|next| (next, tile)));
        }
    }
    let goal = match fault {
        "no-fallback" => last,
        "wrong-fallback" if parent[last] == 0 => found_last,
        _ => parent.iter().rposition(|&from| from != 0).unwrap(),
    };
    let mut path = vec![goal];
    while path[path.len() - 1] != 1 {
        let from = parent[path[path.len() - 1]];
        if from == 0 {
            return None;
        }
        path.push(from);
    }
    if fault != "reversed-path" {
        path.reverse();
    }
    let shown = |&tile: &usize| if fault == "16-bit" { tile % 65536 } else { tile }.to_string();
    let count = path.len() - usize::from(fault == "wrong-count");
    Some(format!("{count}\n{}\n", path.iter().map(shown).collect::<Vec<_>>().join(" ")))
}
