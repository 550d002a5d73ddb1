// Shows where the user's own answer or route goes wrong.

import { byId } from "../dom";
import { searcher } from "../engine";
import { LongText } from "../long-text";
import type { Puzzle } from "../session";
import { say } from "../words";
import { asEdit, change, onWork, work } from "../work";
import { Film } from "./film";

const area = byId("claim", HTMLTextAreaElement);

export class CheckMode extends Film {
  constructor() {
    super((subject, step) => searcher.about(subject, "review", { text: work().claim, step }));
    const claim = new LongText(area, byId("claim-folded"), (claim, how) =>
      change({ claim }, asEdit(how)),
    );
    onWork(["claim"], () => {
      claim.value = work().claim;
      this.rewind();
    });
  }

  override show(puzzle: Puzzle): void {
    area.placeholder = puzzle.summary.kind === "floor" ? say("claim_floor") : say("claim_board");
    super.show(puzzle);
  }
}
