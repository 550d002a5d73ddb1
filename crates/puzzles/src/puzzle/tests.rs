use super::agreement::assert_readers_agree;
use super::*;
use crate::random::Random;

const BOARD: &str = "4 7\n#######\n#...RB#\n#O#...#\n#######\n";
const ROWS: &str = "#######\n#...RB#\n#O#...#\n#######\n";
const FLOOR: &str = "2\n1 2\n3 4\n2 5\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Puzzle, InputError>> {
    assert_readers_agree(bytes.as_ref());
    Reader::new(bytes.as_ref()).collect()
}

fn clean(text: &str) -> Result<Puzzle, InputError> {
    Ok(text.parse().unwrap())
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn text_as_people_bring_it_reads_like_the_clean_file() {
    for text in [BOARD, FLOOR] {
        let titled = format!("예제 입력 1\r\n{}답: 10\r\n", text.replace("...", "…"));
        let forms = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\r\r\n"),
            text.trim_end().to_owned(),
            format!("\n\n{}", text.replace('\n', "\n\n")),
            format!("    {}", text.replace('\n', "  \n\t")),
            text.replace(' ', "\t"),
            text.replace(' ', "\u{a0}").replace('\n', "\u{200b}\n\u{3000}"),
            format!("\u{feff}{text}\x1a"),
            format!("```text\n{text}```\n"),
            format!("### 예제 입력 1\n{text}answer: -1\n"),
            format!("**Sample Input**\n~~~\n{text}~~~\n---\nIt fails on this one.\n"),
            format!("{text}\n예제 출력 1 복사\n```\n3\n```\n"),
            format!("{text}Sample Output\n-1\n"),
            format!("{text}Expected output:\n0\n"),
            format!(
                "Use \"#\" for walls and \".\" for floor\n'#' 벽, '.' 빈칸\n> note\n> ...\n{text}"
            ),
            format!("[1]\n[1, 2]\nX\n{text}XXX\nO X\n"),
            format!("2026-01-05\n- 1\n{text}"),
            format!("###입력\n***\n{text}음...\n* * *\n왜...?\n"),
            format!("Hmm....\n#BOJ\n{text}...ㅠㅠ\n"),
            format!("{text}내 출력\n1\n정답은\n2\nMy output\n3\n"),
            text.to_lowercase(),
            text.replace('O', "0"),
            text.replace('#', "# ").replace('.', ". "),
            text.replace('#', "＃").replace('4', "４"),
            text.replace(' ', ","),
            text.replace(' ', "; ").replace("\n3", ";\n3"),
            titled.clone(),
        ];
        let encoded = [
            utf16(&format!("\u{feff}{titled}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{titled}"), u16::to_be_bytes),
            encoding_rs::EUC_KR.encode(&titled).0.into_owned(),
        ];
        for form in forms.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(read(&form), [clean(text)], "{:?}", String::from_utf8_lossy(&form));
        }
    }
}

#[test]
fn text_in_an_unknown_encoding_is_refused() {
    let unmarked = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(BOARD, order));
    // The last has the ellipsis of Windows-1252 for its first row.
    for form in unmarked.into_iter().chain([b"\x85\nR.O\n".to_vec()]) {
        assert!(
            matches!(&read(&form)[..], [Err(error)] if *error.cause() == Cause::NotText),
            "{form:?}"
        );
    }
}

#[test]
fn a_board_needs_neither_size_line_nor_border() {
    for form in
        [ROWS.to_owned(), ROWS.replace('\n', "\n\n"), format!("입력\n```\n{ROWS}```\n답: 2")]
    {
        assert_eq!(read(&form), [clean(BOARD)], "{form}");
    }
    for title in [
        "### 입력",
        "**입력**",
        "***",
        "N=4, M=7",
        "예제 입력 1",
        "Sample 2",
        "Example",
        "output1",
        "```text",
        "예제입력정답1",
        "[입력입니다]",
        "rows = [",
    ] {
        assert_eq!(read(format!("{title}\n{ROWS}answer: 2")), [clean(BOARD)], "{title}");
    }
    assert_eq!(read("…RB\n0#..."), [clean("2 5\n...RB\nO#...")]);
    assert_eq!(read("3 1\nR\n0\nB"), [clean("3 1\nR\nO\nB")]);
}

