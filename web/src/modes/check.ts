// Shows where the user's own answer or route goes wrong.

import { byId } from "../dom";
import { searcher } from "../engine";
import { LongText } from "../long-text";
import type { Puzzle } from "../session";
import { say } from "../words";
import { Film } from "./film";

const problem = byId("problem", HTMLSelectElement);
const area = byId("claim", HTMLTextAreaElement);

export class CheckMode extends Film {
  constructor() {
    const claim = new LongText(area, byId("claim-folded"), () => this.rewind());
    super((subject, step) =>
      searcher.about(subject, "review", {
        text: claim.value,
        problem: Number(problem.value),
        step,
      }),
    );
    problem.addEventListener("change", () => this.rewind());
  }

  override show(puzzle: Puzzle): void {
    const { kind, judged } = puzzle.summary;
    byId("problem-field").hidden = !judged;
    area.placeholder = kind === "floor" ? say("claim_floor") : say("claim_board");
    super.show(puzzle);
  }
}
