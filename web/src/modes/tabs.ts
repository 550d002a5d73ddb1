// Chooses the mode, and passes the puzzle, the pointer and the keys to it.

import { all, byId } from "../dom";
import { ignoreSecondTap } from "../double-tap";
import { goTo } from "../keeping";
import { isRead, onState, puzzle } from "../session";
import { clear, stage } from "../stage";
import { viewOf } from "../views";
import { change, hidesAnswer, onWork, work } from "../work";
import { CheckMode } from "./check";
import { EditMode } from "./edit";
import { Film } from "./film";
import type { Mode } from "./mode";
import { PlayMode } from "./play";

const modes = {
  solution: new Film("solution"),
  play: new PlayMode(),
  edit: new EditMode(),
  search: new Film("level"),
  check: new CheckMode(),
} satisfies Record<string, Mode>;
type Name = keyof typeof modes;

const workspace = byId("workspace");
const names = Object.keys(modes) as Name[];
const tab = (name: Name) => byId(`tab-${name}`);
let chosen: Name = "solution";
const mode = (): Mode => modes[chosen];

export function setUpModes(): void {
  names.forEach((name, index) => {
    tab(name).addEventListener("click", () => {
      if (name === "play" || name === "edit") enter(name);
      else choose(name);
    });
    tab(name).addEventListener("keydown", (event) => {
      const places = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
      const next =
        event.key in places && names.at(places[event.key as keyof typeof places] % names.length);
      if (!next) return;
      event.preventDefault();
      choose(next);
      tab(next).focus();
    });
  });
  byId("panel").addEventListener("keydown", (event) => {
    const isField =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (!isField && !event.altKey && puzzle() && mode().key(event)) event.preventDefault();
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    stage.addEventListener(type, (event) => {
      if (!event.isPrimary || event.button > 0 || !puzzle()) return;
      if (type === "pointerdown") stage.setPointerCapture(event.pointerId);
      mode().pointer?.(event);
    });
  }
  onState(refresh);
  onWork(["isAnswerHidden"], refresh);
  onWork(["tab"], ({ tab }) => showTab(names.find((name) => name === tab) ?? "solution"));
}

/** Chooses a mode, brings the picture into view, and gives it the keys. */
export function enter(name: Name): void {
  choose(name);
  goTo(viewOf(["text"]));
  ignoreSecondTap();
  // A new text may be on its way to replace one with an error.
  if (!isRead()) byId("panel").inert = false;
  bringIntoSight(name === "play" ? byId("game") : stage);
  stage.focus({ preventScroll: true });
}

/** Scrolls as little as shows the tabs, the picture and `last`. The answer comes too if it fits. */
function bringIntoSight(last: HTMLElement): void {
  const MARGIN = 6;
  const tabs = tab(chosen).getBoundingClientRect().top;
  const up = tabs < 0 ? workspace.getBoundingClientRect().top - MARGIN : 0;
  const bottom = Math.max(...[last, stage].map((it) => it.getBoundingClientRect().bottom));
  const top = Math.max(up, Math.min(bottom + MARGIN - innerHeight, tabs));
  scrollBy({ top, behavior: "instant" });
}

function choose(name: Name): void {
  change({ tab: name }, "unrecorded");
  change({ isAnswerHidden: hidesAnswer() }, "unrecorded");
}

function showTab(name: Name): void {
  mode().leave();
  chosen = name;
  for (const other of names) {
    tab(other).setAttribute("aria-selected", String(other === name));
    tab(other).tabIndex = other === name ? 0 : -1;
  }
  byId("panel").setAttribute("aria-labelledby", tab(name).id);
  workspace.dataset.mode = name;
  // The verdict on what is typed stands right under its field.
  if (name === "check") byId("claim-folded").after(byId("notes"));
  else byId("bars").after(byId("notes"));
  refresh();
}

function refresh(): void {
  const current = puzzle();
  const kind = current?.summary.kind ?? workspace.dataset.kind ?? "board";
  workspace.dataset.kind = kind;
  const fits = (list: string | undefined, word: string) => list?.split(" ").includes(word) ?? true;
  for (const part of all("[data-modes], [data-kinds]", workspace)) {
    part.hidden = !fits(part.dataset.modes, chosen) || !fits(part.dataset.kinds, kind);
  }
  // The last picture stays, dimmed, while the text is half typed.
  byId("panel").inert = current === null;
  if (current) mode().show(current);
  else mode().leave();
  if (!current && !work().text.trim()) clear();
}
