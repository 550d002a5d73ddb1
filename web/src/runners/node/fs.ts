// A file system that holds standard input and output, and nothing else.

import { Buffer } from "buffer";
import type { Run } from "./run";
import { type Data, readable, textOf, writable } from "./streams";

type File = string | number;
type Encoding = string | { encoding?: string | null } | undefined;

export function takeInput(run: Run, most: number): string {
  const text = run.job.input.slice(run.consumed, run.consumed + most);
  run.consumed += text.length;
  return text;
}

export function fileSystem(run: Run) {
  const { input, input_file, output_file } = run.job;
  const numberOf = (file: File) => {
    if (typeof file === "number") return file;
    const names = [
      ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", input_file],
      ["/dev/stdout", output_file],
      ["/dev/stderr"],
    ];
    return names.findIndex((paths) => paths.includes(String(file).replace(/^(\.\/)+/, "")));
  };
  const open = (file: File) => {
    if (numberOf(file) === 0) return 0;
    const missing = new Error(`ENOENT: no such file or directory, open '${file}'`);
    throw Object.assign(missing, { code: "ENOENT" });
  };
  const hasEncoding = (options: Encoding) =>
    Boolean(typeof options === "object" ? options?.encoding : options);
  const readFileSync = (file: File, options?: Encoding) => {
    open(file);
    const text = file === 0 ? takeInput(run, input.length) : input;
    return hasEncoding(options) ? text : Buffer.from(text);
  };
  const streams = [writable(run, "output"), writable(run, "errors")];
  /** What goes to any other file is dropped. */
  const write = (file: File, data: Data) => {
    streams[numberOf(file) - 1]?.write(data);
    return textOf(data).length;
  };
  return run.imitating("fs", {
    readFileSync,
    readFile(file: File, ...rest: unknown[]) {
      const done = rest.pop() as (error: null, data: Data) => void;
      run.after(0, () => done(null, readFileSync(file, rest[0] as Encoding)));
    },
    readSync(file: number, into: Uint8Array, place?: unknown, most?: number, position?: unknown) {
      if (typeof place === "object" || (typeof position === "number" && position >= 0)) {
        run.lack("fs.readSync");
      }
      open(file);
      const start = Number(place ?? 0);
      const bytes = Buffer.from(takeInput(run, most ?? into.length - start));
      into.set(bytes, start);
      return bytes.length;
    },
    createReadStream(file: File, options?: Encoding) {
      open(file ?? 0);
      const stream = readable(run, (most) => takeInput(run, most));
      return hasEncoding(options) ? stream.setEncoding() : stream;
    },
    createWriteStream: (file: File) =>
      streams[numberOf(file) - 1] ?? run.lack("fs.createWriteStream"),
    openSync: (file: File, flags = "r") => (flags === "r" ? open(file) : numberOf(file)),
    closeSync() {},
    existsSync: (file: File) => numberOf(file) >= 0,
    writeSync(file: File, data: Data, place?: unknown, length?: number) {
      if (typeof data === "string") return write(file, data);
      if (place && typeof place === "object") run.lack("fs.writeSync");
      return write(file, data.subarray(Number(place ?? 0)).subarray(0, length));
    },
    writeFileSync: write,
    appendFileSync: write,
    promises: run.imitating("fs/promises", {
      readFile: async (file: File, options?: Encoding) => readFileSync(file, options),
    }),
  });
}