#[test]
fn tilt_files_keep_their_letters() {
    let text = "3\nG * .\n. O G\nB . .\n";
    assert_eq!(clean(text).unwrap().to_string(), text);
    assert_eq!(read(&text[2..]), [clean(text)]);
    let walled = "3\n* * *\n. O G\n* * *\n";
    assert_eq!(read(format!("{FLOOR}{walled}")), [clean(FLOOR), clean(walled)]);
    assert_eq!(clean(walled).unwrap().to_string(), walled);
}

#[test]
fn tilt_blockers_may_all_be_another_letter_and_holes_zeros() {
    for text in ["3\nG * .\n. O G\nB . .\n", "3\n* * *\n* G O\n. * B\n"] {
        for blocker in ["#", "X"] {
            let other = text.replace('*', blocker);
            for form in [&other, &other[2..], &other.replace(' ', "")] {
                assert_eq!(read(form), [clean(text)], "{form}");
            }
        }
    }
    let holes = "3\n0 0 0\n0 . G\n. . B\n";
    for form in [holes, &holes[2..], &holes.replace(' ', "")] {
        assert_eq!(read(form), [clean(&holes.replace('0', "O"))], "{form}");
    }
}

#[test]
fn a_puzzle_is_read_out_of_code_and_posts() {
    let each = |text: &str, pattern: &str| {
        String::from_iter(text.lines().map(|line| pattern.replace('@', line) + "\n"))
    };
    for (text, same_as) in [(BOARD, BOARD), (ROWS, BOARD), (FLOOR, FLOOR)] {
        let (lines, bare) = (Vec::from_iter(text.lines()), text.trim_end());
        let margins = ["// @", "//@", "/// @", "> @", "> > @", "# @", "  * @", "-- @"];
        let statements = ["\"@\",", "“@”", "`@`", "'@\\n' +", "list('@'),  # row", "a[0] = \"@\";"];
        let forms = [
            format!("/*\n{} */\nint main() {{}}", each(text, " * @")),
            format!("/* {bare} */"),
            format!("# 예제\n{}#\n# 답: 2\nimport sys", each(text, "# @")),
            format!("dirs = [(0, 1), (1, 0)]\nrows = [\n{}]\ndx = [0, 1]", each(text, "  '@',")),
            format!("String[] rows = {{\n{}}};\nprint(\"answer\");", each(text, "\"@\",")),
            format!("rows = {lines:?}"),
            format!("text = {text:?}"),
            format!("text = \"\"\"\\\n{text}\"\"\""),
            format!("text = '''{bare}'''"),
            format!("const input = `{bare}`.split('\\n');"),
        ];
        let wrapped = margins.iter().chain(&statements).map(|pattern| each(text, pattern));
        for form in wrapped.chain(forms) {
            assert_eq!(read(&form), [clean(same_as)], "{form}");
        }
    }
    let grid = Vec::from_iter(ROWS.lines().map(|row| Vec::from_iter(row.chars())));
    let listed = format!("{grid:?}");
    for form in [&listed, &listed.replace("], ", "],\n"), &listed.replace('\'', "")] {
        for label in ["", "char[][] map = ", "4 7\n"] {
            assert_eq!(read(format!("{label}{form}")), [clean(BOARD)], "{label}{form}");
        }
    }
    assert_eq!(read("2 4\n# #..\n# ROB"), [clean("##..\n#ROB")]);
    for form in [r##"["R..", #B., "..O"]"##, "[R..\",\n\"#B.\",\n\"..O\"]"] {
        assert_eq!(read(form), [clean("R..\n#B.\n..O")], "{form}");
    }
    assert_eq!(read("2\n[(1, 2), (3, 4), (2, 5)]"), [clean(FLOOR)]);
    let stream = each(&format!("2\n{BOARD}2\n\n{BOARD}"), "> @");
    assert_eq!(read(stream), [clean(BOARD), clean(BOARD)]);
}

#[test]
fn a_lone_number_is_a_problem_a_count_or_an_answer() {
    const SQUARE: &str = "2\nG .\nB O\n";
    for board in [BOARD, SQUARE] {
        let forms =
            ["2\n@@", "13460\n@@", "13460\n2\n예제\n@@", "@2\n@-1", "@0\n\n@1\nR", "@2\nLD\n@11"];
        for form in forms.map(|form| form.replace('@', board)) {
            assert_eq!(read(&form), [clean(board), clean(board)], "{form}");
        }
    }
    for form in ["1\n@", "15653\n@", "@3", "@\n3\n"].map(|form| form.replace('@', ROWS)) {
        assert_eq!(read(&form), [clean(BOARD)], "{form}");
    }
    assert_eq!(read(format!("{BOARD}2\n{FLOOR}")), [clean(BOARD), clean(FLOOR)]);
    for (expected, found) in [(3, 2), (1, 2), (59, 60)] {
        let puzzles = read(format!("{expected}\n{}", BOARD.repeat(found as usize)));
        let error = puzzles[found as usize].as_ref().unwrap_err();
        assert_eq!(error.cause(), &Cause::WrongCount { expected, found });
    }
    assert!(format!("2\n{BOARD}").parse::<Puzzle>().is_err());
}

