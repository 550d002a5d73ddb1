# Problem 13460, as students write it.
from collections import deque

n, m = map(int, input().split())
board = [input() for _ in range(n)]
at = {board[y][x]: (y, x) for y in range(n) for x in range(m)}


def roll(y: int, x: int, dy: int, dx: int) -> tuple[tuple[int, int], int]:
    steps = 0
    while board[y][x] != "O" and board[y + dy][x + dx] != "#":
        y, x, steps = y + dy, x + dx, steps + 1
    return (y, x), steps


def solve() -> int:
    queue = deque([(at["R"], at["B"], 0)])
    visited = {(at["R"], at["B"])}
    while queue:
        red, blue, count = queue.popleft()
        if count >= 10:
            break
        for dy, dx in (-1, 0), (1, 0), (0, -1), (0, 1):
            r, red_steps = roll(*red, dy, dx)
            b, blue_steps = roll(*blue, dy, dx)
            if b == at["O"]:
                continue
            if r == at["O"]:
                return count + 1
            if r == b and red_steps > blue_steps:
                r = (r[0] - dy, r[1] - dx)
            elif r == b:
                b = (b[0] - dy, b[1] - dx)
            if (r, b) not in visited:
                visited.add((r, b))
                queue.append((r, b, count + 1))
    return -1


print(solve())
