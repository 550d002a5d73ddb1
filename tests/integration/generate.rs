//! `generate` for the judged problems, as a user runs it.

use crate::support::{Ran, run};

fn generate(options: &str) -> Ran {
    run(&[&["generate"], &options.split(' ').collect::<Vec<_>>()[..]].concat(), "")
}

fn fewest(boards: &str) -> String {
    run(&["solve", "-p", "15653"], boards).stdout
}

#[test]
fn boards_need_what_was_asked() {
    assert_eq!(
        fewest(&generate("-p 13460 --moves 11 --size 6x9 --count 3").stdout),
        "11\n11\n11\n"
    );
    assert_eq!(fewest(&generate("-p 15653 --unsolvable --count 2").stdout), "-1\n-1\n");
}

#[test]
fn every_kind_is_valid_and_defaults_to_the_largest() {
    let floors = ["random", "winding", "maze", "fallback", "many-paths", "wide-frontier"];
    let floors = floors.map(|shape| ("5213", format!("--shape {shape}"), "500\n"));
    let boards = ["--seed 5", "--moves 30", "--unsolvable"]
        .map(|kind| ("13459", kind.to_owned(), "10 10\n"));
    for (problem, kind, size) in floors.into_iter().chain(boards) {
        let puzzle = generate(&format!("-p {problem} {kind}")).stdout;
        assert!(puzzle.starts_with(size), "{kind}");
        assert_eq!(run(&["validate", "-p", problem], puzzle).code, 0, "{kind}");
    }
}

#[test]
fn a_floors_answer_has_at_least_n_tiles() {
    for shape in ["random", "winding", "maze", "fallback", "many-paths", "wide-frontier"] {
        let least = match shape {
            "wide-frontier" => 6,
            "many-paths" => 3,
            _ => 2,
        };
        for size in (least..=9).chain([40]) {
            let floors =
                generate(&format!("-p 5213 --size {size} --shape {shape} --count 8")).stdout;
            let answers = run(&["solve", "-p", "5213"], floors).stdout;
            let lengths = Vec::from_iter(answers.lines().step_by(2).map(|it| it.parse().unwrap()));
            assert!(lengths.len() == 8 && lengths.iter().min() >= Some(&size), "{lengths:?}");
        }
    }
}

#[test]
fn a_seed_always_means_the_same_bytes() {
    assert_eq!(
        generate("-p 13460 --size 5x7 --moves 12 --seed 1").stdout,
        "5 7\n#######\n##.#.O#\n#...#B#\n#.#..R#\n#######\n"
    );
    assert_eq!(
        generate("-p 5213 --size 3 --shape maze --seed 1").stdout,
        "3\n4 6\n6 2\n2 2\n1 2\n6 2\n5 1\n2 2\n2 1\n"
    );
    let [one, two] =
        ["--count 1", "--count 2"].map(|count| generate(&format!("-p 13460 {count}")).stdout);
    assert!(two.starts_with(&one) && !two.ends_with(&one));
    assert_ne!(generate("-p 13460 --seed 1").stdout, one);
}

#[test]
fn an_impossible_request_names_the_nearest() {
    for (options, nearest) in [
        ("-p 15653 --size 4x5 --moves 9", "the nearest needs 3"),
        ("-p 15653 --size 3x3", "3x5"),
        ("-p 5213 --size 1 --shape fallback", "N = 2"),
    ] {
        let ran = generate(options);
        assert_eq!((ran.code, ran.stdout.as_str()), (4, ""), "{options}");
        assert!(ran.stderr.contains(nearest), "{}", ran.stderr);
    }
}

#[test]
fn options_that_make_no_sense_are_bad_usage() {
    for options in [
        "-p 13460 --size 11x10",
        "-p 13460 --size ten",
        "-p 13460 --shape maze",
        "-p 13460 --moves 0",
        "-p 13460 --seconds 5",
        "-p 13460 --hardest --moves 5",
        "-p 13460 --hardest --seconds nan",
        "-p 5213 --size 501",
        "-p 5213 --size 4x5",
        "-p 5213 --moves 3",
    ] {
        assert_eq!(generate(options).code, 2, "{options}");
    }
}

fn assert_depth_is_as_noted(stdout: &str, stderr: &str) {
    assert!(stderr.contains(&format!("needs {} tilts", fewest(stdout).trim())), "{stdout}{stderr}");
}

#[test]
fn hardest_prints_its_best_when_the_time_is_up() {
    let ran = generate("-p 15653 --hardest --seconds 0.2");
    assert_eq!(ran.code, 0);
    assert_depth_is_as_noted(&ran.stdout, &ran.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn hardest_prints_its_best_on_ctrl_c() {
    use std::process::Stdio;
    let mut command =
        crate::support::tiltile(&["generate", "-p", "15653", "--hardest", "--seconds", "1e6"]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let handles_interrupts = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() >> (libc::SIGINT - 1) & 1 == 1
    };
    while !handles_interrupts() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    // SAFETY: `kill` takes no pointers, and the child has not been reaped, so the id is still its own.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_depth_is_as_noted(
        &String::from_utf8_lossy(&output.stdout),
        &String::from_utf8_lossy(&output.stderr),
    );
}
