// Runs a script on a thread with a deep stack, where the system gives the main thread none.
//
// Argument: the script. A thread's own standard streams go through the main thread, so here they are
// joined to the real ones, which are files.

const fs = require("node:fs");
const path = require("node:path");
const { Worker, isMainThread, workerData } = require("node:worker_threads");

/** @param {import("node:stream").Writable} stream @param {number} fd */
function writeStraightTo(stream, fd) {
  stream._writev = (pieces, done) => {
    for (const { chunk, encoding } of pieces) fs.writeSync(fd, Buffer.from(chunk, encoding));
    done();
  };
  Object.assign(stream, { fd });
}

if (isMainThread) {
  const options = { workerData: process.argv[2], resourceLimits: { stackSizeMb: 64 } };
  const worker = new Worker(__filename, options);
  worker.on("error", (error) => console.error(error));
  worker.on("exit", (code) => process.exit(code));
} else {
  const stdin = fs.createReadStream("", { fd: 0, autoClose: false });
  Object.defineProperty(process, "stdin", { value: stdin });
  writeStraightTo(process.stdout, 1);
  writeStraightTo(process.stderr, 2);
  process.argv[1] = path.resolve(workerData);
  require("node:module").runMain(process.argv[1]);
}
