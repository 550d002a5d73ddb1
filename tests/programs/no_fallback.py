# Problem 5213. It traces the path back from the last tile, reached or not.
import sys

n, *pips = map(int, sys.stdin.read().split())
halves, cells = {}, [None]
for y in range(n):
    for x in range(y % 2, 2 * n - 1, 2):
        tile = len(cells)
        halves[y, x], halves[y, x + 1] = (tile, pips[2 * tile - 2]), (tile, pips[2 * tile - 1])
        cells.append((y, x))

parent, queue = {1: 0}, [1]
for tile in queue:
    y, left = cells[tile]
    for x in left, left + 1:
        for cell in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            other, shown = halves.get(cell, (0, 0))
            if shown == halves[y, x][1] and other not in parent:
                parent[other] = tile
                queue.append(other)

path = [len(cells) - 1]
while path[-1] != 1:
    path.append(parent[path[-1]])
print(len(path))
print(*reversed(path))
