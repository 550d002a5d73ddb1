// The stored form of the work, and its copies in the tab's session storage.

import { lengthOf, NO_WORK, type SavedGame, type Work } from "./work";

/**
 * Names an entry of the history: an id for each of the work's `PARTS`, renewed when that is replaced.
 * Going to an entry brings back only what has another id there. A missing id counts as 0.
 */
export type Entry = number[];

/** The state of an entry in the history, and the JSON in the session storage. */
export interface SavedWork {
  version: 1;
  entry: Entry;
  /** When it was saved, in milliseconds since 1970. It is 0 in a copy that does not say. */
  time: number;
  work: Work | null;
}

/** Holds the newest work. An entry that was left with unsaved changes has a key of its own. */
const KEY = "tiltile.work";
const keyOf = (entry: Entry): string => `${KEY}.${entry}`;
/** Browsers refuse a state of 16 MB. */
const MAX_CHARACTERS = 6_000_000;

/** A browser may deny storage or the history, or find them full. */
export function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** Its `work` is `null` if that is too large to store. */
export function toSaved(entry: Entry, work: Work): SavedWork {
  const fits = lengthOf(work) <= MAX_CHARACTERS;
  return { version: 1, entry, time: Date.now(), work: fits ? work : null };
}

export function parseSaved(state: unknown): SavedWork | null {
  const found = state as Partial<SavedWork> | null;
  if (found?.version !== 1 || !Array.isArray(found.entry)) return null;
  const work = found.work ? parseWork(found.work) : null;
  return { version: 1, entry: found.entry, time: Number(found.time) || 0, work };
}

/**
 * The later of an entry's two copies, or the stored one if they are of the same age. That is not
 * always the later: with a page from its back-forward cache, Firefox brings back the session storage
 * as that page left it.
 */
export function latestWork(stored: SavedWork | null, inHistory: SavedWork | null): Work | null {
  const isOutdated = stored && inHistory?.work && inHistory.time > stored.time;
  return (isOutdated ? null : stored?.work) ?? inHistory?.work ?? null;
}

/** Work that was saved before a field existed lacks it, and gets its default. */
function parseWork(found: Partial<Work>): Work | null {
  const work = { ...NO_WORK, ...found };
  const required = ["text", "index", "claim", "program", "language", "name"] as const;
  if (required.some((field) => typeof found[field] !== typeof NO_WORK[field])) return null;
  const isGame = (it?: Partial<SavedGame>) => Array.isArray(it?.moves);
  return { ...work, games: Array.isArray(work.games) ? work.games.filter(isGame) : [] };
}

function read(key: string): SavedWork | null {
  try {
    return parseSaved(JSON.parse(sessionStorage.getItem(key) ?? "null"));
  } catch {
    return null;
  }
}

export const readNewest = (): SavedWork | null => read(KEY);

/** Says whether the work is now stored. When space runs out, other entries' copies give way. */
export function storeNewest(saved: SavedWork): boolean {
  succeeds(() => sessionStorage.removeItem(KEY));
  if (saved.work === null) return false;
  const store = () => sessionStorage.setItem(KEY, JSON.stringify(saved));
  const storeAlone = () => {
    for (const key of Object.keys(sessionStorage)) {
      if (key.startsWith(`${KEY}.`)) sessionStorage.removeItem(key);
    }
    store();
  };
  return succeeds(store) || succeeds(storeAlone);
}

/** Keeps the work of an entry that has been left, whose state in the history cannot be updated. */
export function storeLeft(saved: SavedWork): void {
  if (saved.work) succeeds(() => sessionStorage.setItem(keyOf(saved.entry), JSON.stringify(saved)));
}

/** Returns what `storeLeft` kept for an entry, and forgets it. */
export function takeLeft(entry: Entry): SavedWork | null {
  const saved = read(keyOf(entry));
  succeeds(() => sessionStorage.removeItem(keyOf(entry)));
  return saved;
}
