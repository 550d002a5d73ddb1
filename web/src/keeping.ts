// Keeps the work in the tab's history, so that Back, Forward and a reload find it again.
//
// The history is written only once the work has settled, so the session storage covers the gap.

import { linkTo, opensJudge, readAddress } from "./address";
import {
  type Entry,
  latestWork,
  parseSaved,
  readNewest,
  storeLeft,
  storeNewest,
  succeeds,
  takeLeft,
  toSaved,
} from "./saved-work";
import {
  beforeReplacing,
  begin,
  change,
  FIELDS,
  NO_WORK,
  onWork,
  PROGRAM_FIELDS,
  PUZZLE_FIELDS,
  type Work,
  work,
} from "./work";

/** Safari throws when the history changes too often. */
const SETTLING_MILLISECONDS = 350;
/** The fields that each id of an `Entry` stands for. */
const PARTS = [PUZZLE_FIELDS, PROGRAM_FIELDS] as const;

/** Newer than the history, and with no limit. */
const visited = new Map<string, Work>();
let entry: Entry = [Math.random(), Math.random()];
let settling = 0;
let isInHistory = false;

const keepInSession = (): boolean => storeNewest(toSaved(entry, work()));

function keepInHistory(address: string): void {
  const state = toSaved(entry, work());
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

function keepSoon(): void {
  visited.set(`${entry}`, work());
  isInHistory = false;
  clearTimeout(settling);
  settling = window.setTimeout(keep, SETTLING_MILLISECONDS);
}

/** Whether the page was loaded by a reload, Back or Forward, and not by a link. */
function isRevisit(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" || navigation?.type === "back_forward";
}

/** Finds out which entry the page was loaded in, and returns its newest work. */
function restore(): Work | null {
  const [state, newest] = [parseSaved(history.state), readNewest()];
  // Chromium drops a state that is written while the page is being left.
  entry = state?.entry ?? (isRevisit() ? newest?.entry : null) ?? entry;
  const left = takeLeft(entry);
  if (newest?.work && `${newest.entry}` === `${entry}`) return latestWork(newest, state);
  if (newest) storeLeft(newest);
  return latestWork(left, state);
}

/** Back or Forward within the page. A link that differs only after its `#` comes with no state. */
function enterEntry(): void {
  const [state, left] = [parseSaved(history.state), entry];
  if (!isInHistory) storeLeft(toSaved(left, work()));
  entry = state?.entry ?? [Math.random(), left[1]];
  const stored = takeLeft(entry);
  const found = visited.get(`${entry}`) ?? latestWork(stored, state);
  const fields = PARTS.filter((_, part) => entry[part] !== left[part]).flat();
  change(found ? Object.fromEntries(fields.map((it) => [it, found[it]])) : readAddress());
  keepSoon();
  keep();
}

/** Begins with what was kept, or else with what the address brings, or else with `example`. */
export function setUpKeeping(example: string): void {
  const restored = restore();
  begin(restored ?? { ...NO_WORK, text: example, ...readAddress() });
  visited.set(`${entry}`, work());
  keepInHistory(location.href);
  // The address may be older than the work.
  if (restored) keepSoon();

  onWork(FIELDS, keepSoon);
  beforeReplacing((changed) => {
    keep();
    const renewed = (part: 0 | 1) =>
      changed.some((field) => PARTS[part].includes(field)) ? Math.random() : entry[part];
    entry = [renewed(0), renewed(1)];
    succeeds(() => history.pushState({ ...toSaved(entry, work()), work: null }, ""));
  });
  addEventListener("popstate", enterEntry);
  addEventListener("pagehide", keepInSession);
  // A page from the back-forward cache may have been left before its work had settled.
  addEventListener("pageshow", ({ persisted }) => persisted && keepSoon());
  document.addEventListener("visibilitychange", keepInSession);
  addEventListener("beforeunload", (event) => {
    // With the work stored, a write to the history could only collide with the navigation.
    if (keepInSession()) clearTimeout(settling);
    else if (!isInHistory) event.preventDefault();
  });
}
