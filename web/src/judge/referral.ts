// The steps with which the command line judges what the page cannot.

import { copy } from "../clipboard";
import { button, byId, onClick, save } from "../dom";
import type { Opening } from "../library";
import { run } from "../tasks";

export function setUpReferral(): void {
  onClick("copy-command", () => run(copy(byId("command").textContent)));
}

export function showReferral(opening: Opening | null): void {
  byId("referral").hidden = opening === null;
  byId("command").textContent = opening?.command ?? "";
  // With a type of text, a browser may add `.txt` to the name.
  const type = "application/octet-stream";
  byId("referral-files").replaceChildren(
    ...(opening?.files ?? []).map(({ name, text }) =>
      button("", name, () => save(new Blob([text], { type }), name)),
    ),
  );
}
