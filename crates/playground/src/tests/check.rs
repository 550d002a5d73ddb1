//! The Check tab.

use serde_json::{Value, json};
use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::marble::generate::{self, Size};
use tiltile_puzzles::problem::PuzzleKind;
use tiltile_puzzles::problem::check::{Checker, check};
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::random::Random;
use tiltile_puzzles::search::Search;

use super::{BOARD, FLOOR, Page, make, random_puzzles};

#[test]
fn every_faulty_output_of_the_gallery_is_given_its_mistake() {
    let Value::Array(mistakes) = Page::with("").ask(json!({ "for": "mistakes" })) else { panic!() };
    for listed in mistakes {
        let (name, problem) = (&listed["name"], listed["problem"].as_u64().unwrap());
        let exhibit =
            Page::with("").ask(json!({ "for": "mistake", "name": name, "problem": problem }));
        let mut page = Page::with(exhibit["input"].as_str().unwrap());
        let [wrong, right] = ["wrong", "right"].map(|it| exhibit[it]["output"].as_str().unwrap());
        assert!(page.suspects(wrong, problem).iter().any(|it| it == name), "{listed}: {wrong}");
        assert!(!page.review(wrong, problem).1.contains("good"), "{listed}");
        assert_eq!(page.suspects(right, problem), [""; 0], "{listed}");
        assert!(page.review(right, problem).1.contains(&format!("Right for problem {problem}")));
    }
}

#[test]
fn an_output_is_right_just_if_the_checker_accepts_it() {
    for puzzle in random_puzzles().take(30) {
        let (mut page, kind) = (Page::with(&puzzle.to_string()), PuzzleKind::of(&puzzle));
        for problem in kind.problems() {
            let right = kind.problems().map(|other| Checker::new(other, &puzzle).expected());
            let variants = Mistake::of(problem).filter_map(|it| it.variants(problem).pop());
            let odd = ["1\n2", "1\n3", "1\n2\n3", "+1", "2\n[1, 2]", "1\nl"].map(String::from);
            for output in right.chain(variants.map(|it| it.output(&puzzle))).chain(odd) {
                let notes = page.review(&output, problem.id().into()).1;
                let is_right = check(problem, &puzzle, output.as_bytes()).is_ok();
                assert_eq!(notes.contains("good"), is_right, "{problem}\n{puzzle}{output}{notes}");
            }
        }
    }
}

#[test]
fn a_review_opens_at_the_first_fault() {
    let mut board = Page::with(BOARD);
    assert!(board.review("2\nRD", 15644).1.contains("is a shortest one"));
    assert_eq!(board.review("RLRD", 15653).0, 2);
    assert_eq!(board.review("4\nRLRD", 13460).0, 2);
    assert!(board.review("3 RD", 15644).1.contains("the route's length is 2"));
    assert!(board.review("RX", 15653).1.contains("'X'"));
    assert!(board.review("RD", 15644).1.contains("a route alone"));
    for word in ["None", "undefined", "result: 5"] {
        assert!(board.review(word, 13460).1.contains("Wrong for problem 13460"), "{word}");
    }
    let mut lone = Page::with("R..\n.#.\n.#O");
    for (text, is_right) in [("2", true), ("2\nRD", true), ("2\nUU", false), ("2\nRDD", false)] {
        assert_eq!(lone.review(text, 13460).1.contains("good"), is_right, "{text}");
    }
    assert_eq!(board.review(" \n", 15653).1, "[]");

    let mut floor = Page::with(FLOOR);
    for right in ["3\n1 2 3", "3 1 2 3", "1, 2, 3"] {
        assert!(!floor.review(right, 5213).1.contains("bad"), "{right}");
    }
    assert_eq!(floor.review("1 3", 5213).0, 2);
    assert!(floor.review("1 99 0", 5213).1.contains("illegal"));
}

#[test]
fn what_copying_adds_is_read_through() {
    let (mut board, mut floor) = (Page::with(BOARD), Page::with(FLOOR));
    for text in ["```\n2\n```", "```text\r\n2\r\n```", "`2`", "\u{200b}2\u{a0}", "['R', 'D']"] {
        let notes = board.review(text, 13460).1;
        assert!(notes.contains("good") && !notes.contains("bad"), "{text}");
    }
    assert!(floor.review("[1, 2, 3]", 5213).1.contains("good"));
    let listed = floor.review("3\n[1, 2, 3]", 5213).1;
    assert!(listed.contains("Wrong for problem 5213") && listed.contains("shortest one"));
}

#[test]
fn the_limit_of_the_chosen_problem_counts() {
    let size = Size::new(9, 9).unwrap();
    let board = generate::needing(size, 11, 400_000, &mut Random::new(1)).board;
    let route = board.solve(&Search::new()).unwrap().route().unwrap();
    let (mut page, route) = (Page::with(&board.to_string()), route.to_string());
    let over = page.review(&route, 13460).1;
    assert!(over.contains("Over the limit: this route takes 11") && !over.contains("good"));
    assert!(page.review(&route, 15653).1.contains("good"));
    assert_eq!(page.suspects("-1", 15653)[0], "stale-move-limit");
}

