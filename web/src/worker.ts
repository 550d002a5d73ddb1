// Runs the library off the page's thread. Requests are answered in order, one reply each.

import { XzReadableStream } from "xz-decompress";
import type { FromWorker, ToWorker } from "./protocol";

interface Library {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  load(): void;
  ask(): void;
}

const MILLISECONDS_BETWEEN_REPORTS = 100;

let library: Library;
let reported = 0;
let queue = Promise.resolve();

const send = (message: FromWorker) => postMessage(message);

function read(start: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(library.memory.buffer, start, length));
}

function write(text: string): void {
  const bytes = new TextEncoder().encode(text);
  // Reserving may grow the memory, which replaces its buffer.
  const start = library.reserve(bytes.length);
  new Uint8Array(library.memory.buffer, start, bytes.length).set(bytes);
}

const page = {
  reply: (start: number, length: number) => send(JSON.parse(read(start, length))),
  progress(start: number, length: number) {
    if (performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS) return;
    reported = performance.now();
    send({ progress: read(start, length) });
  },
};

async function handle(message: ToWorker): Promise<void> {
  if ("library" in message) {
    const unpacked = new XzReadableStream(new Response(message.library).body as ReadableStream);
    const bytes = await new Response(unpacked).arrayBuffer();
    const { instance } = await WebAssembly.instantiate(bytes, { page });
    library = instance.exports as unknown as Library;
    return;
  }
  if (message.text !== null) {
    write(message.text);
    library.load();
  }
  write(message.request);
  library.ask();
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  queue = queue.then(() => handle(data)).catch(() => send({ crashed: true }));
});
