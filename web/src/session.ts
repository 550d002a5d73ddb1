// What the library has made of the page's text so far.

import { Cancelled, mainEngine, Refused, type Subject, searcher } from "./engine";
import type { Answer, Reading, Summary } from "./library";
import { coalesced } from "./tasks";
import { onWords, say } from "./words";
import { change, onWork } from "./work";

/** Room for a floor of N = 4000. */
const MAX_CHARACTERS = 64 << 20;
/** A search that ends this soon is shown with its reading, so that typing does not flicker. */
const MILLISECONDS_BEFORE_PENDING = 150;

export type Outcome =
  | { is: "pending" | "cancelled" }
  | { is: "known"; answer: Answer }
  | { is: "stopped"; why: string };

export interface State {
  subject: Subject;
  /** `null` for a text that is blank. */
  reading: Reading | null;
  outcome: Outcome;
}

export interface Puzzle {
  subject: Subject;
  summary: Summary;
  outcome: Outcome;
}

const listeners: ((state: State) => void)[] = [];
let wanted: Subject = { text: "", index: 0, problem: null };
let state: State = { subject: wanted, reading: null, outcome: { is: "pending" } };
let attempts = 0;

export const onState = (listener: (typeof listeners)[0]) => listeners.push(listener);

/** The newest text, which may not have been read yet. */
export const subject = (): Subject => wanted;

/** Whether the newest text has been read. */
export const isRead = (): boolean => state.subject === wanted;

/** The puzzle that was read last, unless its text was blank or wrong. */
export function puzzle(): Puzzle | null {
  const { subject, reading, outcome } = state;
  return reading?.puzzle ? { subject, summary: reading.puzzle, outcome } : null;
}

export function setUpSession(): void {
  onWork(["text", "index", "problem", "puzzleProblem"], ({ text, index, problem, puzzleProblem }) =>
    study({ text, index, problem: puzzleProblem ?? problem }),
  );
  // Only the words change: no search is ended, and none that was cancelled starts again.
  onWords(() => {
    attempts += 1;
    read();
  });
}

/** Reads and solves afresh. Whatever was being searched is no longer wanted. */
export function study(next: Subject = { ...wanted }): void {
  wanted = next;
  attempts += 1;
  searcher.cancel();
  read();
}

const read = coalesced(async () => {
  const [attempt, subject] = [attempts, wanted];
  const reading = await readingOf(subject);
  if (attempt !== attempts) return;
  // The text may have lost the puzzle that was chosen.
  if (reading && reading.index !== subject.index) {
    return change({ index: reading.index }, "unrecorded");
  }

  const publish = (outcome: Outcome) => {
    if (attempt !== attempts) return;
    state = { subject, reading, outcome };
    for (const listener of listeners) listener(state);
  };
  if (!reading?.puzzle) return publish({ is: "pending" });
  const known = state.subject === subject ? state.outcome : null;
  if (known?.is === "cancelled") return publish(known);
  const slow = setTimeout(() => publish(known ?? { is: "pending" }), MILLISECONDS_BEFORE_PENDING);
  void outcomeOf(subject).then((outcome) => {
    clearTimeout(slow);
    publish(outcome.is === "cancelled" && known?.is === "known" ? known : outcome);
  });
});

async function readingOf(subject: Subject): Promise<Reading | null> {
  const unread = { puzzle: null, index: subject.index, count: 0, line: 1, notes: [], mark: null };
  if (subject.text.length > MAX_CHARACTERS) return { ...unread, error: say("too_long_to_read") };
  if (!/\S/.test(subject.text)) return null;
  return mainEngine
    .ask("read", {}, subject)
    .catch((reason) => ({ ...unread, error: explain(reason) }));
}

async function outcomeOf(subject: Subject): Promise<Outcome> {
  try {
    return { is: "known", answer: await searcher.about(subject, "answer", {}) };
  } catch (reason) {
    return reason instanceof Cancelled
      ? { is: "cancelled" }
      : { is: "stopped", why: explain(reason) };
  }
}

export function explain(reason: unknown): string {
  if (reason instanceof Cancelled) return say("cancelled");
  if (reason instanceof Refused) return reason.message;
  throw reason;
}
