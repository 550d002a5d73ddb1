// Running the page's asynchronous work, and telling the user how it went.

import { byId } from "./dom";
import { Cancelled, Refused } from "./engine";

let fading = 0;

export function toast(text: string): void {
  const element = byId("toast");
  element.textContent = text;
  clearTimeout(fading);
  fading = window.setTimeout(() => element.replaceChildren(), 2500 + 40 * text.length);
}

/** Ends a task. A refusal is shown, and anything else but a cancellation is a bug. */
export function run(task: Promise<unknown>): Promise<unknown> {
  return task.catch((error: unknown) => {
    if (error instanceof Refused) toast(error.message);
    else if (!(error instanceof Cancelled)) reportError(error);
  });
}

/** Runs `task` one at a time. However often it is asked for meanwhile, it runs once more. */
export function coalesced(task: () => Promise<unknown>): () => void {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await run(task());
    }
    running = false;
  };
}

/** Runs every task that it is given, each after the one before. */
export function inOrder(): (task: () => Promise<unknown>) => void {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    last = last.then(() => run(task()));
  };
}