#[test]
fn a_floor_may_stand_on_one_line_of_any_length() {
    assert_eq!(read(FLOOR.replace('\n', " ")), [clean(FLOOR)]);
    assert_eq!(read("2\n1 2 3 4\n2 5"), [clean(FLOOR)]);
    let large = format!("150\n{}", "1 2\n6 5\n3 4\n".repeat(7475));
    for separator in [" ", ", ", "\u{a0} ", "\u{a0}"] {
        let one_line = large.replace([' ', '\n'], separator);
        assert_eq!(
            read(format!("{one_line}\n{FLOOR}")),
            [clean(&large), clean(FLOOR)],
            "{separator:?}"
        );
    }
}

#[test]
fn answers_under_headings_start_no_floor() {
    let text = format!(
        "{FLOOR}예제 출력 1\n3\n1 3 5\n{BOARD}Output\n2\nLD\n1\n1 1\n출력\n1\n1\n{FLOOR}답: 3\n1 3 5"
    );
    assert_eq!(read(text), [clean(FLOOR), clean(BOARD), clean("1 1 1"), clean(FLOOR)]);
    assert_eq!(
        read(format!("{BOARD}답: 2\n{FLOOR}{BOARD}")),
        [clean(BOARD), clean(FLOOR), clean(BOARD)]
    );
}

