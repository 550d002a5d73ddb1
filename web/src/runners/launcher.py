"""Runs a script under Pyodide as `python3 main.py` would, and ends by `os._exit`.

Memory is put back afterwards, so nothing is cleaned up here. Only files last from run to run.
"""

import atexit
import builtins
import contextlib
import marshal
import os
import sys
import traceback
import warnings
from types import CodeType, ModuleType
from typing import Any, NoReturn, cast

# python.ts writes the first two, removes the third when the script changes, and reads the last.
SCRIPT = "main.py"
IMPORTS = "/tmp/imports"
COMPILED = "/tmp/compiled"
LACKING = "/tmp/lacking"
# Importing these prints or opens something.
LOUD = ("this", "antigravity", "__hello__")


def preload() -> None:
    """Imports what the script will, since compiling a module takes longer than a case."""
    with open(IMPORTS, encoding="utf-8") as file:
        names = file.read().split()
    for name in names:
        if name in sys.stdlib_module_names and name not in LOUD:
            with contextlib.suppress(Exception):
                __import__(name)
    if threading := sys.modules.get("threading"):
        run_threads_in_turn(threading)


def run_threads_in_turn(threading: Any) -> None:
    """There are no threads, and a solution starts one only to get a deeper stack."""

    def start(thread: Any) -> None:
        try:
            thread.run()
        except SystemExit:
            pass
        except Exception as error:  # noqa: BLE001
            report(error)

    threading.Thread.start = start
    threading.Thread.join = lambda *_, **__: None
    threading.stack_size = lambda *_: 0


def stand_in_for_resource() -> None:
    """It too is imported only to get a deeper stack."""
    module = sys.modules["resource"] = ModuleType("resource")
    vars(module).update(RLIMIT_STACK=3, RLIM_INFINITY=-1)
    vars(module).update(setrlimit=lambda *_: None, getrlimit=lambda _: (-1, -1))
    vars(module)["__getattr__"] = lambda name: (
        object.__getattribute__(module, name) if name.startswith("_") else lack(f"resource.{name}")
    )


def lack(what: str) -> NoReturn:
    with open(LACKING, "w", encoding="utf-8") as file:
        file.write(what)
    os._exit(1)


def report(error: BaseException) -> None:
    name = (error.name or "") if isinstance(error, ImportError) else ""
    if isinstance(error, ModuleNotFoundError) and name.split(".")[0] in sys.stdlib_module_names:
        lack(name)
    if isinstance(error, OSError) and os.strerror(error.errno or 0).endswith("not implemented"):
        lack(str(error))
    own = error.__traceback__
    traceback.print_exception(type(error), error, own and own.tb_next)


def compiled() -> CodeType:
    if os.path.exists(COMPILED):
        with open(COMPILED, "rb") as kept:
            return cast(CodeType, marshal.loads(kept.read()))
    with open(SCRIPT, "rb") as source:
        code = compile(source.read(), SCRIPT, "exec", dont_inherit=True)
    with open(COMPILED, "wb") as file:
        file.write(marshal.dumps(code))
    return code


def open_streams() -> None:
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        mode, buffering = "w" if number else "r", 1 if name == "stderr" else -1
        stream = open(number, mode, buffering, "utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})


def finish(code: int) -> NoReturn:
    streams: list[Any] = [sys.stdout, sys.__stdout__, sys.stderr]
    for stream in streams:
        with contextlib.suppress(Exception):
            stream.flush()
    os._exit(code)


def check() -> NoReturn:
    open_streams()
    try:
        compiled()
    except Exception as error:  # noqa: BLE001
        traceback.print_exception(type(error), error, None)
        finish(1)
    finish(0)


def run() -> NoReturn:
    open_streams()
    if random := sys.modules.get("random"):
        random.seed()
    script = sys.modules["__main__"] = ModuleType("__main__")
    vars(script).update(__file__=os.path.abspath(SCRIPT), __builtins__=builtins)
    sys.path[0], sys.argv, code = os.getcwd(), [SCRIPT], 0
    try:
        exec(compiled(), vars(script))  # noqa: S102
    except SystemExit as stop:
        if isinstance(stop.code, int):
            code = stop.code & 0xFF
        elif stop.code is not None:
            print(stop.code, file=sys.stderr)
            code = 1
    except BaseException as error:  # noqa: BLE001
        report(error)
        code = 1
    atexit._run_exitfuncs()
    # This closes the files that it has left open.
    vars(script).clear()
    finish(code)


warnings.simplefilter("ignore")
atexit._clear()
stand_in_for_resource()
