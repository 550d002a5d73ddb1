use fastrand::Rng;
use serde_json::json;

use super::*;

fn notebook() -> String {
    let cells = json!([
        { "cell_type": "markdown", "source": ["# 구슬\n", "print(0)"] },
        { "cell_type": "code", "source": ["%%time\n", "!pip install x\n", "a = \"\\\\\"\u{a0}# 😀\n", "b = (a\n", "% 2)"] },
        { "cell_type": "code", "source": "%%bash\nls" },
        { "cell_type": "code", "source": [] },
        { "cell_type": "code", "source": "if a:\n\tprint('가')\n" },
    ]);
    format!("{:#}", json!({ "cells": cells })).replace('😀', "\\ud83d\\ude00")
}

#[test]
fn a_notebook_is_its_python_and_knows_where_each_line_stands() {
    let file = notebook();
    let source = Source::of_notebook(String::new(), file.as_bytes()).unwrap();
    assert_eq!(source.text, "a = \"\\\\\" # 😀\nb = (a\n% 2)\nif a:\n\tprint('가')\n");
    let places = [1, 3, 5].map(|line| source.in_cell(line).map(|it| (it.cell, it.line)).unwrap());
    assert_eq!(places, [(2, 3), (2, 5), (5, 2)]);
    assert!(file.lines().nth(source.file_line(2) - 1).unwrap().contains("b = (a"));
}

#[test]
fn commands_leave_the_statements_round_them() {
    let cells = ["%%writefile input.txt\n3 3", "%%writefile a.py\nif a:\n  !ls\n%time main()"];
    let file = json!({ "cells": cells.map(|it| json!({ "cell_type": "code", "source": it })) });
    let source = Source::of_notebook(String::new(), file.to_string().as_bytes()).unwrap();
    assert_eq!(source.text, "if a:\n  pass\nmain()\n");
}

#[test]
fn a_file_that_is_no_notebook_of_python_is_refused() {
    let error = |text: &str| Source::of_notebook(String::new(), text.as_bytes()).err().unwrap();
    assert!(matches!(error("{\n\"cells\": 1}"), NotebookError::Malformed { line: 2, .. }));
    assert!(matches!(error(r#"{"cells": []}"#), NotebookError::NoCode));
    let other = r#"{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}"#;
    assert!(matches!(error(other), NotebookError::NotPython));
}

#[test]
fn an_edit_to_the_code_is_the_same_edit_to_the_file() {
    let read: [fn(&[u8]) -> Source; 2] = [
        |bytes| Source::of_notebook(String::new(), bytes).unwrap(),
        |bytes| Source::new(String::new(), bytes),
    ];
    let files = [notebook(), "if\u{a0}a:\r\n\u{a0}\u{a0}\u{200b}b\u{3000}= '가'\n".to_owned()];
    let mut random = Rng::with_seed(1);
    for (read, file) in read.into_iter().zip(files) {
        let source = read(file.as_bytes());
        assert_eq!(source.edited_bytes(&[]), file.as_bytes());
        // A letter after that sign would make its line a command.
        let starts = source.text.char_indices().map(|(at, _)| at);
        let starts = Vec::from_iter(starts.filter(|&at| !source.text[..at].ends_with('%')));
        for _ in 0..500 {
            let mut ends = [(); 4].map(|()| *random.choice(&starts).unwrap());
            ends.sort_unstable();
            let text = random.choice(["x", "\"\\", "y\n  z", "나"]).unwrap();
            let edits = [Edit::new(ends[0]..ends[1], text), Edit::new(ends[2]..ends[3], text)];
            // Cells do not join.
            let words = |text: &str| text.replace('\n', "");
            let wanted = WorkingCopy::new(&source, edits.clone()).text;
            assert_eq!(
                words(&read(&source.edited_bytes(&edits)).text),
                words(&wanted),
                "{edits:?}"
            );
        }
    }
}

#[test]
fn tokens_survive_macros_and_syntax_errors() {
    for (grammar, text, tokens, comments) in [
        (Grammar::Cpp, "#define A(x) f(#x, 'O') // c", "#define A ( x ) f ( #x , «O» )", 1),
        (Grammar::Cpp, r#"F(i) F(j) g(R"(a"b)") >>"#, r#"F ( i ) F ( j ) g ( «a"b» ) >>"#, 0),
        (Grammar::Python, "'''c'''\ra = (r'#' # c\rb", "a = ( «#» b", 2),
        (Grammar::JavaScript, "f(/'/, `//`)", "f ( /'/ , «//» )", 0),
        (Grammar::Rust, "f::<'a>(b'R') /* /* c */ */", "f :: < ' a > ( «R» )", 1),
    ] {
        let syntax = Syntax::new(text, grammar);
        let show =
            |it: &Token| if it.is_literal() { format!("«{}»", it.text) } else { it.text.into() };
        let found = Vec::from_iter(syntax.tokens.iter().map(show)).join(" ");
        assert_eq!((found.as_str(), syntax.comments.len()), (tokens, comments), "{text}");
    }
}
