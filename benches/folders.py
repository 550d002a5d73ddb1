"""Compares tiltile on a problem folder with what people use in its place, as ratios in one run.

Usage: python3 benches/folders.py TILTILE [stress] [grade]

It needs g++, a JDK and `oj` (PyPI's online-judge-tools). `quicktest` is compared if it is on the PATH.
It exits with 1 if a target is missed.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs" / "rise"
# For each language: how many times the shell loop's speed is wanted, and the cases of each tool.
STRESS_TARGETS = {"py": (10, 3000, 100), "java": (20, 3000, 20), "cpp": (1, 3000, 1000)}
# The class: how many students write in each language. Three in ten have one of the faults.
STUDENTS = {"py": 50, "cpp": 35, "java": 15}
TESTS = 20
FAULTS = [("] > n", "] >= n"), ("best = 1", "best = 0"), ("length = 1\n    ", "length = 0\n    ")]

Command = Sequence[str | Path]


def timed(command: Command, folder: Path, codes: Sequence[int] = (0,)) -> float:
    """Returns the seconds that a command takes. It must end with one of the codes."""
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in codes:
        sys.exit(f"{command}: {done.stdout}{done.stderr}")
    return time.perf_counter() - started


def shell_commands(source: str, language: str) -> tuple[str, str]:
    """Returns the shell's commands that build and that run a source, as a student types them."""
    if language == "py":
        # The interpreter itself, and no version manager's shim, which would slow the loop.
        return "true", f"{sys.executable} {source}"
    if language == "cpp":
        return f"g++ -O2 -o {source}.bin {source}", f"./{source}.bin"
    entry = "Generator" if "generator" in source else "Main"
    return f"javac -d {source}.d {source}", f"java -cp {source}.d {entry}"


def stress(tiltile: Path, folder: Path, language: str) -> bool:
    """Compares the cases a second. Each tool's time with no cases, its builds, is taken off."""
    target, our_cases, their_cases = STRESS_TARGETS[language]
    problem = folder / language
    problem.mkdir()
    sources = [f"{name}.{language}" for name in ("generator", "solution", "mine")]
    for source in sources:
        shutil.copy(PROGRAMS / source.replace("mine", "solution"), problem / source)

    def ours(cases: int) -> float:
        return timed([tiltile, "judge", "-p", ".", sources[2], "--cases", str(cases)], problem)

    ours(0)
    our_speed = our_cases / (ours(our_cases) - ours(0))

    builds, (generator, solution, mine) = zip(*(shell_commands(it, language) for it in sources))
    timed(["bash", "-c", " && ".join(builds)], problem)
    loop = f"""for i in $(seq {their_cases}); do {generator} $i >case
        {solution} <case >right; {mine} <case >own; diff -q right own || exit 1; done"""
    loop_speed = their_cases / timed(["bash", "-c", loop], problem)

    row = f"{language:6}{our_speed:10.0f}{loop_speed:12.1f}{our_speed / loop_speed:8.1f}{target:8}"
    print(row, f"{quicktest_speed(problem, sources, their_cases):>10}", flush=True)
    return our_speed >= target * loop_speed


def quicktest_speed(problem: Path, sources: Sequence[str], cases: int) -> str:
    """Returns quicktest's cases a second. It cannot build Java whose class is not named as its file."""
    if not shutil.which("quicktest") or sources[0].endswith(".java"):
        return "-"
    files = zip(("--gen-file", "--correct-file", "--target-file"), sources)
    command = ["quicktest", "cmp", *(f"{option}={source}" for option, source in files)]
    few, many = (timed([*command, f"--test-cases={count}"], problem) for count in (1, cases + 1))
    return f"{cases / (many - few):.1f}"


def write_class(folder: Path) -> list[tuple[str, str]]:
    """Writes the tests and the students' programs, which all differ. Returns their paths."""
    choices = random.Random(1)
    for name in ("tests", "class"):
        (folder / name).mkdir()
    for number in range(TESTS):
        numbers = [choices.randrange(10) for _ in range(1 + number**2)]
        path = folder / "tests" / f"{number}.in"
        path.write_text(f"{len(numbers)}\n{' '.join(map(str, numbers))}\n")
        answer = subprocess.check_output(
            [sys.executable, PROGRAMS / "solution.py"], input=path.read_bytes()
        )
        path.with_suffix(".out").write_bytes(answer)
    students: list[tuple[str, str]] = []
    for language, count in STUDENTS.items():
        for number in range(count):
            text = (PROGRAMS / f"solution.{language}").read_text()
            if len(students) % 10 < 3:
                old, new = choices.choice([fault for fault in FAULTS if fault[0] in text])
                text = text.replace(old, new)
            path_text = f"class/{20260000 + len(students)}.{language}"
            (folder / path_text).write_text(text.replace("best", f"best{number}"))
            students.append((path_text, language))
    return students


def keep_oj_offline(cache: Path) -> None:
    """`oj` looks for updates over the network unless its cache says that it just did."""
    fresh = {"time": int(time.time()), "version": "0.0.0"}
    (cache / "online-judge-tools").mkdir(parents=True)
    packages = {"online-judge-tools": fresh, "online-judge-api-client": fresh}
    (cache / "online-judge-tools" / "pypi.json").write_text(json.dumps(packages))


def grade(tiltile: Path, folder: Path) -> bool:
    """Compares the time for a class, builds included."""
    students = write_class(folder)
    started, sheet_time = time.perf_counter(), 0.0
    command: Command = [tiltile, "grade", "-p", "tests", "class", "-o", "results", "--lang", "en"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as grading:
        for line in grading.stdout or []:
            if line.startswith("The sheet is ready"):
                sheet_time = time.perf_counter() - started
    whole_time = time.perf_counter() - started
    sheet = (folder / "results" / "grades.csv").read_text(encoding="utf-8-sig")

    loop_time, accepted = 0.0, 0
    for path, language in students:
        build, run = shell_commands(path, language)
        script = f"{build} && oj test -d tests -c '{run}' && touch {path}.passed"
        loop_time += timed(["bash", "-c", script], folder, (0, 1))
        accepted += (folder / f"{path}.passed").exists()
    if grading.returncode != 0 or sheet.count(",AC,") != accepted:
        sys.exit(f"the two disagree: oj accepts {accepted}\n{sheet}")

    print(f"\n{len(students)} students, {accepted} right, {TESTS} tests: oj test {loop_time:.0f} s")
    for name, seconds in (("the sheet", sheet_time), ("the pages too", whole_time)):
        print(f"tiltile grade, {name:14}{seconds:6.0f} s{seconds / loop_time:8.2f}")
    return whole_time < loop_time


def main() -> None:
    tiltile, parts = Path(sys.argv[1]).resolve(), sys.argv[2:] or ["stress", "grade"]
    met = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        keep_oj_offline(folder / "cache")
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        if "stress" in parts:
            print("cases/s  tiltile  shell loop   ratio  target  quicktest")
            met += [stress(tiltile, folder, language) for language in STRESS_TARGETS]
        if "grade" in parts:
            met.append(grade(tiltile, folder))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
