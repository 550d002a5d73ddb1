// The controls under anything that is played through step by step.

import { byId, make, onClick, paragraph, setAvailable } from "../dom";
import { figureOf } from "../picture";
import type { Frame } from "../protocol";
import { say } from "../words";

export interface Player {
  /** Pauses, and goes to a step that depends on the present one. */
  seek(to: (step: number) => number): void;
  toggle(): void;
}

const slider = byId("slider", HTMLInputElement);
const chips = byId("chips");
let player: Player | null = null;

onClick("first-step", () => player?.seek(() => 0));
onClick("previous-step", () => player?.seek((step) => step - 1));
onClick("next-step", () => player?.seek((step) => step + 1));
onClick("toggle", () => player?.toggle());
slider.addEventListener("input", () => player?.seek(() => slider.valueAsNumber));

export function attach(next: Player): void {
  player = next;
}

export function showPlaying(playing: boolean): void {
  const button = byId("toggle");
  button.dataset.playing = String(playing);
  button.title = button.ariaLabel = playing ? say("pause") : say("run");
}

/** With `null`, there is nothing to step through yet. */
export function showFrame(frame: Frame | null): void {
  const { step = 0, last = 0, notes = [], bars = [], figures = [] } = frame ?? {};
  byId("transport").hidden = last === 0;
  slider.max = String(last);
  slider.value = String(step);
  byId("step").textContent = `${step} / ${last}`;
  for (const id of ["first-step", "previous-step"]) setAvailable(id, step > 0);
  setAvailable("next-step", step < last);
  byId("figures").replaceChildren(...figures.map(figureOf));
  // Unchanged notes are left alone, so that a screen reader does not repeat them.
  if (byId("notes").textContent !== notes.map(({ text }) => text).join("")) {
    byId("notes").replaceChildren(...notes.map(paragraph));
  }

  // The slider does for the keyboard what chips and bars do for the pointer.
  const jumping = (to: number, element: HTMLElement) => {
    element.addEventListener("click", () => player?.seek(() => to));
    element.dataset.when = to > step ? "later" : "earlier";
    return element;
  };
  chips.replaceChildren(
    ...(frame?.chips ?? []).map((chip) => {
      const element = jumping(chip.step, make("li", "", chip.label));
      element.dataset.tone = chip.tone;
      if (chip.step === step) element.dataset.when = "now";
      return element;
    }),
  );
  const tallest = Math.max(...bars.map(({ size }) => size));
  const now = bars.findLast((bar) => bar.step <= step);
  byId("bars").replaceChildren(
    ...bars.map((bar) => {
      const element = jumping(bar.step, make("li", ""));
      element.style.setProperty("--size", String(bar.size / tallest));
      element.title = String(bar.size);
      if (bar === now) element.dataset.when = "now";
      return element;
    }),
  );
}
