// Editing the picture by pointer, touch or keyboard. Each edit becomes the page's text.

import { all, byId } from "../dom";
import { clerk, type Subject } from "../engine";
import type { PuzzleEdit, Tool } from "../library";
import type { Place } from "../protocol";
import { type Puzzle, subject } from "../session";
import { clamped, placeAt, show, showCursor, stage } from "../stage";
import { coalesced, inOrder, toast } from "../tasks";
import { change } from "../work";
import type { Mode } from "./mode";

const PAN_PLACES = 4;
const STEPS: Record<string, Place> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};
const TOOL_KEYS: Record<string, Tool> = {
  "#": "wall",
  ".": "floor",
  Delete: "floor",
  KeyO: "hole",
  KeyR: "red",
  KeyG: "red",
  KeyB: "blue",
};

const rows = byId("rows", HTMLInputElement);
const columns = byId("columns", HTMLInputElement);

/** An edit, and the text that it applies to. A stroke is applied to that text anew as it grows,
 * and so is each of several sizes, so that what a smaller one cut off comes back. */
interface Change {
  edit: PuzzleEdit;
  base?: Subject;
  /** What it has made of that so far. */
  result?: Subject;
  isQueued?: boolean;
}

export class EditMode implements Mode {
  readonly #enqueue = inOrder();
  #puzzle: Puzzle | null = null;
  #resizing: Change | null = null;
  /** The newest text that an edit has made, which has not always been read yet. */
  #edited: Subject | null = null;
  #stroke: { change: Change; places: Place[] } | null = null;
  #pending = 0;
  #cursor: Place = [1, 1];
  /** The middle of the part shown, if a floor is too large to show whole. */
  #centre: Place = [0, 0];

  constructor() {
    for (const field of [rows, columns]) field.addEventListener("change", () => this.#resize());
    for (const button of all("[data-resize]")) {
      button.addEventListener("click", () => {
        const field = button.parentElement?.querySelector("input");
        field?.stepUp(Number(button.dataset.resize));
        this.#resize();
      });
    }
    for (const button of all("[data-pan]")) {
      button.addEventListener("click", () =>
        this.#move(STEPS[button.dataset.pan ?? ""], PAN_PLACES),
      );
    }
    stage.addEventListener("keyup", ({ key }) => {
      if (key === "Shift") this.#stroke = null;
    });
  }

  show(puzzle: Puzzle): void {
    this.#puzzle = puzzle;
    // The fields may be a press ahead of the puzzle.
    if (puzzle.subject === subject() && this.#pending === 0) {
      rows.valueAsNumber = puzzle.summary.rows;
      columns.valueAsNumber = puzzle.summary.columns;
    }
    this.#draw();
  }

  leave(): void {
    this.#puzzle = this.#stroke = this.#resizing = null;
  }

  key(event: KeyboardEvent): boolean {
    const { key, code, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.target !== stage) return false;
    const from = this.#cursor;
    const typed = /^[1-6]$/.test(key) ? { pips: Number(key) } : (TOOL_KEYS[key] ?? TOOL_KEYS[code]);
    const tool = key === " " || key === "Enter" ? this.#tool() : typed;
    if (key in STEPS) {
      if (shiftKey) this.#stroke ??= this.#begin([from]);
      this.#move(STEPS[key], 1);
      if (shiftKey) this.#extend(this.#cursor);
    } else if (tool) {
      this.#apply({ edit: { stroke: { tool, places: [from] } } });
    }
    if (!shiftKey || tool) this.#stroke = null;
    return key in STEPS || tool !== undefined;
  }

  pointer(event: PointerEvent): void {
    const place = placeAt(event);
    if (event.type === "pointerdown") this.#stroke = place && this.#begin([]);
    const isPressed = event.type === "pointerup" || event.buttons > 0;
    if (place && isPressed) this.#extend(place);
    if (event.type === "pointerup" || event.type === "pointercancel") this.#stroke = null;
  }

  #begin(places: Place[]) {
    return { places, change: { edit: { stroke: { tool: this.#tool(), places } } } };
  }

  #extend(place: Place): void {
    if (!this.#stroke || `${place}` === `${this.#stroke.places.at(-1)}`) return;
    this.#stroke.places.push(place);
    this.#cursor = place;
    this.#apply(this.#stroke.change);
  }

  #tool(): Tool {
    const group = this.#puzzle?.summary.kind === "floor" ? "floor-tool" : "board-tool";
    const name =
      document.querySelector<HTMLInputElement>(`[name=${group}]:checked`)?.value ?? "hand";
    return /^\d$/.test(name) ? { pips: Number(name) } : (name as Tool);
  }

  #move([down, right]: Place = [0, 0], times: number): void {
    const [row, column] = times > 1 ? this.#centre : this.#cursor;
    this.#cursor = this.#centre = clamped([row + down * times, column + right * times]);
    this.#draw();
  }

  #resize(): void {
    const resize = { rows: rows.valueAsNumber, columns: columns.valueAsNumber };
    if (!rows.reportValidity() || !columns.reportValidity()) return;
    this.#resizing ??= { edit: { resize } };
    this.#resizing.edit = { resize };
    this.#apply(this.#resizing);
  }

  #apply(it: Change): void {
    if (it.isQueued) return;
    it.isQueued = true;
    this.#pending += 1;
    this.#enqueue(async () => {
      it.isQueued = false;
      const before = subject();
      // Something else has changed the text since, and must not be lost.
      if (!it.base || it.result !== before) it.base = { ...before };
      try {
        const { text, loss } = await clerk.ask("edit", { edit: it.edit }, it.base);
        if (subject() !== before) return;
        change({ text }, it.base);
        if (loss) toast(loss);
        this.#edited = it.result = subject();
      } finally {
        this.#pending -= 1;
        // This also takes a refused size out of its field.
        if (this.#puzzle) this.show(this.#puzzle);
      }
    });
  }

  /** Draws the newest text without waiting for its answer, so that a dragged piece keeps up. */
  readonly #draw = coalesced(async () => {
    if (!this.#puzzle) return;
    const drawn = this.#edited === subject() ? subject() : this.#puzzle.subject;
    const { scene, partial } = await clerk.about(drawn, "canvas", { centre: this.#centre });
    if (!this.#puzzle) return;
    show(scene, null);
    this.#cursor = clamped(this.#cursor);
    this.#centre = clamped(this.#centre);
    showCursor(this.#cursor);
    byId("pan").hidden = !partial;
  });
}
