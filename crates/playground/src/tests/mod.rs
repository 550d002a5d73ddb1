//! Drives the playground as the page does, through JSON.

mod against;
mod check;
mod edit;
mod judge;

use std::collections::HashSet;

use serde_json::{Value, json};
use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::marble::generate::{self, Size};
use tiltile_puzzles::marble::{Board, Direction, Status};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;
use tiltile_puzzles::search::Search;

use super::{Playground, make};

const BOARD: &str = "3 3\nR..\n.#.\nB#O\n";
const FLOOR: &str = "2\n1 2\n2 5\n6 2\n";

struct Page {
    playground: Playground,
    language: &'static str,
    index: usize,
    problem: Option<u64>,
}

impl Page {
    fn with(text: &str) -> Self {
        let mut playground = Playground::default();
        playground.load(text.into());
        Self { playground, language: "en", index: 0, problem: None }
    }

    fn reply(&mut self, ask: Value) -> Value {
        let request = json!({ "language": self.language, "index": self.index, "problem": self.problem, "span": 6, "ask": ask });
        let reply = self.playground.respond(request.to_string().as_bytes(), &|_| {});
        serde_json::from_str(&reply).unwrap()
    }

    fn ask(&mut self, ask: Value) -> Value {
        let mut reply = self.reply(ask);
        assert!(reply["error"].is_null(), "{reply}");
        reply["ok"].take()
    }

    fn findings(&mut self) -> Value {
        self.ask(json!({ "for": "findings" }))
    }

    fn about(&mut self, question: Value) -> Value {
        self.ask(json!({ "for": "about", "question": question }))
    }

    fn play(&mut self, moves: &Value, attempt: Value) -> Value {
        let target = self.about(json!({ "for": "answer" }))["target"].take();
        self.about(json!({ "for": "play", "moves": moves, "attempt": attempt, "target": target }))
    }

    /// The new text, or why there is none.
    fn edit(&mut self, edit: Value) -> String {
        let reply = self.reply(json!({ "for": "edit", "edit": edit }));
        reply["ok"]["text"].as_str().or(reply["error"].as_str()).unwrap().into()
    }

    fn stroke(&mut self, tool: Value, places: &[(usize, usize)]) -> String {
        self.edit(json!({ "stroke": { "tool": tool, "places": places } }))
    }

    fn resize(&mut self, rows: usize, columns: usize) -> String {
        self.edit(json!({ "resize": { "rows": rows, "columns": columns } }))
    }

    /// The step that is shown, and the notes in one string.
    fn review(&mut self, text: &str, problem: u64) -> (Value, String) {
        self.problem = Some(problem);
        let mut frame = self.about(json!({ "for": "review", "text": text }));
        (frame["step"].take(), frame["notes"].to_string())
    }

    fn suspects(&mut self, text: &str, problem: u64) -> Vec<String> {
        self.problem = Some(problem);
        let frame = self.about(json!({ "for": "review", "text": text }));
        let suspects = frame["suspects"].as_array().unwrap().iter();
        suspects.map(|suspect| suspect["name"].as_str().unwrap().into()).collect()
    }
}

fn random_puzzles() -> impl Iterator<Item = Puzzle> {
    let mut random = Random::new(7);
    (0..120).map(move |round| match round % 2 {
        0 => Puzzle::Board(generate::random(Size::new(7, 6).unwrap(), &mut random)),
        _ => Puzzle::Floor(random.pick(&Shape::ALL).floor(random.between(1, 8), &mut random)),
    })
}

/// By the plain rule. A win leaves none.
fn positions_first_seen_after(board: &Board, tilts: usize) -> u64 {
    let mut seen = HashSet::from([board.start().clone()]);
    let mut level = vec![board.start().clone()];
    for _ in 0..tilts {
        let next = level.iter().flat_map(|from| Direction::ALL.map(|way| board.tilt(from, way)));
        let next = next.filter(|tilt| tilt.status() == Status::Open).map(|tilt| tilt.after);
        level = next.filter(|position| seen.insert(position.clone())).collect();
    }
    level.len() as u64
}

fn assert_drawable(scene: &Value) {
    let markup = scene["markup"].as_str().unwrap();
    assert!(markup.len() > 100);
    roxmltree::Document::parse(&format!("<svg>{markup}</svg>")).unwrap();
}

#[test]
fn answers_come_with_what_each_problem_prints() {
    let answer = |name| Page::with(&make::example(name)).about(json!({ "for": "answer" }));
    assert_eq!(answer("deep")["length"], 79);
    assert_eq!(
        answer("deep")["judged"],
        json!([[13459, 0], [13460, -1], [15644, -1], [15653, 79]])
    );
    assert_eq!(answer("unsolvable")["length"], -1);
    assert_eq!(answer("tilt")["judged"], json!([]));
}

