// Turns the blocks of a report into elements.

import { copy } from "../clipboard";
import { button, make, prose } from "../dom";
import type { Block } from "../library";
import { run } from "../tasks";
import { say } from "../words";
import { programEditor } from "./fields";

export function elementsOf(block: Block): HTMLElement[] {
  switch (block.is) {
    case "text":
      return [
        make(
          "p",
          "",
          ...(block.label ? [make("b", "", block.label), " "] : []),
          ...prose(block.text),
        ),
      ];
    case "listing":
      return [
        ...(block.heading ? [make("b", "", block.heading)] : []),
        make("pre", "", block.text),
      ];
    case "input": {
      const copier = button("copy-input", say("copy_counterexample"), () => run(copy(block.whole)));
      return [
        make("div", "listing-heading", make("b", "", block.heading), copier),
        make("pre", "", block.shown),
      ];
    }
    case "outputs": {
      const outputs = block.pieces.map(([before, marked, after], side) => {
        const text = make("pre", "", before, marked && make("mark", "", marked), after);
        return make("div", "", make("b", "", block.labels[side] ?? ""), " ", text);
      });
      return [make("div", "outputs", ...outputs)];
    }
    case "picture": {
      const image = make("img", "");
      image.src = `data:image/svg+xml,${encodeURIComponent(block.svg)}`;
      image.alt = say("stage");
      image.onload = () => image.style.setProperty("--natural-width", `${image.naturalWidth}px`);
      return [make("figure", "", image)];
    }
    case "excerpt": {
      const [before, middle, after] = block.pieces;
      const place = button("link", block.place, () => programEditor.goToLine(block.line));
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
