//! Other compilers than the usual one, and set-ups that are broken.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::judging::{CPP, Workdir, edited, last_object, outcome};
use crate::support::{Ran, finish};
use serde_json::json;

/// Judges with nothing on the PATH but shell scripts of these names.
fn with_only(workdir: &Workdir, scripts: &[(&str, &str)], arguments: &[&str]) -> Ran {
    let (folder, usual) = (workdir.folder.join("bin"), std::env::var("PATH").unwrap());
    fs::create_dir_all(&folder).unwrap();
    for (name, text) in scripts {
        fs::write(folder.join(name), format!("#!/bin/sh\nPATH='{usual}'\n{text}\n")).unwrap();
        fs::set_permissions(folder.join(name), Permissions::from_mode(0o755)).unwrap();
    }
    let common = ["judge", "-p", "13460", "--cases", "0", "--deadline", "900"];
    finish(workdir.command(&[&common, arguments].concat()).env("PATH", folder), "")
}

#[test]
fn a_compiler_that_builds_nothing_gives_no_verdict() {
    let workdir = Workdir::with(&[("a.cpp", &edited(CPP, &[]))]);
    let ran = with_only(&workdir, &[], &["a.cpp"]);
    assert!(ran.code == 3 && ran.stderr.contains("pip install ziglang"), "{}", ran.stderr);
    let ran =
        with_only(&workdir, &[("g++", "echo 'xcrun: error: no tools' >&2; exit 1")], &["a.cpp"]);
    assert!(ran.code == 3 && ran.stderr.contains("not installed"), "{}", ran.stderr);
    let ran =
        with_only(&workdir, &[("g++", "echo 'ld: cannot find crt2.o' >&2; exit 1")], &["a.cpp"]);
    let says = |words| ran.stderr.contains(words);
    assert!(
        ran.code == 3 && says("not at fault") && says("crt2.o") && ran.stdout.is_empty(),
        "{}",
        ran.stderr
    );
}

#[test]
#[ignore = "needs g++"]
fn a_broken_compiler_gives_way_to_the_next() {
    let workdir = Workdir::with(&[("a.cpp", &edited(CPP, &[]))]);
    let ran = with_only(&workdir, &[("g++", "exit 1"), ("c++", "exec g++ \"$@\"")], &["a.cpp"]);
    assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
}

#[test]
#[ignore = "needs clang-cl-16"]
fn visual_studios_compiler_gets_flags_that_it_knows() {
    // With no Windows SDK here, clang-cl reads cl's flags and builds for this machine.
    let script = "clang-cl-16 --target=$(clang-16 -dumpmachine) -Werror=unknown-argument \
        -Werror=unused-command-line-argument -clang:-fno-ms-compatibility -clang:-fno-ms-extensions \
        -clang:-fgnuc-version=4.2.1 -Xclang -fcxx-exceptions -Xclang -fexceptions \"$@\" -clang:-lstdc++ \
        && if [ -f main.exe ]; then mv main.exe main; fi";
    let wrong = edited("tests/programs/forms/scanf_s.cpp", &[["c.c>=10", "c.c>10"]]);
    let workdir = Workdir::with(&[
        ("a.cpp", &wrong),
        ("b.cpp", "\nint main() { lost(); }"),
        (
            "a.c",
            &edited(
                "tests/programs/forms/old-c.c",
                &[["#include", "#include <string.h>\n#include"]],
            ),
        ),
    ]);
    let judged = |name| {
        last_object(&with_only(&workdir, &[("cl", script)], &[name, "--json", "--compiler", "cl"]))
    };
    let report = judged("a.cpp");
    assert!(report["patch"].as_str().is_some_and(|patch| patch.contains("c.c>=10")), "{report}");
    let report = judged("b.cpp");
    assert_eq!(json!([report["verdict"], report["lines"]]), json!(["CE", [2]]), "{report}");
    assert_eq!(judged("a.c")["verdict"], "AC");
}

#[test]
#[ignore = "needs python-with-zig, a Python that has ziglang"]
fn with_no_other_compiler_zig_is_found_in_python() {
    let workdir = Workdir::with(&[
        ("a.cpp", &edited(CPP, &[["[4] < 10", "[4] <= 10"]])),
        ("a.c", &edited("tests/programs/forms/old-c.c", &[])),
    ]);
    let judged = |name| {
        last_object(&with_only(
            &workdir,
            &[("python3", "exec python-with-zig \"$@\"")],
            &[name, "--json"],
        ))
    };
    let report = judged("a.cpp");
    assert!(report["mistake"] == "extra-tilt" && report["patch"].is_string(), "{report}");
    assert_eq!(outcome(&judged("a.c")), json!(["AC", []]));
}

#[test]
#[ignore = "needs PowerShell"]
fn powershell_completes_from_a_profile_that_is_not_empty() {
    let workdir = Workdir::new();
    let script = workdir.run(&["completions", "powershell", "--lang", "ko"]).stdout;
    assert!(script.is_ascii());
    let asking = "(TabExpansion2 'tiltile jud' 11).CompletionMatches | ForEach-Object { $_.CompletionText + $_.ToolTip }";
    fs::write(workdir.folder.join("profile.ps1"), format!("$own = 1\n{script}\n{asking}")).unwrap();
    let mut pwsh = Command::new("pwsh");
    pwsh.args(["-NoProfile", "-File"]).arg(workdir.folder.join("profile.ps1"));
    let ran = finish(
        pwsh.env("POWERSHELL_TELEMETRY_OPTOUT", "1").env("POWERSHELL_UPDATECHECK", "Off"),
        "",
    );
    assert!(
        ran.stdout.contains("judge내 코드") && ran.stderr.is_empty(),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
}
