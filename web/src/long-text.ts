// A textarea takes seconds to lay out a long text, so it holds only a window on one.

import { all } from "./dom";
import { isAllSelected, lineAt, onTyping, scrollToLine, sharedStart, showText } from "./text-area";
import type { How } from "./work";

const MAX_CHARACTERS = 16_000;
const WINDOW_CHARACTERS = 1500;

export class LongText {
  onMove = () => {};
  #before = "";
  #after = "";

  constructor(
    readonly area: HTMLTextAreaElement,
    /** Shown while there is a window. Its buttons move that, and clear the text. */
    readonly notice: HTMLElement,
    onInput: (text: string, how: How, isWhole: boolean) => void,
  ) {
    onTyping(area, (how, isAll) => {
      const isWhole = isAll && (how === "replaced" || this.#isAllShown);
      if (isWhole) this.#before = this.#after = "";
      this.#describe();
      onInput(this.value, how, isWhole);
    });
    const insert = (event: Event, inserted: string) => {
      if (inserted.length <= MAX_CHARACTERS) return;
      event.preventDefault();
      const text = this.value;
      const isWhole = isAllSelected(area) && (area.value !== "" || this.#isAllShown);
      const [from, to] = [this.start + area.selectionStart, this.start + area.selectionEnd];
      if (isWhole) onInput(inserted, text ? "replaced" : "step", true);
      else onInput(text.slice(0, from) + inserted + text.slice(to), "step", false);
    };
    area.addEventListener("paste", (it) => insert(it, it.clipboardData?.getData("text") ?? ""));
    area.addEventListener("beforeinput", (event) => insert(event, event.data ?? ""));
    for (const type of ["copy", "cut"] as const) {
      area.addEventListener(type, (event) => {
        if (notice.hidden || !isAllSelected(area)) return;
        event.clipboardData?.setData("text/plain", this.value);
        event.preventDefault();
        if (type === "cut") onInput("", "replaced", true);
      });
    }
    const [earlier, later, clear] = all("button", notice);
    earlier?.addEventListener("click", () => this.#turn(this.start - WINDOW_CHARACTERS));
    later?.addEventListener(
      "click",
      () => this.#after && this.#turn(this.start + area.value.length),
    );
    clear?.addEventListener("click", () => {
      onInput("", "replaced", true);
      area.focus();
    });
  }

  get #isAllShown(): boolean {
    return !this.#before && !this.#after;
  }

  /** The offset of the window. */
  get start(): number {
    return this.#before.length;
  }

  get value(): string {
    return this.#before + this.area.value + this.#after;
  }

  /** The window goes to what has changed. */
  set value(text: string) {
    const old = this.value;
    if (text === old) return;
    const changed = sharedStart(old, text);
    this.#open(text, this.holds(changed) ? this.start : changed - WINDOW_CHARACTERS / 2);
  }

  holds(offset: number): boolean {
    return (
      offset >= this.start && offset - this.start < this.area.value.length + Number(!this.#after)
    );
  }

  /** Brings an offset into sight, under so many lines. */
  reveal(offset: number, above: number): void {
    if (!this.holds(offset)) this.#open(this.value, offset - WINDOW_CHARACTERS / 4);
    scrollToLine(this.area, lineAt(this.area.value, offset - this.start), above);
  }

  #turn(start: number): void {
    this.#open(this.value, start);
    this.area.scrollTo(0, 0);
  }

  #open(text: string, near: number): void {
    const isLong = text.length > MAX_CHARACTERS;
    const start = isLong ? boundary(text, near) : 0;
    const end = isLong ? boundary(text, Math.max(near, 0) + WINDOW_CHARACTERS) : text.length;
    [this.#before, this.#after] = [text.slice(0, start), text.slice(end)];
    showText(this.area, text.slice(start, end));
    this.#describe();
    this.onMove();
  }

  #describe(): void {
    this.notice.hidden = this.#isAllShown;
    const first = lineAt(this.#before, this.start);
    const last = first + lineAt(this.area.value, this.area.value.length - 1) - 1;
    this.notice.querySelector("b")?.replaceChildren(`${first}–${last}`);
  }
}

/** The start of the line that holds `offset`, or if that is far, of its character. */
function boundary(text: string, offset: number): number {
  if (offset <= 0 || offset >= text.length) return offset <= 0 ? 0 : text.length;
  const start = text.lastIndexOf("\n", offset - 1) + 1;
  if (offset - start < WINDOW_CHARACTERS / 4) return start;
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}
