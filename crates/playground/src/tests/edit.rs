//! An edit changes one puzzle, and no other part of the text.

use serde_json::json;

use super::{BOARD, FLOOR, Page};

#[test]
fn titles_notes_and_other_puzzles_stay_as_they_are() {
    let text = |first: &str, second: &str| {
        format!("예제 1\n```\n{first}```\n답: 2\nwhy?\n\n\nExample 2\n{second}\nfails on mine")
    };
    let untidy = "1 4\nr . 0 b\n";
    let mut page = Page::with(&text(BOARD, untidy));
    assert_eq!(page.resize(4, 3), text("4 3\nR..\n.#.\nB#O\n...\n", untidy));
    page.index = 1;
    assert_eq!(page.resize(1, 5), text(BOARD, "1 5\nR.OB.\n"));

    for [before, after] in [["Board\n", "\nmy note\n"], ["1\n", "2\nRD\n"], ["", "\n\n"]] {
        let edited = Page::with(&format!("{before}{BOARD}{after}")).resize(3, 4);
        assert_eq!(edited, format!("{before}3 4\nR...\n.#..\nB#O.\n{after}"));
    }
    assert_eq!(Page::with("Map\n\nR.O\n\nmy note").resize(1, 4), "Map\n\n1 4\nR.O.\n\nmy note");
    let answered = format!("Input\n{FLOOR}Output\n3\n1 2 3\n");
    assert_eq!(Page::with(&answered).resize(1, 1), "Input\n1\n1 2\nOutput\n3\n1 2 3\n");
}

#[test]
fn a_puzzle_in_code_or_a_quotation_is_edited_in_place() {
    for (text, (rows, columns), edited) in [
        (
            "board = [\n  \"R..\",  # 시작\n  \".#.\",\n  \"B#O\",  # hole\n]\n",
            (4, 4),
            "board = [\n  \"R...\",  # 시작\n  \".#..\",\n  \"B#O.\",\n  \"....\",  # hole\n]\n",
        ),
        ("// 2 2\n// RO\n// #B\n", (3, 2), "// 3 2\n// RO\n// #B\n// ..\n"),
        ("> 1 3\n> R.O\n", (2, 3), "> 2 3\n> R.O\n> ...\n"),
        ("[\"RO\", // top\n \"#B\"]", (3, 2), "[\"RO\", // top\n \"#B\",\n \"..\"]"),
        ("> 3 3\n> R.O\n> .#B\n> ...\nnote", (2, 3), "> 2 3\n> R.O\n> .#B\nnote"),
        (r#"s = "2 3\nR.O\n.#B""#, (3, 3), r#"s = "3 3\nR.O\n.#B\n...""#),
        ("s = \"\"\"2 3\nR.O\n.#B\"\"\"", (2, 4), "s = \"\"\"2 4\nR.O.\n.#B.\"\"\""),
        ("[['R','O'],\n ['#','B']]", (2, 3), "[['R','O','.'],\n ['#','B','.']]"),
        ("// 2\n// 1 2\n// 2 5\n// 6 2\nint x;", (1, 1), "// 1\n// 1 2\nint x;"),
    ] {
        assert_eq!(Page::with(text).resize(rows, columns), edited);
    }
    let quoted = "> 2\n> 1 2\n> 2 5\n> 6 2\n";
    assert_eq!(Page::with(quoted).stroke(json!("hand"), &[(1, 1)]), "> 2\n> 1 2\n> 2 5\n> 1 2\n");
}

#[test]
fn an_edit_that_would_lose_a_note_is_refused() {
    let commented = "[\"R.O\",\n \".#B\", // why?\n \"...\"]";
    assert!(Page::with(commented).resize(2, 3).contains("nothing was changed"));
    let mut page = Page::with(&format!("{BOARD}RGB!\n"));
    assert!(page.resize(3, 4).contains("nothing was changed"));
    assert!(page.resize(3, 5).ends_with("B#O..\nRGB!\n"));
}

#[test]
fn a_blank_puzzle_is_of_the_kind_that_was_chosen() {
    for kind in ["board", "tilt", "floor"] {
        let text = Page::with("").ask(json!({ "for": "blank", "kind": kind }));
        assert_eq!(
            Page::with(text.as_str().unwrap()).ask(json!({ "for": "read" }))["puzzle"]["kind"],
            kind
        );
    }
}
