//! Times the release build against the C++ yardsticks, and prints the tables of docs/performance.md.
//!
//! `cargo bench --bench compare [-- SECTION...]` needs `g++` and `python3`.

mod measure;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use measure::{Cost, Program, Result, compare};
use tiltile::marble::{Board, Color, Direction, Status};
use tiltile::{Progress, Search};

const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/compare");

/// One board is mostly loading the program, so it may take this many times the yardstick's time.
const ONE_BOARD_ALLOWANCE: f64 = 1.25;

type Section = (&'static str, fn() -> Result<()>);
const SECTIONS: [Section; 5] =
    [("start", start), ("boards", boards), ("floors", floors), ("many", many), ("growth", growth)];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // These two run as processes of their own, to keep their memory apart.
    if arguments == ["--pathfinding"] {
        return solve_with_pathfinding();
    } else if arguments == ["--positions"] {
        return count_positions();
    } else if !arguments.iter().any(|argument| argument == "--bench") {
        // `cargo test --all-targets` runs this too, on a build that is not worth timing.
        return Ok(());
    }
    fs::create_dir_all(SCRATCH)?;
    let asked: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) =
        asked.iter().find(|name| SECTIONS.iter().all(|(known, _)| known != *name))
    {
        return Err(format!("{unknown} is not one of {:?}", SECTIONS.map(|(name, _)| name)).into());
    }
    for (name, section) in SECTIONS {
        if asked.is_empty() || asked.iter().any(|asked| *asked == name) {
            println!("\n## {name}\n");
            section()?;
        }
    }
    Ok(())
}

fn start() -> Result<()> {
    let input = Path::new(BENCHES).join("../examples/puzzles/deep-79.txt");
    let (theirs, ours) = (yardstick("marble", &["0"])?, solve(&["-p", "15653"]));
    agree(&theirs, &ours, &input, usize::MAX)?;
    let [theirs, ours, empty] =
        compare([&theirs, &ours, &Program::new("true", &[])], &input, 2001)?;
    header(&["Work", "Yardstick", "tiltile", "Ratio", "Empty program"]);
    println!(
        "| one 10 x 10 board | {} | {} | {} | {} |",
        time(theirs),
        time(ours),
        ratio(theirs, ours),
        time(empty)
    );
    let share = ours.seconds / theirs.seconds;
    let standing = if share <= ONE_BOARD_ALLOWANCE { "within" } else { "OVER" };
    println!(
        "\nThat is {share:.2} times the yardstick's time, {standing} the {ONE_BOARD_ALLOWANCE} allowed."
    );
    Ok(())
}

fn boards() -> Result<()> {
    let input = workload("boards-300k")?;
    let [one, two] = ["1", "2"].map(|threads| solve(&["-p", "15653", "--threads", threads]));
    let theirs = yardstick("marble", &["0"])?;
    agree(&theirs, &two, &input, usize::MAX)?;
    let [theirs, one, two, cat] =
        compare([&theirs, &one, &two, &Program::new("cat", &[])], &input, 15)?;
    header(&AGAINST_CAT);
    row_against_cat("boards-300k, one thread", theirs, one, cat);
    row_against_cat("boards-300k, two threads", theirs, two, cat);
    Ok(())
}

fn floors() -> Result<()> {
    let (theirs, ours) = (yardstick("domino", &[])?, solve(&["-p", "5213"]));
    let names = [
        "500-open",
        "500-mixed",
        "500-winding",
        "1000-mixed",
        "2000-mixed",
        "5000-open",
        "5000-mixed",
        "5000-winding",
    ];
    header(&AGAINST_CAT);
    for name in names {
        let input = workload(&format!("floor-{name}"))?;
        agree(&theirs, &ours, &input, 1)?;
        let rounds = if name.starts_with("500-") { 101 } else { 5 };
        let [theirs, ours, cat] =
            compare([&theirs, &ours, &Program::new("cat", &[])], &input, rounds)?;
        row_against_cat(&format!("floor-{name}"), theirs, ours, cat);
    }
    Ok(())
}

fn many() -> Result<()> {
    let (theirs, ours) = (yardstick("tilt", &[])?, solve(&["--threads", "2"]));
    let pathfinding = Program::new(std::env::current_exe()?, &["--pathfinding"]);
    let mut inputs: Vec<_> =
        fs::read_dir(format!("{BENCHES}/boards"))?.flatten().map(|entry| entry.path()).collect();
    inputs.retain(|path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("many-"))
    });
    inputs.sort();
    header(&[
        "Board",
        "Positions",
        "Yardstick",
        "`pathfinding`",
        "tiltile",
        "Ratio",
        "Memory: yardstick",
        "tiltile",
    ]);
    for input in inputs {
        let crate_cost = agree(&pathfinding, &ours, &input, 1)?;
        agree(&theirs, &ours, &input, 1)?;
        let positions = fs::read_to_string(format!("{SCRATCH}/theirs.err"))?;
        let [theirs, ours] = compare([&theirs, &ours], &input, 3)?;
        println!(
            "| {} | {:.1} M | {} | {} | {} | {} | {} | {} |",
            input.file_stem().unwrap_or_default().display(),
            positions.trim_end_matches(" positions\n").parse::<f64>()? / 1e6,
            time(theirs),
            time(crate_cost),
            time(ours),
            ratio(theirs, ours),
            memory(theirs),
            memory(ours),
        );
    }
    Ok(())
}

