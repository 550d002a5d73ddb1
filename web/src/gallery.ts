// The known mistakes, each with its smallest counterexample.

import { byId, make, onClick } from "./dom";
import { clerk } from "./engine";
import { enter } from "./modes/tabs";
import { figureOf } from "./picture";
import type { Behaviour, Mistake } from "./protocol";
import { setText } from "./session";
import { coalesced } from "./tasks";
import { say } from "./words";

const list = byId("mistakes", HTMLSelectElement);
let mistakes: Mistake[] = [];
let input = "";

export function setUpGallery(): void {
  const turn = (by: number) => {
    list.selectedIndex = (list.selectedIndex + by + list.length) % list.length;
    showChosen();
  };
  list.addEventListener("change", showChosen);
  onClick("previous-mistake", () => turn(-1));
  onClick("next-mistake", () => turn(1));
  onClick("to-gallery", () => {
    byId("gallery").scrollIntoView();
    list.focus({ preventScroll: true });
  });
  onClick("open-mistake", () => {
    setText(input, "chosen");
    enter("solution");
  });
}

export async function listMistakes(): Promise<void> {
  mistakes = await clerk.ask("mistakes", {});
  const chosen = Math.max(list.selectedIndex, 0);
  const [boards, floors] = [make("optgroup", ""), make("optgroup", "")];
  boards.label = say("kind_board");
  floors.label = say("kind_floor");
  mistakes.forEach(({ title, is_floor }, index) => {
    (is_floor ? floors : boards).append(new Option(`${index + 1}. ${title}`, String(index)));
  });
  list.replaceChildren(boards, floors);
  list.selectedIndex = chosen;
  showChosen();
}

const showChosen = coalesced(async () => {
  const [index, mistake] = [list.selectedIndex, mistakes[list.selectedIndex]];
  const exhibit = mistake && (await clerk.ask("mistake", mistake));
  if (!exhibit) return;
  input = exhibit.input;
  byId("mistake-number").textContent = `${index + 1} / ${mistakes.length}`;
  byId("mistake-problem").textContent = String(mistake.problem);
  byId("mistake-title").textContent = mistake.title;
  byId("mistake-input").textContent = input;
  // The catalogue writes code between backticks.
  const advice = exhibit.advice
    .split("`")
    .map((text, at) => (at % 2 ? make("code", "", text) : text));
  byId("mistake-advice").replaceChildren(...advice);
  byId("gallery").dataset.kind = mistake.is_floor ? "floor" : "board";
  showBehaviour(byId("right"), exhibit.right);
  showBehaviour(byId("wrong"), exhibit.wrong);
});

function showBehaviour(element: HTMLElement, { output, remark, figures }: Behaviour): void {
  element.replaceChildren(
    make("pre", "output", output.trimEnd()),
    make("div", "figures", ...figures.map(figureOf)),
    make("p", "remark", remark),
  );
}
