use tiltile_puzzles::domino::generate::dead_end;
use tiltile_puzzles::domino::mistakes as floors;
use tiltile_puzzles::marble::mistakes::{
    Collision, Grid, Key, LimitTest, Model, Rule, Turns, WinTest,
};
use tiltile_puzzles::marble::{Board, Direction, Square};
use tiltile_puzzles::random::Random;

use super::*;

const RIGHT: Model = Model::right(Some(10));

fn count(model: Model, board: &Board) -> Act {
    Act::prints(model.solve(board).map_or(-1, |route| route.len() as i64).to_string())
}

fn path(model: floors::Model, call: &Call) -> Act {
    let (count, tiles) = model.print(floor(call));
    let tiles: Vec<_> = tiles.iter().map(ToString::to_string).collect();
    Act::prints(format!("{count}\n{}\n", tiles.join(" ")))
}

/// Judges each form of each mistake, in a seeded order of directions. Returns the forms that get
/// other names than their own, with those names.
fn named_otherwise(problem: Problem) -> Vec<(Mistake, Vec<&'static str>)> {
    let mut random = Random::new(1);
    // A command that always prints 1 could have many faults.
    let is_seen = |it: &Mistake| it.verdict().is_none() && *it != Mistake::IgnoresInput;
    let forms = Mistake::of(problem).filter(is_seen).flat_map(|mistake| mistake.forms(problem));
    let named = forms.map(|form| {
        let variant = *random.pick(&form.in_every_order());
        let judged = judge_for(problem, &|call| Act::prints(variant.output(call.puzzle)));
        (form.mistake, judged.report().mistakes())
    });
    named.filter(|(mistake, names)| names != &[mistake.name()]).collect()
}

#[test]
fn each_form_of_a_mistake_on_boards_is_named() {
    // In some orders of directions, that one is not told from other ways to lose positions.
    assert_eq!(named_otherwise(PROBLEM), [(Mistake::SeenEndsLoop, vec![])]);
}

#[test]
fn each_form_of_a_mistake_on_floors_is_named() {
    // That form takes no step upward or leftward, so both names are true.
    let both = (Mistake::NeverUpward, vec!["never-upward", "never-leftward"]);
    assert_eq!(named_otherwise(Problem::Totem), [both]);
}

#[test]
fn two_mistakes_are_both_named() {
    use Mistake::*;
    for pair in [
        [BothDropWins, SeenRedOnly],
        [ExtraTilt, MarblesOverlap],
        [MissingDirection, StartLettersBlock],
        [BlueDropIgnored, WrongMarbleFirst],
        [FirstRouteFound, RollsOverHole],
    ] {
        let model = pair.iter().fold(RIGHT, |model, mistake| mistake.on_boards(model)[0]);
        let judged = judge_for(PROBLEM, &|call| count(model, board(&call)));
        assert_eq!(judged.mistakes(), pair.map(Mistake::name));
    }
    for pair in [[NeverUpward, WrongCount], [CountsHalves, ReversedPath]] {
        let model = pair.iter().fold(floors::Model::RIGHT, |model, it| it.on_floors(model)[0]);
        let judged = judge_for(Problem::Totem, &|call| path(model, &call));
        assert_eq!(judged.mistakes(), pair.map(Mistake::name));
    }
}

#[test]
fn a_mistake_is_found_under_debugging_and_a_wrong_word_for_failure() {
    let program = |call: Call| {
        let answer = making(Mistake::SeenRedOnly, &call).output.replace("-1", "None");
        Act::prints(format!("[1, 2]\nN M: {answer}"))
    };
    let judged = judge_for(PROBLEM, &program);
    let names = Vec::from_iter(judged.diagnosis().causes.iter().map(|it| it.mistake.name()));
    assert_eq!(names, ["seen-red-only", "wrong-failure-output", "extra-output"]);
}

#[test]
fn a_program_that_never_counts_a_route_fits_no_model() {
    let model = Mistake::MarblesOverlap.on_boards(RIGHT)[0];
    let judged = judge_for(PROBLEM, &|call| {
        Act::prints(if model.solve(board(&call)).is_some() { "0" } else { "-1" })
    });
    assert_eq!(judged.mistakes(), [""; 0]);
}

#[test]
fn a_program_that_loses_most_long_routes_is_not_known_to_have_a_limit() {
    let judged = judge_for(PROBLEM, &|call| {
        let is_lucky = board(&call).count(Square::Wall).is_multiple_of(3);
        count(Model::right(Some(if is_lucky { 11 } else { 4 })), board(&call))
    });
    assert_eq!(judged.mistakes(), [""; 0]);
}

