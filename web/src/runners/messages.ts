// What passes between the page and a worker that runs programs.

import type { End, Job, RunResult, Script } from "../library";

export type Task = { check: Script } | { job: Job };

/** A worker that does not say `ready` soon after a task's result is replaced. */
export type FromRunner =
  | { is: "ready"; isFresh: boolean }
  | { is: "checked"; refusal: string | null }
  | { is: "ran"; result: RunResult }
  /** The program needs something that the online judge has and this runtime lacks. */
  | { is: "lacking"; what: string }
  | { is: "too-deep" }
  | { is: "broken"; why: string };

/** A worker's port comes with the message that starts it. */
export type ToFrame = { start: number; source: string; files: Uint8Array[] } | { stop: number };

/** As much of a stream as is kept only to be shown. */
const EXCERPT = 64 << 10;

export function ran(
  end: End,
  { output, errors, ...usage }: Omit<RunResult, "end">,
): FromRunner & { is: "ran" } {
  const isWhole = typeof end === "object" && end.exit === 0;
  const kept = {
    output: isWhole ? output : output.slice(0, EXCERPT),
    errors: errors.slice(-EXCERPT),
  };
  return { is: "ran", result: { end, ...usage, ...kept } };
}

type Send = (message: FromRunner) => void;

/** Makes this worker one that does tasks, in order, with what `start` returns. */
export function serve(
  start: (send: Send, files: Uint8Array[]) => Promise<(task: Task) => unknown>,
): void {
  const open = async ({ data, ports: [port] }: MessageEvent<Uint8Array[]>) => {
    if (!port) return;
    const send: Send = (message) => port.postMessage(message);
    const fail = (error: unknown) => send({ is: "broken", why: String(error) });
    try {
      const perform = await start(send, data);
      port.onmessage = ({ data }) => (async () => perform(data))().catch(fail);
      send({ is: "ready", isFresh: true });
    } catch (error) {
      fail(error);
    }
  };
  addEventListener("message", open, { once: true });
}
