// Shows the judge's report.

import { byId, make, prose } from "../dom";
import { linkToMistake } from "../gallery";
import type { Block, ShownReport } from "../library";
import { say } from "../words";
import { goToLine, markLines } from "./editor";

const report = byId("report");
/** What each paragraph on the page was made from. One that has not changed is left alone. */
let shown: string[] = [];

export function showReport(told: ShownReport | null, isOutdated: boolean): void {
  const settled = told?.has_causes && !isOutdated ? told : null;
  const verdict = byId("verdict");
  const names = settled?.mistakes.flatMap(({ name }) => [" ", make("code", "", name)]) ?? [];
  verdict.replaceChildren(...(settled ? [make("strong", "", settled.verdict), ...names] : []));
  byId("ruling").dataset.tone = told?.tone ?? "plain";
  byId("meaning").textContent = told?.meaning ?? "";
  byId("refusals").replaceChildren(
    ...(told?.refusals ?? []).map((text) => make("li", "", ...prose(text))),
  );
  byId("causes").replaceChildren(
    ...(told?.mistakes ?? []).map((it) => linkToMistake(it, told?.is_floor ?? false)),
  );
  byId("report-actions").hidden = !told?.counterexample;
  byId("apply-fix").hidden = !told?.fixed_program || isOutdated;
  byId("judging").classList.toggle("outdated", isOutdated);
  markLines((!isOutdated && told?.lines) || []);

  const paragraphs = told?.paragraphs ?? [];
  const keys = paragraphs.map((blocks) => JSON.stringify(blocks));
  const old = [...report.children];
  report.replaceChildren(
    ...paragraphs.map(
      (blocks, at) =>
        (keys[at] === shown[at] && old[at]) || make("section", "", ...blocks.flatMap(elementsOf)),
    ),
  );
  shown = keys;
}

function elementsOf(block: Block): HTMLElement[] {
  switch (block.is) {
    case "text":
      return [make("p", "", make("b", "", block.label), " ", ...prose(block.text))];
    case "listing":
      return [make("p", "", make("b", "", block.heading)), make("pre", "", block.text)];
    case "picture": {
      const image = make("img", "");
      image.src = `data:image/svg+xml,${encodeURIComponent(block.svg)}`;
      image.alt = say("stage");
      return [make("figure", "", image)];
    }
    case "excerpt": {
      const [before, middle, after] = block.pieces;
      const place = make("button", "link", block.place);
      place.addEventListener("click", () => goToLine(block.line));
      const line = make("pre", "", before.trimStart(), make("mark", "", middle), after);
      return [make("p", "", place, " ", ...prose(block.label)), line];
    }
    case "diff": {
      const tagOf = (line: string) => (({ "+": "ins", "-": "del" }) as const)[line.charAt(0)];
      const lines = block.lines.map((line) => make(tagOf(line) ?? "span", "", `${line}\n`));
      return [make("pre", "diff", ...lines)];
    }
  }
}
