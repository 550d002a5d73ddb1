// The text on the page, and what the library has made of it so far.

import { Cancelled, clerk, Refused, type Subject, searcher } from "./engine";
import type { Answer, Reading, Summary } from "./protocol";
import { coalesced } from "./tasks";
import { say } from "./words";

/** Room for a floor of N = 4000. */
const MOST_CHARACTERS = 64 << 20;
/** A search that ends this soon is shown with its reading, so that typing does not flicker. */
const PATIENCE_MILLISECONDS = 150;

export type Origin = "typed" | "edited" | "link" | "chosen";
export type Outcome =
  { is: "pending" } | { is: "known"; answer: Answer } | { is: "stopped"; why: string };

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

const textListeners: ((text: string, origin: Origin) => void)[] = [];
const stateListeners: ((state: State) => void)[] = [];
let wanted: Subject = { text: "", index: 0 };
let state: State = { subject: wanted, reading: null, outcome: { is: "pending" } };
let attempts = 0;

export const onText = (listener: (typeof textListeners)[0]) => textListeners.push(listener);
export const onState = (listener: (typeof stateListeners)[0]) => stateListeners.push(listener);

/** The newest text, which may not have been read yet. */
export const subject = (): Subject => wanted;

/** The puzzle that was read last, unless its text was blank or wrong. */
export function puzzle(): Puzzle | null {
  const { subject, reading, outcome } = state;
  return reading?.found === "puzzle" ? { subject, summary: reading.puzzle, outcome } : null;
}

export function setText(text: string, origin: Origin): void {
  const keepsPlace = origin === "typed" || origin === "edited";
  wanted = { text, index: keepsPlace ? wanted.index : 0 };
  for (const listener of textListeners) listener(text, origin);
  study();
}

export function choose(index: number): void {
  wanted = { ...wanted, index };
  study();
}

/** Reads and solves the text afresh. Whatever was being searched is no longer wanted. */
export function study(): void {
  attempts += 1;
  searcher.cancel();
  read();
}

const read = coalesced(async () => {
  const [attempt, subject] = [attempts, wanted];
  const reading = await readingOf(subject);
  if (attempt !== attempts) return;
  // The text may have lost the puzzle that was chosen.
  if (reading?.found === "puzzle" && reading.index !== subject.index) return choose(reading.index);

  const publish = (outcome: Outcome) => {
    if (attempt !== attempts) return;
    state = { subject, reading, outcome };
    for (const listener of stateListeners) listener(state);
  };
  if (reading?.found !== "puzzle") return publish({ is: "pending" });
  const slow = setTimeout(() => publish({ is: "pending" }), PATIENCE_MILLISECONDS);
  void outcomeOf(subject).then((outcome) => {
    clearTimeout(slow);
    publish(outcome);
  });
});

async function readingOf(subject: Subject): Promise<Reading | null> {
  const error = (message: string): Reading => ({ found: "error", message, mark: null });
  if (subject.text.length > MOST_CHARACTERS) return error(say("too_long_to_read"));
  if (!/\S/.test(subject.text)) return null;
  return clerk.ask("read", {}, subject).catch((reason) => error(explain(reason)));
}

async function outcomeOf(subject: Subject): Promise<Outcome> {
  try {
    return { is: "known", answer: await searcher.about(subject, "answer", {}) };
  } catch (reason) {
    return { is: "stopped", why: explain(reason) };
  }
}

function explain(reason: unknown): string {
  if (reason instanceof Cancelled) return say("cancelled");
  if (reason instanceof Refused) return reason.message;
  throw reason;
}
