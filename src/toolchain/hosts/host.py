"""Runs one script again and again: in a fork where there is one, and else with new globals.

Arguments: the script, and the files of its input, output and errors. The orders come on standard
input and the replies go to standard output, as `Host` in the parent folder describes.
"""

from __future__ import annotations

import atexit
import builtins
import contextlib
import gc
import os
import sys
from types import CodeType, ModuleType

# Loading these is most of a small case, and they keep nothing from one use to the next.
LIBRARIES = (
    "bisect collections copy dataclasses enum functools heapq itertools math queue re typing"
)
# What these start could outlive the case.
REFUSED = ("subprocess", "multiprocessing", "os.system", "os.fork", "os.popen", "ctypes")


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
        status = int(stop.code not in (None, 0))
    except BaseException:  # noqa: BLE001
        status = 1
    if "threading" in sys.modules and not threads_end():
        return 1
    atexit._run_exitfuncs()
    flush()
    # A file that the script left open is flushed when its last name goes.
    vars(main).clear()
    flush()
    return status


def threads_end() -> bool:
    """Waits for the script's threads, except for those that an exit would cut off."""
    import threading

    while others := [it for it in threading.enumerate() if it is not threading.current_thread()]:
        if all(thread.daemon for thread in others):
            return False
        next(thread for thread in others if not thread.daemon).join()
    return True


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(ValueError, AttributeError, OSError):
            if stream:
                stream.flush()


def run_in_fork(code: CodeType, channel: list[int]) -> int:
    child = os.fork()
    if child == 0:
        status = 1
        try:
            for number in channel:
                os.close(number)
            status = execute(code)
        finally:
            os._exit(status)
    return int(os.waitpid(child, 0)[1] != 0)


def run_here(code: CodeType) -> int:
    names = [(vars(module), dict(vars(module))) for module in (builtins, sys)]
    depth, folder = sys.getrecursionlimit(), os.getcwd()
    status = execute(code)
    if "threading" in sys.modules and not threads_end():
        os._exit(1)
    for current, saved in names:
        for name in current.keys() - saved.keys():
            del current[name]
        current.update(saved)
    sys.setrecursionlimit(depth)
    os.chdir(folder)
    # Whatever still holds a stream must let go of it now, and not during the next case.
    gc.collect()
    return status


def serve(script: str, paths: list[str]) -> None:
    orders, replies = os.dup(0), os.dup(1)
    with open(script, encoding="utf-8") as file:
        text = file.read()
    if any(word in text for word in REFUSED):
        return
    code = compile(text, os.path.abspath(script), "exec", dont_inherit=True)
    for library in LIBRARIES.split():
        if library in code.co_names:
            __import__(library)
    sys.argv[:], sys.path[0] = [script], os.getcwd()
    if hasattr(gc, "freeze"):
        gc.freeze()
    os.write(replies, b"ready\n")
    while os.read(orders, 1):
        attach(paths)
        status = run_in_fork(code, [orders, replies]) if hasattr(os, "fork") else run_here(code)
        os.write(replies, b"%d\n" % status)


if __name__ == "__main__":
    # The scripts take this module's name, and its globals must outlive that.
    sys.modules["__host__"] = sys.modules["__main__"]
    serve(sys.argv[1], sys.argv[2:])
