// Problem 5213, right, with a recursion that needs over 30 MB of stack on the longest path.
use std::io::{Read, Write};

fn print_path(tile: usize, length: usize, parent: &[usize], out: &mut Vec<u8>) {
    let frame = std::hint::black_box([tile; 16]);
    match tile {
        1 => writeln!(out, "{length}").unwrap(),
        _ => print_path(parent[tile], length + 1, parent, out),
    }
    write!(out, "{} ", std::hint::black_box(&frame)[0]).unwrap();
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let pips: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, last) = (pips[0], pips.len() / 2);
    let column = |tile: usize| match (tile - 1) % (2 * n - 1) {
        at if at < n => 2 * at,
        at => 2 * (at - n) + 1,
    };
    let (mut parent, mut queue, mut next) = (vec![0; last + 1], vec![1], 0);
    parent[1] = 1;
    while let Some(&tile) = queue.get(next) {
        next += 1;
        for other in [1, n - 1, n].into_iter().flat_map(|gap| [tile + gap, tile.wrapping_sub(gap)]) {
            if (1..=last).contains(&other) && parent[other] == 0 {
                let (a, b) = if column(tile) < column(other) { (tile, other) } else { (other, tile) };
                let touches = column(b) - column(a) == 1 || column(b) - column(a) == 2 && b == a + 1;
                if touches && pips[2 * a] == pips[2 * b - 1] {
                    parent[other] = tile;
                    queue.push(other);
                }
            }
        }
    }
    let mut out = Vec::new();
    print_path(queue.into_iter().max().unwrap(), 1, &parent, &mut out);
    std::io::stdout().write_all(&out).unwrap();
}
