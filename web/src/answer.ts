// The problem and its answer above the picture, and the bar that shows a long search and cancels it.

import { byId, make, onClick } from "./dom";
import { designer, searcher } from "./engine";
import { onState, type State, study } from "./session";
import { say } from "./words";
import { change, hidesAnswer, onWork } from "./work";

const MILLISECONDS_BEFORE_BAR = 300;

const engines = [searcher, designer];

export function setUpAnswer(): void {
  let shown: State | null = null;
  onState((state) => {
    shown = state;
    show(state);
  });
  onWork(["isAnswerHidden", "tab"], () => shown && show(shown));
  onClick("show-answer", () => change({ isAnswerHidden: false }, "unrecorded"));
  for (const id of ["retry", "retry-film"]) onClick(id, () => study());

  // A choice in either menu holds for the whole page. Each shows what applies to its own card.
  const puzzleMenu = byId("problem", HTMLSelectElement);
  const judgeMenu = byId("judge-problem", HTMLSelectElement);
  for (const menu of [puzzleMenu, judgeMenu]) {
    menu.addEventListener("change", () =>
      change({ problem: Number(menu.value) || null, puzzleProblem: null }, "unrecorded"),
    );
  }
  onWork(["problem", "puzzleProblem"], ({ problem, puzzleProblem }) => {
    puzzleMenu.value = String(puzzleProblem ?? problem ?? "");
    judgeMenu.value = String(problem ?? "");
  });

  const bar = byId("busy");
  let waiting = 0;
  for (const engine of engines) {
    engine.onActivity = (progress) => {
      if (engines.some(({ busy }) => busy)) {
        if (progress) byId("progress").textContent = progress;
        waiting ||= window.setTimeout(() => bar.removeAttribute("hidden"), MILLISECONDS_BEFORE_BAR);
        return;
      }
      clearTimeout(waiting);
      waiting = 0;
      bar.hidden = true;
      byId("progress").replaceChildren();
    };
  }
  onClick("cancel", cancelSearch);
}

/** Says whether there was one. */
export function cancelSearch(): boolean {
  const isBusy = engines.some(({ busy }) => busy);
  for (const engine of engines) engine.cancel();
  return isBusy;
}

function show(state: State): void {
  const { reading, outcome } = state;
  const isHidden = hidesAnswer() && Boolean(reading?.puzzle);
  const {
    judged = [],
    problem = null,
    remark = null,
  } = outcome.is === "known" && !isHidden ? outcome.answer : {};
  const [figure, words] = isHidden ? ["?", say("answer_hidden")] : headline(state);
  byId("answer").replaceChildren(make("strong", "", figure), " ", make("span", "", words));
  if (remark) byId("answer").append(" ", make("small", "", remark));
  byId("title").textContent = reading?.puzzle?.title ?? "";
  byId("retry").hidden = isHidden || (outcome.is !== "stopped" && outcome.is !== "cancelled");
  byId("show-answer").hidden = !isHidden;
  byId("judged").hidden = judged.length === 0;
  byId("judged-answers").replaceChildren(
    ...judged.map(([id, line]) =>
      make(
        "div",
        id === problem ? "meant" : "",
        make("dt", "", String(id)),
        make("dd", "", String(line)),
      ),
    ),
  );
}

function headline({ reading, outcome }: State): [figure: string, words: string] {
  if (reading === null) return ["", say("no_input")];
  if (reading.puzzle === null) return ["", say("bad_input")];
  if (outcome.is === "known") return [String(outcome.answer.length), outcome.answer.unit];
  if (outcome.is === "stopped") return ["?", outcome.why];
  return outcome.is === "pending" ? ["…", say("searching")] : ["?", say("cancelled")];
}
