// All that the user has entered, and every change to it, which can be undone and redone.

export interface Work {
  readonly text: string;
  /** Which of the text's puzzles is shown, from 0. */
  readonly index: number;
  /** The problem that the user chose. With `null`, the library chooses. */
  readonly problem: number | null;
  /** The problem that a counterexample came with. It holds for that puzzle, never for the judge. */
  readonly puzzleProblem: number | null;
  /** Whether the puzzle came from a link that is meant to be played first. */
  readonly isAnswerHidden: boolean;
  /** What stands in the Check tab. */
  readonly claim: string;
  readonly program: string;
  readonly language: string;
  /** The program's file, unless it was pasted. */
  readonly name: string;
  /** The accepted program. With none, the program is judged for a puzzle. */
  readonly against: string;
  readonly againstLanguage: string;
  /** The problem's page, or a sample. */
  readonly statement: string;
  /** The format of the input, once the user has edited it. */
  readonly format: string | null;
  /** An input of the user's own, for both programs. */
  readonly trial: string;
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

/** Makes a replacement a plain step, for a field whose old text Back does not bring back. */
export function asEdit(how: How): How {
  return how === "replaced" ? "step" : how;
}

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
  isAnswerHidden: false,
  claim: "",
  program: "",
  language: "python",
  name: "",
  against: "",
  againstLanguage: "python",
  statement: "",
  format: null,
  trial: "",
  tab: "solution",
  games: [],
};
export const FIELDS = Object.keys(NO_WORK) as Field[];
export const PUZZLE_FIELDS: Field[] = ["text", "index", "puzzleProblem", "isAnswerHidden", "claim"];
/** Undo and Back bring back these groups, each by itself, and leave the other fields as they are. */
export const PARTS: Field[][] = [
  PUZZLE_FIELDS,
  ["program", "language", "name"],
  ["against", "againstLanguage"],
  ["statement", "format", "trial"],
];

/** What belongs to a puzzle, and goes when another takes its place. Editing the puzzle keeps it. */
export const NEW_PUZZLE = {
  puzzleProblem: null,
  isAnswerHidden: false,
  claim: "",
} satisfies Partial<Work>;

const UNDONE_FIELDS = PARTS.flat();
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

/** Returns how many characters its texts have. */
export function lengthOf(work: Work): number {
  return Object.values(work).reduce((sum, it) => sum + (typeof it === "string" ? it.length : 0), 0);
}

/** The other tabs show the answer in any case. */
export const hidesAnswer = (): boolean =>
  current.isAnswerHidden && ["play", "edit"].includes(current.tab);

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
    differences(before, { ...before, ...NEW_PUZZLE }).length > 0 &&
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
  const held = () => done.reduce((sum, { before }) => sum + lengthOf(before), 0);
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
  const ended = Object.entries(work)
    .filter(([, it]) => typeof it === "string" && it.includes("\r"))
    .map(([field, text]) => [field, text.replace(/\r\n?/g, "\n")]);
  return { ...work, ...Object.fromEntries(ended) };
}
