use encoding_rs::EUC_KR;
use fastrand::Rng;

use super::*;
use crate::source::{Edit, INPUT_FILE, OUTPUT_FILE, Role, Source, absent_devices};

fn submit(extension: &str, bytes: impl AsRef<[u8]>) -> Submission {
    let name = format!("내 코드.{extension}");
    let toolchain = Toolchain::of_source(name.as_ref()).unwrap();
    Submission::new(Source::new(name, bytes.as_ref()), toolchain)
}

#[test]
fn commands_get_their_runtimes_allowance() {
    let id = |command: &str| Toolchain::of_command(command.as_ref()).map(|toolchain| toolchain.id);
    let found = ["./a.out", "/usr/bin/python3.12", "pypy3", "Java.exe"].map(id);
    assert_eq!(found, [None, Some("python"), Some("pypy"), Some("java")]);
}

#[test]
fn every_encoding_gives_the_same_copy_and_keeps_its_original() {
    let text = "// 구슬 탈출\r\nint main() {}\r\n";
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let forms = [text.into(), format!("\u{feff}{text}").into(), EUC_KR.encode(text).0.into()];
    for bytes in forms.into_iter().chain([utf16.collect::<Vec<u8>>()]) {
        let submission = submit("cpp", bytes);
        assert_eq!(submission.copy(&[]).text, "// 구슬 탈출\nint main() {}\n");
        assert_eq!(submission.source.text, text);
    }
    let declared = submit("py", "#!/bin/python\r\n# -*- coding: cp949 -*-\r\n# coding: x");
    assert_eq!(declared.copy(&[]).text, "#!/bin/python\n# -*- Coding: cp949 -*-\n# coding: x");
}

#[test]
fn the_class_with_main_is_run() {
    let main = "public static void main(String[] a) { char c = '{'; }";
    for (text, file, class, portability_warnings) in [
        ("public class Main { MAIN }", "Main.java", "Main", 0),
        ("class P {} /* public class X */ class Main { MAIN }", "Main.java", "Main", 0),
        ("package a.b;\npublic final class S { class P {} MAIN }", "S.java", "a.b.S", 2),
        ("public class A { static class B { MAIN } }", "A.java", "A$B", 1),
        ("class T { MAIN } class Main { MAIN }", "Main.java", "Main", 0),
    ] {
        let found = submit("java", text.replace("MAIN", main));
        let found =
            (found.file_name.as_str(), found.entry.as_deref(), found.portability_warnings.len());
        assert_eq!(found, (file, Some(class), portability_warnings), "{text}");
    }
}

#[test]
fn korean_names_are_spelled_in_ascii_and_back() {
    let text = "package 백준;\npublic class 구슬2 { 구슬2 it; void main() {} }";
    let submission = submit("java", text);
    let copy = submission.copy(&[]);
    assert!(copy.text.is_ascii() && submission.file_name.is_ascii());
    assert_eq!(submission.in_users_terms(&copy.text), text);
    assert_eq!(submission.in_users_terms(submission.entry.as_ref().unwrap()), "백준.구슬2");
    assert_eq!(copy.original_offset(copy.text.find("it;").unwrap()), text.find("it;").unwrap());
}

#[test]
fn kotlin_keeps_its_package_and_has_its_input_redirected() {
    let text = "package 백준\ndata class 구슬(val x: Int)\nfun main() = with(구슬(1)) {\n\
        for (i in 0..x) when (i) { 1 -> println(\"$i ${x + 1}\") }\n\
        File(\"a.txt\").readLines()!!.map { it }\n}";
    let submission = submit("kt", text);
    let copy = submission.copy(&submission.files[0].edits).text;
    assert_eq!(submission.in_users_terms(&copy), text.replace("a.txt", INPUT_FILE));
    assert!(copy.is_ascii());
}

#[test]
fn messages_name_the_users_file() {
    let said = submit("go", "").in_users_terms("./main.go:3: domain.go, \"main.go\"");
    assert_eq!(said, "내 코드.go:3: domain.go, \"내 코드.go\"");
}