#[test]
fn beside_other_faults_only_an_exact_fit_names_a_way_to_lose_positions() {
    let faults = [Mistake::BothDropWins, Mistake::SeenRedOnly];
    let model = faults.iter().fold(RIGHT, |model, mistake| mistake.on_boards(model)[0]);
    let judged = judge_for(PROBLEM, &|call| match board(&call).count(Square::Wall) {
        31 => Act::prints("7"),
        _ => count(model, board(&call)),
    });
    assert_eq!(judged.mistakes(), ["both-drop-wins"]);
}

#[test]
fn a_sentinel_of_11_is_no_extra_tilt() {
    let judged = judge_for(PROBLEM, &|call| Act::prints(right(&call).output.replace("-1", "11")));
    assert_eq!(judged.mistakes(), ["wrong-failure-output"]);
}

#[test]
fn a_cause_says_its_directions() {
    let mut rule = Rule::RIGHT;
    rule.collisions[4..].fill(Collision::RearRollsFirst);
    let judged = judge_for(PROBLEM, &|call| count(Model { rule, ..RIGHT }, board(&call)));
    let directions = vec![Direction::Up, Direction::Down];
    let cause = diagnose::Cause { directions, ..Mistake::WrongMarbleFirst.into() };
    assert_eq!(judged.diagnosis().causes, [cause]);
}

#[test]
fn a_late_limit_test_is_told_from_a_wrong_limit() {
    let late = Model { limit_test: LimitTest::Late, ..RIGHT };
    let rarest =
        Model { key: Key::Nothing, turns: Turns::NoRepeat, win_test: WinTest::WhenTaken, ..late };
    for (model, is_late_limit) in [(late, true), (rarest, true), (Model::right(Some(11)), false)] {
        let judged = judge_for(PROBLEM, &|call| count(model, board(&call)));
        let cause = diagnose::Cause { is_late_limit, ..Mistake::ExtraTilt.into() };
        assert_eq!(judged.diagnosis().causes, [cause]);
    }
}

#[test]
fn a_late_test_of_too_low_a_limit_is_a_tilt_too_few() {
    let late = Model { limit_test: LimitTest::Late, ..Model::right(Some(9)) };
    assert_eq!(judge_for(PROBLEM, &|call| count(late, board(&call))).mistakes(), ["tilt-too-few"]);
}

#[test]
fn a_fault_outside_the_model_gets_symptoms_and_no_name() {
    let walled = |call: &Call, is_lost: fn(&Board, usize) -> bool| {
        let board = board(call);
        let square = |(at, &square)| match square {
            Square::Floor if is_lost(board, at) => Square::Wall,
            square => square,
        };
        let squares = board.squares().iter().enumerate().map(square).collect();
        count(RIGHT, &Board::new(board.rows(), board.columns(), squares).unwrap())
    };
    let tilts = |call: &Call| right(call).output.trim().parse::<i64>().unwrap();
    let on_boards: [Behaviour; 7] = [
        &|call| walled(&call, |board, at| at % board.columns() >= board.rows()),
        &|call| walled(&call, |board, at| at == board.columns() + 1),
        &|call| count(Model::right(Some(6)), board(&call)),
        &|call| count(Model::right(Some(10 - board(&call).rows() / 10)), board(&call)),
        &|call| Act::prints(if tilts(&call) > 0 { tilts(&call) * 2 - 1 } else { -1 }.to_string()),
        &|call| {
            if board(&call).count(Square::Wall).is_multiple_of(9) {
                Act::prints("-1")
            } else {
                right(&call)
            }
        },
        &|_| crash(),
    ];
    let on_floors: [Behaviour; 3] = [
        &|call| {
            if floor(&call).size() % 2 == 1 {
                answer(Problem::Totem, &call)
            } else {
                Act::prints("1\n1")
            }
        },
        &|call| Act::prints(answer(Problem::Totem, &call).output.replacen("\n1", "\n", 1)),
        &|_| crash(),
    ];
    let programs = on_boards
        .map(|it| (PROBLEM, it))
        .into_iter()
        .chain(on_floors.map(|it| (Problem::Totem, it)));
    for (number, (problem, program)) in programs.enumerate() {
        let judged = judge_for(problem, program);
        assert_eq!(judged.mistakes(), [""; 0], "{number}");
        assert_ne!(judged.diagnosis().symptoms, []);
    }
}

#[test]
fn the_source_decides_what_one_answer_to_everything_means() {
    for (code, output, names) in [
        ("if a[x][y] == '0': print(k)\nprint(-1)", "0", &["hole-never-seen"][..]),
        ("if a[x][y] == 'O': print('0')\nprint(-1)", "0", &[]),
        ("if a[x][y] == 'O': pass", "-1", &[]),
        ("a = ['#####', '#RBO#', '#####']", "-1", &["ignores-input"]),
        ("a = ['#####', '#ROB#', '#####']", "1", &["ignores-input"]),
        ("a = input()", "1", &[]),
    ] {
        let judged = Mock::new(&|_| Act::prints(output)).judge(&source("a.py", code), &settings());
        assert_eq!(judged.mistakes(), names, "{code}");
    }
}

