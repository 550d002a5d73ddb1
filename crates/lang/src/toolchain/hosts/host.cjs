// Runs one script again and again, each time in a new context.
//
// Arguments: the script, and the files of its input, output and errors. The orders come on standard
// input and the replies go to standard output, as `Host` in the parent folder describes. So the
// script gets stand-ins for `process` and `fs`, and the host exits if it asks them for more.

const { Console } = require("node:console");
const fs = require("node:fs");
const path = require("node:path");
const { Writable } = require("node:stream");
const vm = require("node:vm");

const [script, inputFile, outputFile, errorFile] = process.argv.slice(2);
const filename = path.resolve(script);

/** @param {string} names */
const words = (names) => new Set(names.split(" "));
const MODULES = words("assert os path readline readline/promises string_decoder util");
const PROCESS = words("cwd env hrtime memoryUsage nextTick platform uptime version versions");
const FILE_CALLS = words("appendFileSync existsSync readFileSync readSync writeFileSync writeSync");
const GLOBALS = words(
  "Buffer TextDecoder TextEncoder clearImmediate clearInterval clearTimeout performance " +
    "queueMicrotask setImmediate setInterval setTimeout structuredClone",
);
/** Thrown to unwind a script that has exited. */
const EXIT = Symbol("exit");
const ORDER = Buffer.alloc(4096);

/** @returns {never} */
function decline() {
  process.exit(1);
}

/**
 * @param {object} own what the script sees
 * @param {(name: string) => unknown} other what it sees under any other name
 */
function standIn(own, other) {
  return new Proxy(own, {
    get: (target, name) =>
      name in target || typeof name === "symbol" ? Reflect.get(target, name) : other(name),
  });
}

class Case {
  /** @param {string[]} words the arguments of the script */
  constructor(words) {
    this.words = words;
    this.files = [
      fs.openSync(inputFile, "r"),
      fs.openSync(outputFile, "w"),
      fs.openSync(errorFile, "w"),
    ];
    /** @type {{ code: number, written: number } | undefined} */
    this.exit = undefined;
    /** @type {fs.ReadStream | undefined} */
    this.stdin = undefined;
    this.stdout = this.writer(1);
    this.stderr = this.writer(2);
    this.process = { exitCode: 0 };
  }

  /** @param {number} number */
  writer(number) {
    const fd = this.files[number];
    const stream = new Writable({
      write(chunk, _encoding, done) {
        fs.writeSync(fd, chunk);
        done();
      },
    });
    return Object.assign(stream, { fd });
  }

  /** What is written from now on would never have been. @param {unknown} code */
  stop(code) {
    const isPlain = typeof code === "number" && Number.isInteger(code) && code >= 0 && code < 256;
    const status = isPlain ? code : Number((code ?? 0) !== 0);
    this.exit ??= { code: status, written: fs.fstatSync(this.files[1]).size };
  }

  /** The case's own file in place of a standard stream. @param {unknown} file */
  file(file) {
    if (file === 0 || file === 1 || file === 2) return this.files[file];
    if (file === "/dev/stdin") return inputFile;
    return String(file).startsWith("/dev/") ? decline() : file;
  }

  fakeProcess() {
    const run = this;
    const own = {
      argv: [process.argv[0], filename, ...this.words],
      stdout: this.stdout,
      stderr: this.stderr,
      get stdin() {
        run.stdin ??= fs.createReadStream("", { fd: run.files[0], autoClose: false });
        return run.stdin;
      },
      get exitCode() {
        return run.process.exitCode;
      },
      set exitCode(code) {
        run.process.exitCode = Number.isInteger(code) ? code : decline();
      },
      /** @param {unknown} code */
      exit(code) {
        run.stop(code ?? run.process.exitCode);
        throw EXIT;
      },
    };
    return standIn(own, (name) => (PROCESS.has(name) ? Reflect.get(process, name) : decline()));
  }

  fakeFs() {
    /** @param {string} name */
    const call =
      (name) =>
      /** @param {unknown} file @param {unknown[]} rest */
      (file, ...rest) =>
        Reflect.get(fs, name)(this.file(file), ...rest);
    return standIn({}, (name) => (FILE_CALLS.has(name) ? call(name) : decline()));
  }

  /** @param {vm.Script} program */
  start(program) {
    const console = new Console({ stdout: this.stdout, stderr: this.stderr });
    const fakes = { console, fs: this.fakeFs(), process: this.fakeProcess() };
    const module = { exports: {} };
    /** @param {string} wanted */
    const load = (wanted) => {
      const name = wanted.replace(/^node:/, "");
      if (Object.hasOwn(fakes, name)) return Reflect.get(fakes, name);
      return MODULES.has(name) ? require(name) : decline();
    };
    // Where Node has it, this gives a global object as quick as the real one.
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    for (const name of GLOBALS) context[name] = Reflect.get(globalThis, name);
    Object.assign(context, { console, process: fakes.process, global: context });
    const main = program.runInContext(context);
    const own = [module.exports, Object.assign(load, { main: module }), module];
    main.call(module.exports, ...own, filename, path.dirname(filename));
  }

  /** @returns {number} the exit code */
  finish() {
    this.stop(this.process.exitCode);
    const { code, written } = this.exit ?? decline();
    if (fs.fstatSync(this.files[1]).size > written) fs.ftruncateSync(this.files[1], written);
    for (const file of this.files) fs.closeSync(file);
    return code;
  }
}

/** @type {{ text: string, program: vm.Script } | undefined} */
let known;

/** The search for a fix rewrites the script between cases. */
function compiled() {
  const text = fs.readFileSync(script, "utf8").replace(/^#!/, "//");
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${text}\n})`;
  if (known?.text !== text) known = { text, program: new vm.Script(wrapped, { filename }) };
  return known.program;
}

/** @type {Case | undefined} */
let current;

process.on("uncaughtException", () => current?.stop(1));
// Node says this when nothing is left to wait for, which is where a fresh process would end.
process.on("beforeExit", () => {
  fs.writeSync(1, `${current ? current.finish() : "ready"}\n`);
  const length = fs.readSync(0, ORDER);
  if (length === 0) process.exit(0);
  current = new Case(ORDER.toString("ascii", 0, length).match(/\S+/g) ?? []);
  setImmediate(() => current?.start(compiled()));
});
