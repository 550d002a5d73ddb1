//! Random trees and graphs.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::style::Order;
use crate::instance::{Column, Row};
use crate::language::{Property, Rule};

/// How often an edge is drawn before a simple graph counts as full.
const EDGE_DRAWS: usize = 400;

/// Returns the parent of each of `count` nodes. In order, they make a path or a star.
pub fn parents(count: usize, order: Order, random: &mut Rng) -> Vec<Option<usize>> {
    let (mut nodes, mut parents) = (Vec::from_iter(0..count), vec![None; count]);
    if order == Order::Random {
        random.shuffle(&mut nodes);
    }
    for (at, &node) in nodes.iter().enumerate().skip(1) {
        parents[node] = Some(match order {
            Order::Random => nodes[random.usize(..at)],
            Order::Rising => nodes[at - 1],
            Order::Falling => nodes[0],
        });
    }
    parents
}

/// Replaces the `ends` of the edges in `rows` by those of a graph that meets `rules`.
pub fn impose(
    rules: &[&Rule],
    ends: [Column; 2],
    vertices: RangeInclusive<i128>,
    rows: &mut [Row],
    order: Order,
    random: &mut Rng,
) -> Option<()> {
    let wants = |property| rules.iter().any(|rule| rule.is(property));
    let [from, to] = ends.map(|end| Vec::from_iter(end.lines(rows).flatten().cloned()));
    let mut edges = Vec::new();
    if wants(Property::Connected) || wants(Property::Tree) {
        let count = usize::try_from(vertices.end() - vertices.start() + 1).ok();
        let parents = parents(count.filter(|&count| count <= from.len() + 1)?, order, random);
        let vertex = |number: usize| vertices.start() + number as i128;
        let edge = |(child, parent): (usize, Option<usize>)| Some([vertex(parent?), vertex(child)]);
        edges.extend(parents.into_iter().enumerate().filter_map(edge).map(sorted));
    }
    let mut seen: HashSet<_> = edges.iter().copied().collect();
    for (from, to) in from.iter().zip(&to).skip(edges.len()) {
        let redrawn = (0..EDGE_DRAWS).map(|_| [(); 2].map(|()| random.i128(vertices.clone())));
        let mut drawn = [[from.integer()?, to.integer()?]].into_iter().chain(redrawn).map(sorted);
        edges.push(drawn.find(|&edge @ [from, to]| match wants(Property::Simple) {
            true => from != to && seen.insert(edge),
            false => from != to || !wants(Property::Acyclic),
        })?);
    }
    random.shuffle(&mut edges);

    // Keep the direction of the drawn edges, which other rules may ask for, unless that makes a cycle.
    let key = random.u64(..);
    let rank = |vertex: i128| (Rng::with_seed(key ^ vertex as u64).u64(..), vertex);
    let is_one_way =
        from.iter().zip(&to).all(|it| it.0 < it.1) || from.iter().zip(&to).all(|it| it.0 > it.1);
    for (edge, (from, to)) in edges.iter_mut().zip(from.iter().zip(&to)) {
        let is_ranked = wants(Property::Acyclic) && !is_one_way;
        let is_reversed = if is_ranked { rank(edge[0]) > rank(edge[1]) } else { from > to };
        if is_reversed {
            edge.reverse();
        }
    }
    for (side, end) in ends.into_iter().enumerate() {
        end.lines_mut(rows).flatten().zip(&edges).for_each(|(old, edge)| *old = edge[side].into());
    }
    Some(())
}

fn sorted([from, to]: [i128; 2]) -> [i128; 2] {
    [from.min(to), from.max(to)]
}
