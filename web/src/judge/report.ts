// Shows the judge's report.

import { byId, make, prose } from "../dom";
import { linkToMistake } from "../gallery";
import type { ShownReport } from "../library";
import { language } from "../words";
import { elementsOf } from "./blocks";
import { programEditor } from "./fields";

const report = byId("report");
/** These buttons are moved to what they act on, and wait in `spare` while there is none. */
const [opener, applier, spare] = [
  byId("open-counterexample"),
  byId("apply-fix"),
  byId("spare-actions"),
];
/** What each paragraph on the page was made from. */
let shown: string[] = [];

export function showReport(told: ShownReport | null, isOutdated: boolean): void {
  const settled = told?.has_causes && !isOutdated ? told : null;
  const names = settled?.causes.flatMap((name) => [" ", make("code", "", name)]) ?? [];
  byId("verdict").replaceChildren(
    ...(settled ? [make("strong", "", settled.verdict), ...names] : []),
  );
  byId("ruling").dataset.tone = told?.tone ?? "plain";
  byId("meaning").textContent = told?.meaning ?? "";
  byId("refusals").replaceChildren(
    ...(told?.refusals ?? []).map((text) => make("li", "", ...prose(text))),
  );
  byId("causes").replaceChildren(
    ...(told?.mistakes ?? []).map((it) => linkToMistake(it, told?.is_floor ?? false)),
  );
  byId("findings").classList.toggle("outdated", isOutdated);
  programEditor.markLines((!isOutdated && told?.lines) || []);

  showParagraphs(told?.paragraphs ?? []);
  const copier = report.querySelector(".copy-input");
  copier?.setAttribute("id", "copy-counterexample");
  place(opener, told?.problem ? copier : null);
  place(applier, told?.fixed_program && !isOutdated ? report.querySelector(".diff") : null);
}

/** Leaves a paragraph alone that has not changed, so that it keeps the focus and a selection. */
function showParagraphs(paragraphs: ShownReport["paragraphs"]): void {
  const keys = paragraphs.map((blocks) => language() + JSON.stringify(blocks));
  const old = [...report.children];
  paragraphs.forEach((blocks, at) => {
    if (keys[at] === shown[at]) return;
    const section = make("section", "", ...blocks.flatMap(elementsOf));
    if (old[at]) old[at].replaceWith(section);
    else report.append(section);
  });
  for (const section of old.slice(paragraphs.length)) section.remove();
  shown = keys;
}

function place(action: HTMLElement, after: Element | null): void {
  if (!after) spare.append(action);
  else if (action.previousElementSibling !== after) after.after(action);
}
