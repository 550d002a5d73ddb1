// The four parts of the page, of which one is shown at a time.

import { all, byId } from "./dom";
import { type Field, PUZZLE_FIELDS } from "./work";

export const VIEWS = ["judge", "solve", "make", "mistakes"] as const;
export type View = (typeof VIEWS)[number];

/** The element that holds each text, other than the puzzle. */
const PLACES: Partial<Record<Field, string>> = {
  program: "program-field",
  against: "against-field",
  statement: "statement-field",
  format: "format-panel",
  trial: "trial-panel",
};

let current: View = "judge";

export const view = (): View => current;
export const showsPuzzle = (it: View): boolean => it === "solve" || it === "make";

export function showView(next: View): void {
  current = next;
  document.body.dataset.view = next;
  for (const part of all("[data-views]")) part.hidden = !part.dataset.views?.includes(next);
  for (const link of all("nav [data-view]"))
    link.ariaCurrent = link.dataset.view === next ? "page" : null;
}

/** Returns the view that shows those fields, which is the present one if it does. */
export function viewOf(fields: Field[]): View {
  if (!fields.some((it) => PUZZLE_FIELDS.includes(it))) return "judge";
  return showsPuzzle(current) ? current : "solve";
}

/** Scrolls to what has changed, unless it is in sight or in another view. */
export function reveal(changed: Field[]): void {
  if (changed.length === 0 || viewOf(changed) !== current) return;
  const isTyping = byId("source").contains(document.activeElement);
  const puzzle = isTyping ? ["stage", "input"] : ["stage"];
  const places = (showsPuzzle(current) ? puzzle : changed.flatMap((it) => PLACES[it] ?? [])).map(
    (id) => byId(id),
  );
  // Stop any scrolling: after Back, Firefox is still on its way to the entry's old place.
  scrollTo({ top: scrollY, behavior: "instant" });
  if (!places.some(isInSight)) places[0]?.scrollIntoView({ behavior: "instant", block: "center" });
}

/** Whether most of it is on the screen, or it fills much of that. */
function isInSight(place: HTMLElement): boolean {
  const { top, bottom, height } = place.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= 0.75 * Math.min(height, innerHeight);
}