/// In `text`, `«name|IN»` and `«name|OUT»` mark the names that must become the input and the output.
fn assert_redirects(extension: &str, text: &str, warnings: usize) {
    let (mut original, mut wanted) = (String::new(), String::new());
    for piece in text.split(['«', '»']) {
        let (name, file) = piece.rsplit_once('|').unzip();
        let file = file.map(|file| file.replace("IN", INPUT_FILE).replace("OUT", OUTPUT_FILE));
        original += name.unwrap_or(piece);
        wanted += file.as_deref().unwrap_or(piece);
    }
    let submission = submit(extension, &original);
    let likely = submission.files.iter().filter(|file| file.role.is_likely());
    let edits: Vec<_> = likely.clone().flat_map(|file| file.edits.clone()).collect();
    let found = (
        submission.copy(&edits).text,
        likely.filter(|it| it.portability_warning.is_some()).count(),
    );
    assert_eq!(found, (wanted, warnings), "{original}");
}

#[test]
fn the_real_input_and_output_are_redirected() {
    for (extension, text, warnings) in [
        ("cpp", r#"freopen("«C:\\a\\in|IN»", "r", stdin);"#, 1),
        (
            "cpp",
            r#"freopen("«a.in|IN»","r",stdin); freopen("«a.out|OUT»","w",stdout); puts(s);"#,
            2,
        ),
        ("cpp", r#"ofstream cout("«b.txt|OUT»"); cout << 1;"#, 1),
        ("py", "open('«../예제.txt|IN»') # '#'", 1),
        ("py", "input = open('«a.txt|IN»').readline\nprint(input())", 1),
        ("py", "p = '«o.txt|OUT»'\nf = open(p, 'w')\nsys.stdout = f\nprint(1)", 1),
        ("java", r#"s = new Scanner(System.in); s = new Scanner(new File("«input.txt|IN»"));"#, 1),
        ("js", "f(read('«a.txt|IN»'), process.stdout)", 1),
        ("js", "read('«./dev/stdin|IN»')", 0),
        ("js", "read(__dirname + '«/a/b.txt|/IN»')", 1),
        ("js", "read(`${__dirname}/«b.txt|IN»`)", 1),
        ("js", "const path = process.platform\n  ? 0\n  : '«./b.txt|IN»'", 0),
        ("rs", r#"let text = read_to_string("«a|IN»"); println!("{text}");"#, 1),
        ("go", r#"f, _ := os.Open("«a|IN»"); fmt.Println(f)"#, 1),
    ] {
        assert_redirects(extension, text, warnings);
    }
}

#[test]
fn any_other_file_is_left_alone() {
    for (extension, text) in [
        ("cpp", r#"scanf(s); FILE*f=fopen("output.txt","w"); printf(s);"#),
        ("cpp", r#"cin >> n; freopen("a.txt","w",stderr);"#),
        ("cpp", r#"cin >> n; ofstream f; f.open("input.txt"); cout << n;"#),
        ("cpp", r#"scanf(s); fopen("debug.log","w");"#),
        ("cpp", r#"scanf(s); fopen("config.txt","r"); fopen("answer.txt", "r");"#),
        ("cpp", "// freopen(\"a.txt\")\n#include \"b.in\""),
        ("py", "open(0); print('...')"),
        ("py", "sys.stderr = open('out.txt', 'w')\nprint(input())"),
        ("py", "LOG = 'run.txt'\nopen(LOG, mode='a').write(input())\nprint(open(LOG).read())"),
        ("py", "logging.basicConfig(filename='a.txt')\nprint(open(0).read())"),
        ("java", r#"System.setErr(new PrintStream("out.txt")); System.out.println(System.in);"#),
        ("js", "fs.appendFileSync('a.txt', s); console.log(fs.readFileSync(0))"),
    ] {
        assert_redirects(extension, text, 0);
    }
}

#[test]
fn a_file_that_may_be_the_input_or_the_output_is_left_for_a_run_to_decide() {
    use Role::{Input, UnlikelyInput, UnlikelyOutput};
    for (extension, text, roles) in [
        ("c", r#"f = fopen("a.txt", "r"); g = fopen("b.txt", "w");"#, &[Input, UnlikelyOutput][..]),
        ("cpp", r#"ifstream f("a"); ofstream g; g.open("b");"#, &[Input, UnlikelyOutput]),
        ("cpp", r#"ifstream f("13460.txt"); getchar();"#, &[UnlikelyInput]),
        (
            "cpp",
            r#"freopen("debug.txt","w",stdout); freopen("b.txt","w",stderr);"#,
            &[UnlikelyOutput],
        ),
        (
            "py",
            "with open('a.txt') as f: 1\nwith open('b.txt', 'w') as f: 1",
            &[Input, UnlikelyOutput],
        ),
        ("java", r#"File f = new File("b.txt"); w = new PrintWriter(f);"#, &[UnlikelyOutput]),
    ] {
        let found: Vec<_> = submit(extension, text).files.iter().map(|file| file.role).collect();
        assert_eq!(found, roles, "{text}");
    }
}

#[test]
fn a_file_is_warned_of_only_where_the_online_judge_would_open_it() {
    for (text, warnings) in [
        ("#ifndef ONLINE_JUDGE\nOPEN\n#endif", 0),
        ("#ifdef HOME\nOPEN\n#endif", 0),
        ("#if SIZE > 1\n#else\nOPEN\n#endif", 0),
        ("#ifdef ONLINE_JUDGE\n#else\nOPEN\n#endif", 0),
        ("if (!getenv(\"ONLINE_JUDGE\")) OPEN", 0),
        ("OPEN\n#ifdef DEBUG\n#endif", 1),
        ("#ifndef ONLINE_JUDGE\n#endif\nOPEN", 1),
        ("#define HOME\n#if defined(HOME)\nOPEN\n#endif", 1),
    ] {
        let text = text.replace("OPEN", r#"freopen("«a.txt|IN»", "r", stdin);"#);
        assert_redirects("cpp", &text, warnings);
    }
}

#[test]
fn windows_gets_a_file_for_dev_stdin() {
    let syntax = javascript::NODE.parse("readFileSync('/dev/stdin')");
    for (is_windows, wanted) in [(false, None), (true, Some(14..24))] {
        let edits = absent_devices(&syntax, is_windows);
        assert_eq!(edits.first().map(|edit| edit.range.clone()), wanted);
    }
}

#[test]
fn any_text_keeps_its_lines() {
    let pieces = "\" ' ` \\ /* */ // # \n \r\n \r \"\"\" 가 class\t { } ( ) [ ] ; , * = open( a.txt \
        void\tmain( package\t public\t + / #if\t #endif coding: int\ta for";
    let (pieces, mut random) = (pieces.split(' ').collect::<Vec<_>>(), Rng::with_seed(1));
    for _ in 0..1000 {
        let text: String =
            (0..random.usize(..30)).map(|_| *random.choice(&pieces).unwrap()).collect();
        for extension in ["cpp", "java", "kt", "py", "js"] {
            let submission = submit(extension, &text);
            let zeroings = checks::unset_locals(&submission).into_iter().map(|it| it.zeroing);
            let copy = submission.copy(&zeroings.collect::<Vec<_>>()).text;
            assert_eq!(
                copy.matches('\n').count() + 1,
                submission.source.line_at(text.len()),
                "{text}"
            );
        }
    }
}

/// Each of these would take hours if any step looked back over the line.
#[test]
fn a_long_line_is_read_once() {
    let read = |(extension, piece, edits): (&str, &str, usize)| {
        let submission = submit(extension, piece.repeat(100_000));
        let named: Vec<Edit> = submission.files.iter().flat_map(|it| it.edits.clone()).collect();
        let copy = submission.copy(&named).text;
        assert_eq!(copy.matches(INPUT_FILE).count() + copy.matches("_u").count(), edits);
        assert!(checks::unset_locals(&submission).is_empty());
    };
    std::thread::scope(|scope| {
        for line in [
            ("py", "'a.txt',", 100_000),
            ("cpp", "f(\"a.txt\")", 100_000),
            ("cpp", "\\\"", 0),
            ("cpp", "(", 0),
            ("rs", "'a ", 0),
            ("java", "class 가 { void main(", 100_000),
        ] {
            scope.spawn(move || read(line));
        }
    });
}