#[test]
fn a_misspelt_hole_is_named_even_if_the_program_never_answers() {
    for (code, names) in [
        ("if a[x][y] == '0': f()", &["hole-never-seen"][..]),
        ("if a[x][y] == '0' or a[x][y] == 'O': f()", &[]),
        ("if a[x][y].lower() == 'o': f()", &[]),
        ("a[x][y] = '0'\nif a[x][y] == '0': f()", &[]),
    ] {
        let judged = Mock::new(&|_| crash()).judge(&source("a.py", code), &settings());
        assert_eq!(judged.mistakes(), names, "{code}");
    }
}

#[test]
fn a_time_that_grows_with_the_sequences_is_told_from_a_hang() {
    let sequences = |call: &Call| Grid::new(board(call)).sequences(10, false);
    let unvisited = |call: Call| right(&call).taking(10 + sequences(&call) / 50);
    let hanging = |call: Call| right(&call).taking(if sequences(&call) > 500 { 9000 } else { 10 });
    for (program, names) in [(&unvisited as Behaviour, &["no-visited-set"][..]), (&hanging, &[])] {
        let mut mock = Mock::new(program);
        let judged = mock.judge(&command(), &settings());
        assert_eq!((judged.code(), &judged.mistakes()[..]), (Some("TLE"), names));
        assert!(mock.history.len() > 100 && !judged.diagnosis().is_cut_short);
    }
}

#[test]
fn copying_paths_is_told_from_printing_them_slowly() {
    let cost = |call: &Call, steps: usize| {
        answer(Problem::Totem, call).taking(10 + (steps * steps / 4_000_000) as u64)
    };
    let copying = |call: Call| cost(&call, floors::Model::RIGHT.level_widths(floor(&call)).len());
    let printing = |call: Call| cost(&call, floors::Model::RIGHT.solve(floor(&call)).len());
    for (program, names) in [(&copying as Behaviour, &["copies-paths"][..]), (&printing, &[])] {
        let judged = judge_for(Problem::Totem, program);
        assert_eq!((judged.code(), &judged.mistakes()[..]), (Some("TLE"), names));
    }
}

#[test]
fn copying_paths_is_named_where_only_the_largest_floors_time_out() {
    let steps = |floor: &_| floors::Model::RIGHT.level_widths(floor).len() as f64;
    let longest = steps(&dead_end(Problem::MAX_FLOOR_SIZE, &mut Random::new(0)));
    // The longest dead end takes 1.2 times the limit of 1 s.
    let time = |call: &Call| 10 + (1200.0 * (steps(floor(call)) / longest).powi(2)) as u64;
    let judged =
        judge_for(Problem::Totem, &|call| answer(Problem::Totem, &call).taking(time(&call)));
    assert_eq!((judged.code(), &judged.mistakes()[..]), (Some("TLE"), &["copies-paths"][..]));
}

#[test]
fn a_loop_that_never_ends_on_some_floors_is_no_cost_that_grows() {
    let hangs: [fn(&tiltile_puzzles::domino::Floor) -> bool; 4] = [
        |floor| floor.size() == 1,
        // As on the long dead end, whose last tile is out of reach.
        |floor| {
            floor.size() == 1 || !measure(Problem::Totem, &Puzzle::Floor(floor.clone())).is_winnable
        },
        |floor| {
            floor.size() > 100
                && !measure(Problem::Totem, &Puzzle::Floor(floor.clone())).is_winnable
        },
        |floor| floor.size() > 2 && floor.dominoes().iter().all(|it| it == &floor.dominoes()[0]),
    ];
    for (number, hangs) in hangs.into_iter().enumerate() {
        let time = |call: &Call| if hangs(floor(call)) { 9000 } else { 10 };
        let judged =
            judge_for(Problem::Totem, &|call| answer(Problem::Totem, &call).taking(time(&call)));
        let named = judged.mistakes();
        assert_eq!(judged.code(), Some("TLE"));
        assert!(
            !named.contains(&"copies-paths") && !named.contains(&"no-visited-set"),
            "{number}: {named:?}"
        );
    }
}

#[test]
fn a_time_that_multiplies_on_open_floors_is_a_missing_visited_set() {
    let program = |call: Call| {
        let floor = floor(&call);
        let is_open = floor.dominoes().iter().all(|it| it == &floor.dominoes()[0]);
        let repeats = if is_open { 3u64.pow(floor.size().min(30) as u32) / 10_000 } else { 0 };
        answer(Problem::Totem, &call).taking(10 + repeats)
    };
    assert_eq!(judge_for(Problem::Totem, &program).mistakes(), ["no-visited-set"]);
}