#[test]
fn an_error_has_its_place_and_both_languages() {
    let mut page = Page::with("2 3\nR.O\n.<B");
    let reading = page.ask(json!({ "for": "read" }));
    assert_eq!(
        reading["mark"],
        json!({ "line": 3, "column": 2, "length": 1, "excerpt": [".", "<", "B"] })
    );
    page.language = "ko";
    assert_ne!(page.ask(json!({ "for": "read" }))["error"], reading["error"]);
    assert!(
        page.reply(json!({ "for": "about", "question": { "for": "answer" } }))["error"].is_string()
    );
    assert!(page.reply(json!({ "for": "nothing" }))["error"].is_string());
}

#[test]
fn one_of_several_puzzles_is_solved_and_edited() {
    let mut page = Page::with(&format!("Sample Input\n{BOARD}{FLOOR}"));
    page.index = 9;
    let reading = page.ask(json!({ "for": "read" }));
    assert_eq!((&reading["index"], &reading["count"]), (&json!(1), &json!(2)));
    assert_eq!(reading["notes"].as_array().unwrap().len(), 1);
    page.index = 1;
    assert_eq!(page.about(json!({ "for": "answer" }))["length"], 3);
    let edited = format!("Sample Input\n{BOARD}2\n1 2\n2 5\n1 2\n");
    assert_eq!(page.stroke(json!("hand"), &[(1, 1)]), edited);
}

#[test]
fn puzzles_before_an_error_are_answered_and_editing_keeps_the_rest() {
    let rest = "2 3\nR.O\n.XB\nand more\n1\n6 6\n";
    let mut page = Page::with(&format!("{BOARD}{FLOOR}{rest}"));
    page.index = 1;
    let reading = page.ask(json!({ "for": "read" }));
    assert_eq!([&reading["count"], &reading["line"], &reading["mark"]["line"]], [3, 5, 11]);
    assert_eq!(page.about(json!({ "for": "answer" }))["length"], 3);
    assert_eq!(page.stroke(json!("hand"), &[(1, 1)]), format!("{BOARD}2\n1 2\n2 5\n1 2\n{rest}"));
    page.index = 7;
    let reading = page.ask(json!({ "for": "read" }));
    assert_eq!((&reading["index"], &reading["puzzle"]), (&json!(2), &Value::Null));
}

#[test]
fn the_answer_says_why_the_problem_has_another_or_none() {
    let deep = make::example("deep");
    let tall = format!("###\n#R#\n#B#\n#O#\n{}###\n", "#.#\n".repeat(6));
    let open = format!("###\n#R#\n#B#\n#O.\n{}###\n", "#.#\n".repeat(5));
    for (text, problem, said, judged) in [
        (&deep[..], None, "13460 allows only 10 tilts, so its answer is -1", true),
        (&deep, Some(13459), "so its answer is 0", true),
        (&deep, Some(15653), "null", true),
        (BOARD, Some(13459), "only whether 10 tilts are enough, so its answer is 1", true),
        (BOARD, Some(5213), "input of 13460 has a wall all round", true),
        ("##########\n#.O....R.#\n##########", None, "no blue marble", false),
        ("######\n#RBRO#\n######", Some(15644), "15644. Row 2, column 4: a second 'R'", false),
        ("RBRO", None, "Row 1, column 3: a second 'R'", false),
        (&tall, None, "N must be from 3 to 10", false),
        (&open, None, "Row 4, column 3: the border", false),
    ] {
        let mut page = Page { problem, ..Page::with(text) };
        let answer = page.about(json!({ "for": "answer" }));
        assert!(answer["remark"].to_string().contains(said), "{text}{answer}");
        assert_eq!(answer["judged"] != json!([]), judged, "{text}");
        assert_eq!(page.about(json!({ "for": "judge-input" }))["objection"].is_null(), judged);
    }
}

#[test]
fn following_hints_wins_with_the_best_count() {
    for puzzle in random_puzzles() {
        let mut page = Page::with(&puzzle.to_string());
        let length = page.about(json!({ "for": "answer" }))["length"].take();
        let mut game = page.play(&json!([]), Value::Null);
        while let way @ Value::String(_) =
            page.about(json!({ "for": "hint", "moves": game["moves"] }))["way"].take()
        {
            let next = page.play(&game["moves"], json!({ "towards": way }));
            assert_ne!(next["count"], game["count"], "{puzzle}");
            assert_drawable(&next["scene"]);
            game = next;
        }
        assert_eq!(game["over"], length != -1, "{puzzle}");
        assert_eq!(game["count"], if length == -1 { json!(0) } else { length }, "{puzzle}");
    }
}

