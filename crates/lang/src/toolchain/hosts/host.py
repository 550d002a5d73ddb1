"""Runs one script again and again, each time with new globals and new standard streams.

Arguments: the script, and the files of its input, output and errors. The orders come on standard
input and the replies go to standard output, as `Host` in the parent folder describes.

A fork would forget more, but it costs ten times as much, and Windows has none.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys
from types import CodeType, ModuleType

# Loading `typing` would load much else that a script has not asked for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

# What these start or change would outlive the case.
REFUSED = "ctypes multiprocessing os._exit os.fork os.popen os.system setitimer subprocess"
MAX_ORDER_BYTES = 4096


def attach(paths: list[str]) -> None:
    """Makes the files the three standard streams, also for those who use their numbers."""
    writing = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    for number, (path, name) in enumerate(zip(paths, ("stdin", "stdout", "stderr"))):
        opened = os.open(path, (writing if number else os.O_RDONLY) | getattr(os, "O_BINARY", 0))
        if opened != number:
            os.dup2(opened, number)
            os.close(opened)
        stream = open(number, "w" if number else "r", encoding="utf-8", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def execute(code: CodeType) -> int:
    """Does what the interpreter does from a script's start to its exit."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins)
    status = 0
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as stop:
        is_plain = isinstance(stop.code, int) and 0 <= stop.code < 256
        status = int(stop.code or 0) if is_plain else int(stop.code is not None)
    except BaseException:  # noqa: BLE001
        status = 1
    await_threads()
    atexit._run_exitfuncs()
    is_flushed = flush(sys.stdout) & flush(sys.stderr)
    # A file that the script left open is flushed when its last name goes.
    vars(main).clear()
    flush(sys.__stdout__)
    return status if is_flushed else 1


def await_threads() -> None:
    """A thread that a real exit would cut off cannot be ended, so the host goes with it."""
    threading = sys.modules.get("threading")
    while threading and threading.active_count() > 1:
        others = [it for it in threading.enumerate() if it is not threading.current_thread()]
        if others and all(thread.daemon for thread in others):
            os._exit(1)
        for thread in others:
            if not thread.daemon:
                thread.join()


def flush(stream: TextIO | None) -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except (ValueError, AttributeError, OSError):
        return False
    return True


def run_case(code: CodeType, paths: list[str]) -> int:
    """Afterwards, the modules that the script names are as they were."""
    named = [sys.modules[name] for name in code.co_names if sys.modules.get(name)]
    saved = [(vars(module), dict(vars(module))) for module in {builtins, sys, *named}]
    loaded, depth, folder = len(sys.modules), sys.getrecursionlimit(), os.getcwd()
    attach(paths)
    status = execute(code)
    if len(sys.modules) > loaded:
        forget_modules_in(folder, list(sys.modules)[: loaded - 1 : -1])
    for names, before in saved:
        for name in names.keys() - before.keys():
            # A package gains a name when one of its modules is loaded, and that stays loaded.
            if not isinstance(names[name], ModuleType):
                del names[name]
        names.update(before)
    sys.setrecursionlimit(depth)
    os.chdir(folder)
    # Whatever still holds a stream must let go of it now, and not during the next case.
    gc.collect()
    if len(sys.modules) > loaded:
        spare_from_collection()
    return status


def forget_modules_in(folder: str, names: list[str]) -> None:
    """The program's own modules start afresh too."""
    for name in names:
        module = sys.modules[name]
        places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        if any(str(place).startswith(folder + os.sep) for place in places):
            vars(sys.modules.pop(name)).clear()


def spare_from_collection() -> None:
    """Looking through the loaded modules for garbage would cost more than a case does."""
    if hasattr(gc, "freeze"):
        gc.freeze()


def prepare(text: bytes, script: str) -> CodeType | None:
    if any(word in text for word in REFUSED.encode().split()):
        os._exit(1)
    try:
        return compile(text, os.path.abspath(script), "exec", dont_inherit=True)
    except SyntaxError:
        return None


def serve(script: str, paths: list[str]) -> None:
    orders, replies = os.dup(0), os.dup(1)
    sys.path[0] = os.getcwd()
    spare_from_collection()
    os.write(replies, b"ready\n")
    known, code = None, None
    while order := os.read(orders, MAX_ORDER_BYTES):
        sys.argv[:] = [script, *order.decode().split()]
        # The search for a fix rewrites the script between cases.
        with open(script, "rb", buffering=0) as file:
            text = file.readall()
        if text != known:
            known, code = text, prepare(text, script)
        os.write(replies, b"%d\n" % (run_case(code, paths) if code else 1))


if __name__ == "__main__":
    # The scripts take this module's name, and its globals must outlive that.
    sys.modules["__host__"] = sys.modules["__main__"]
    serve(sys.argv[1], sys.argv[2:])
