// The known mistakes, each with its smallest counterexample.

import { copy } from "./clipboard";
import { button, byId, make, onClick, prose } from "./dom";
import { mainEngine } from "./engine";
import { goTo } from "./keeping";
import type { Behaviour, Listed, Suspect } from "./library";
import { figureOf } from "./picture";
import { coalesced, run } from "./tasks";
import { say } from "./words";
import { change } from "./work";

const list = byId("mistakes", HTMLSelectElement);
let mistakes: Listed[] = [];
let shown = { text: "", problem: 0 };

/** `showPuzzle` brings the player into sight. */
export function setUpGallery(showPuzzle: () => void): void {
  const turn = (by: number) => {
    list.selectedIndex = (list.selectedIndex + by + list.length) % list.length;
    showChosen();
  };
  list.addEventListener("change", showChosen);
  onClick("previous-mistake", () => turn(-1));
  onClick("next-mistake", () => turn(1));
  onClick("copy-mistake", () => run(copy(shown.text)));
  onClick("open-mistake", () => {
    change({ text: shown.text, index: 0, puzzleProblem: shown.problem }, "replaced");
    showPuzzle();
  });
}

export function linkToMistake({ name, title }: Suspect, isFloor: boolean): HTMLElement {
  const link = button("link", title, () => {
    const exact = mistakes.findIndex((it) => it.name === name && it.is_floor === isFloor);
    list.selectedIndex = exact >= 0 ? exact : mistakes.findIndex((it) => it.name === name);
    showChosen();
    goTo("mistakes");
    list.focus({ preventScroll: true });
  });
  link.dataset.mistake = name;
  return link;
}

export async function listMistakes(): Promise<void> {
  mistakes = await mainEngine.ask("mistakes", {});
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
  const exhibit = mistake && (await mainEngine.ask("mistake", mistake));
  if (!exhibit) return;
  shown = { text: exhibit.input, problem: mistake.problem };
  byId("mistake-number").textContent = `${index + 1} / ${mistakes.length}`;
  byId("mistake-problem").textContent = String(mistake.problem);
  byId("mistake-title").textContent = mistake.title;
  byId("mistake-input").textContent = exhibit.input;
  byId("mistake-advice").replaceChildren(...prose(exhibit.advice));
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
