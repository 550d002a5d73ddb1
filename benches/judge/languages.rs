//! What a right solution of 13460, written as students write it, costs in each language.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::{Result, TILTILE, timed};

/// Each with the least gain that a warm runtime must bring.
const PROGRAMS: [(&str, Option<f64>); 4] = [
    ("Main.java", Some(10.0)),
    ("marble.py", Some(5.0)),
    ("marble.js", Some(5.0)),
    ("marble.cpp", None),
];
const RANDOM_SECONDS: f64 = 4.0;
const MAX_SECONDS: f64 = 8.0;
const MIN_CASES: u64 = 3000;
const MAX_SANDBOX_COST: f64 = 1.1;
const ROUNDS: usize = 3;

/// Counts the random cases that fit into a fixed time, either way. Tells whether the targets are met.
pub fn warm_against_fresh() -> Result<bool> {
    println!("{:<24}{:>10}{:>10}{:>8}{:>8}", "a further case", "fresh", "warm", "ratio", "target");
    let mut is_met = true;
    for (file, target) in PROGRAMS.into_iter().filter_map(|(file, target)| Some((file, target?))) {
        let milliseconds = |options: &[&str]| -> Result<f64> {
            let seconds = RANDOM_SECONDS.to_string();
            let (_, [_, random]) = judge(file, &[&["--seconds", &seconds], options].concat())?;
            Ok(RANDOM_SECONDS * 1e3 / random as f64)
        };
        let (fresh, warm) = (milliseconds(&["--fresh"])?, milliseconds(&[])?);
        println!("{file:<24}{fresh:>7.1} ms{warm:>7.2} ms{:>8.1}{target:>8}", fresh / warm);
        is_met &= fresh / warm >= target;
    }
    Ok(is_met)
}

/// Counts the random cases that fit into a fixed time, with the sandbox and without, by turns.
/// Tells whether the target is met.
pub fn sandbox_against_none() -> Result<bool> {
    println!(
        "\n{:<24}{:>10}{:>10}{:>8}{:>8}",
        "a further case", "sandbox", "none", "ratio", "target"
    );
    let mut is_met = true;
    for (file, start) in PROGRAMS.iter().flat_map(|it| [(it.0, None), (it.0, Some("--fresh"))]) {
        // C++ has no warm runtime.
        if file.ends_with(".cpp") && start.is_none() {
            continue;
        }
        let mut best = [f64::MAX; 2];
        for round in 0..2 * ROUNDS {
            let options = ["--seconds", "2"].into_iter().chain(start);
            let options = Vec::from_iter(options.chain((round % 2 == 1).then_some("--no-sandbox")));
            let (_, [_, random]) = judge(file, &options)?;
            best[round % 2] = best[round % 2].min(2e3 / random as f64);
        }
        let ([confined, free], name) = (best, format!("{file} {}", start.unwrap_or_default()));
        let ratio = confined / free;
        println!("{name:<24}{confined:>7.2} ms{free:>7.2} ms{ratio:>8.2}{MAX_SANDBOX_COST:>8}");
        is_met &= ratio <= MAX_SANDBOX_COST;
    }
    Ok(is_met)
}

/// From the source to AC, with the defaults. Tells whether the targets are met.
pub fn time_to_ac() -> Result<bool> {
    println!("\n{:<24}{:>10}{:>10}", format!("to AC, median of {ROUNDS}"), "time", "cases");
    let mut is_met = true;
    for (file, _) in PROGRAMS {
        let mut rounds = (0..ROUNDS).map(|_| judge(file, &[])).collect::<Result<Vec<_>>>()?;
        rounds.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (seconds, [built_in, random]) = rounds[ROUNDS / 2];
        println!("{file:<24}{seconds:>8.1} s{:>10}", built_in + random);
        is_met &= seconds <= MAX_SECONDS && built_in + random >= MIN_CASES;
    }
    println!();
    Ok(is_met)
}

/// The seconds to AC on two cores, and the numbers of built-in and random cases.
fn judge(file: &str, options: &[&str]) -> Result<(f64, [u64; 2])> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs").join(file);
    let mut command = Command::new(TILTILE);
    command.args(["judge", "-p", "13460", "--json", "--threads", "2"]).args(options).arg(source);
    let (seconds, printed) = timed(&mut command)?;
    let report: Value = serde_json::from_slice(&printed)?;
    Ok((seconds, ["built_in", "random"].map(|kind| report["cases"][kind].as_u64().unwrap_or(0))))
}
