// Keeps the work in the tab's history, so that Back, Forward and a reload find it again.

import { linkTo, opensJudge, readAddress } from "./address";
import {
  beforeReplacing,
  begin,
  change,
  FIELDS,
  type Field,
  NO_WORK,
  onWork,
  type Work,
  work,
} from "./work";

/**
 * A mark for the puzzle and one for the program, each renewed when that is replaced. Going to an
 * entry brings back only what has another mark there.
 */
type Entry = [puzzle: number, program: number];

const PROGRAM: Field[] = ["program", "language", "name"];
const partOf = (field: Field): number => Number(PROGRAM.includes(field));

/** The state of an entry in the history. The session's storage has a newer copy of the last. */
interface Kept {
  version: 1;
  entry: Entry;
  work: Work | null;
}

const KEY = "tiltile.work";
/** Safari throws when the history changes too often. */
const SETTLING_MILLISECONDS = 350;
/** Browsers refuse a state of 16 MB. */
const MOST_CHARACTERS = 6_000_000;

/** Newer than the history, and with no limit. */
const visited = new Map<string, Work>();
let entry: Entry = [Math.random(), Math.random()];
let settling = 0;
let isInHistory = false;

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

function kept(): Kept {
  const { text, claim, program } = work();
  const fits = text.length + claim.length + program.length <= MOST_CHARACTERS;
  return { version: 1, entry, work: fits ? work() : null };
}

function checked(state: unknown): Kept | null {
  const found = state as Partial<Kept> | null;
  if (found?.version !== 1 || !Array.isArray(found.entry)) return null;
  const isSound = FIELDS.every(
    (it) => it === "problem" || typeof found.work?.[it] === typeof NO_WORK[it],
  );
  return { version: 1, entry: found.entry, work: (isSound && found.work) || null };
}

function keepInSession(): boolean {
  const state = kept();
  succeeds(() => sessionStorage.removeItem(KEY));
  return state.work !== null && succeeds(() => sessionStorage.setItem(KEY, JSON.stringify(state)));
}

function keepInHistory(address: string): void {
  const state = kept();
  isInHistory = succeeds(() => history.replaceState(state, "", address)) && state.work !== null;
}

/** Does at once what would be done once the work has settled. */
export function keep(): void {
  if (!settling) return;
  clearTimeout(settling);
  settling = 0;
  keepInHistory(linkTo(work(), opensJudge() ? work().language : null));
  keepInSession();
}

/** Begins with what was kept, or else with what the address brings, or else with `example`. */
export function setUpKeeping(example: string): void {
  const state = checked(history.state);
  let newer: Kept | null = null;
  succeeds(() => (newer = checked(JSON.parse(sessionStorage.getItem(KEY) ?? "null"))));
  const restored = [newer, state].find(
    (it) => it?.work && `${it.entry}` === `${state?.entry}`,
  )?.work;
  entry = state?.entry ?? entry;
  begin(restored ?? { ...NO_WORK, text: example, ...readAddress() });
  visited.set(`${entry}`, work());
  keepInHistory(location.href);

  const settle = () => {
    visited.set(`${entry}`, work());
    isInHistory = false;
    clearTimeout(settling);
    settling = window.setTimeout(keep, SETTLING_MILLISECONDS);
  };
  onWork(FIELDS, settle);
  if (restored && restored !== state?.work) settle();
  beforeReplacing((changed) => {
    keep();
    const renewed = (part: 0 | 1) =>
      changed.map(partOf).includes(part) ? Math.random() : entry[part];
    entry = [renewed(0), renewed(1)];
    succeeds(() => history.pushState({ ...kept(), work: null }, ""));
  });
  // A link that differs only after its `#` comes here too, with no state.
  addEventListener("popstate", () => {
    const state = checked(history.state);
    const left = entry;
    entry = state?.entry ?? [Math.random(), left[1]];
    const found = visited.get(`${entry}`) ?? state?.work;
    const fields = FIELDS.filter((field) => entry[partOf(field)] !== left[partOf(field)]);
    change(found ? Object.fromEntries(fields.map((it) => [it, found[it]])) : readAddress());
    visited.set(`${entry}`, work());
    keepInHistory(location.href);
    keepInSession();
  });
  addEventListener("pagehide", keepInSession);
  document.addEventListener("visibilitychange", keepInSession);
  addEventListener("beforeunload", (event) => {
    if (!keepInSession() && !isInHistory) event.preventDefault();
  });
}
