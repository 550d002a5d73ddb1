// The worker that runs JavaScript, in an imitation of Node.js.

import { serve } from "../messages";
import { compile, refusal } from "./compile";
import { globalsOf, hideWebGlobals } from "./globals";
import { watchArrays } from "./memory";
import { Run } from "./run";

serve(async (send) => {
  let current: Run | null = null;
  const onThrown = (event: Event, thrown: unknown) => {
    event.preventDefault();
    current?.crash(thrown);
  };
  addEventListener("error", (event) => onThrown(event, event.error));
  addEventListener("unhandledrejection", (event) => onThrown(event, event.reason));
  const resetGlobals = hideWebGlobals();
  const forgetArrays = watchArrays((bytes) => current?.holds(bytes));

  return async (task) => {
    if ("check" in task) {
      send({ is: "checked", refusal: refusal(task.check) });
    } else {
      current = new Run(task.job, send);
      const { globals, require } = globalsOf(current);
      Object.assign(globalThis, globals);
      await current.perform(() => compile(task.job.script)(require));
      resetGlobals();
      forgetArrays();
    }
    send({ is: "ready", isFresh: current === null });
  };
});
