"""A queue of four integers. Both marbles roll, and the one that came further steps back."""

from collections import deque

n, m = map(int, input().split())
board = [list(input()) for _ in range(n)]


def find(letter):
    return next((i, j) for i in range(n) for j in range(m) if board[i][j] == letter)


def roll(x, y, dx, dy):
    steps = 0
    while board[x + dx][y + dy] != "#" and board[x][y] != "O":
        x += dx
        y += dy
        steps += 1
    return x, y, steps


def search():
    queue, seen = deque([(*find("R"), *find("B"), 1)]), set()
    while queue:
        rx, ry, bx, by, count = queue.popleft()
        if count > 10:
            break
        for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
            nrx, nry, red_steps = roll(rx, ry, dx, dy)
            nbx, nby, blue_steps = roll(bx, by, dx, dy)
            if board[nbx][nby] == "O":
                continue
            if board[nrx][nry] == "O":
                return count
            if (nrx, nry) == (nbx, nby):
                if red_steps > blue_steps:
                    nrx, nry = nrx - dx, nry - dy
                else:
                    nbx, nby = nbx - dx, nby - dy
            if (nrx, nry, nbx, nby) not in seen:
                seen.add((nrx, nry, nbx, nby))
                queue.append((nrx, nry, nbx, nby, count + 1))
    return -1


print(search())
