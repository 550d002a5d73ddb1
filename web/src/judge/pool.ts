// Carries out the judge's orders on a few workers, and ends those that do not end by themselves.

import type { Order, RunnerEvent, RunResult } from "../library";
import type { FromRunner } from "../runners/messages";
import { now } from "./clock";
import { type Runner, type Runtime, Sandbox } from "./sandbox";

/** One core is left to the page and the judge, unless there are only two. */
export const SLOTS = Math.max(2, Math.min((navigator.hardwareConcurrency ?? 2) - 1, 4));
const MILLISECONDS_TO_START = 90_000;
const MILLISECONDS_TO_CHECK = 20_000;
/** Waiting for a run that is no longer wanted costs less than a new worker, for this long. */
const MILLISECONDS_TO_SETTLE = 500;
const MIN_SLOW_MILLISECONDS = 2000;

/** Why a program cannot be judged here. */
export type RuntimeError = Extract<FromRunner, { is: "lacking" | "too-deep" | "broken" }>;

export interface Listener {
  onEvent(event: RunnerEvent): void;
  onRuntimeError(runtimeError: RuntimeError, task: Task | null): void;
}

export type Task = Exclude<Order, { to: "abandon" }>;

interface WorkerSlot {
  runner: Runner;
  state: "starting" | "ready" | "working" | "settling";
  isFresh: boolean;
  task: Task | null;
  /** When the state began, and how long it may last. */
  since: number;
  timeout: number;
}

export class Pool {
  #listener: Listener | null = null;
  #sandbox = new Sandbox();
  #slots: WorkerSlot[] = [];
  #waiting: Task[] = [];

  constructor(readonly runtime: Runtime) {}

  /** Drops all work, and from now on reports to `listener`. */
  serve(listener: Listener | null): void {
    this.#listener = listener;
    this.#waiting = [];
    for (const slot of this.#slots) {
      if (slot.state === "working") enter(slot, "settling", MILLISECONDS_TO_SETTLE);
    }
    // Nobody else may be left to end a run that does not settle.
    setTimeout(() => this.#listener || this.tick(), 2 * MILLISECONDS_TO_SETTLE);
    this.#dispatch();
  }

  get isStarting(): boolean {
    return this.#slots.every(({ state }) => state === "starting");
  }

  submit(orders: Order[]): void {
    for (const order of orders) {
      if (order.to === "abandon") this.#abandon(order.run);
      else this.#waiting.push(order);
    }
    this.#dispatch();
  }

  /** Call it several times a second while it serves. */
  tick(): void {
    const isDead = this.#sandbox.isDead();
    for (const slot of this.#slots) {
      if (!isDead && now() - slot.since <= slot.timeout) continue;
      this.#retire(slot);
      if (slot.task) this.#cutOff(slot, slot.task, isDead ? "over-memory" : "over-time");
      else if (slot.state === "starting" && !isDead) this.#fail({ is: "broken", why: "timeout" });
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
    const runs = this.#slots
      .flatMap((slot) => (slot.task?.to === "run" ? [{ task: slot.task, slot }] : []))
      .sort((one, other) => one.task.run - other.task.run);
    const firstPast = (share: number) =>
      runs.find(({ task, slot }) => {
        return now() - slot.since > Math.max(share * task.job.milliseconds, MIN_SLOW_MILLISECONDS);
      });
    const [slow, slower] = [firstPast(1 / 4), firstPast(1 / 2)];
    if (slow) slow.task.job.is_alone = true;
    const others = slower ? runs.filter((it) => it !== slower) : [];
    for (const { slot } of others) this.#retire(slot);
    this.#waiting.unshift(...others.map(({ task }) => task));
  }

  #abandon(run: number): void {
    const isMeant = (task: Task | null) => task?.to === "run" && task.run === run;
    const slot = this.#slots.find(({ task }) => isMeant(task));
    if (slot) enter(slot, "settling", MILLISECONDS_TO_SETTLE);
    else if (this.#waiting.some(isMeant))
      this.#waiting = this.#waiting.filter((it) => !isMeant(it));
    else return;
    this.#listener?.onEvent({ was: "ran", run, result: null });
  }

  #dispatch(): void {
    const isAlone = (task: Task | null) => task?.to === "run" && task.job.is_alone;
    if (this.#slots.some(({ task }) => isAlone(task))) return;
    while (this.#listener && this.#slots.length < SLOTS) this.#slots.push(this.#open());
    for (let task = this.#waiting[0]; task; task = this.#waiting[0]) {
      const working = this.#slots.filter(({ state }) => state === "working");
      if (working.some((slot) => isAlone(task) || isAlone(slot.task))) return;
      const ready = this.#slots.filter(({ state }) => state === "ready");
      const needsFresh = task.to === "run" && !task.job.is_warm;
      const slot = ready.find(({ isFresh }) => isFresh || !needsFresh);
      if (!slot) {
        for (const used of ready) this.#retire(used);
        while (this.#slots.length < SLOTS) this.#slots.push(this.#open());
        return;
      }
      this.#waiting.shift();
      const isRun = task.to === "run";
      const time = task.to === "run" ? task.job.milliseconds : MILLISECONDS_TO_CHECK;
      enter(slot, "working", time + (isRun ? this.runtime.grace : 0), task);
      slot.runner.give(task.to === "run" ? { job: task.job } : { check: task.script });
    }
  }

  #open(): WorkerSlot {
    const slot: WorkerSlot = {
      runner: this.#sandbox.start(this.runtime, (message) => this.#hear(slot, message)),
      state: "starting",
      isFresh: true,
      task: null,
      since: now(),
      timeout: MILLISECONDS_TO_START,
    };
    return slot;
  }

  #retire(slot: WorkerSlot): void {
    slot.runner.end();
    this.#slots = this.#slots.filter((other) => other !== slot);
  }

  #hear(slot: WorkerSlot, message: FromRunner): void {
    const { task, state } = slot;
    if (message.is === "ready") {
      slot.isFresh = message.isFresh;
      enter(slot, "ready", Infinity);
    } else {
      enter(slot, "settling", MILLISECONDS_TO_SETTLE);
      if (message.is === "checked") this.#checked(task, message.refusal);
      else if (message.is === "ran") this.#ran(task, message.result);
      else if (state !== "settling") this.#fail(message, task);
    }
    this.#dispatch();
  }

  #cutOff(slot: WorkerSlot, task: Task, end: RunResult["end"]): void {
    const milliseconds = now() - slot.since;
    if (task.to === "check") this.#fail({ is: "broken", why: "timeout" });
    else this.#ran(task, { end, milliseconds, memory: 0, output: "", errors: "" });
  }

  #checked(task: Task | null, refusal: string | null): void {
    if (task?.to !== "check") return;
    const can_run_warm = this.runtime.canRunWarm;
    this.#listener?.onEvent({ was: "checked", build: task.build, refusal, can_run_warm });
  }

  #ran(task: Task | null, result: RunResult): void {
    if (task?.to !== "run") return;
    const isDeclined = task.job.is_warm && typeof result.end === "string";
    this.#listener?.onEvent({ was: "ran", run: task.run, result: isDeclined ? null : result });
  }

  #fail(runtimeError: RuntimeError, task: Task | null = null): void {
    this.#listener?.onRuntimeError(runtimeError, task);
  }
}

function enter(
  slot: WorkerSlot,
  state: WorkerSlot["state"],
  timeout: number,
  task: Task | null = null,
) {
  Object.assign(slot, { state, timeout, task, since: now() });
}