#[test]
fn idle_illegal_and_late_moves_do_not_count() {
    let mut board = Page::with(BOARD);
    assert_eq!(board.play(&json!([]), json!({ "towards": "left" }))["count"], 0);
    assert_eq!(board.play(&json!([1, 3]), json!({ "towards": "up" }))["count"], 2);
    let lost = Page::with("BR.O").play(&json!([]), json!({ "towards": "right" }));
    assert_eq!((&lost["over"], &lost["caption"]["tone"]), (&json!(true), &json!("bad")));

    let mut floor = Page::with(FLOOR);
    let refused = floor.play(&json!([]), json!({ "onto": [1, 1] }));
    assert_eq!((&refused["moves"], &refused["caption"]["tone"]), (&json!([]), &json!("bad")));
    assert_eq!(floor.play(&json!([]), json!({ "onto": [0, 3] }))["moves"], json!([2]));
    assert_eq!(floor.play(&json!([2]), json!({ "towards": "down" }))["moves"], json!([2, 3]));
    assert_eq!(floor.play(&json!([2, 3]), json!({ "towards": "up" }))["count"], 3);
}

#[test]
fn the_levels_shown_are_those_that_the_solvers_count() {
    for puzzle in random_puzzles() {
        let counted: Vec<u64> = match &puzzle {
            Puzzle::Board(board) => {
                let outcome = board.solve(&Search::new()).unwrap();
                let census = board.census(&outcome, &Search::new()).unwrap();
                let last =
                    outcome.route().map(|route| positions_first_seen_after(board, route.len()));
                census.levels.into_iter().chain(last).collect()
            }
            Puzzle::Floor(floor) => {
                floor.survey(&Search::new()).unwrap().levels.into_iter().map(u64::from).collect()
            }
        };
        let mut page = Page::with(&puzzle.to_string());
        for step in [0, 1, 1000] {
            let frame = page.about(json!({ "for": "level", "step": step }));
            let sizes =
                frame["bars"].as_array().unwrap().iter().map(|bar| bar["size"].as_u64().unwrap());
            assert_eq!(sizes.collect::<Vec<_>>(), counted, "{puzzle}");
            assert_drawable(&frame["scene"]);
            assert_drawable(&page.about(json!({ "for": "solution", "step": step }))["scene"]);
        }
    }
}

#[test]
fn a_search_ends_with_the_answer_to_the_problem() {
    const ELEVEN: &str = "4 9\n#########\n##O#....#\n#...R#B##\n#########\n";
    const LOST: &str = "3 5\n#####\n#RBO#\n#####\n";
    for (text, problem, said) in [
        (ELEVEN, Some(13460), "wins. Problem 13460 allows only 10 tilts, so its answer is -1."),
        (ELEVEN, Some(13459), "wins. Problem 13459 allows only 10 tilts, so its answer is 0."),
        (ELEVEN, Some(15653), "wins. So the answer is 11."),
        (ELEVEN, None, "limit the answer is 11. Problem 13460 allows only 10 tilts, so its"),
        (BOARD, Some(13459), "wins. Problem 13459 asks only whether 10 tilts are enough, so its"),
        (BOARD, None, "wins. So the answer is 2."),
        (LOST, Some(13459), "are enough, so its answer is 0."),
        (LOST, Some(13460), "empty. So the answer is -1."),
    ] {
        let frame =
            Page { problem, ..Page::with(text) }.about(json!({ "for": "level", "step": 99 }));
        let words = format!("{}{}", frame["caption"], frame["notes"]);
        assert!(words.contains(said), "{problem:?}: {words}");
    }
}

#[test]
fn a_fingerprint_depends_on_the_puzzle_and_not_on_its_text() {
    let of = |text: &str| Page::with(text).ask(json!({ "for": "read" }))["puzzle"].take();
    assert_eq!(of(BOARD), of("Title\n\nr . .\n. # .\nb # 0\n\n"));
    assert_ne!(of(BOARD)["fingerprint"], of("3 3\nR..\n...\nB#O\n")["fingerprint"]);
}

