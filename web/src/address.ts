// Links: `?puzzle=2&problem=13460#text` for a puzzle, and `?judge=13460&language=python`.
// `puzzle-problem=15653` sets the problem for the puzzle alone, and not for the judge.

import { offered } from "./dom";
import { showsPuzzle, VIEWS, type View } from "./views";
import { NEW_PUZZLE, type Work } from "./work";

/** Browsers refuse addresses of 2 MB. */
export const MAX_LINK = 1_000_000;
/** With this parameter, what follows the `#` is the judge's fields and no puzzle. */
export const SHARED = "shared";
const PARAMETERS = [
  "view",
  "judge",
  "language",
  SHARED,
  "puzzle",
  "problem",
  "puzzle-problem",
  "play",
];

/** Like `decodeURIComponent`, but what is malformed stays, for the reader to point at. */
function decode(fragment: string): string {
  const query = `text=${fragment.replace(/[&+]/g, encodeURIComponent)}`;
  return new URLSearchParams(query).get("text") ?? "";
}

export function viewOfAddress(): View {
  const query = new URLSearchParams(location.search);
  const isPuzzle = location.hash.length > 1 && !query.has("judge") && !query.has(SHARED);
  return VIEWS.find((it) => it === query.get("view")) ?? (isPuzzle ? "solve" : "judge");
}

/** What the address brings, other than programs. */
export function readAddress(): Partial<Work> {
  const query = new URLSearchParams(location.search);
  const problem = offered("problem", query.get("judge") ?? query.get("problem"));
  const language = offered("program-language", query.get("language"));
  const text = query.has(SHARED) ? "" : decode(location.hash.slice(1));
  const number = query.get("puzzle") ?? "";
  const index = /^[1-9]\d{0,8}$/.test(number) ? Number(number) - 1 : 0;
  const puzzleProblem = Number(offered("problem", query.get("puzzle-problem"))) || null;
  return {
    ...(text && { ...NEW_PUZZLE, text, index, puzzleProblem }),
    ...(text && query.has("play") && { isAnswerHidden: true, tab: "play" }),
    ...(problem && { problem: Number(problem) }),
    ...(language && { language }),
  };
}

/** Returns the page's address with those parameters in place of its own, and no `#`. */
export function addressWith(parameters: Record<string, string | number | null>): string {
  const address = new URL(location.href.split("#", 1)[0] ?? "");
  for (const name of PARAMETERS) address.searchParams.delete(name);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== null) address.searchParams.set(name, String(value));
  }
  return address.href;
}

/** It never holds a program. It has no `#` if the puzzle is too long for a link. */
export function linkTo(work: Work, view: View): string {
  const { text, index, problem, puzzleProblem, isAnswerHidden } = work;
  if (!showsPuzzle(view)) return addressWith(view === "judge" ? { judge: problem } : { view });
  const parameters = {
    puzzle: index > 0 ? index + 1 : null,
    problem,
    "puzzle-problem": puzzleProblem,
    play: isAnswerHidden ? 1 : null,
  };
  const start = addressWith({ view: view === "solve" ? null : view, ...parameters });
  const fits = text !== "" && text.length <= MAX_LINK;
  const link = fits && `${start}#${encodeURIComponent(text.toWellFormed())}`;
  return link && link.length <= MAX_LINK ? link : addressWith({ view, ...parameters });
}
