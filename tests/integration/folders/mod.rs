//! Problems that are kept as folders.

mod broken;
mod commands;
mod grading;
mod judging;

use serde_json::Value;

use crate::support::Ran;
use crate::support::judging::{LONG_DEADLINE, Workdir, last_object};

/// A problem in Python: print the largest of N numbers.
const TESTS: [(&str, &str); 4] = [
    ("p/sample_1.in", "3\n1 5 2\n"),
    ("p/sample_1.out", "5\n"),
    ("p/2.in", "2\n7 3\n"),
    ("p/2.out", "7\n"),
];
const SOLUTION: &str = "input()\nprint(max(map(int, input().split())))\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(5, 9)\nprint(n)\nprint(*(random.randint(-9, 9) for _ in range(n)))\n";
const VALIDATOR: &str = "n = int(input())\na = list(map(int, input().split()))\nassert len(a) == n >= 2 and all(abs(x) <= 9 for x in a), 'out of bounds'\n";
const CHECKER: &str = "import sys\n_, out, ans = (open(it).read().split() for it in sys.argv[1:])\nsys.exit(0 if out == ans else 'not the largest')\n";
const PROGRAMS: [(&str, &str); 3] =
    [("p/solution.py", SOLUTION), ("p/generator.py", GENERATOR), ("p/validator.py", VALIDATOR)];
/// It passes both tests, and fails where every number is negative.
const STARTS_AT_ZERO: &str = "input()\nbest = 0\nfor x in map(int, input().split()):\n    best = max(best, x)\nprint(best)\n";

/// Later files replace earlier ones of their names.
fn workdir(files: &[&[(&str, &str)]]) -> Workdir {
    Workdir::with(&files.concat())
}

fn judge(workdir: &Workdir, options: &[&str]) -> Ran {
    workdir.run(&[&["judge", "-p", "p"], &LONG_DEADLINE[..], options].concat())
}

fn report(workdir: &Workdir, options: &[&str]) -> Value {
    last_object(&judge(workdir, &[&["--json"], options].concat()))
}
