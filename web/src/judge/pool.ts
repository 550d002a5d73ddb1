// Carries out the judge's orders on a few workers, and ends those that do not end by themselves.

import type { Happening, Order, RunResult } from "../library";
import type { FromRunner } from "../runners/messages";
import { now } from "./clock";
import { type Runner, type Runtime, Sandbox } from "./sandbox";

/** One core is left to the page and the judge, unless there are only two. */
export const SEATS = Math.max(2, Math.min((navigator.hardwareConcurrency ?? 2) - 1, 4));
const MILLISECONDS_TO_START = 90_000;
const MILLISECONDS_TO_CHECK = 20_000;
/** Waiting for a run that is no longer wanted costs less than a new worker, for this long. */
const MILLISECONDS_TO_SETTLE = 500;
const LEAST_SLOW_MILLISECONDS = 2000;

/** Why a program cannot be judged here. */
export type Hindrance = Extract<FromRunner, { is: "lacking" | "too-deep" | "broken" }>;

export interface Listener {
  onHappening(happening: Happening): void;
  onHindrance(hindrance: Hindrance, chore: Chore | null): void;
}

export type Chore = Exclude<Order, { to: "abandon" }>;

interface Seat {
  runner: Runner;
  state: "starting" | "ready" | "working" | "settling";
  isFresh: boolean;
  chore: Chore | null;
  /** When the state began, and how long it may last. */
  since: number;
  patience: number;
}

export class Pool {
  #listener: Listener | null = null;
  #sandbox = new Sandbox();
  #seats: Seat[] = [];
  #waiting: Chore[] = [];

  constructor(readonly runtime: Runtime) {}

  /** Drops all work, and from now on reports to `listener`. */
  serve(listener: Listener | null): void {
    this.#listener = listener;
    this.#waiting = [];
    for (const seat of this.#seats) {
      if (seat.state === "working") enter(seat, "settling", MILLISECONDS_TO_SETTLE);
    }
    // Nobody else may be left to end a run that does not settle.
    setTimeout(() => this.#listener || this.tick(), 2 * MILLISECONDS_TO_SETTLE);
    this.#dispatch();
  }

  get isStarting(): boolean {
    return this.#seats.every(({ state }) => state === "starting");
  }

  obey(orders: Order[]): void {
    for (const order of orders) {
      if (order.to === "abandon") this.#abandon(order.run);
      else this.#waiting.push(order);
    }
    this.#dispatch();
  }

  /** Call it several times a second while it serves. */
  tick(): void {
    const isDead = this.#sandbox.isDead();
    for (const seat of this.#seats) {
      if (!isDead && now() - seat.since <= seat.patience) continue;
      this.#retire(seat);
      if (seat.chore) this.#cutOff(seat, seat.chore, isDead ? "over-memory" : "over-time");
      else if (seat.state === "starting" && !isDead) this.#hinder({ is: "broken", why: "timeout" });
    }
    if (isDead) {
      this.#sandbox.remove();
      this.#sandbox = new Sandbox();
    }
    this.#isolateSlowRun();
    this.#dispatch();
  }

  /**
   * The judge does not repeat a time-out, so no other run may be to blame for one. None starts
   * beside a run that has used a quarter of its time, and at half the others are put back.
   */
  #isolateSlowRun(): void {
    const runs = this.#seats
      .flatMap((seat) => (seat.chore?.to === "run" ? [{ chore: seat.chore, seat }] : []))
      .sort((one, other) => one.chore.run - other.chore.run);
    const firstPast = (share: number) =>
      runs.find(({ chore, seat }) => {
        return (
          now() - seat.since > Math.max(share * chore.job.milliseconds, LEAST_SLOW_MILLISECONDS)
        );
      });
    const [slow, slower] = [firstPast(1 / 4), firstPast(1 / 2)];
    if (slow) slow.chore.job.is_alone = true;
    const others = slower ? runs.filter((it) => it !== slower) : [];
    for (const { seat } of others) this.#retire(seat);
    this.#waiting.unshift(...others.map(({ chore }) => chore));
  }

