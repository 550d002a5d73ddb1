import { setTimeout as sleep } from "node:timers/promises";

/** How many seconds a test waits for the judge. */
export const JUDGE_SECONDS = 120;

/**
 * Repeats `attempt` until it succeeds, and throws its last error once the time is up. Any error
 * counts as "not yet", since a page that is being replaced cannot be read.
 * @template T @param {() => Promise<T>} attempt @returns {Promise<T>}
 */
export async function eventually(attempt, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; ; await sleep(25)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
