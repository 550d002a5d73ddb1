use tiltile_i18n::Language;

use super::svg::floor::FloorPicture;
use super::svg::strip::Strip;
use super::*;
use crate::domino::{Domino, Floor, Tile};
use crate::marble::{Board, Direction, Square, Tilt};
use crate::random::Random;
use crate::search::Search;

fn assert_bounded(svg: &svg::Drawing, text: &str) {
    let document = svg.to_svg();
    assert!(document.len() < 2_000_000, "{} bytes", document.len());
    assert!(svg.width.max(svg.height) < 6000.0, "{} x {}", svg.width, svg.height);
    assert!(!document.contains("NaN"));
    roxmltree::Document::parse(&document).unwrap();
    assert!(text.lines().count() < 1000);
}

#[test]
fn a_long_route_keeps_its_ends_and_its_flagged_step() {
    assert_eq!(shown_steps(3, 4, None), [0, 1, 2, 3]);
    assert_eq!(shown_steps(4, 4, None), [0, 1, 3, 4]);
    assert_eq!(shown_steps(1000, 6, Some(500)), [0, 1, 499, 500, 999, 1000]);
}

#[test]
fn every_board_and_route_gives_a_bounded_picture() {
    let mut random = Random::new(5);
    let sizes =
        [(1, 2), (10, 10), (32, 32), (42, 42), (128, 128), (1, 1000), (1000, 3), (1000, 1000)];
    for ((rows, columns), is_crowded) in
        sizes.into_iter().flat_map(|size| [(size, false), (size, true)])
    {
        let kinds =
            [Square::Floor, Square::Wall, Square::Floor, Square::Red, Square::Blue, Square::Hole];
        let mut squares = vec![Square::Red, Square::Hole];
        squares
            .resize_with(rows * columns, || *random.pick(&kinds[..if is_crowded { 6 } else { 2 }]));
        let board = Board::new(rows, columns, squares).unwrap();
        let count = (1_000_000 / board.start().marbles().len()).clamp(3, 3000);
        let tilts: Vec<Tilt> =
            (0..count).map(|step| board.tilt(board.start(), Direction::ALL[step % 4])).collect();
        let strip = Strip { flagged: Some(count / 2), ..Strip::new(&board, &tilts) };
        assert_bounded(&strip.draw(), &terminal::board::draw(&strip, 80, Language::English));
    }
}

#[test]
fn every_floor_and_route_gives_a_bounded_picture() {
    let mut random = Random::new(6);
    for (size, faces) in [1, 2, 11, 16, 17, 60, 500]
        .into_iter()
        .flat_map(|size| [1, 2, 3, 6].map(|faces| (size, faces)))
    {
        let mut pips = || random.between(1, faces) as u8;
        let dominoes = (0..Floor::tiles_for(size)).map(|_| Domino::new(pips(), pips()).unwrap());
        let floor = Floor::new(size, dominoes.collect()).unwrap();
        let survey = floor.survey(&Search::new()).unwrap();
        let jumps: Vec<Tile> =
            (0..5000).map(|_| Tile(random.below(size * size + 3) as u32)).collect();
        let answer = floor_picture(&floor, &survey, None);
        for picture in [answer, FloorPicture { rival: &jumps, flagged: Some(7), ..answer }] {
            let width = random.between(25, 120);
            assert_bounded(
                &picture.draw(Language::Korean),
                &terminal::floor::draw(&picture, width, Language::Korean),
            );
        }
    }
}

#[test]
fn two_marbles_on_one_cell_are_both_seen() {
    let board: Board = "RB.#O".parse().unwrap();
    let mut tilt = board.tilt(board.start(), Direction::Right);
    tilt.rolls[1].to = tilt.rolls[0].to;
    let svg = Strip::new(&board, &[tilt]).draw().to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let marbles = document.descendants().filter(|node| node.has_attribute("class"));
    let places: Vec<_> = marbles.map(|node| node.attribute("transform")).collect();
    assert_eq!(places.len(), 4);
    assert_ne!(places[2], places[3]);
}
