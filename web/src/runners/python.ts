// The worker that runs Python. Starting takes seconds, so each run gets a copy of the memory instead.

import type { End, Job } from "../library";
import launcher from "./launcher.py";
import { type FromRunner, ran, serve, type Task } from "./messages";
import { boot, type Machine, snapshot } from "./pyodide";

const FOLDER = "/home/pyodide";
const ERRORS = "/tmp/errors";
// As launcher.py names them.
const [IMPORTS, COMPILED, LACKING] = ["/tmp/imports", "/tmp/compiled", "/tmp/lacking"];
/** WebAssembly's memory never shrinks, so a worker that has grown beyond this is replaced. */
const MAX_KEPT_BYTES = 400 << 20;
const STEPS_BETWEEN_CLOCKS = 64;
/** A longer time between two looks at the clock is taken for a machine that slept. */
const MAX_GAP = 5000;

class Stop {
  constructor(readonly end: End) {}
}

/** Holds a run to its limits. */
class Meter {
  job: Job | null = null;
  #spent = 0;
  #last = 0;
  #steps = 0;

  start(job: Job): void {
    [this.job, this.#spent, this.#last] = [job, 0, performance.now()];
  }

  get milliseconds(): number {
    const now = performance.now();
    this.#spent += Math.min(now - this.#last, MAX_GAP);
    this.#last = now;
    return this.#spent;
  }

  onStep(): void {
    if (!this.job || ++this.#steps % STEPS_BETWEEN_CLOCKS) return;
    if (this.milliseconds > this.job.milliseconds) throw new Stop("over-time");
  }

  onGrowth(bytes: number): void {
    if (this.job && bytes > this.job.memory) throw new Stop("over-memory");
  }

  onWritten(bytes: number): void {
    if (this.job && bytes > this.job.max_output) throw new Stop("over-output");
  }
}

class Interpreter {
  readonly #preloaded = new Set<string>();
  #restore: () => void;
  #script = "";

  constructor(
    readonly machine: Machine,
    readonly meter: Meter,
  ) {
    const { FS } = machine;
    const write = FS.write;
    FS.write = (stream, ...rest) => {
      const written = write(stream, ...rest);
      meter.onWritten(stream.node.usedBytes ?? 0);
      return written;
    };
    FS.writeFile("/tmp/launcher.py", launcher);
    this.#call("import sys; sys.path.append('/tmp'); import launcher; sys.path.pop()");
    this.#restore = snapshot(machine);
  }

  perform(task: Task): FromRunner {
    const { text, name } = "job" in task ? task.job.script : task.check;
    const {
      input = "",
      input_file = "input",
      output_file = "output",
    } = "job" in task ? task.job : {};
    const { FS } = this.machine;
    this.#restore();
    FS.chdir(FOLDER);
    for (const file of [...FS.readdir(FOLDER), LACKING]) this.#remove(file);
    FS.writeFile(name, text);
    FS.writeFile(input_file, input);
    const output = `${FOLDER}/${output_file}`;
    this.#redirect({ stdin: `${FOLDER}/${input_file}`, stdout: output, stderr: ERRORS });
    if (text !== this.#script) this.#prepare(text);

    if ("check" in task) {
      const end = this.#call("launcher.check()");
      const compiles = typeof end === "object" && end.exit === 0;
      return { is: "checked", refusal: compiles ? null : this.#read(ERRORS) };
    }
    this.meter.start(task.job);
    const end = this.#call("launcher.run()");
    const { milliseconds } = this.meter;
    this.meter.job = null;
    const what = this.#read(LACKING);
    if (end === "too-deep") return { is: end };
    if (what) return { is: "lacking", what };
    const streams = { output: this.#read(output), errors: this.#read(ERRORS) };
    const usage = { milliseconds, memory: this.machine._sbrk(0) >>> 0, ...streams };
    return ran(milliseconds > task.job.milliseconds ? "over-time" : end, usage);
  }

  #prepare(text: string): void {
    this.#script = text;
    this.#remove(COMPILED);
    const lines = text.match(/\b(?:import|from)[ \t][^\n]*/g) ?? [];
    const names = lines.flatMap((line) => line.match(/\w+/g) ?? []);
    const known = this.#preloaded.size;
    for (const name of names) this.#preloaded.add(name);
    if (this.#preloaded.size === known) return;
    this.machine.FS.writeFile(IMPORTS, names.join(" "));
    this.#call("launcher.preload()");
    this.#restore = snapshot(this.machine);
  }

  /** Closes every file, so that these become 0, 1 and 2. */
  #redirect(paths: Record<string, string>): void {
    const { FS } = this.machine;
    for (const stream of FS.streams) if (stream) FS.close(stream);
    for (const [name, path] of Object.entries(paths)) {
      FS.open(path, name === "stdin" ? "r" : "w");
      this.#remove(`/dev/${name}`);
      FS.symlink(path, `/dev/${name}`);
    }
  }

  #call(code: string): End | "too-deep" {
    try {
      return { exit: -this.machine._PyRun_SimpleString(this.machine.stringToNewUTF8(code)) };
    } catch (thrown) {
      if (thrown instanceof Stop) return thrown.end;
      const { name, status = 0 } = thrown as { name?: string; status?: number };
      if (name === "ExitStatus") return { exit: status };
      if (name === "RangeError" || name === "InternalError") return "too-deep";
      throw thrown;
    }
  }

  #read(path: string): string {
    try {
      return new TextDecoder().decode(this.machine.FS.readFile(path));
    } catch {
      return "";
    }
  }

  #remove(path: string): void {
    try {
      this.machine.FS.unlink(path);
    } catch {}
  }
}

serve(async (send, files) => {
  const meter = new Meter();
  const interpreter = new Interpreter(await boot(files, meter), meter);
  return (task) => {
    send(interpreter.perform(task));
    if (interpreter.machine.HEAPU8.length <= MAX_KEPT_BYTES) send({ is: "ready", isFresh: true });
  };
});
