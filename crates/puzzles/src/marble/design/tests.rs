use super::*;
use crate::search::{Outcome, Search};

fn kit(rows: usize, columns: usize, [red, blue, holes]: [usize; 3]) -> Kit {
    Kit {
        rows,
        columns,
        red: red..=red,
        blue: blue..=blue,
        holes,
        max_walls: usize::MAX,
        is_tilt: false,
    }
}

fn design(kit: &Kit, length: Length, unique: bool, count: usize) -> Vec<Result<Board, Shortfall>> {
    let (mut series, mut random) = (Series::default(), Random::new(1));
    let order = Order { kit: kit.clone(), length, unique };
    (0..count).map(|_| series.next(&order, &mut random, drop)).collect()
}

#[test]
fn the_graph_agrees_with_the_solver_even_when_cut_short() {
    let (mut random, mut checked) = (Random::new(1), 0);
    for round in 0..300 {
        let kit = [Kit::TILT, kit(4, 9, [2, 1, 2])][round % 2].clone();
        let board = kit.board(&kit.random(&mut random)).unwrap();
        let mut graph = Graph::new([30, 500][round / 2 % 2]);
        graph.explore(&board);
        if graph.proves_unsolvable() {
            assert_eq!(board.solve(&Search::new()), Ok(Outcome::Unsolvable));
        }
        for start in graph.starts().step_by(5).take(20) {
            let moved = graph.board_at(&board, start);
            let outcome = moved.solve(&Search::new()).unwrap();
            let census = moved.census(&outcome, &Search::new()).unwrap();
            assert_eq!(outcome.route().unwrap().len(), start.tilts, "\n{moved}");
            assert_eq!(
                census.shortest_routes == 1u8.into(),
                start.has_one_shortest_route,
                "\n{moved}"
            );
            assert_eq!(moved.count(Square::Red) == board.count(Square::Red), start.has_all_marbles);
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn orders_are_met_exactly() {
    for (kit, tilts) in
        [(Kit::TILT, 1), (Kit::TILT, 25), (kit(5, 5, [3, 2, 1]), 2), (kit(4, 10, [2, 2, 2]), 14)]
    {
        for unique in [false, true] {
            for board in design(&kit, Length::Exactly(tilts), unique, 3) {
                let board = board.unwrap();
                let outcome = board.solve(&Search::new()).unwrap();
                let census = board.census(&outcome, &Search::new()).unwrap();
                assert_eq!(outcome.route().unwrap().len(), tilts, "\n{board}");
                assert!(!unique || census.shortest_routes == 1u8.into(), "\n{board}");
                let border = usize::from(!kit.is_tilt);
                let inside = |cell: &Cell| {
                    (border..kit.rows + border).contains(&cell.row)
                        && (border..kit.columns + border).contains(&cell.column)
                };
                let draft: Vec<_> =
                    board.cells().filter(inside).map(|cell| board.square(cell)).collect();
                assert!(kit.allows(&draft), "\n{board}");
            }
        }
    }
    for board in design(&Kit::TILT, Length::Unsolvable, false, 3) {
        assert_eq!(board.unwrap().solve(&Search::new()), Ok(Outcome::Unsolvable));
    }
}

#[test]
fn a_series_holds_each_puzzle_once_up_to_symmetry() {
    // In 2 x 2, a red marble beside the hole leaves two cells, each wall or floor: four puzzles.
    let series = design(&kit(2, 2, [1, 0, 1]), Length::Exactly(1), false, 5);
    assert!(series[..4].iter().all(Result::is_ok));
    assert_eq!(series[4], Err(Shortfall::OnlyRepeats));
}

#[test]
fn easy_orders_are_met_on_the_smallest_and_the_largest_boards() {
    let orders = [
        (kit(3, 3, [1, 1, 1]), Length::Any, 60),
        (kit(3, 3, [1, 1, 1]), Length::Exactly(4), 30),
        (kit(48, 48, [2, 2, 1]), Length::Any, 1),
        (kit(48, 48, [2, 2, 1]), Length::Exactly(9), 1),
        (kit(18, 18, [8, 8, 1]), Length::Exactly(3), 1),
    ];
    for (kit, length, count) in orders {
        let boards = design(&kit, length, false, count).into_iter().map(Result::unwrap);
        let boards = Vec::from_iter(boards);
        assert_eq!(HashSet::<_>::from_iter(boards.iter().map(canonical)).len(), count);
        for board in boards {
            let tilts = board.solve(&Search::new()).unwrap().route().unwrap().len();
            assert!(length == Length::Any || length == Length::Exactly(tilts), "\n{board}");
        }
    }
}
