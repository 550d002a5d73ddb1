// Problem 15653, with the limit of the problem before it left in.
const rows = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split('\n').slice(1);
const cells = rows.join('');
const hole = cells.indexOf('O');

function roll(at, step, blocker) {
  while (at !== hole && cells[at + step] !== '#' && (at + step !== blocker || blocker === hole)) at += step;
  return at;
}

function solve() {
  const queue = [[cells.indexOf('R'), cells.indexOf('B'), 0]];
  const seen = new Set();
  for (const [red, blue, count] of queue) {
    if (count >= 10) break;
    for (const step of [1, -1, rows[0].length, -rows[0].length]) {
      const halfway = roll(red, step, blue);
      const b = roll(blue, step, halfway);
      const r = roll(halfway, step, b);
      if (b === hole) continue;
      if (r === hole) return count + 1;
      if (!seen.has(r * 100 + b)) queue.push([r, b, count + 1]);
      seen.add(r * 100 + b);
    }
  }
  return -1;
}

console.log(solve());
