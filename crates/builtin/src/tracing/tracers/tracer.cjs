// Records the small integers of a program in JavaScript, as `../trace.rs` describes.

// biome-ignore lint/correctness/noUnusedVariables: the statements that are added to a program use it
const tiltile_tracer = (() => {
  const MAX_SNAPSHOTS = 10_000;
  // Longer sequences, at each depth of nesting, are tables and not positions.
  const MAX_LENGTHS = [9, 5, 2];
  const record = ["0 1 >"];
  let [snapshots, ending] = [0, "end"];

  globalThis.process.on("uncaughtException", cut);
  globalThis.process.on("exit", () => {
    globalThis.process.stdout.write(`\n@tiltile\n${record.join("")}\n${ending}\n`);
    globalThis.process.exitCode = 0;
  });

  function cut() {
    ending = "cut";
    globalThis.process.exit(0);
  }

  /** The row and column of R and then of B. A marble that is not there once is at -1.
   * @param {unknown[][]} rows */
  const marbles = (rows) =>
    ["R", "B"].flatMap((letter) => {
      const cells = rows.flatMap((row, y) => row.flatMap((it, x) => (it === letter ? [y, x] : [])));
      return cells.length === 2 ? cells : [-1, -1];
    });

  /** @param {string} path @param {unknown} value @param {number} nesting */
  function read(path, value, nesting) {
    if (typeof value === "number") {
      record.push(` ${path}=${Number.isInteger(value) && value >= -1 && value <= 12 ? value : ""}`);
    } else if (Array.isArray(value) && value[0]?.[0] === "#" && value.every(Array.isArray)) {
      for (const [at, it] of marbles(value).entries()) read(`${path}:${at}`, it, nesting);
    } else if (typeof value === "object" && value !== null && nesting < MAX_LENGTHS.length) {
      if (Array.isArray(value) && value.length > MAX_LENGTHS[nesting]) return;
      const parts = Object.entries(value).filter(([key]) => /^\w+$/.test(key));
      if (parts.length > MAX_LENGTHS[0]) return;
      for (const [key, part] of parts) read(`${path}.${key}`, part, nesting + 1);
    }
  }

  return {
    depth: 0,
    /** @param {number} line @param {string} mark */
    snapshot(line, mark) {
      if (++snapshots > MAX_SNAPSHOTS) cut();
      record.push(`\n${this.depth} ${line} ${mark}`);
    },
    /** @param {string} name @param {() => unknown} get It throws if the name has no value yet. */
    see(name, get) {
      try {
        read(name, get(), 0);
      } catch {}
    },
    /** @param {number} line @param {string} name @param {unknown} queue */
    last(line, name, queue) {
      if (!Array.isArray(queue)) return;
      this.snapshot(line, "+");
      read(`+${name}`, queue.at(-1), 0);
    },
  };
})();
