// Problem 13460, as students write it.
const board = require("node:fs").readFileSync("/dev/stdin", "utf8").trim().split("\n").slice(1);

function find(piece) {
  const y = board.findIndex((row) => row.includes(piece));
  return [y, board[y].indexOf(piece)];
}

function roll(y, x, dy, dx) {
  let steps = 0;
  while (board[y][x] !== "O" && board[y + dy][x + dx] !== "#") [y, x, steps] = [y + dy, x + dx, steps + 1];
  return [y, x, steps];
}

function solve() {
  const queue = [[...find("R"), ...find("B"), 0]];
  const visited = new Set();
  while (queue.length > 0) {
    const [redY, redX, blueY, blueX, count] = queue.shift();
    if (count >= 10) break;
    for (const [dy, dx] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      let [ry, rx, redSteps] = roll(redY, redX, dy, dx);
      let [by, bx, blueSteps] = roll(blueY, blueX, dy, dx);
      if (board[by][bx] === "O") continue;
      if (board[ry][rx] === "O") return count + 1;
      if (ry === by && rx === bx) {
        if (redSteps > blueSteps) [ry, rx] = [ry - dy, rx - dx];
        else [by, bx] = [by - dy, bx - dx];
      }
      const key = `${ry},${rx},${by},${bx}`;
      if (!visited.has(key)) queue.push([ry, rx, by, bx, count + 1]);
      visited.add(key);
    }
  }
  return -1;
}

console.log(solve());
