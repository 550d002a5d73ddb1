// One judging: passes the judge's orders to the workers, and what came of them back.

import { judgeEngine } from "../engine";
import type { Order, RunnerEvent, Turn } from "../library";
import { inOrder } from "../tasks";
import { say } from "../words";
import { now } from "./clock";
import type { Pool, RuntimeError, Task } from "./pool";

const MILLISECONDS_BETWEEN_TICKS = 100;

/** The library and the workers serve one session at a time. */
export const inTurn = inOrder();

export function explain(runtimeError: RuntimeError): string {
  if (runtimeError.is === "too-deep") return say("too_deep");
  if (runtimeError.is === "lacking") return `${say("lacking")} (${runtimeError.what})`;
  return `${say("runtime_broken")} (${runtimeError.why})`;
}

/** Only the pool that has a run knows which that is, so an order to abandon one goes to all. */
function isFor(order: Order, language: string): boolean {
  return (
    order.to === "abandon" || (order.to === "run" ? order.job : order).script.language === language
  );
}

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
  async conduct(pools: Map<string, Pool>, onTurn: (turn: Turn) => void): Promise<void> {
    const all = [...pools.values()];
    for (const pool of all) {
      pool.serve({
        onEvent: (event) => this.#note(event),
        onRuntimeError: (runtimeError, task) => this.#fail(runtimeError, task),
      });
    }
    const ticking = setInterval(() => {
      for (const pool of all) pool.tick();
      this.#wake();
    }, MILLISECONDS_BETWEEN_TICKS);
    try {
      // The judge's minute begins when there is a worker.
      while (all.some((it) => it.isStarting) && this.#happened.length === 0) await this.#sleep();
      for (const began = now(); ; ) {
        const happened = this.#happened.splice(0);
        const turn = await judgeEngine.ask("proceed", { happened, now: now() - began });
        this.hasNews ||= turn.has_news;
        onTurn(turn);
        if (turn.is_over) return;
        for (const order of turn.orders) {
          if (order.to === "check" && !this.hasNews) this.#originals.add(order.script.text);
        }
        for (const [language, pool] of pools)
          pool.submit(turn.orders.filter((it) => isFor(it, language)));
        if (this.#happened.length === 0) await this.#sleep();
      }
    } finally {
      clearInterval(ticking);
      for (const pool of all) pool.serve(null);
    }
  }

  /** What has been found by now is kept. */
  stop(): void {
    this.#note({ was: "stopped" });
    this.#onStop();
  }

  /** An edit that cannot run here is merely no fix, and an input that is too deep for the accepted program is left out. */
  #fail(runtimeError: RuntimeError, task: Task | null): void {
    const script = task?.to === "run" ? task.job.script : null;
    const isHarmless = script?.is_accepted
      ? runtimeError.is === "too-deep"
      : this.hasNews && !this.#originals.has(script?.text ?? "");
    if (task?.to === "run" && isHarmless) {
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
