// Problem 13460, in the styles of tests/judge_warm.rs. It is right only if nothing is left over.
const fs = require("node:fs");

const STYLE = "$STYLE";
fs.appendFileSync("$RUNS", module.id ? "f" : "w");
Set.prototype.seen ??= new Set();
globalThis.lines ??= [];

function solve(cells, width) {
  const hole = cells.indexOf("O");
  const roll = (at, step, blocker) => {
    const isFree = (cell) => cells[cell] !== "#" && (cell !== blocker || cell === hole);
    while (at !== hole && isFree(at + step)) at += step;
    return at;
  };
  const { seen } = Set.prototype;
  const queue = [[cells.indexOf("R"), cells.indexOf("B"), 0]];
  for (const [red, blue, count] of queue) {
    for (const step of count < 10 ? [1, -1, width, -width] : []) {
      const halfway = roll(red, step, blue);
      const b = roll(blue, step, halfway);
      const r = roll(halfway, step, b);
      if (r === hole && b !== hole) return count + 1;
      if (b !== hole && !seen.has(r * 100 + b)) queue.push([r, b, count + 1]);
      seen.add(r * 100 + b);
    }
  }
  return -1;
}

function answerTo(text) {
  const [size, ...rows] = text.trim().split("\n");
  const answer = solve(rows.join(""), rows[0].length);
  const style = ["exit", "raw", "later", "hook"].includes(STYLE) || size === "7 9" ? STYLE : "";
  if (style === "raw") return fs.writeSync(1, `${answer}`);
  if (style === "later") return setTimeout(() => process.stdout.write(`${answer}`), 2);
  if (style === "hook") return process.on("exit", () => console.log(answer));
  try {
    if (style === "write-after-exit") process.exit();
  } finally {
    console.log(answer);
  }
  if (style === "exit") {
    setImmediate(() => console.log("never printed"));
    process.exit(0);
  }
  if (style === "exit-code") process.exitCode = 3;
  if (style === "rejection") Promise.reject(new Error("unheard"));
  if (style === "flood") console.log(" ".repeat(17 << 20));
  while (style === "endless");
}

if (STYLE === "readline") {
  const reader = require("node:readline").createInterface({ input: process.stdin, output: process.stdout });
  reader.on("line", (line) => lines.push(line)).on("close", () => answerTo(lines.join("\n")));
} else if (STYLE === "stream") {
  process.stdin.on("data", (chunk) => lines.push(chunk)).on("end", () => answerTo(lines.join("")));
} else {
  answerTo(fs.readFileSync(STYLE === "raw" ? 0 : "/dev/stdin").toString());
}