#[test]
fn suspects_fit_the_whole_output_at_any_size() {
    let mut sample = Page::with(&make::example("floor"));
    assert!(!sample.suspects("6\n1 2 7 12 18 23", 5213).contains(&"wrong-count".into()));
    assert!(Page::with(BOARD).suspects("queue: [1]\n2", 13460).contains(&"extra-output".into()));

    let floor = Shape::Winding.floor(120, &mut Random::new(1));
    let mut page = Page::with(&floor.to_string());
    let right = page.about(json!({ "for": "output" }));
    let (count, path) = right.as_str().unwrap().split_once('\n').unwrap();
    let reversed = Vec::from_iter(path.split_whitespace().rev()).join(" ");
    assert_eq!(page.suspects(&format!("{count}\n{reversed}"), 5213), ["reversed-path"]);
}

#[test]
fn suspects_are_about_the_answer_that_the_verdict_read() {
    const FIVE: &str = "7 7\n#######\n#...RB#\n#.#####\n#.....#\n#####.#\n#O....#\n#######\n";
    let mut page = Page::with(FIVE);
    for output in ["5\n-1", "-1\n5", "5 -1", "5-1", "debug\n5\n-1", "answer: 5", "1 2 3\n-1"] {
        assert_eq!(page.suspects(output, 13460), ["extra-output"], "{output}");
    }
    assert_eq!(page.suspects("5\nLDRDL\n-1", 15644), ["extra-output"]);
    assert!(page.review("6\n-1", 13460).1.contains("but found 6"));
    for (output, answer) in [("6\n-1", "6"), ("queue: [1]\n-1", "-1")] {
        let mut suspects = page.suspects(output, 13460);
        suspects.retain(|it| it != "extra-output");
        assert!(!suspects.is_empty());
        assert_eq!(suspects, page.suspects(answer, 13460), "{output}");
    }
    assert_eq!(Page::with(FLOOR).suspects("3\n1 2 3\n17", 5213), ["extra-output"]);
}

#[test]
fn the_route_that_is_replayed_is_the_one_that_was_judged() {
    for output in ["2\nRD\n4\nRLRD", "4\nRLRD\n2\nRD"] {
        let notes = Page::with(BOARD).review(output, 15644).1;
        assert!(notes.contains("extra output") && notes.contains("is a shortest one"), "{notes}");
    }
}

#[test]
fn a_right_count_alone_is_asked_for_its_route() {
    for (text, count, problem, said) in [
        (&make::example("floor")[..], "9", 5213, "The count is right. Add the path"),
        (BOARD, "2", 15644, "The count is right. Add the route"),
    ] {
        let mut page = Page::with(text);
        let notes = page.review(count, problem).1;
        assert!(notes.contains(said) && !notes.contains("bad") && !notes.contains("good"));
        assert_eq!(page.suspects(count, problem), [""; 0]);
        assert!(page.review("8", problem).1.contains("but found 8"));
    }
}

#[test]
fn what_the_gallery_describes_is_suspected() {
    let (unsolvable, shut_in) = (make::example("unsolvable"), "2\n1 1\n1 2\n5 6\n");
    for (text, problem, outputs, mistake) in [
        (BOARD, 13460, &["1", "3"][..], "off-by-one"),
        (BOARD, 15644, &["1\nRD"], "off-by-one"),
        (&unsolvable, 13460, &["None", "inf", "987654321", "0", "11"], "wrong-failure-output"),
        (&unsolvable, 15653, &["undefined", "2147483647"], "wrong-failure-output"),
        (shut_in, 5213, &["-1", "0", "inf"], "no-fallback"),
        (FLOOR, 5213, &["2"], "wrong-count"),
    ] {
        for output in outputs {
            assert!(
                Page::with(text).suspects(output, problem).contains(&mistake.into()),
                "{output}"
            );
        }
    }
    assert!(!Page::with(BOARD).suspects("None", 13460).contains(&"wrong-failure-output".into()));
    assert!(!Page::with(FLOOR).suspects("-1", 5213).contains(&"no-fallback".into()));
    assert!(Page::with(BOARD).review("77", 13460).1.contains("can tell more"));
}

#[test]
fn a_verdict_or_a_crash_is_no_output() {
    let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 3\n";
    let (index, name) =
        (format!("{traceback}IndexError: list"), format!("{traceback}NameError: x"));
    for (texts, mistakes) in [
        (
            &["TLE", "tle", "시간 초과", "Time Limit Exceeded"][..],
            &["endless-roll", "no-visited-set"][..],
        ),
        (&["MLE", "메모리 초과", "java.lang.OutOfMemoryError"], &["no-visited-set"]),
        (&["RE", "런타임 에러 (IndexError)", "Segmentation fault", &index], &["out-of-bounds"]),
        (&["틀렸습니다", "런타임 에러 (NameError)", &name], &[]),
    ] {
        for text in texts {
            let mut page = Page::with(BOARD);
            assert_eq!(page.suspects(text, 13460), mistakes, "{text}");
            let notes = page.review(text, 13460).1;
            assert!(
                !notes.contains("bad") && notes.contains("can tell more") == mistakes.is_empty(),
                "{notes}"
            );
        }
    }
}
