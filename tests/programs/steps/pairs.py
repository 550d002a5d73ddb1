"""Recursion on two (x, y) pairs, counted from 1. A dropped marble stays put, beside a flag."""

import sys

rows = ["", *(" " + line for line in sys.stdin.read().split()[2:])]
where = {letter: (x, y) for y, row in enumerate(rows) for x, letter in enumerate(row)}
best, depths = 11, {}


def slide(marble, other, way):
    x, y = marble
    while rows[y + way[1]][x + way[0]] != "#" and (x + way[0], y + way[1]) != other:
        if rows[y + way[1]][x + way[0]] == "O":
            return (x, y), True
        x, y = x + way[0], y + way[1]
    return (x, y), False


def visit(blue, red, depth, red_fell, blue_fell):
    global best
    if blue_fell or depth >= best:
        return
    if red_fell:
        best = depth
        return
    if depths.get((red, blue), 99) <= depth:
        return
    depths[red, blue] = depth
    for way in (0, -1), (0, 1), (-1, 0), (1, 0):
        lead = (red[0] - blue[0]) * way[0] + (red[1] - blue[1]) * way[1]
        if lead > 0:
            new_red, won = slide(red, blue, way)
            new_blue, lost = slide(blue, None if won else new_red, way)
        else:
            new_blue, lost = slide(blue, red, way)
            new_red, won = slide(red, new_blue, way)
        visit(new_blue, new_red, depth + 1, won, lost)


visit(where["B"], where["R"], 0, False, False)
print(best if best <= 10 else -1)
