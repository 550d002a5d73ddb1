use super::*;
use crate::random::Random;

fn source(text: &str, toolchain: Toolchain) -> Source {
    Source::new(Path::new("x"), text.as_bytes(), toolchain)
}

#[test]
fn every_encoding_gives_the_same_copy() {
    let text = "// 구슬 탈출\r\nint main() {}\r\n";
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let forms = [text.into(), format!("\u{feff}{text}").into(), EUC_KR.encode(text).0.into()];
    for bytes in forms.into_iter().chain([utf16.collect::<Vec<u8>>()]) {
        let copy = Source::new(Path::new("x"), &bytes, Toolchain::Cpp);
        assert_eq!(copy.text, "// 구슬 탈출\nint main() {}\n");
    }
    assert_eq!(source("# coding: cp949\n", Toolchain::Python).text, "# coding: utf-8\n");
}

#[test]
fn the_class_with_main_is_run() {
    let main = "public static void main(String[] a) { char c = '{'; }";
    for (text, file, class, warnings) in [
        (format!("public class Main {{ {main} }}"), "Main.java", "Main", 0),
        (
            format!("class P {{}} /* public class X */ class Main {{ {main} }}"),
            "Main.java",
            "Main",
            0,
        ),
        (
            format!("package a.b;\npublic final class S {{ class P {{}} {main} }}"),
            "S.java",
            "a.b.S",
            2,
        ),
        (format!("public class A {{ static class B {{ {main} }} }}"), "A.java", "A$B", 1),
        (format!("class T {{ {main} }} class Main {{ {main} }}"), "Main.java", "Main", 0),
    ] {
        let copy = source(&text, Toolchain::Java);
        let found = (copy.file_name.as_str(), copy.main_class.as_deref(), copy.warnings.len());
        assert_eq!(found, (file, Some(class), warnings), "{text}");
    }
}

#[test]
fn korean_names_are_spelled_in_ascii_and_back() {
    let text = "package 백준;\npublic class 구슬2 { 구슬2 it; void main() {} }";
    let copy = source(text, Toolchain::Java);
    assert!(copy.text.is_ascii() && copy.file_name.is_ascii());
    assert_eq!(restore_names(&copy.text), text);
    assert_eq!(restore_names(&copy.main_class.unwrap()), "백준.구슬2");
}

#[test]
fn fixed_files_become_the_standard_streams() {
    use Toolchain::*;
    for (toolchain, text, copy, warnings) in [
        (Cpp, r#"freopen("C:\\a\\in", "r", stdin);"#, r#"freopen("input.txt", "r", stdin);"#, 1),
        (
            Cpp,
            r#"freopen("a.in","r",stdin); freopen("a.out","w",stdout);"#,
            r#"freopen("input.txt","r",stdin); freopen("output.txt","w",stdout);"#,
            2,
        ),
        (Cpp, "#ifdef HOME\nfopen(\"a.txt\")", "#ifdef HOME\nfopen(\"input.txt\")", 0),
        (Cpp, r#"// freopen("a.txt")"#, r#"// freopen("a.txt")"#, 0),
        (Python, "open('../예제.txt') # '#'", "open('input.txt') # '#'", 1),
        (Python, "open(0); print('...')", "open(0); print('...')", 0),
        (Node, "f(read('a.txt'), process.stdout)", "f(read('input.txt'), process.stdout)", 1),
        (Node, "read('./dev/stdin')", "read('input.txt')", 0),
        (Node, "read(__dirname + '/a/b.txt')", "read(__dirname + '/input.txt')", 1),
        (Node, "read(`${__dirname}/b.txt`)", "read(`${__dirname}/input.txt`)", 1),
        (Node, "process.platform ? 0 : './b.txt'", "process.platform ? 0 : 'input.txt'", 0),
    ] {
        let found = source(text, toolchain);
        assert_eq!((found.text.as_str(), found.warnings.len()), (copy, warnings), "{text}");
    }
}

#[test]
fn windows_gets_a_file_for_dev_stdin() {
    let text = "readFileSync('/dev/stdin')";
    for (is_windows, wanted) in [(false, vec![]), (true, vec![(14..24, INPUT_FILE.into())])] {
        let (mut edits, mut warnings) = (Vec::new(), Vec::new());
        let scan = Scan::new(text, Toolchain::Node);
        files::redirect(text, &scan, is_windows, &mut edits, &mut warnings);
        assert_eq!((edits, warnings), (wanted, vec![]));
    }
}

#[test]
fn any_text_keeps_its_lines() {
    let pieces = [
        "\"",
        "'",
        "`",
        "\\",
        "/*",
        "*/",
        "//",
        "#",
        "\n",
        "\"\"\"",
        "가",
        "class ",
        "{",
        "}",
        ";",
        "open(",
        "a.txt",
        "void main(",
        "package ",
        "public ",
        "+",
        "/",
    ];
    let mut random = Random::new(1);
    for _ in 0..300 {
        let text: String = (0..random.below(30)).map(|_| *random.pick(&pieces)).collect();
        for toolchain in [Toolchain::Java, Toolchain::Python, Toolchain::Node] {
            let lines = |text: &str| text.matches('\n').count();
            assert_eq!(lines(&source(&text, toolchain).text), lines(&text), "{text}");
        }
    }
}
