//! Help, usage errors, completions and the choice of language.

use crate::support::run;

fn has_korean(text: &str) -> bool {
    text.chars().any(|letter| ('가'..='힣').contains(&letter))
}

fn subcommands() -> Vec<String> {
    let help = run(&["--help"], "").stdout;
    let section = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    section
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .map(Into::into)
        .collect()
}

#[test]
fn every_help_text_has_examples_and_is_all_in_one_language() {
    let subcommands = subcommands();
    assert!(subcommands.contains(&"solve".to_owned()));
    for name in &subcommands {
        let english = run(&[name, "--help"], "");
        assert_eq!(english.code, 0);
        assert!(english.stdout.contains("Examples:\n  tiltile"), "{}", english.stdout);
        assert_eq!(english.stdout, run(&["help", name], "").stdout);

        let korean = run(&[name, "--lang", "ko", "--help"], "").stdout;
        for word in ["Usage", "Options", "Print ", "default", "possible values"] {
            assert!(!korean.contains(word), "{korean}");
        }
    }
}

#[test]
fn bad_usage_exits_2_and_suggests_the_fix() {
    let cases: [(&[&str], &str); 8] = [
        (&["slove"], "did you mean 'solve'?"),
        (&["solve", "--jsno"], "did you mean '--json'?"),
        (&["solve", "-p", "1000"], "use 13459, 13460, 15644, 15653 or 5213"),
        (&["solve", "-p"], "needs a value"),
        (&["solve", "--threads", "0"], "from 1 to 1024"),
        (&["solve", "--max-moves", "-1"], "whole number"),
        (&["solve", "--max-memory", "lots"], "such as 512M"),
        (&["completions"], "missing: <SHELL>"),
    ];
    for (arguments, advice) in cases {
        let english = run(arguments, "");
        assert_eq!((english.code, english.stdout.as_str()), (2, ""));
        assert!(english.stderr.contains(advice), "{}", english.stderr);
        let korean = run(&[&["--lang=ko"], arguments].concat(), "").stderr;
        assert!(korean.lines().all(has_korean) && !korean.contains(advice), "{korean}");
    }
    assert_eq!(run(&[], "").code, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_the_language_unless_the_flag_does() {
    let message = |arguments| {
        crate::support::finish(crate::support::tiltile(arguments).env("LC_ALL", "ko_KR.UTF-8"), "")
            .stderr
    };
    assert!(has_korean(&message(&["solve"])));
    assert!(!has_korean(&message(&["solve", "--lang", "en"])));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let ran = run(&["completions", shell], "");
        assert!(ran.code == 0 && ran.stdout.contains("max-memory"), "{shell}");
    }
}

#[test]
fn a_file_in_place_of_a_command_is_explained_or_judged() {
    let board = "examples/puzzles/board.txt";
    let explained = run(&["explain", board, "-p", "13460"], "").stdout;
    for arguments in [[board, "-p", "13460"], ["-p", "13460", board]] {
        assert_eq!(run(&arguments, "").stdout, explained);
    }
    assert!(run(&["--lang", "ko", "examples/puzzles"], "").stderr.contains("소스 파일이 없습니다"));
    assert!(run(&["slove", board], "").stderr.contains("did you mean 'solve'?"));
}
