use super::*;
use crate::search::Search;

fn fewest(board: &Board) -> Option<usize> {
    board.solve(&Search::new()).unwrap().route().map(|route| route.len())
}

#[test]
fn the_backward_search_agrees_with_the_solver_on_every_start() {
    let (mut random, mut depths) = (Random::new(1), Depths::new());
    for size in Size::all() {
        for _ in 0..4 {
            let layout = Layout::random(size, &mut random).varied(size, &mut random);
            let score = depths.search(layout);
            let starts = depths.starts(layout);
            for start in &starts {
                let board = layout.board(size, start.red, start.blue);
                assert_eq!(start.tilts, fewest(&board), "\n{board}");
            }
            let deepest = starts.iter().filter_map(|start| start.tilts).max().unwrap_or(0);
            assert!((deepest..=deepest + 1).contains(&score), "{layout:?}");
        }
    }
}

#[test]
fn a_checkerboard_fills_every_stretch() {
    let layout = Layout { floor: 0xaa55_aa55_aa55_aa55, hole: 1 };
    let mut depths = Depths::new();
    depths.search(layout);
    for start in depths.starts(layout) {
        assert_eq!(start.tilts, fewest(&layout.board(Size::LARGEST, start.red, start.blue)));
    }
}

#[test]
fn every_length_up_to_fifty_is_met() {
    let mut random = Random::new(2);
    for tilts in 1..=50 {
        let found = needing(Size::LARGEST, tilts, 500_000, &mut random);
        assert_eq!((found.tilts, fewest(&found.board)), (tilts, Some(tilts)));
    }
}

#[test]
fn a_length_out_of_reach_gives_the_nearest() {
    for size in Size::all() {
        for patience in [0, 200] {
            let found = needing(size, 1000, patience, &mut Random::new(3));
            assert_eq!(fewest(&found.board), Some(found.tilts), "{size}");
        }
    }
}

#[test]
fn unsolvable_boards_are_so_at_every_size() {
    let mut random = Random::new(4);
    for size in Size::all() {
        assert_eq!(fewest(&unsolvable(size, &mut random)), None, "{size}");
        assert_eq!(fewest(&Layout::blue_in_the_way(size)), None, "{size}");
    }
}

/// The pages on mistakes call their boards the smallest.
#[test]
fn ten_and_eleven_tilts_need_room() {
    let mut depths = Depths::new();
    let mut deepest = |size: Size| {
        let cells: Vec<u8> = size.cells().collect();
        let mut deepest = 0;
        for walls in 0..1u32 << cells.len() {
            let open = (0..).zip(&cells).filter(|(bit, _)| walls >> bit & 1 == 0);
            let open = open.fold(0, |open, (_, cell)| open | 1 << cell);
            for &hole in cells.iter().filter(|&&cell| open >> cell & 1 == 1) {
                let layout = Layout { floor: open & !(1 << hole), hole };
                if depths.search(layout) > deepest {
                    let tilts = depths.starts(layout).into_iter().filter_map(|start| start.tilts);
                    deepest = tilts.fold(deepest, usize::max);
                }
            }
        }
        deepest
    };
    for size in Size::all().filter(|size| size.cells().count() < 14) {
        let most = if size.cells().count() < 12 { 9 } else { 10 };
        assert!(deepest(size) <= most, "{size}");
    }
}