/// One very large search, cut off at growing depths.
fn growth() -> Result<()> {
    let input = PathBuf::from(format!("{BENCHES}/boards/huge.txt"));
    let log = Path::new(SCRATCH).join("positions.out");
    Program::new(std::env::current_exe()?, &["--positions"]).run_logged(&input, &log)?;
    let positions = fs::read_to_string(log)?
        .lines()
        .map(str::parse)
        .collect::<std::result::Result<Vec<f64>, _>>()?;

    header(&["Depth", "Positions", "Time", "Memory", "ns a position", "Bytes a position"]);
    for least in [5e5, 2e6, 1e7, 5e7] {
        let depth =
            positions.iter().position(|&count| count >= least).ok_or("the search is too small")?;
        let ours =
            solve(&["--threads", "2", "--max-memory", "8G", "--max-moves", &depth.to_string()]);
        let ([cost], count) = (compare([&ours], &input, 3)?, positions[depth]);
        let (nanoseconds, bytes) = (cost.seconds * 1e9 / count, cost.megabytes * 1e6 / count);
        println!(
            "| {depth} | {:.1} M | {} | {} | {nanoseconds:.0} | {bytes:.0} |",
            count / 1e6,
            time(cost),
            memory(cost)
        );
    }
    Ok(())
}

/// Prints how many positions lie within each depth, which the first report at that depth tells.
fn count_positions() -> Result<()> {
    let board: Board = std::io::read_to_string(std::io::stdin())?.parse()?;
    let (depth, enough) = (AtomicUsize::new(0), AtomicBool::new(false));
    let observer = |progress: Progress| {
        if depth.fetch_max(progress.depth + 1, Relaxed) == progress.depth {
            println!("{}", progress.positions);
            enough.store(progress.positions >= 50_000_000, Relaxed);
        }
    };
    let search =
        Search::new().threads(2).max_memory(8 << 30).on_progress(&observer).cancel_on(&enough);
    board.solve(&search).err().map(drop).ok_or("the search ended early".into())
}

/// What a Rust user would write: the `pathfinding` crate's search over the library's plain rule.
fn solve_with_pathfinding() -> Result<()> {
    let board: Board = std::io::read_to_string(std::io::stdin())?.parse()?;
    let path = pathfinding::directed::bfs::bfs(
        board.start(),
        |position| {
            let tilts = Direction::ALL.map(|direction| board.tilt(position, direction));
            tilts.into_iter().filter(|tilt| tilt.status() != Status::Lost).map(|tilt| tilt.after)
        },
        |position| position.cells(Color::Red).next().is_none(),
    );
    println!("{}", path.map_or(-1, |path| path.len() as i64 - 1));
    Ok(())
}

fn solve(arguments: &[&str]) -> Program {
    Program::new(env!("CARGO_BIN_EXE_tiltile"), &[&["solve"], arguments].concat())
}

fn yardstick(name: &str, arguments: &[&str]) -> Result<Program> {
    let binary = format!("{SCRATCH}/{name}");
    succeed(Command::new("g++").args([
        "-O2",
        "-o",
        &binary,
        &format!("{BENCHES}/yardsticks/{name}.cpp"),
    ]))?;
    Ok(Program::new(binary, arguments))
}

fn workload(name: &str) -> Result<PathBuf> {
    succeed(Command::new("python3").args([&format!("{BENCHES}/workloads.py"), SCRATCH, name]))?;
    Ok(format!("{SCRATCH}/{name}.txt").into())
}

fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|error| format!("{command:?}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

/// A fast wrong answer is worth nothing, so the first `lines` of both outputs must be equal.
/// Returns what `theirs` cost.
fn agree(theirs: &Program, ours: &Program, input: &Path, lines: usize) -> Result<Cost> {
    let logs = ["theirs.out", "ours.out"].map(|name| Path::new(SCRATCH).join(name));
    let cost = theirs.run_logged(input, &logs[0])?;
    ours.run_logged(input, &logs[1])?;
    let read = |log| {
        File::open(log).map(|file| BufReader::new(file).lines().take(lines).map(|line| line.ok()))
    };
    if read(&logs[0])?.eq(read(&logs[1])?) {
        Ok(cost)
    } else {
        Err(format!("answers differ on {}", input.display()).into())
    }
}

const AGAINST_CAT: [&str; 7] =
    ["Work", "Yardstick", "tiltile", "Ratio", "`cat`", "Memory: yardstick", "tiltile"];

fn row_against_cat(work: &str, theirs: Cost, ours: Cost, cat: Cost) {
    let cells =
        [time(theirs), time(ours), ratio(theirs, ours), time(cat), memory(theirs), memory(ours)];
    println!("| {work} | {} |", cells.join(" | "));
}

fn header(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

fn time(cost: Cost) -> String {
    match cost.seconds * 1e3 {
        milliseconds @ ..10.0 => format!("{milliseconds:.2} ms"),
        milliseconds @ ..1000.0 => format!("{milliseconds:.0} ms"),
        _ => format!("{:.2} s", cost.seconds),
    }
}

fn ratio(theirs: Cost, ours: Cost) -> String {
    format!("{:.1}x", theirs.seconds / ours.seconds)
}

fn memory(cost: Cost) -> String {
    format!("{:.0} MB", cost.megabytes)
}
