// All that the user has entered, and every change to it, which can be undone and redone.

export interface Work {
  readonly text: string;
  /** Which of the text's puzzles is shown, from 0. */
  readonly index: number;
  /** The problem that the user chose. With `null`, the library chooses. */
  readonly problem: number | null;
  /** The problem that a counterexample came with. It holds for that puzzle, never for the judge. */
  readonly puzzleProblem: number | null;
  /** What stands in the Check tab. */
  readonly claim: string;
  readonly program: string;
  readonly language: string;
  /** The program's file, unless it was pasted. */
  readonly name: string;
  /** The tab under the answer. */
  readonly tab: string;
  /** The games that were begun, the latest last. */
  readonly games: readonly SavedGame[];
}

export interface SavedGame {
  /** Of its puzzle. */
  readonly fingerprint: string;
  readonly moves: number[];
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
  puzzleProblem: null,
  claim: "",
  program: "",
  language: "python",
  name: "",
  tab: "solution",
  games: [],
};
export const FIELDS = Object.keys(NO_WORK) as Field[];
/** Undo and Back bring back these two groups, and leave the other fields as they are. */
export const PUZZLE_FIELDS: Field[] = ["text", "index", "puzzleProblem", "claim"];
export const PROGRAM_FIELDS: Field[] = ["program", "language", "name"];

/** What belongs to a puzzle, and goes when another takes its place. Editing the puzzle keeps it. */
export const NEW_PUZZLE = { puzzleProblem: null, claim: "" } satisfies Partial<Work>;

const UNDONE_FIELDS = [...PUZZLE_FIELDS, ...PROGRAM_FIELDS];
const MAX_STEPS = 500;
const MAX_CHARACTERS = 200_000_000;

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
  const isOtherPuzzle =
    how === "replaced" &&
    (before.claim !== "" || before.puzzleProblem !== null) &&
    showsOtherPuzzle(before, { ...before, ...fields });
  const after = plain({ ...before, ...(isOtherPuzzle && NEW_PUZZLE), ...fields });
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
  const fields = differences(step.before, step.after, UNDONE_FIELDS);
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
  if (differences(before, step.after, UNDONE_FIELDS).length > 0) done.push({ ...step, before });
  undone.length = 0;
  const held = () => done.reduce((sum, { before }) => sum + before.text.length, 0);
  while (done.length > MAX_STEPS || (done.length > 1 && held() > MAX_CHARACTERS)) done.shift();
}

function show(next: Work, changed: Field[]): void {
  current = next;
  for (const { fields, listener } of listeners) {
    if (fields.some((field) => changed.includes(field))) listener(current);
  }
}

function differences(one: Work, other: Work, among = FIELDS): Field[] {
  return among.filter((field) => one[field] !== other[field]);
}

/** A text that is pasted again with other spacing is still the same puzzle. */
function showsOtherPuzzle(one: Work, other: Work): boolean {
  const bare = ({ text }: Work) => text.replace(/\s+/g, "");
  return one.index !== other.index || (one.text !== other.text && bare(one) !== bare(other));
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