  #abandon(run: number): void {
    const isMeant = (chore: Chore | null) => chore?.to === "run" && chore.run === run;
    const seat = this.#seats.find(({ chore }) => isMeant(chore));
    if (seat) enter(seat, "settling", MILLISECONDS_TO_SETTLE);
    else if (this.#waiting.some(isMeant))
      this.#waiting = this.#waiting.filter((it) => !isMeant(it));
    else return;
    this.#listener?.onHappening({ was: "ran", run, result: null });
  }

  #dispatch(): void {
    const isAlone = (chore: Chore | null) => chore?.to === "run" && chore.job.is_alone;
    if (this.#seats.some(({ chore }) => isAlone(chore))) return;
    while (this.#listener && this.#seats.length < SEATS) this.#seats.push(this.#open());
    for (let chore = this.#waiting[0]; chore; chore = this.#waiting[0]) {
      const working = this.#seats.filter(({ state }) => state === "working");
      if (working.some((seat) => isAlone(chore) || isAlone(seat.chore))) return;
      const ready = this.#seats.filter(({ state }) => state === "ready");
      const needsFresh = chore.to === "run" && !chore.job.is_warm;
      const seat = ready.find(({ isFresh }) => isFresh || !needsFresh);
      if (!seat) {
        for (const used of ready) this.#retire(used);
        while (this.#seats.length < SEATS) this.#seats.push(this.#open());
        return;
      }
      this.#waiting.shift();
      const isRun = chore.to === "run";
      const time = chore.to === "run" ? chore.job.milliseconds : MILLISECONDS_TO_CHECK;
      enter(seat, "working", time + (isRun ? this.runtime.grace : 0), chore);
      seat.runner.give(chore.to === "run" ? { job: chore.job } : { check: chore.script });
    }
  }

  #open(): Seat {
    const seat: Seat = {
      runner: this.#sandbox.start(this.runtime, (message) => this.#hear(seat, message)),
      state: "starting",
      isFresh: true,
      chore: null,
      since: now(),
      patience: MILLISECONDS_TO_START,
    };
    return seat;
  }

  #retire(seat: Seat): void {
    seat.runner.end();
    this.#seats = this.#seats.filter((other) => other !== seat);
  }

  #hear(seat: Seat, message: FromRunner): void {
    const { chore, state } = seat;
    if (message.is === "ready") {
      seat.isFresh = message.isFresh;
      enter(seat, "ready", Infinity);
    } else {
      enter(seat, "settling", MILLISECONDS_TO_SETTLE);
      if (message.is === "checked") this.#checked(chore, message.refusal);
      else if (message.is === "ran") this.#ran(chore, message.result);
      else if (state !== "settling") this.#hinder(message, chore);
    }
    this.#dispatch();
  }

  #cutOff(seat: Seat, chore: Chore, end: RunResult["end"]): void {
    const milliseconds = now() - seat.since;
    if (chore.to === "check") this.#hinder({ is: "broken", why: "timeout" });
    else this.#ran(chore, { end, milliseconds, memory: 0, output: "", errors: "" });
  }

  #checked(chore: Chore | null, refusal: string | null): void {
    if (chore?.to !== "check") return;
    const can_run_warm = this.runtime.canRunWarm;
    this.#listener?.onHappening({ was: "checked", build: chore.build, refusal, can_run_warm });
  }

  #ran(chore: Chore | null, result: RunResult): void {
    if (chore?.to !== "run") return;
    const isDeclined = chore.job.is_warm && typeof result.end === "string";
    this.#listener?.onHappening({ was: "ran", run: chore.run, result: isDeclined ? null : result });
  }

  #hinder(hindrance: Hindrance, chore: Chore | null = null): void {
    this.#listener?.onHindrance(hindrance, chore);
  }
}

function enter(seat: Seat, state: Seat["state"], patience: number, chore: Chore | null = null) {
  Object.assign(seat, { state, patience, chore, since: now() });
}
