// What every text field has in common: how its typing is undone, and how it is filled.

import type { How } from "./work";

/** Typing after a pause is undone apart from what came before. */
const PAUSE_MILLISECONDS = 1000;

export function isAllSelected(area: HTMLTextAreaElement): boolean {
  return area.selectionEnd - area.selectionStart === area.value.length;
}

/** `isWhole` says that nothing is left of the text before. */
export function onTyping(
  area: HTMLTextAreaElement,
  listener: (how: How, isWhole: boolean) => void,
): void {
  let [run, last, isWhole, hadText] = [{}, 0, false, false];
  area.addEventListener("beforeinput", () => {
    [isWhole, hadText] = [isAllSelected(area), area.value !== ""];
  });
  area.addEventListener("compositionstart", ({ timeStamp }) => {
    if (timeStamp - last > PAUSE_MILLISECONDS) run = {};
  });
  area.addEventListener("input", (event) => {
    const { inputType = "", isComposing = false } = event as Partial<InputEvent>;
    const isTyped = !/Paste|Drop|Cut/.test(inputType);
    if (!isTyped || (!isComposing && event.timeStamp - last > PAUSE_MILLISECONDS)) run = {};
    last = event.timeStamp;
    listener(isWhole && hadText ? "replaced" : isTyped ? run : "step", isWhole);
    isWhole = false;
  });
}

export function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** Leaves a field that has the text alone, since filling it would end a syllable being composed. */
export function showText(area: HTMLTextAreaElement, text: string): void {
  const { value, scrollTop } = area;
  if (value === text) return;
  area.value = text;
  const shared = sharedStart(value, text);
  const caret = shared + Math.max(0, text.length - value.length);
  if (area === document.activeElement) area.setSelectionRange(caret, caret);
  area.scrollTop = shared > 0 ? scrollTop : 0;
}

/** Where a line, counted from 1, starts. */
export function lineStart(text: string, line: number): number {
  let start = 0;
  for (let at = 1; at < line; at++) start = text.indexOf("\n", start) + 1 || text.length;
  return start;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Scrolls so that `line` has at most `above` lines over it. */
export function scrollToLine(area: HTMLTextAreaElement, line: number, above: number): void {
  const height = Number.parseFloat(getComputedStyle(area).lineHeight);
  area.scrollTo(0, (line - 1 - above) * height);
}
