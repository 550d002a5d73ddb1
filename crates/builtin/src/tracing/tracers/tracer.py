"""Runs the script that stands above this text in comments, and records its small integers.

The record takes the place of the script's output. `../trace.rs` describes it.
"""

from __future__ import annotations

import os
import re
import sys
from collections import deque
from types import CodeType, FrameType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PREFIX = "#|"
# The work is counted and not timed, so that every machine records the same.
MAX_WORK = 300_000
WORK_OF_A_RECORD = 15
MAX_BYTES = 2 << 20
# Longer sequences, at each depth of nesting, are tables and not positions.
MAX_LENGTHS = (9, 5, 2)
MAX_QUEUE = 2000
COORDINATES = range(-1, 13)


def marbles(rows: list[Any] | tuple[Any, ...]) -> list[int] | None:
    """The row and column of R and then of B, if this is a board. A marble not there once is -1."""
    if not 3 <= len(rows) <= len(COORDINATES) or not isinstance(rows[0], (str, list, tuple)):
        return None
    try:
        lines = [row if isinstance(row, str) else "".join(row) for row in rows]
    except TypeError:
        return None
    found: list[int] = []
    for letter in "RB":
        cells = [(at, line.find(letter)) for at, line in enumerate(lines) if letter in line]
        found += cells[0] if "".join(lines).count(letter) == 1 else (-1, -1)
    return found


def fields(value: object) -> dict[str, Any]:
    """Those of the script's own objects, and of a `Queue`. None of the script's code runs."""
    kind = type(value)
    if kind.__module__ not in ("__main__", "queue", "types") or callable(value):
        return {}
    slots = {name: getattr(value, name, None) for name in getattr(kind, "__slots__", ())}
    return slots or getattr(value, "__dict__", {})


class Scope:
    """One call of one of the script's functions."""

    def __init__(self, code: CodeType) -> None:
        self.names = [*code.co_varnames, *code.co_freevars, *code.co_cellvars, *code.co_names]
        self.line = code.co_firstlineno
        self.has_called = False
        self.numbers: dict[str, dict[str, int]] = {}

    def update(self, name: str, numbers: dict[str, int]) -> str:
        """Returns the changes, as the record has them."""
        old = self.numbers.get(name, {})
        if numbers == old:
            return ""
        self.numbers[name] = numbers
        changes = [f" {path}={it}" for path, it in numbers.items() if old.get(path) != it]
        return "".join(changes + [f" {path}=" for path in old if path not in numbers])


class Tracer:
    def __init__(self, lines: list[str]) -> None:
        self.mentions = [re.findall(r"[^\W\d]\w*", line) for line in ["", *lines]]
        self.scopes: list[Scope] = []
        self.record: list[str] = []
        self.work = self.size = 0
        # Holding each collection and its items keeps their ids from being used again.
        self.collections: dict[int, tuple[object, dict[int, object], int]] = {}
        self.stored: list[tuple[str, object]] = []
        self.output = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def read(self, value: object, path: str, depth: int, numbers: dict[str, int]) -> None:
        self.work += 1
        if type(value) is int:
            if value in COORDINATES:
                numbers[path] = value
            return
        if depth >= len(MAX_LENGTHS) or isinstance(value, (str, bool)):
            return
        parts: Any = ()
        if isinstance(value, (list, tuple)):
            board = marbles(value)
            if board:
                numbers.update((f"{path}:{at}", it) for at, it in enumerate(board))
                return
            parts = enumerate(value) if len(value) <= MAX_LENGTHS[depth] else ()
        elif isinstance(value, dict):
            if len(value) <= MAX_LENGTHS[depth]:
                parts = [it for it in value.items() if type(it[0]) is str and it[0].isidentifier()]
        elif not isinstance(value, (deque, set)):
            parts = fields(value).items()
            depth -= path.count(".") < 2
        if depth == 0 and path[0] != "+" and isinstance(value, (list, deque, set, dict)):
            self.note_growth(value, path)
        for key, part in parts:
            self.read(part, f"{path}.{key}", depth + 1, numbers)

    def note_growth(self, collection: Any, path: str) -> None:
        known, length = self.collections.get(id(collection)), len(collection)
        if length > MAX_QUEUE or (known and known[2] == length):
            return
        self.work += length // 20
        items = {id(item): item for item in collection}
        self.collections[id(collection)] = (collection, items, length)
        if known:
            self.stored += [("+" + path, it) for key, it in items.items() if key not in known[1]]

    def write(self, mark: str, changes: str) -> None:
        self.record.append(f"{len(self.scopes) - 1} {self.scopes[-1].line} {mark}{changes}\n")
        self.work += WORK_OF_A_RECORD
        self.size += len(changes)

    def look(self, frame: FrameType, names: list[str], mark: str) -> None:
        scope, own, changes = self.scopes[-1], frame.f_locals, ""
        for name in names:
            value = own[name] if name in own else frame.f_globals.get(name)
            if value is not None or name in scope.numbers:
                numbers: dict[str, int] = {}
                self.read(value, name, 0, numbers)
                changes += scope.update(name, numbers)
        self.write(mark, changes)
        while self.stored:
            (name, item), numbers = self.stored.pop(0), {}
            self.read(item, name, 0, numbers)
            if numbers:
                self.write("+", scope.update(name, numbers))

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        self.spend()
        if code.co_filename != PREFIX or (self.scopes and code.co_name.startswith("<")):
            return None
        if self.scopes:
            self.scopes[-1].has_called = True
        self.scopes.append(Scope(code))
        self.look(frame, self.scopes[-1].names, ">")
        return self.on_step

    def on_step(self, frame: FrameType, event: str, _argument: object) -> Any:
        scope = self.scopes[-1]
        self.spend()
        if event == "return" or frame.f_lineno != scope.line:
            # A line changes only what it names, unless it calls a function.
            self.look(frame, scope.names if scope.has_called else self.mentions[scope.line], ".")
            scope.line, scope.has_called = frame.f_lineno or scope.line, False
        if event == "return":
            self.scopes.pop()
        return self.on_step

    def spend(self) -> None:
        self.work += 1
        if self.work > MAX_WORK or self.size > MAX_BYTES:
            self.finish("cut")

    def finish(self, ending: str) -> None:
        """Ends the process, since the script could catch an exception."""
        with open(self.output, "wb") as output:
            output.write(("\n@tiltile\n" + "".join(self.record) + ending + "\n").encode())
        os._exit(0)


def main() -> None:
    with open(__file__, encoding="utf-8") as file:
        lines = [line[len(PREFIX) :] for line in file if line.startswith(PREFIX)]
    code = compile("".join(lines), PREFIX, "exec", dont_inherit=True)
    # The script takes this module's name, and its globals must outlive that.
    sys.modules["__tracer__"] = sys.modules["__main__"]
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__ = __file__
    tracer, is_whole = Tracer(lines), True
    sys.settrace(tracer.on_call)
    try:
        exec(code, vars(script))  # noqa: S102
    except BaseException as stop:  # noqa: BLE001
        is_whole = isinstance(stop, SystemExit)
    # An error in the tracer turns it off, and the script may have caught that error.
    is_whole &= sys.gettrace() is not None
    sys.settrace(None)
    tracer.finish("end" if is_whole else "cut")


if __name__ == "__main__":
    main()
