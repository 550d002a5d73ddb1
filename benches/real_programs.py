#!/usr/bin/env python3
"""Judges a folder of labelled programs, and prints the table of how often the judge helps.

FOLDER/labels.tsv has a header, and then a row for each program with these columns:

  file            the program's path in the folder
  problem         what -p gets, if anything
  options         further options, such as --against blog.cpp --statement page.txt
  verdict         right or wrong
  bugs            how many separate faults it has
  mistakes        every mistake's name that is true of it, with commas between
  lines           its faulty lines, such as 12,30-34; empty if the whole approach is wrong
  fix_lines       how many lines a person changes to fix it; empty if no small fix will do

Paths are relative to the folder. Read the programs first. They run in the sandbox, where there is one.
"""

import argparse
import csv
import json
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Report = dict[str, Any]


@dataclass(frozen=True)
class Label:
    file: str
    options: tuple[str, ...]
    is_right: bool
    bugs: int
    mistakes: frozenset[str]
    lines: frozenset[int]
    fix_lines: int | None


@dataclass(frozen=True)
class Judged:
    label: Label
    report: Report

    @property
    def has_true_verdict(self) -> bool:
        verdict = self.report["verdict"]
        return verdict is not None and (verdict in ("AC", "SAME")) == self.label.is_right

    @property
    def has_fix(self) -> bool:
        return self.report["patch"] is not None

    @property
    def is_helped(self) -> bool:
        """Naming the debug output helps only if that is all that is wrong."""
        true_causes = self.label.mistakes.intersection(self.report["mistakes"])
        obvious = {"extra-output"} if self.label.bugs > 1 else set()
        return self.has_fix or bool(true_causes - obvious)

    @property
    def has_faulty_line(self) -> bool:
        return not self.label.lines.isdisjoint(self.report["lines"])

    @property
    def has_false_cause(self) -> bool:
        return not self.label.mistakes.issuperset(self.report["mistakes"])

    def summary(self) -> str:
        marks = {
            "false verdict": not self.has_true_verdict,
            "false cause": self.has_false_cause,
            "faulty line": self.has_faulty_line,
            "fix": self.has_fix,
            "partial fix": self.report.get("partial_fix") is not None,
        }
        words = [self.report["verdict"] or self.report["error"], *sorted(self.report["mistakes"])]
        return ", ".join([*words, *(mark for mark, holds in marks.items() if holds)])


@dataclass(frozen=True)
class Row:
    text: str
    is_among: Callable[[Label], bool]
    holds: Callable[[Judged], bool]


def fix_row(lines: int) -> Row:
    return Row(
        f"A tested fix, where a person changes {lines} lines or fewer",
        lambda label: label.fix_lines is not None and label.fix_lines <= lines,
        lambda judged: judged.has_fix,
    )


ROWS = [
    Row(
        "A true cause or a tested fix, for more than debug output where there is more",
        lambda label: not label.is_right,
        lambda judged: judged.is_helped,
    ),
    Row(
        "A faulty line among the three",
        lambda label: bool(label.lines),
        lambda judged: judged.has_faulty_line,
    ),
    fix_row(5),
    fix_row(3),
    Row("A false cause", lambda label: not label.is_right, lambda judged: judged.has_false_cause),
    Row(
        "A false verdict or none, of the wrong and the right ones",
        lambda label: True,
        lambda judged: not judged.has_true_verdict,
    ),
]


def parse_lines(text: str) -> frozenset[int]:
    ranges = [[int(end) for end in part.split("-")] for part in text.split(",") if part]
    return frozenset(line for ends in ranges for line in range(ends[0], ends[-1] + 1))


def parse_label(row: dict[str, str]) -> Label:
    problem = ["-p", row["problem"]] if row["problem"] else []
    return Label(
        file=row["file"],
        options=(*problem, *shlex.split(row.get("options", ""))),
        is_right={"right": True, "wrong": False}[row["verdict"]],
        bugs=int(row["bugs"]),
        mistakes=frozenset(filter(None, map(str.strip, row["mistakes"].split(",")))),
        lines=parse_lines(row["lines"]),
        fix_lines=int(row["fix_lines"]) if row["fix_lines"] else None,
    )


def read_labels(path: Path) -> list[Label]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="")
        try:
            return [parse_label(row) for row in rows]
        except UnicodeDecodeError:
            sys.exit(f"{path}: save it as UTF-8")
        except (KeyError, ValueError) as error:
            sys.exit(f"{path}:{rows.line_num}: a missing column or a bad value: {error}")


def read_reports(path: Path) -> dict[str, Report]:
    reports = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return {report["source"]: report for report in reports}


def judge(tiltile: str, folder: Path, label: Label) -> Report:
    command = [tiltile, "judge", "--json", *label.options, label.file]
    began = time.monotonic()
    ran = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
    if not ran.stdout:
        sys.exit(f"{label.file} could not be judged")
    return {**json.loads(ran.stdout), "source": label.file, "seconds": time.monotonic() - began}


def print_table(programs: list[Judged]) -> None:
    print("| Programs that get | Count |\n|---|---|")
    for row in ROWS:
        among = [judged for judged in programs if row.is_among(judged.label)]
        print(f"| {row.text} | {sum(map(row.holds, among))} of {len(among)} |")
    times = [judged.report["seconds"] for judged in programs if not judged.label.is_right]
    if times:
        median, longest = statistics.median(times), max(times)
        print(f"\nA wrong program takes a median of {median:.0f} s, and at most {longest:.0f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tiltile", default="tiltile", help="the program to measure")
    parser.add_argument(
        "--reports", type=Path, help="add each report to this file, and skip the programs in it"
    )
    parser.add_argument(
        "--baseline", type=Path, help="list the programs that fare otherwise than in these reports"
    )
    options = parser.parse_args()
    baseline = read_reports(options.baseline) if options.baseline else {}
    reports = read_reports(options.reports) if options.reports and options.reports.exists() else {}

    tiltile = shutil.which(options.tiltile) or sys.exit(f"{options.tiltile} is no program")
    programs = []
    for label in read_labels(options.folder / "labels.tsv"):
        if label.file not in reports:
            reports[label.file] = judge(str(Path(tiltile).resolve()), options.folder, label)
            if options.reports:
                with options.reports.open("a", encoding="utf-8") as file:
                    print(json.dumps(reports[label.file]), file=file)
        programs.append(Judged(label, reports[label.file]))
        print(f"{label.file}: {programs[-1].summary()}", file=sys.stderr)

    print_table(programs)
    for judged in programs:
        before = Judged(judged.label, baseline.get(judged.label.file, judged.report)).summary()
        if before != judged.summary():
            print(f"\n{judged.label.file}\n  before: {before}\n  now:    {judged.summary()}")


if __name__ == "__main__":
    main()
