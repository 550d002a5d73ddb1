"""Objects in a Queue for each marble. The marbles advance together, a cell at a time."""

from __future__ import annotations

from dataclasses import dataclass
from queue import Queue


@dataclass(frozen=True)
class Marble:
    x: int
    y: int


class Solver:
    def __init__(self):
        self.rows = [input() for _ in range(int(input().split()[0]))]
        self.reds, self.blues, self.counts = Queue(), Queue(), {}

    def find(self, letter):
        y = next(y for y, row in enumerate(self.rows) if letter in row)
        return Marble(self.rows[y].index(letter), y)

    def at(self, marble):
        return self.rows[marble.y][marble.x]

    def advance(self, marble, other, dx, dy):
        ahead = Marble(marble.x + dx, marble.y + dy)
        is_blocked = self.at(ahead) == "#" or (ahead == other and self.at(other) != "O")
        return marble if is_blocked or self.at(marble) == "O" else ahead

    def offer(self, red, blue, count):
        if (red, blue) not in self.counts:
            self.counts[red, blue] = count
            self.reds.put(red)
            self.blues.put(blue)

    def solve(self):
        self.offer(self.find("R"), self.find("B"), 0)
        while not self.reds.empty():
            red = self.reds.get()
            blue = self.blues.get()
            count = self.counts[red, blue] + 1
            for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
                r, b, last = red, blue, None
                while (r, b) != last:
                    last = r, b
                    r = self.advance(r, b, dx, dy)
                    b = self.advance(b, r, dx, dy)
                if self.at(b) == "O" or count > 10:
                    continue
                if self.at(r) == "O":
                    return count
                self.offer(r, b, count)
        return -1


print(Solver().solve())