#[test]
fn ambiguous_text_is_refused_with_its_place_and_cause() {
    use Cause::*;
    let cases = [
        (BOARD.replace("4 7", "7 4"), 1, 1, SwappedSize { rows: 7, columns: 4 }),
        (BOARD.replace("4 7", "4 6"), 1, 1, WrongWidth { expected: 6, found: 7 }),
        (BOARD.replace("4 7", "5 7"), 1, 1, TooFewRows { expected: 5, found: 4 }),
        (BOARD.replace("4 7", "3 7"), 5, 1, TooManyRows { expected: 3 }),
        (format!("{BOARD}\n\n#..x..#"), 8, 1, TooManyRows { expected: 4 }),
        (BOARD.replace("4 7", "0 7"), 1, 1, BadSize),
        (BOARD.replace("4 7", "\u{feff}0 7"), 1, 1, BadSize),
        (BOARD.replace("4 7", "4 -7"), 1, 3, BadSize),
        (BOARD.replace("RB", "RB."), 3, 8, RaggedRow { expected: 7, found: 8 }),
        (ROWS.replace(".RB", "RB"), 2, 7, RaggedRow { expected: 7, found: 6 }),
        (BOARD.replace(".RB", "xRB"), 3, 4, UnknownCharacter { found: 'x' }),
        (BOARD.replace(".RB", "GRB"), 3, 4, UnknownCharacter { found: 'G' }),
        (BOARD.replace("...RB", "가나다RB"), 3, 2, UnknownCharacter { found: '가' }),
        (BOARD.replace("RB#", "RB# <- here"), 3, 9, UnknownCharacter { found: '<' }),
        ("x.y\nR.O".to_owned(), 1, 1, UnknownCharacter { found: 'x' }),
        ("R.O\nx.y".to_owned(), 2, 1, UnknownCharacter { found: 'x' }),
        ("R.O\n.1.".to_owned(), 2, 2, UnknownCharacter { found: '1' }),
        (BOARD.replace("RB#\n", "RB#\n```\n"), 4, 1, TextInsidePuzzle),
        ("R#O\n.#.\n... <- last".to_owned(), 3, 5, UnknownCharacter { found: '<' }),
        ("R#O\n.#.\n. x x".to_owned(), 3, 3, UnknownCharacter { found: 'x' }),
        ("R#O\n.#.\n.ㅇ".to_owned(), 3, 2, UnknownCharacter { found: 'ㅇ' }),
        ("R#O\n.#.\n,,,".to_owned(), 3, 1, UnknownCharacter { found: ',' }),
        ("... // top\nR#O".to_owned(), 1, 5, UnknownCharacter { found: '/' }),
        ("3\nG x B\n. O .\n. . .".to_owned(), 2, 3, UnknownCharacter { found: 'x' }),
        ("3x3\nR#O\n.#.".to_owned(), 1, 1, TooFewRows { expected: 3, found: 2 }),
        ("Result\n3\nG*O\n.*.".to_owned(), 2, 1, TooFewRows { expected: 3, found: 2 }),
        ("1 4\nR.OB\nxx..".to_owned(), 3, 1, TooManyRows { expected: 1 }),
        ("1 4\nR.OB\n0000".to_owned(), 3, 1, TooManyRows { expected: 1 }),
        (format!("{FLOOR}1 2 3"), 5, 1, TooManyTiles { expected: 3 }),
        (format!("{FLOOR}1 x"), 5, 1, TooManyTiles { expected: 3 }),
        (BOARD.replace('R', "."), 1, 1, NoRed),
        (BOARD.replace('O', "."), 1, 1, NoHole),
        (ROWS.replace("RB#\n", "RB#\n\n"), 4, 1, UnsizedBoardNotAlone),
        (ROWS.replace("RB#\n", "RB#\nand then\n"), 4, 1, UnsizedBoardNotAlone),
        (format!("{ROWS}{BOARD}"), 5, 1, UnsizedBoardNotAlone),
        (format!("4 7 1\n{ROWS}"), 1, 1, BadSize),
        (format!("3\n{FLOOR}"), 1, 1, TooFewTiles { expected: 8, found: 0 }),
        ("B.O\n.R.\nRxO".to_owned(), 3, 2, UnknownCharacter { found: 'x' }),
        ("xyz\nB.O\n.R.".to_owned(), 1, 1, UnknownCharacter { found: 'x' }),
        ("// RxO\n// B.O\n// .R.".to_owned(), 1, 5, UnknownCharacter { found: 'x' }),
        ("# B.O\n# .R.\n# RxO".to_owned(), 3, 4, UnknownCharacter { found: 'x' }),
        ("a = ['B.O', '.R.', 'oops!']".to_owned(), 1, 23, UnknownCharacter { found: 'p' }),
        ("'Rx',\n'B.O',\n'.R.'".to_owned(), 1, 3, UnknownCharacter { found: 'x' }),
        ("a = \"\"\"B.O\n.R.\nRxO\"\"\"".to_owned(), 3, 2, UnknownCharacter { found: 'x' }),
        (r##"["R.O", #B, "..."]"##.to_owned(), 1, 11, RaggedRow { expected: 3, found: 2 }),
        ("3 3\n.../*\nRBO\n...".to_owned(), 2, 4, UnknownCharacter { found: '/' }),
        ("Bob\nR..\n.#.\nB#O".to_owned(), 1, 1, WordOrRow),
        ("R..\n.#.\nB#O\nrob".to_owned(), 4, 1, WordOrRow),
        ("2\nG #\nX O".to_owned(), 3, 1, UnknownCharacter { found: 'X' }),
        ("2\nG #\n* O".to_owned(), 3, 1, UnknownCharacter { found: '*' }),
        (FLOOR.replace("2 5", "2 7"), 4, 3, BadPips),
        (FLOOR.replace("2 5", "0 5"), 4, 1, BadPips),
        (FLOOR.replace("2 5", "25"), 4, 1, BadPips),
        (FLOOR.replace("2 5", "2 5x"), 4, 3, BadPips),
        (FLOOR.replace("2 5", "2"), 4, 2, HalfATile),
        (FLOOR.replace("2 5\n", ""), 1, 1, TooFewTiles { expected: 3, found: 2 }),
        (format!("{}{FLOOR}", FLOOR.replace("2 5\n", "")), 4, 2, HalfATile),
        (format!("{FLOOR}1 1\n"), 5, 1, TooManyTiles { expected: 3 }),
        (format!("{FLOOR}\n1 1\n1 1\n"), 6, 1, TooManyTiles { expected: 3 }),
        ("1 2 3 4 5".to_owned(), 1, 7, TooManyTiles { expected: 1 }),
        (FLOOR.replace("2 5", "oops\n2 5"), 4, 1, TextInsidePuzzle),
        (FLOOR.replace("2 5", "oops\noops\n2 5"), 4, 1, TextInsidePuzzle),
        (FLOOR[2..].to_owned(), 1, 1, StrayNumbers),
        ("1001 5\n".to_owned(), 1, 1, BoardTooLarge { limit: 1000 }),
        (".".repeat(100_000), 1, 1, BoardTooLarge { limit: 1000 }),
        ("99999999999999999999999\n1 1".to_owned(), 1, 1, FloorTooLarge { limit: 10_000 }),
        ("10000\n1 1".to_owned(), 1, 1, TooFewTiles { expected: 99_995_000, found: 1 }),
        ("x".repeat(100_000), 1, 1, LineTooLong),
    ];
    for (text, line, column, cause) in cases {
        let [Err(error)] = &read(&text)[..] else { panic!("{text:.200} was not refused at once") };
        let place = error.place().unwrap();
        assert_eq!(
            (error.cause(), place.line, place.column),
            (&cause, line, column),
            "{text:.200}"
        );
    }
}

#[test]
fn input_without_a_puzzle_is_an_error() {
    for (bytes, cause) in
        [(&b""[..], Cause::NoPuzzle), (b"hello\n", Cause::NoPuzzle), (b"PNG\0\0", Cause::NotText)]
    {
        assert_eq!(read(bytes), [Err(InputError::new(cause, None))]);
    }
}

#[test]
fn an_error_says_which_puzzle_it_is_in() {
    let puzzles = read(format!("{}{}", BOARD.repeat(40), BOARD.replace('O', ".")));
    let error = puzzles[40].as_ref().unwrap_err();
    assert_eq!((puzzles.len(), error.puzzle(), error.place().unwrap().line), (41, 41, 201));
}

#[test]
fn a_terminal_is_not_read_past_a_complete_puzzle() {
    struct Silence;
    impl std::io::Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("this would wait for the user")
        }
    }
    let typed = |text: &str| {
        Reader::new(std::io::Read::chain(text.as_bytes(), Silence)).interactive(true).next()
    };
    for (text, same_as) in
        [(BOARD, BOARD), (FLOOR, FLOOR), (&format!("{ROWS}\n"), BOARD), ("1 1 1\n", "1\n1 1")]
    {
        assert_eq!(typed(text), Some(clean(same_as)));
    }
    let swapped = typed("7 4\n#######\n").unwrap().unwrap_err();
    assert_eq!(swapped.cause(), &Cause::SwappedSize { rows: 7, columns: 4 });
}