#[test]
fn strokes_paint_drag_and_keep_the_board_whole() {
    let mut page = Page::with(BOARD);
    assert_eq!(page.stroke(json!("hand"), &[(0, 2), (0, 0)]), "3 3\nR##\n.#.\nB#O\n");
    assert_eq!(page.stroke(json!("hand"), &[(1, 1), (2, 1)]), "3 3\nR..\n...\nB.O\n");
    assert_eq!(page.stroke(json!("hand"), &[(0, 0), (0, 2), (2, 2)]), "3 3\n...\n.#R\nB#O\n");
    assert_eq!(page.stroke(json!("hand"), &[(2, 2), (2, 1)]), BOARD);
    assert_eq!(page.stroke(json!("blue"), &[(1, 1), (9, 9)]), "3 3\nR..\n.B.\nB#O\n");
    assert!(page.stroke(json!("floor"), &[(2, 2)]).contains("needs a hole"));
    assert_eq!(
        Page::with(FLOOR).stroke(json!({ "pips": 4 }), &[(0, 1), (0, 3)]),
        "2\n1 4\n4 4\n6 2\n"
    );
}

#[test]
fn resizing_keeps_the_border_the_pieces_and_the_tiles() {
    let mut page = Page::with("#####\n#RBO#\n#####");
    assert_eq!(page.resize(4, 6), "4 6\n######\n#RBO.#\n#....#\n######\n");
    assert_eq!(page.resize(4, 4), "4 4\n####\n#RB#\n#.O#\n####\n");
    for (rows, columns) in [(3, 4), (0, 5), (1, 9)] {
        assert!(page.resize(rows, columns).contains("do not fit"));
    }
    assert!(page.resize(1001, 5).contains("1000"));

    for (columns, is_cut) in [(2, true), (4, false)] {
        let edit = json!({ "resize": { "rows": 3, "columns": columns } });
        let edited = Page::with(BOARD).ask(json!({ "for": "edit", "edit": edit }));
        assert_eq!(edited["loss"].is_string(), is_cut);
    }

    let grown = Page::with(FLOOR).resize(5, 5);
    assert_eq!(Page::with(&grown).resize(2, 2), FLOOR);
    assert!(Page::with(FLOOR).resize(0, 0).contains("from 1 to 500"));
}

#[test]
fn judge_input_has_a_size_and_a_border() {
    let input = |text| Page::with(text).about(json!({ "for": "judge-input" }))["text"].take();
    assert_eq!(input("r b 0"), "3 5\n#####\n#RBO#\n#####\n");
    assert_eq!(input("#####\n#RBO#\n#####"), input("RBO"));
}

#[test]
fn every_mistake_is_shown_going_wrong() {
    let mut page = Page::with("");
    let Value::Array(mistakes) = page.ask(json!({ "for": "mistakes" })) else { panic!() };
    for mistake in tiltile_puzzles::problem::mistakes::Mistake::ALL {
        assert!(mistakes.iter().any(|listed| listed["name"] == mistake.name()));
    }
    for listed in mistakes {
        let exhibit = page
            .ask(json!({ "for": "mistake", "name": listed["name"], "problem": listed["problem"] }));
        for field in ["output", "remark"] {
            assert_ne!(exhibit["right"][field], exhibit["wrong"][field], "{listed}");
        }
        let is_won = exhibit["right"]["figures"].to_string().contains('✓');
        assert_eq!(
            is_won,
            listed["is_floor"] == false && exhibit["right"]["output"] != "-1\n",
            "{listed}"
        );
        for side in ["right", "wrong"] {
            assert_drawable(&exhibit[side]["figures"][0]["scene"]);
        }
    }
}

#[test]
fn harder_puzzles_take_more_tilts() {
    for kind in ["board", "tilt"] {
        let lengths = ["easy", "medium", "hard"].map(|difficulty| {
            let text = Page::with("")
                .ask(json!({ "for": "make", "kind": kind, "difficulty": difficulty, "seed": 1 }));
            let board: Board = text.as_str().unwrap().parse().unwrap();
            board.solve(&Search::new()).unwrap().route().unwrap().len()
        });
        assert!(matches!(lengths, [3..=4, 6..=8, 11..=15]), "{kind}: {lengths:?}");
    }
}

#[test]
fn a_large_floor_gives_replies_of_bounded_size() {
    let mut page = Page::with(&Shape::Winding.floor(200, &mut Random::new(1)).to_string());
    for (name, step, most) in
        [("solution", 0, 600_000), ("solution", 20_000, 60_000), ("level", 20_000, 600_000)]
    {
        assert!(
            page.about(json!({ "for": name, "step": step })).to_string().len() < most,
            "{name}"
        );
    }
    assert_eq!(page.about(json!({ "for": "canvas", "centre": [999, 999] }))["partial"], true);
}
