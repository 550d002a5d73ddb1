"""Whole boards, level by level. The letters move on a copy, the marble in front first."""

import sys
from copy import deepcopy

n, m = map(int, input().split())


def tilt(board, down, right):
    cells = [(i, j) for i in range(n) for j in range(m) if board[i][j] in "RB"]
    cells.sort(key=lambda cell: -cell[0] * down - cell[1] * right)
    fallen = ""
    for i, j in cells:
        letter, board[i][j] = board[i][j], "."
        while board[i + down][j + right] == ".":
            i, j = i + down, j + right
        if board[i + down][j + right] == "O":
            fallen += letter
        else:
            board[i][j] = letter
    return fallen


level, seen = [[list(input()) for _ in range(n)]], set()
for count in range(1, 11):
    following = []
    for board in level:
        for down, right in (-1, 0), (1, 0), (0, -1), (0, 1):
            copy = deepcopy(board)
            fallen = tilt(copy, down, right)
            if fallen == "R":
                print(count)
                sys.exit()
            if not fallen and str(copy) not in seen:
                seen.add(str(copy))
                following.append(copy)
    level = following
print(-1)
