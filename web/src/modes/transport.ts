// The controls under anything that is played through step by step.

import { byId, make, onClick, paragraph, prose, setAvailable } from "../dom";
import { linkToMistake } from "../gallery";
import type { Frame } from "../library";
import { figureOf } from "../picture";
import { stage } from "../stage";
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

export function showFailure(text: string): void {
  byId("notes").replaceChildren(paragraph({ text, tone: "plain" }));
  byId("retry-film").hidden = false;
}

/** With `null`, there is nothing to step through yet. */
export function showFrame(frame: Frame | null, isFloor: boolean): void {
  const { step = 0, last = 0, notes = [], bars = [], figures = [], suspects = [] } = frame ?? {};
  byId("transport").hidden = last === 0;
  slider.max = String(last);
  slider.value = String(step);
  byId("step").textContent = `${step} / ${last}`;
  for (const id of ["first-step", "previous-step"]) setAvailable(id, step > 0);
  setAvailable("next-step", step < last);
  byId("figures").replaceChildren(...figures.map(figureOf));
  if (frame?.more) byId("figures").append(make("p", "more", frame.more));
  byId("retry-film").hidden = true;
  byId("suspects").hidden = suspects.length === 0;
  byId("suspect-list").replaceChildren(
    ...suspects.map((it) =>
      make("li", "", linkToMistake(it, isFloor), make("p", "", ...prose(it.advice))),
    ),
  );
  // Unchanged notes are left alone, so that a screen reader does not repeat them.
  if (byId("notes").textContent !== notes.map(({ text }) => text).join("")) {
    byId("notes").replaceChildren(...notes.map(paragraph));
    if (document.activeElement === byId("claim"))
      byId("notes").scrollIntoView({ behavior: "instant", block: "nearest" });
  }

  // The slider does for the keyboard what chips and bars do for the pointer.
  const jumping = (to: number, element: HTMLElement) => {
    element.addEventListener("click", () => {
      player?.seek(() => to);
      stage.focus({ preventScroll: true });
    });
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
  const tallest = Math.max(1, ...bars.map(({ size }) => size));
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
