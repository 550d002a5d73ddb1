// Links: `?puzzle=2&problem=13460#text` for a puzzle, and `?judge=13460&language=python`.
// `puzzle-problem=15653` sets the problem for the puzzle alone, and not for the judge.

import { byId } from "./dom";
import { NEW_PUZZLE, type Work } from "./work";

/** Browsers refuse addresses of 2 MB. */
const MAX_LINK = 1_000_000;

/** Like `decodeURIComponent`, but what is malformed stays, for the reader to point at. */
function decode(fragment: string): string {
  const query = `text=${fragment.replace(/[&+]/g, encodeURIComponent)}`;
  return new URLSearchParams(query).get("text") ?? "";
}

export const opensJudge = (): boolean => new URLSearchParams(location.search).has("judge");

/** What the address brings. It never holds a program. */
export function readAddress(): Partial<Work> {
  const query = new URLSearchParams(location.search);
  const offered = (menu: string, value: string | null) =>
    [...byId(menu, HTMLSelectElement).options].some((it) => it.value === value) ? value : null;
  const problem = offered("problem", query.get("judge") ?? query.get("problem"));
  const language = offered("program-language", query.get("language"));
  const [text, number] = [decode(location.hash.slice(1)), query.get("puzzle") ?? ""];
  const index = /^[1-9]\d{0,8}$/.test(number) ? Number(number) - 1 : 0;
  const puzzleProblem = Number(offered("problem", query.get("puzzle-problem"))) || null;
  return {
    ...(text && { ...NEW_PUZZLE, text, index, puzzleProblem }),
    ...(problem && { problem: Number(problem) }),
    ...(language && { language }),
  };
}

/** With a `language` it opens the judge. It has no `#` if the text is too long for a link. */
export function linkTo(work: Work, language: string | null = null): string {
  const { text, index, problem, puzzleProblem } = work;
  const address = new URL(location.href.split("#", 1)[0] ?? "");
  const fields = {
    puzzle: index > 0 ? index + 1 : null,
    problem: language === null ? problem : null,
    "puzzle-problem": puzzleProblem,
    judge: language === null ? null : (problem ?? ""),
    language,
  };
  for (const [name, value] of Object.entries(fields)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, String(value));
  }
  if (text === "" || text.length > MAX_LINK) return address.href;
  const link = `${address.href}#${encodeURIComponent(text.toWellFormed())}`;
  return link.length > MAX_LINK ? address.href : link;
}
