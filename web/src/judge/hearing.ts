// One judging: passes the judge's orders to the workers, and what came of them back.

import { referee } from "../engine";
import type { Happening, Turn } from "../library";
import { now } from "./clock";
import type { Hindrance, Pool } from "./pool";

const MILLISECONDS_BETWEEN_TICKS = 100;

export class Hearing {
  /** What stopped it, unless that was the user. */
  hindrance: Hindrance | null = null;
  hasNews = false;
  #happened: Happening[] = [];
  #wake = () => {};

  /** Ends when the judge has. The judge must have been started. */
  async conduct(pool: Pool, onTurn: (turn: Turn) => void): Promise<void> {
    pool.serve({
      onHappening: (happening) => this.#note(happening),
      onHindrance: (hindrance) => {
        this.hindrance ??= hindrance;
        this.stop();
      },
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
        pool.obey(turn.orders);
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
  }

  #note(happening: Happening): void {
    this.#happened.push(happening);
    this.#wake();
  }

  #sleep(): Promise<void> {
    return new Promise((resolve) => (this.#wake = resolve));
  }
}
