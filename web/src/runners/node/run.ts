// One run of a script: its streams, its event loop and its end.

import { EventEmitter } from "events";
import { inspect } from "node-inspect-extracted";
import type { End, Job } from "../../library";
import { type FromRunner, ran } from "../messages";

/** Recursion on a shorter input is endless if it fills a browser's stack. On a longer it may not be. */
const MAX_SHALLOW_INPUT = 2000;
/** With fewer of its own calls on top, it may be a spread of many arguments that overflows. */
const MIN_RECURSION = 5;
const STREAMS = ["stdin", "stdout", "Interface"];

/** Is thrown through the program once its run has ended. */
const ENDED = Symbol("ended");

const now = performance.now.bind(performance);
const channel = new MessageChannel();

/** Lets every promise settle. */
function settle(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

export interface Timer {
  due: number;
  action(): void;
}

export class Run {
  readonly process: EventEmitter & { exitCode?: number | string } = new EventEmitter();
  /** How much of standard input has been read. */
  consumed = 0;
  readonly #began = now();
  readonly #streams = { output: "", errors: "" };
  #timers: Timer[] = [];
  /** Timers do not wait, but their time counts. */
  #slept = 0;
  #isExiting = false;
  #hasEnded = false;

  constructor(
    readonly job: Job,
    readonly send: (message: FromRunner) => void,
  ) {}

  async perform(main: () => unknown): Promise<void> {
    this.after(0, () => void Promise.resolve(main()).catch((thrown) => this.crash(thrown)));
    for (let timer = this.#timers.shift(); timer && !this.#hasEnded; timer = this.#timers.shift()) {
      this.#slept = Math.max(this.#slept, timer.due);
      this.guarded(
        this.#slept > this.job.milliseconds ? () => this.#end("over-time") : timer.action,
      );
      await settle();
      // A rejection that nobody handles is told a turn later.
      if (this.#timers.length === 0) await settle();
    }
    this.guarded(() => this.exit());
  }

  after(milliseconds: number, action: () => void, timer = { due: 0, action }): Timer {
    timer.due = this.#slept + milliseconds;
    const place = this.#timers.findLastIndex(({ due }) => due <= timer.due) + 1;
    this.#timers.splice(place, 0, timer);
    return timer;
  }

  cancel(timer: unknown): void {
    this.#timers = this.#timers.filter((other) => other !== timer);
  }

  guarded(action: () => void): void {
    try {
      if (!this.#hasEnded) action();
    } catch (thrown) {
      this.crash(thrown);
    }
  }

  write(stream: "output" | "errors", text: string): void {
    if (this.#hasEnded) throw ENDED;
    this.#streams[stream] += text;
    if (this.#streams[stream].length > this.job.max_output) this.#end("over-output");
  }

  holds(bytes: number): void {
    if (bytes > this.job.memory && !this.#hasEnded) this.#end("over-memory");
  }

  exit(code = this.process.exitCode ?? 0): never {
    this.process.exitCode = code;
    if (!this.#isExiting) {
      this.#isExiting = true;
      this.process.emit("exit", code);
    }
    this.#end({ exit: Number(this.process.exitCode) & 0xff });
  }

  lack(what: string): never {
    this.#tell({ is: "lacking", what });
  }

  crash(thrown: unknown): void {
    if (thrown === ENDED) return;
    this.guarded(() => {
      const said = thrown instanceof Error ? String(thrown) : inspect(thrown);
      const isOverflow = /call stack size|too much recursion|too many (function )?arguments/.test(
        said,
      );
      const calls = this.#ownCalls(thrown);
      const isEndless = calls.length >= MIN_RECURSION && this.job.input.length <= MAX_SHALLOW_INPUT;
      if (isOverflow && !isEndless) this.#tell({ is: "too-deep" });
      if (/out of memory|allocation failed/i.test(said)) this.#end("over-memory");
      if (!this.#isExiting && this.process.emit("uncaughtException", thrown)) return;
      this.write("errors", `${said}\n${calls.join("")}`);
      this.exit(1);
    });
  }

  /** The script's part of a stack, which each browser writes in its own way. */
  #ownCalls(thrown: unknown): string[] {
    if (!(thrown instanceof Error)) return [];
    // Safari gives the place beside the stack, and no file for what was evaluated.
    const {
      line: at,
      column,
      sourceURL,
    } = thrown as { line?: number; column?: number; sourceURL?: string };
    const place = at && !sourceURL ? `${this.job.script.name}:${at}:${column}` : "";
    const stack = `${place}\n${thrown.stack}`;
    const calls = [...stack.matchAll(/(?:([\w$]+)(?: \(|@))?(main\.[cm]js:\d+:\d+)/g)].slice(0, 10);
    const line = ([, name, place]: RegExpExecArray) =>
      name && name !== "eval" ? `    at ${name} (${place})\n` : `    at ${place}\n`;
    return calls.map(line);
  }

  #end(end: End): never {
    const milliseconds = now() - this.#began + this.#slept;
    const usage = { milliseconds, memory: 0, ...this.#streams };
    this.#tell(ran(milliseconds > this.job.milliseconds ? "over-time" : end, usage));
  }

  /** The result goes out at once, since the program may catch what is thrown. */
  #tell(message: FromRunner): never {
    if (!this.#hasEnded) this.send(message);
    this.#hasEnded = true;
    throw ENDED;
  }

  /** Editors add imports that are never used, so only its use ends the run without a verdict. */
  standIn(what: string): object {
    const lack = () => this.lack(what);
    // Turning it into text or a number asks for a symbol.
    const get = (_: object, key: string | symbol) => (typeof key === "string" ? standIn : lack());
    const standIn: object = new Proxy(class {}, { get, apply: lack, construct: lack });
    return standIn;
  }

  /** Has stand-ins for the members that only the real one has. */
  imitating<T extends object>(name: string, imitation: T): T {
    const get = (target: T, key: string | symbol) => {
      if (typeof key !== "string" || key in target || !NODE_NAMES[name]?.includes(key)) {
        return Reflect.get(target, key);
      }
      // A stream's state is tested, and no stand-in would notice that.
      return STREAMS.includes(name) ? this.lack(`${name}.${key}`) : this.standIn(`${name}.${key}`);
    };
    return new Proxy(imitation, { get });
  }
}
