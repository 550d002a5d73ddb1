// All that a right program prints, which the sentences about a long path abridge.

import { copy } from "./clipboard";
import { byId, onClick } from "./dom";
import { searcher } from "./engine";
import { onState, puzzle } from "./session";
import { coalesced, run } from "./tasks";

/** A longer text takes seconds to lay out. It is copied whole. */
const MAX_SHOWN = 60_000;

export function setUpWholeAnswer(): void {
  const details = byId("whole", HTMLDetailsElement);
  const fetch = async () => {
    const current = puzzle();
    return current?.outcome.is === "known" ? searcher.about(current.subject, "output", {}) : "";
  };
  const show = coalesced(async () => {
    const text = details.open ? await fetch() : "";
    byId("whole-answer").textContent =
      text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
  });
  details.addEventListener("toggle", show);
  onState(show);
  onClick("copy-answer", () => run(fetch().then(copy)));
}
