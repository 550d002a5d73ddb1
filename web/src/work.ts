// All that the user has entered, and every change to it, which can be undone and redone.

export interface Work {
  readonly text: string;
  /** Which of the text's puzzles is shown, from 0. */
  readonly index: number;
  /** With `null`, the library chooses. */
  readonly problem: number | null;
  /** What stands in the Check tab. */
  readonly claim: string;
  readonly program: string;
  readonly language: string;
  /** The program's file, unless it was pasted. */
  readonly name: string;
}

export type Field = keyof Work;

/**
 * What was `replaced` also comes back with the browser's Back. Changes that are made with the same
 * object, such as a stroke or a run of typing, are undone together.
 */
export type How = "replaced" | "step" | "unrecorded" | object;

interface Step {
  before: Work;
  after: Work;
  how: How;
}

export const NO_WORK: Work = {
  text: "",
  index: 0,
  problem: null,
  claim: "",
  program: "",
  language: "python",
  name: "",
};
export const FIELDS = Object.keys(NO_WORK) as Field[];

const MOST_STEPS = 500;
const MOST_CHARACTERS = 200_000_000;

const listeners: { fields: Field[]; listener(work: Work): void }[] = [];
const done: Step[] = [];
const undone: Step[] = [];
let current = NO_WORK;
let onReplacing = (_changed: Field[]) => {};

export const work = (): Work => current;
export const canUndo = (): boolean => done.length > 0;
export const canRedo = (): boolean => undone.length > 0;

export function onWork(fields: Field[], listener: (work: Work) => void): void {
  listeners.push({ fields, listener });
}

export function beforeReplacing(listener: typeof onReplacing): void {
  onReplacing = listener;
}

/** Tells every listener. */
export function begin(first: Work): void {
  show(plain(first), FIELDS);
}

export function change(fields: Partial<Work>, how: How = "step"): void {
  const before = current;
  let after = plain({ ...before, ...fields });
  // An answer belongs to its puzzle.
  const isOtherPuzzle = after.text !== before.text || after.index !== before.index;
  if (isOtherPuzzle && fields.claim === undefined) after = { ...after, claim: "" };
  const changed = differences(before, after);
  if (changed.length === 0) return;
  if (how === "replaced") onReplacing(changed);
  if (how !== "unrecorded" || after.claim !== before.claim) record({ before, after, how });
  show(after, changed);
}

/** Both return the fields that have changed. */
export const undo = (): Field[] => travel(done, undone, "before");
export const redo = (): Field[] => travel(undone, done, "after");

function travel(from: Step[], to: Step[], side: "before" | "after"): Field[] {
  const step = from.pop();
  if (!step) return [];
  to.push({ ...step, how: "step" });
  const fields = differences(step.before, step.after);
  if (fields.includes("text") || fields.includes("claim")) fields.push("index", "claim");
  const next = { ...current, ...Object.fromEntries(fields.map((it) => [it, step[side][it]])) };
  const changed = differences(current, next);
  show(next, changed);
  return changed;
}

function record(step: Step): void {
  const isMore =
    typeof step.how === "object" && undone.length === 0 && done.at(-1)?.how === step.how;
  const before = (isMore && done.pop()?.before) || step.before;
  if (differences(before, step.after).length > 0) done.push({ ...step, before });
  undone.length = 0;
  const held = () => done.reduce((sum, { before }) => sum + before.text.length, 0);
  while (done.length > MOST_STEPS || (done.length > 1 && held() > MOST_CHARACTERS)) done.shift();
}

function show(next: Work, changed: Field[]): void {
  current = next;
  for (const { fields, listener } of listeners) {
    if (fields.some((field) => changed.includes(field))) listener(current);
  }
}

function differences(one: Work, other: Work): Field[] {
  return FIELDS.filter((field) => one[field] !== other[field]);
}

/** With the line ends that a textarea has. */
function plain(work: Work): Work {
  const ended = (text: string) => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
  return {
    ...work,
    text: ended(work.text),
    claim: ended(work.claim),
    program: ended(work.program),
  };
}
