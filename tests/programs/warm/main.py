# Problem 13460, in the styles of tests/judge_warm.rs. It is right only if nothing is left over.
import atexit
import builtins
import io
import os
import sys
import time

style = "$STYLE"
with open("$RUNS", "a") as runs:
    runs.write("w" if "__host__" in sys.modules else "f")
seen = builtins.seen = getattr(builtins, "seen", set())

if style == "raw":
    text = os.read(0, 1000).decode()
elif style == "open":
    with open(0) as stdin:
        text = stdin.read()
else:
    text = input() + "\n" + sys.stdin.read()
height, width, *rows = text.split()
cells = "".join(rows)
hole = cells.index("O")


def roll(at, step, blocker):
    while at != hole and cells[at + step] != "#" and (at + step != blocker or blocker == hole):
        at += step
    return at


def solve():
    queue = [(cells.index("R"), cells.index("B"), 0)]
    for red, blue, count in queue:
        for step in (1, -1, int(width), -int(width)) if count < 10 else ():
            halfway = roll(red, step, blue)
            b = roll(blue, step, halfway)
            r = roll(halfway, step, b)
            if r == hole != b:
                return count + 1
            if b != hole and (r, b) not in seen:
                seen.add((r, b))
                queue.append((r, b, count + 1))
    return -1


def print_later(delay, daemon):
    import threading

    threading.Thread(target=lambda: (time.sleep(delay), print(answer)), daemon=daemon).start()


if __name__ == "__main__":
    answer = solve()
    is_right = style in ("exit", "raw", "later", "open", "atexit", "rewrapped")
    if not is_right and (height, width) != ("7", "9"):
        style = "plain"
    if style == "rewrapped":
        sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding="utf-8")
    if style == "raw":
        os.write(1, b"%d" % answer)
    elif style == "open":
        # Neither flushed nor closed.
        out = os.fdopen(1, "w")
        out.write(str(answer))
    elif style == "later":
        print_later(0.002, False)
    elif style == "daemon":
        print_later(0.2, True)
    elif style == "atexit":
        atexit.register(print, answer)
    elif style == "unflushed":
        sys.stdout.write(str(answer))
        vars(os)["_exit"](0)
    else:
        print(answer)
    if style == "detached":
        sys.stdout.detach().flush()
    if style.startswith("exit"):
        sys.exit({"exit": 0, "exit-code": "failed", "exit-float": 0.0}[style])
    if style == "flood":
        print(" " * (17 << 20))
    while style == "endless":
        pass
