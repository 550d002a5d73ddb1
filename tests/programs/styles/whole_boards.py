# 13460. 방향마다 함수를 따로 쓰고, 보드를 통째로 들고 다닌다.
import sys

N, M = map(int, sys.stdin.readline().split())
grid = [list(sys.stdin.readline().strip()) for _ in range(N)]


def slide(board, y, x, dy, dx):
    ball, board[y][x] = board[y][x], "."
    while board[y + dy][x + dx] == ".":
        y += dy
        x += dx
    if board[y + dy][x + dx] != "O":
        board[y][x] = ball


def where(board, ball):
    for y in range(N):
        for x in range(M):
            if board[y][x] == ball:
                return y, x
    return None


def tilt(board, way):
    (ry, rx), (by, bx) = where(board, "R"), where(board, "B")
    if way == 0:
        dy, dx, red_first = -1, 0, ry < by
    elif way == 1:
        dy, dx, red_first = 1, 0, ry > by
    elif way == 2:
        dy, dx, red_first = 0, -1, rx < bx
    else:
        dy, dx, red_first = 0, 1, rx > bx
    if red_first:
        slide(board, ry, rx, dy, dx)
        slide(board, by, bx, dy, dx)
    else:
        slide(board, by, bx, dy, dx)
        slide(board, ry, rx, dy, dx)


level, visited = [grid], set()
for count in range(1, 11):
    following = []
    for old in level:
        for way in range(4):
            new = [row[:] for row in old]
            tilt(new, way)
            red, blue = where(new, "R"), where(new, "B")
            if blue is None:
                continue
            if red is None:
                print(count)
                sys.exit()
            if (red, blue) not in visited:
                visited.add((red, blue))
                following.append(new)
    level = following
print(-1)
