//! Compares each switch of a build with a real build of the same edit, in every compiled language.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use super::tests::{patched, with_code};
use super::*;
use crate::toolchain::SWITCH_FILE;

/// Has every kind of place that a switch can stand at. `@` is what Java puts before a member.
const FUNCTIONS: &str = "
@int scale(int a, int b) {
    return a * 2 - b;
}
@int work(int n, int m) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        if (i == m || total > 20) continue;
        if (table[i % 4] > 3 && m < 2) break;
        total += scale(table[i % 4], m);
        if (total < 0) total = 1;
        else m--;
    }
    while (m > 1) {
        m -= 2;
        table[1] = table[1] + 1;
    }
    if (n > 5) return -1;
    return m < 0 ? total : total + m;
}
";
const CALLS: &str = "for (int n = 0; n < 7; n++) for (int m = 0; m < 5; m++)";
const FUEL: usize = 100_000;

/// Builds the folders of these names side by side, and returns the errors if any build fails.
type Build<'a> = &'a dyn Fn(&Path, &[String]) -> Result<(), String>;

fn errors_of(command: &mut Command) -> Result<(), String> {
    let ran = command.output().unwrap();
    ran.status.success().then_some(()).ok_or(String::from_utf8_lossy(&ran.stderr).into_owned())
}

/// `run` gives the command for a folder. A program that crashes or hangs must do so in both builds.
fn assert_switches_do_their_edits(name: &str, text: &str, build: Build, run: fn(&str) -> Command) {
    let folder = tempfile::tempdir().unwrap();
    let write = |program: &str, file: &str, text: &str| {
        fs::create_dir_all(folder.path().join(program)).unwrap();
        fs::write(folder.path().join(program).join(file), text).unwrap();
    };
    let compared = with_code(name, text, |submission, code| {
        let mut mutations = code.mutations(&Guidance::default());
        Rng::with_seed(1).shuffle(&mut mutations);
        let mut switches = MutantSchema::new(code, &Vec::from_iter(&mutations), &[], None).unwrap();
        loop {
            let copy = submission.copy(&InstrumentedSource::new(code).switched(&[], &switches));
            write("switched", &submission.file_name, &copy.text);
            let Err(errors) = build(folder.path(), &["switched".into()]) else { break };
            assert!(
                switches.drop_refused(&copy, &submission.lines_with_errors(&errors)),
                "{errors}"
            );
        }

        // Take one edit for each set of switches. It gets probes too, which end an endless loop.
        let (mut covered, mut edits) = (HashSet::new(), Vec::new());
        for found in &mutations {
            let Some(settings) = switches.settings(&Vec::from_iter(&found.node_edits)) else {
                continue;
            };
            if covered.insert(Vec::from_iter(settings.iter().map(|[switch, _]| *switch))) {
                let program = format!("edit{}", edits.len());
                let edited = patched(submission, code, found);
                let with_probes = with_code(name, &edited, |submission, code| {
                    let none = MutantSchema::new(code, &[], &[], None).unwrap();
                    submission.copy(&InstrumentedSource::new(code).switched(&[], &none)).text
                });
                write(&program, &submission.file_name, &with_probes.expect(&edited));
                edits.push((program, settings, edited));
            }
        }
        // A compiler may refuse an edit, such as one that leaves code unreachable.
        while let Err(errors) =
            build(folder.path(), &Vec::from_iter(edits.iter().map(|it| it.0.clone())))
        {
            let before = edits.len();
            edits.retain(|(program, ..)| !errors.contains(&format!("{program}/")));
            assert!(edits.len() < before, "{errors}");
        }

        let mut outputs = HashSet::new();
        for (program, settings, edited) in &edits {
            let pairs = settings.iter().map(|[switch, setting]| format!(" {switch} {setting}"));
            write("", SWITCH_FILE, &format!("{FUEL} 0{}\n", String::from_iter(pairs)));
            let [switched, built] = ["switched", program].map(|program| {
                let ran = run(program).current_dir(&folder).output().unwrap();
                ran.status.success().then(|| String::from_utf8(ran.stdout).unwrap())
            });
            assert_eq!(switched, built, "{edited}");
            outputs.insert(built);
        }
        outputs.len()
    });
    assert!(compared > Some(40), "only {compared:?} different outputs");
}

fn assert_in_c(name: &str, compiler: &str, file: &str) {
    let main =
        format!("int main(void) {{\n{CALLS} printf(\"%d\\n\", work(n, m));\nreturn 0;\n}}\n");
    let functions = FUNCTIONS.replace('@', "");
    let text = format!("#include <stdio.h>\nint table[4] = {{3, 1, 4, 1}};{functions}{main}");
    let build = |folder: &Path, programs: &[String]| {
        let unbuilt = programs.iter().filter(|it| !folder.join(it).join("program").exists());
        let errors = unbuilt.filter_map(|program| {
            let mut command = Command::new(compiler);
            // Trap on what is undefined, which could differ between any two builds.
            command.args(["-fwrapv", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]);
            command.args((program != "switched").then_some("-Werror=return-type"));
            command.args([file, "-o", "program"]).current_dir(folder.join(program));
            errors_of(&mut command).err().map(|errors| format!("{program}/\n{errors}"))
        });
        Some(String::from_iter(errors)).filter(|errors| !errors.is_empty()).map_or(Ok(()), Err)
    };
    assert_switches_do_their_edits(name, &text, &build, |it| Command::new(format!("{it}/program")));
}

#[test]
#[ignore = "needs gcc"]
fn in_c() {
    assert_in_c("a.c", "gcc", "main.c");
}

#[test]
#[ignore = "needs g++"]
fn in_cpp() {
    assert_in_c("a.cpp", "g++", "main.cpp");
}

#[test]
#[ignore = "needs a JDK"]
fn in_java() {
    let main = format!(
        "public static void main(String[] words) {{\n{CALLS} System.out.println(work(n, m));\n}}"
    );
    let functions = FUNCTIONS.replace('@', "static ");
    let text = format!(
        "public class Main {{\nstatic int[] table = {{3, 1, 4, 1}};{functions}{main}\n}}\n"
    );
    // One start of javac builds them all, each in a package of its own.
    let build = |folder: &Path, programs: &[String]| {
        for program in programs {
            let path = folder.join(program).join("Main.java");
            let text = fs::read_to_string(&path).unwrap();
            if !text.starts_with("package") {
                fs::write(path, format!("package {program}; {text}")).unwrap();
            }
        }
        let sources = programs.iter().map(|program| format!("{program}/Main.java"));
        errors_of(Command::new("javac").args(sources).current_dir(folder))
            .map_err(|errors| errors.replace("switched/", ""))
    };
    assert_switches_do_their_edits("Main.java", &text, &build, |program| {
        let mut java = Command::new("java");
        java.args(["-XX:TieredStopAtLevel=1", "-cp", ".", &format!("{program}.Main")]);
        java
    });
}
