// The answer above the picture, and the bar that shows a long search and cancels it.

import { byId, make, onClick } from "./dom";
import { designer, searcher } from "./engine";
import { onState, type State, study } from "./session";
import { say } from "./words";

const MILLISECONDS_BEFORE_BAR = 300;

export function setUpAnswer(): void {
  onState(show);
  onClick("retry", study);

  const [bar, engines] = [byId("busy"), [searcher, designer]];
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
  onClick("cancel", () => {
    for (const engine of engines) engine.cancel();
  });
}

function show(state: State): void {
  const { reading, outcome } = state;
  const [figure, words] = headline(state);
  byId("answer").replaceChildren(make("strong", "", figure), " ", make("span", "", words));
  byId("title").textContent = reading?.found === "puzzle" ? reading.puzzle.title : "";
  byId("retry").hidden = outcome.is !== "stopped";
  const judged = outcome.is === "known" ? outcome.answer.judged : [];
  byId("judged").hidden = judged.length === 0;
  byId("judged-answers").replaceChildren(
    ...judged.map(([problem, line]) =>
      make("div", "", make("dt", "", String(problem)), make("dd", "", String(line))),
    ),
  );
}

function headline({ reading, outcome }: State): [figure: string, words: string] {
  if (reading === null) return ["", say("no_input")];
  if (reading.found === "error") return ["", say("bad_input")];
  if (outcome.is === "known") return [String(outcome.answer.length), outcome.answer.unit];
  return outcome.is === "pending" ? ["…", say("searching")] : ["?", outcome.why];
}
