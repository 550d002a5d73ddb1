// Keeps the work in the tab's history, so that Back, Forward and a reload find it again.
//
// The history is written only once the work has settled, so the session storage covers the gap.

import { linkTo, readAddress, viewOfAddress } from "./address";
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
import { reveal, showView, type View, view } from "./views";
import {
  beforeReplacing,
  begin,
  change,
  FIELDS,
  type Field,
  NO_WORK,
  onWork,
  PARTS,
  type Work,
  work,
} from "./work";

/** Safari throws when the history changes too often. */
const SETTLING_MILLISECONDS = 350;

/** Newer than the history, and with no limit. */
const visited = new Map<string, Work>();
let entry: Entry = [Math.random(), Math.random()];
let settling = 0;
let isInHistory = false;
/** Whether the present event has added an entry to the history. */
let hasPushed = false;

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
  keepInHistory(linkTo(work(), view()));
  keepInSession();
}

function keepSoon(): void {
  visited.set(`${entry}`, work());
  isInHistory = false;
  clearTimeout(settling);
  settling = window.setTimeout(keep, SETTLING_MILLISECONDS);
}

/** Adds an entry to the history, with new ids for the parts that are about to be replaced. */
function push(replaced: Field[]): void {
  keep();
  entry = PARTS.map((fields, part) =>
    fields.some((it) => replaced.includes(it)) ? Math.random() : (entry[part] ?? 0),
  );
  succeeds(() => history.pushState({ ...toSaved(entry, work()), work: null }, ""));
  hasPushed = true;
  queueMicrotask(() => (hasPushed = false));
}

/** Shows another view, from which Back returns. One Back also undoes what was replaced on the way. */
export function goTo(next: View): void {
  if (next === view()) return;
  if (!hasPushed) push([]);
  showView(next);
  scrollTo({ top: 0, behavior: "instant" });
  keepSoon();
  keep();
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
  entry = state?.entry ?? [Math.random(), ...left.slice(1)];
  const stored = takeLeft(entry);
  const found = visited.get(`${entry}`) ?? latestWork(stored, state);
  const fields = PARTS.filter((_, part) => (entry[part] ?? 0) !== (left[part] ?? 0)).flat();
  showView(viewOfAddress());
  change(found ? Object.fromEntries(fields.map((it) => [it, found[it]])) : readAddress());
  keepSoon();
  keep();
  // Wait until the browser has restored the entry's place on the page, which may show other things now.
  requestAnimationFrame(() => setTimeout(reveal, 0, fields));
}

/** Begins with what was kept, or else with what the address brings, or else with `example`. */
export function setUpKeeping(example: string): void {
  const restored = restore();
  showView(viewOfAddress());
  begin(restored ?? { ...NO_WORK, text: example, ...readAddress() });
  visited.set(`${entry}`, work());
  keepInHistory(location.href);
  // The address may be older than the work.
  if (restored) keepSoon();

  onWork(FIELDS, keepSoon);
  beforeReplacing(push);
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
