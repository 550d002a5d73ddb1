// One judging: passes the judge's orders to the workers, and what came of them back.

import { referee } from "../engine";
import type { RunnerEvent, Turn } from "../library";
import { now } from "./clock";
import type { Pool, RuntimeError, Task } from "./pool";

const MILLISECONDS_BETWEEN_TICKS = 100;

export class JudgeSession {
  /** What stopped it, unless that was the user. */
  runtimeError: RuntimeError | null = null;
  #onStop = () => {};
  hasNews = false;
  /** Settles once it has been told to stop. */
  readonly stopped = new Promise<null>((resolve) => (this.#onStop = () => resolve(null)));
  /** The scripts that were built before the first report. Later ones are the judge's own edits. */
  readonly #originals = new Set<string>();
  #happened: RunnerEvent[] = [];
  #wake = () => {};

  /** Ends when the judge has. The judge must have been started. */
  async conduct(pool: Pool, onTurn: (turn: Turn) => void): Promise<void> {
    pool.serve({
      onEvent: (event) => this.#note(event),
      onRuntimeError: (runtimeError, task) => this.#fail(runtimeError, task),
    });
    const ticking = setInterval(() => {
      pool.tick();
      this.#wake();
    }, MILLISECONDS_BETWEEN_TICKS);
    try {
      // The judge's minute begins when there is a worker.
      while (pool.isStarting && this.#happened.length === 0) await this.#sleep();
      for (const began = now(); ; ) {
        const happened = this.#happened.splice(0);
        const turn = await referee.ask("proceed", { happened, now: now() - began });
        this.hasNews ||= turn.has_news;
        onTurn(turn);
        if (turn.is_over) return;
        for (const order of turn.orders) {
          if (order.to === "check" && !this.hasNews) this.#originals.add(order.script.text);
        }
        pool.submit(turn.orders);
        if (this.#happened.length === 0) await this.#sleep();
      }
    } finally {
      clearInterval(ticking);
      pool.serve(null);
    }
  }

  /** What has been found by now is kept. */
  stop(): void {
    this.#note({ was: "stopped" });
    this.#onStop();
  }

  /** An edit that cannot run here is merely no fix. */
  #fail(runtimeError: RuntimeError, task: Task | null): void {
    if (task?.to === "run" && this.hasNews && !this.#originals.has(task.job.script.text)) {
      const result = { end: { exit: 1 }, milliseconds: 0, memory: 0, output: "", errors: "" };
      this.#note({ was: "ran", run: task.run, result });
    } else {
      this.runtimeError ??= runtimeError;
      this.stop();
    }
  }

  #note(event: RunnerEvent): void {
    this.#happened.push(event);
    this.#wake();
  }

  #sleep(): Promise<void> {
    return new Promise((resolve) => (this.#wake = resolve));
  }
}
