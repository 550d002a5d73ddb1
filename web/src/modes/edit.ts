// Editing the picture by pointer, touch or keyboard. Each edit becomes the page's text.

import { all, byId } from "../dom";
import { mainEngine, type Subject } from "../engine";
import type { PuzzleEdit, Tool } from "../library";
import { NumberField } from "../number-field";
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

const rows = new NumberField(byId("rows", HTMLInputElement));
const columns = new NumberField(byId("columns", HTMLInputElement));

/**
 * Edits that are each applied to the same text: a stroke as it grows, or several sizes in a row,
 * so that what a smaller one cut off comes back.
 */
interface Series {
  base?: Subject;
  /** What the latest of them made of it. */
  result?: Subject;
}

interface Change {
  edit: PuzzleEdit;
  series: Series;
  /** Consecutive changes with the same object are undone together. By default, the whole series. */
  undoGroup?: object;
  isQueued?: boolean;
}

export class EditMode implements Mode {
  readonly #enqueue = inOrder();
  #puzzle: Puzzle | null = null;
  #sizes: Series = {};
  #resizing: Change | null = null;
  /** The newest text that an edit has made, which has not always been read yet. */
  #edited: Subject | null = null;
  #stroke: { change: Change; places: Place[] } | null = null;
  #pending = 0;
  #cursor: Place = [1, 1];
  /** The middle of the part shown, if a floor is too large to show whole. */
  #centre: Place = [0, 0];

  constructor() {
    // A typed size is one step to undo, and so is a run of presses on one button.
    for (const { input } of [rows, columns])
      input.addEventListener("change", () => this.#resize({}));
    for (const button of all("[data-resize]")) {
      button.addEventListener("click", () => {
        const field = button.parentElement?.querySelector("input");
        field?.stepUp(Number(button.dataset.resize));
        this.#resize(button);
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
      rows.show(puzzle.summary.rows);
      columns.show(puzzle.summary.columns);
    }
    this.#draw();
  }

  leave(): void {
    this.#puzzle = this.#stroke = null;
    this.#sizes = {};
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
      this.#apply({ edit: { stroke: { tool, places: [from] } }, series: {} });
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
    return { places, change: { edit: { stroke: { tool: this.#tool(), places } }, series: {} } };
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

  #resize(undoGroup: object): void {
    const resize = { rows: rows.value, columns: columns.value };
    if (!rows.input.reportValidity() || !columns.input.reportValidity()) return;
    // Quick presses only update the size that is waiting, since a large puzzle is slow to resize.
    const waiting = this.#resizing?.isQueued && this.#resizing.undoGroup === undoGroup;
    if (this.#resizing && waiting) this.#resizing.edit = { resize };
    else this.#resizing = { edit: { resize }, series: this.#sizes, undoGroup };
    this.#apply(this.#resizing);
  }

  #apply(it: Change): void {
    if (it.isQueued) return;
    it.isQueued = true;
    this.#pending += 1;
    this.#enqueue(async () => {
      it.isQueued = false;
      const [before, { series }] = [subject(), it];
      // Something else has changed the text since, and must not be lost.
      if (!series.base || series.result !== before) series.base = { ...before };
      try {
        const { text, loss } = await mainEngine.ask("edit", { edit: it.edit }, series.base);
        if (subject() !== before) return;
        change({ text }, it.undoGroup ?? series.base);
        if (loss) toast(loss);
        this.#edited = series.result = subject();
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
    const { scene, partial } = await mainEngine.about(drawn, "canvas", { centre: this.#centre });
    if (!this.#puzzle) return;
    show(scene, null);
    this.#cursor = clamped(this.#cursor);
    this.#centre = clamped(this.#centre);
    showCursor(this.#cursor);
    byId("pan").hidden = !partial;
  });
}
