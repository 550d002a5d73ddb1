// Standard input and output as streams, and `readline` over the first.

import { Buffer } from "buffer";
import { EventEmitter } from "events";
import type { Run } from "./run";

/** As in Node.js, where a program that heeds only its first chunk fails on a large input. */
const CHUNK = 64 << 10;

export type Data = string | Uint8Array;
export type Writable = ReturnType<typeof writable>;

export const textOf = (data: Data): string => Buffer.from(data as Uint8Array).toString();

export function writable(run: Run, stream: "output" | "errors") {
  const write = (data: Data, ...rest: unknown[]) => {
    if (typeof data !== "string" && !(data instanceof Uint8Array)) {
      const wanted = "of type string or an instance of Buffer or Uint8Array";
      throw new TypeError(`The "chunk" argument must be ${wanted}. Received type ${typeof data}`);
    }
    run.write(stream, typeof data === "string" ? data : textOf(data));
    const done = rest.at(-1);
    if (typeof done === "function") run.after(0, () => done());
    return true;
  };
  const end = (data: Data = "") => write(data);
  const fd = stream === "output" ? 1 : 2;
  return run.imitating("stdout", Object.assign(new EventEmitter(), { write, end, fd }));
}

/** Yields what `emitter` emits as `name`, until it emits `last`. */
function iterate<T>(emitter: EventEmitter, name: string, last: string): AsyncGenerator<T> {
  let [waiting, isOver, wake]: [T[], boolean, () => void] = [[], false, () => {}];
  emitter.on(name, (item) => {
    waiting.push(item);
    wake();
  });
  emitter.on(last, () => {
    isOver = true;
    wake();
  });
  return (async function* () {
    while (waiting.length > 0 || !isOver) {
      if (waiting.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const taken = waiting;
      waiting = [];
      yield* taken;
    }
  })();
}

/** `take` gives up to so many further characters. */
export function readable(run: Run, take: (most: number) => string) {
  let [isText, isFlowing, isPlanned, hasEnded, held] = [false, false, false, false, ""];
  const chunk = (text: string) => (isText ? text : Buffer.from(text));
  const deliver = () => {
    isPlanned = false;
    if (!isFlowing || hasEnded) return;
    const text = take(CHUNK);
    held += text;
    if (stream.listenerCount("readable") > 0) stream.emit("readable");
    else if (text) stream.read();
    hasEnded = !text;
    if (hasEnded) for (const name of ["end", "close"]) stream.emit(name);
    else plan();
  };
  const plan = () => {
    if (!isPlanned) run.after(0, deliver);
    isPlanned = true;
  };
  const changing = (change: () => unknown) => (): EventEmitter => {
    change();
    return imitation;
  };
  const resume = changing(() => {
    isFlowing = true;
    plan();
  });
  const pause = changing(() => (isFlowing = false));
  const stream = Object.assign(new EventEmitter(), {
    fd: 0,
    resume,
    pause,
    destroy: pause,
    setEncoding: changing(() => (isText = true)),
    read(): Data | null {
      const data = held ? chunk(held) : null;
      held = "";
      if (data) stream.emit("data", data);
      return data;
    },
    [Symbol.asyncIterator]: (): AsyncGenerator<Data> => iterate(stream, "data", "end"),
  });
  stream.on("newListener", (name) => (name === "data" || name === "readable") && resume());
  const imitation = run.imitating("stdin", stream);
  return imitation;
}

type Readable = ReturnType<typeof readable>;
type Options = { input: Readable; output?: Writable | undefined; prompt?: string };

export function createInterface(run: Run, first: Options | Readable, second?: Writable) {
  const options: Options = "input" in first ? first : { input: first, output: second };
  const { input, output } = options;
  let [rest, prompt, isClosed] = ["", options.prompt ?? "> ", false];
  let asking: ((line: string) => void) | null = null;
  const lines = Object.assign(new EventEmitter(), {
    input,
    output,
    close() {
      input.pause();
      if (isClosed) return;
      isClosed = true;
      lines.emit("close");
    },
    pause: input.pause,
    resume: input.resume,
    setPrompt(text: string) {
      prompt = text;
    },
    prompt: () => void output?.write(prompt),
    /** Without `answer`, it is that of `readline/promises`. */
    question(query: string, answer?: (line: string) => void): Promise<string> {
      output?.write(query);
      return new Promise((resolve) => (asking ??= answer ?? resolve));
    },
    [Symbol.asyncIterator]: (): AsyncGenerator<string> => iterate(lines, "line", "close"),
  });
  const give = (line: string) => {
    const answer = asking;
    asking = null;
    if (answer) answer(line);
    else lines.emit("line", line);
  };
  input.setEncoding();
  input.on("data", (data) => {
    const whole = (rest + data).split("\n");
    rest = whole.pop() ?? "";
    whole.forEach(give);
  });
  input.on("end", () => {
    if (rest) give(rest);
    lines.close();
  });
  return run.imitating("Interface", lines);
}
