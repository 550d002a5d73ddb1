// The globals and modules of Node.js that solutions use, in the place of a worker's own.

import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { format, inspect } from "node-inspect-extracted";
import path from "path-browserify";
import type { Require } from "./compile";
import { fileSystem, takeInput } from "./fs";
import type { Run, Timer } from "./run";
import { createInterface, readable, writable } from "./streams";

/** Parts of the language that the Node.js of the build may be too old for. */
const RECENT = ["Iterator", "Float16Array"];

type Action = (...values: unknown[]) => void;

/**
 * A program's undeclared `name` or `location` must be its own. Returns a function that undoes
 * what a run has done to the globals.
 */
export function hideWebGlobals(): () => void {
  const kept = new Set([...(NODE_NAMES.globalThis ?? []), ...RECENT]);
  for (let at: object = globalThis; at !== EventTarget.prototype; at = Object.getPrototypeOf(at)) {
    for (const name of Object.getOwnPropertyNames(at)) {
      if (!kept.has(name)) Reflect.deleteProperty(at, name);
    }
  }
  const [world, { defineProperties, keys }] = [globalThis, Object];
  const { deleteProperty } = Reflect;
  const clean = Object.getOwnPropertyDescriptors(world);
  return () => {
    for (const name of keys(world)) if (!(name in clean)) deleteProperty(world, name);
    defineProperties(world, clean);
  };
}

export function globalsOf(run: Run): { globals: object; require: Require } {
  const [process, console, timers] = [processOf(run), consoleOf(run), timersOf(run)];
  const fs = fileSystem(run);
  const readline = { createInterface: createInterface.bind(null, run) };
  const modules: Record<string, object> = {
    fs,
    process,
    console,
    path,
    events: EventEmitter,
    "fs/promises": fs.promises,
    "readline/promises": run.imitating("readline", readline),
    readline: run.imitating("readline", { ...readline, promises: readline }),
    buffer: run.imitating("buffer", { Buffer }),
    timers: run.imitating("timers", timers),
    util: run.imitating("util", { format, inspect }),
    os: run.imitating("os", { EOL: "\n", platform: () => "linux", type: () => "Linux" }),
    module: run.imitating("module", { createRequire: () => require }),
  };
  const require: Require = (name) => {
    const plain = name.replace(/^node:/, "");
    if (Object.hasOwn(modules, plain)) return modules[plain];
    if (!NODE_NAMES.modules?.includes(plain)) throw new Error(`Cannot find module '${name}'`);
    return run.standIn(plain);
  };
  return { globals: { process, console, Buffer, global: globalThis, ...timers }, require };
}

function processOf(run: Run) {
  const stdin = readable(run, (most) => takeInput(run, most));
  const members = {
    stdin,
    stdout: writable(run, "output"),
    stderr: writable(run, "errors"),
    openStdin: () => stdin.resume(),
    platform: "linux",
    argv: ["node", run.job.script.name],
    env: {},
    cwd: () => ".",
    exitCode: undefined,
    exit: (code?: number) => run.exit(code),
    nextTick: (action: Action, ...values: unknown[]) =>
      queueMicrotask(() => run.guarded(() => action(...values))),
  };
  return run.imitating("process", Object.assign(run.process, members));
}

function consoleOf(run: Run) {
  const printing =
    (stream: "output" | "errors") =>
    (...values: unknown[]) =>
      run.write(stream, `${format(...values)}\n`);
  const [log, error] = [printing("output"), printing("errors")];
  const started = new Map<string, number>();
  return run.imitating("console", {
    ...{ log, info: log, debug: log, dir: log, table: log, error, warn: error, trace: error },
    assert: (holds: unknown, ...values: unknown[]) => holds || error("Assertion failed", ...values),
    time: (label = "default") => started.set(label, Date.now()),
    timeEnd: (label = "default") => log(`${label}: ${Date.now() - (started.get(label) ?? 0)}ms`),
    clear() {},
  });
}

function timersOf(run: Run) {
  const cancel = (timer: unknown) => run.cancel(timer);
  return {
    setImmediate: (action: Action, ...values: unknown[]) => run.after(0, () => action(...values)),
    setTimeout: (action: Action, delay = 1, ...values: unknown[]) =>
      run.after(Math.max(1, delay), () => action(...values)),
    setInterval(action: Action, delay = 1, ...values: unknown[]) {
      const timer: Timer = run.after(Math.max(1, delay), () => {
        run.after(Math.max(1, delay), timer.action, timer);
        action(...values);
      });
      return timer;
    },
    clearImmediate: cancel,
    clearTimeout: cancel,
    clearInterval: cancel,
  };
}
