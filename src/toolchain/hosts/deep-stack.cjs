// Runs a script on a thread with a deep stack, where the system gives the main thread none.
//
// Argument: the script. Its standard streams are files, and it gets the kinds of stream that Node.js
// makes for files.

const fs = require("node:fs");
const path = require("node:path");
const { Writable } = require("node:stream");
const { Worker, isMainThread, workerData } = require("node:worker_threads");

/** @param {number} fd */
function writer(fd) {
  const stream = new Writable({
    write(chunk, _encoding, done) {
      fs.writeSync(fd, chunk);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

if (isMainThread) {
  const options = { workerData: process.argv[2], resourceLimits: { stackSizeMb: 64 } };
  const worker = new Worker(__filename, options);
  worker.on("error", (error) => console.error(error));
  worker.on("exit", (code) => process.exit(code));
} else {
  Object.defineProperties(process, {
    stdin: { value: fs.createReadStream("", { fd: 0, autoClose: false }) },
    stdout: { value: writer(1) },
    stderr: { value: writer(2) },
  });
  process.argv[1] = path.resolve(workerData);
  require("node:module").runMain(process.argv[1]);
}
