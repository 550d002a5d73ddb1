// Editing the picture by pointer, touch or keyboard. Each edit becomes the page's text.

import { all, byId, onClick, setAvailable } from "../dom";
import { clerk, type Subject } from "../engine";
import type { Place, PuzzleEdit, Tool } from "../protocol";
import { onText, type Puzzle, setText, subject } from "../session";
import { clamped, placeAt, show, showCursor, stage } from "../stage";
import { coalesced, inOrder } from "../tasks";
import type { Mode } from "./mode";

const MOST_UNDONE = 50;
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

/** An edit, and the text that it applies to. A stroke is applied to that text anew as it grows. */
interface Change {
  edit: PuzzleEdit;
  base?: Subject;
  isQueued?: boolean;
}

export class EditMode implements Mode {
  readonly #enqueue = inOrder();
  #puzzle: Puzzle | null = null;
  #undone: Subject[] = [];
  #stroke: { change: Change; places: Place[] } | null = null;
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
    onClick("undo-edit", () => this.#undo());
    onText((_, origin) => {
      if (origin !== "edited") this.#undone = [];
      setAvailable("undo-edit", this.#undone.length > 0);
    });
  }

  show(puzzle: Puzzle): void {
    this.#puzzle = puzzle;
    rows.valueAsNumber = puzzle.summary.rows;
    columns.valueAsNumber = puzzle.summary.columns;
    this.#draw();
  }

  leave(): void {
    this.#puzzle = this.#stroke = null;
  }

  key(event: KeyboardEvent): boolean {
    const { key, code, shiftKey } = event;
    if (event.ctrlKey || event.metaKey) {
      if (code === "KeyZ") this.#undo();
      return code === "KeyZ";
    }
    if (event.target !== stage) return false;
    const from = this.#cursor;
    const typed = /^[1-6]$/.test(key) ? { pips: Number(key) } : (TOOL_KEYS[key] ?? TOOL_KEYS[code]);
    const tool = key === " " || key === "Enter" ? this.#tool() : typed;
    if (key in STEPS) {
      this.#move(STEPS[key], 1);
      if (shiftKey)
        this.#apply({ edit: { stroke: { tool: this.#tool(), places: [from, this.#cursor] } } });
    } else if (tool) {
      this.#apply({ edit: { stroke: { tool, places: [from] } } });
    }
    return key in STEPS || tool !== undefined;
  }

  pointer(event: PointerEvent): void {
    const place = placeAt(event);
    if (event.type === "pointerdown" && place) {
      const places: Place[] = [];
      this.#stroke = { places, change: { edit: { stroke: { tool: this.#tool(), places } } } };
    }
    if (
      this.#stroke &&
      place &&
      event.type !== "pointercancel" &&
      `${place}` !== `${this.#stroke.places.at(-1)}`
    ) {
      this.#stroke.places.push(place);
      this.#cursor = place;
      this.#apply(this.#stroke.change);
    }
    if (event.type === "pointerup" || event.type === "pointercancel") this.#stroke = null;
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
    if (rows.reportValidity() && columns.reportValidity()) this.#apply({ edit: { resize } });
  }

  #apply(change: Change): void {
    if (change.isQueued) return;
    change.isQueued = true;
    this.#enqueue(async () => {
      change.isQueued = false;
      const before = subject();
      change.base ??= before;
      const edited = clerk.ask("edit", { edit: change.edit }, change.base);
      // A refused size must not stay in its field.
      edited.catch(() => this.#puzzle && this.show(this.#puzzle));
      const { text } = await edited;
      if (subject() !== before || text === before.text) return;
      if (this.#undone.at(-1) !== change.base)
        this.#undone = [...this.#undone.slice(-MOST_UNDONE), change.base];
      setText(text, "edited");
      this.#draw();
    });
  }

  #undo(): void {
    this.#enqueue(async () => {
      const earlier = this.#undone.pop();
      if (earlier) setText(earlier.text, "edited");
    });
  }

  /** Draws the newest text without waiting for its answer, so that a dragged piece keeps up. */
  readonly #draw = coalesced(async () => {
    if (!this.#puzzle) return;
    const drawn = this.#undone.length > 0 ? subject() : this.#puzzle.subject;
    const { scene, partial } = await clerk.about(drawn, "canvas", { centre: this.#centre });
    if (!this.#puzzle) return;
    show(scene, null);
    this.#cursor = clamped(this.#cursor);
    this.#centre = clamped(this.#centre);
    showCursor(this.#cursor);
    byId("pan").hidden = !partial;
  });
}