fn random_stream(random: &mut Random) -> String {
    let mut text = String::new();
    for _ in 0..random.between(2, 6) {
        if random.chance(25) {
            let size = random.between(1, 14);
            text += &format!("{size}\n");
            for _ in 0..Floor::tiles_for(size) {
                text += &format!("{} {}\n", random.between(1, 6), random.between(1, 6));
            }
            continue;
        }
        let (rows, columns) = (random.between(3, 11), random.between(5, 11));
        let (rows, columns) = if random.chance(50) { (rows, columns) } else { (columns, rows) };
        let mut cells = vec!['R', 'B', 'O'];
        cells.resize_with((rows - 2) * (columns - 2), || *random.pick(&['.', '.', '#']));
        random.shuffle(&mut cells);
        let inner: String = cells
            .chunks(columns - 2)
            .map(|row| format!("#{}#\n", String::from_iter(row)))
            .collect();
        text += &format!(
            "{rows} {columns}\n{0}\n{inner}{0}\n{1}",
            "#".repeat(columns),
            ["", "\n"][random.below(2)]
        );
    }
    text.replace('\n', ["\n", "\n", "\r\n", " \n"][random.below(4)])
}

#[test]
fn fast_and_tolerant_readers_agree_on_clean_and_damaged_streams() {
    let mut random = Random::new(1);
    for _ in 0..1500 {
        let mut bytes = random_stream(&mut random).into_bytes();
        assert!(read(&bytes).iter().all(Result::is_ok));
        let at = random.below(bytes.len());
        let byte = *random.pick(b"#.RBOGX01678 \n\r\t,x\"[/>\xa0\0");
        match random.below(3) {
            0 => bytes[at] = byte,
            1 => bytes.insert(at, byte),
            _ => drop(bytes.remove(at)),
        }
        assert_readers_agree(&bytes);
    }
}

#[test]
fn clean_boards_take_the_fast_reader() {
    for text in [BOARD.repeat(50), format!("{BOARD}\n").repeat(50).replace('\n', "\r\n")] {
        let (mut reader, mut boards) = (Reader::new(text.as_bytes()), Vec::new());
        reader.next();
        reader.read_small_boards(&mut boards);
        assert!(boards.len() >= 45, "{}", boards.len());
    }
}
