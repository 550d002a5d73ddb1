// The puzzle's text, with its error marked in place.

import { byId, make, onClick, paragraph, setAvailable } from "./dom";
import { LongText } from "./long-text";
import type { Mark } from "./protocol";
import { choose, onState, onText, type State, setText, subject } from "./session";

const area = byId("input", HTMLTextAreaElement);
/** Lies behind the textarea with the same text, unseen but for its mark. */
const backdrop = byId("backdrop");
const number = byId("puzzle-number", HTMLInputElement);

export function setUpInput(): void {
  const text = new LongText(area, byId("input-folded"), (typed) => setText(typed, "typed"));
  onText((value, origin) => {
    if (origin !== "typed") text.value = value;
    backdrop.replaceChildren();
  });
  onState((state) => {
    showReading(state);
    const mark = state.reading?.found === "error" && state.reading.mark;
    backdrop.replaceChildren(...(mark && !text.isFolded ? marked(area.value, mark) : []));
    follow();
  });
  area.addEventListener("scroll", follow);

  const turnTo = (wanted: number) => {
    if (Number.isInteger(wanted) && wanted >= 1 && wanted <= Number(number.max)) choose(wanted - 1);
  };
  number.addEventListener("change", () => turnTo(number.valueAsNumber));
  onClick("previous-puzzle", () => turnTo(subject().index));
  onClick("next-puzzle", () => turnTo(subject().index + 2));
}

function follow(): void {
  backdrop.style.translate = `${-area.scrollLeft}px ${-area.scrollTop}px`;
}

/** The lines up to the error's. Columns count characters, which may each be two string units. */
function marked(text: string, { line, column, length }: Mark): (Node | string)[] {
  const lines = text.split("\n", line);
  const letters = [...(lines[line - 1] ?? "")];
  const before = [...lines.slice(0, line - 1), letters.slice(0, column - 1).join("")].join("\n");
  return [before, make("mark", "", letters.slice(column - 1, column - 1 + length).join("") || " ")];
}

function showReading({ reading }: State): void {
  const error = reading?.found === "error" ? reading : null;
  area.setAttribute("aria-invalid", String(error !== null));
  byId("error").replaceChildren(
    ...(error ? [paragraph({ text: error.message, tone: "bad" })] : []),
  );
  if (error?.mark) {
    const [before, middle, after] = error.mark.excerpt;
    const line = make("span", "line-number", String(error.mark.line));
    byId("error").append(
      make("pre", "excerpt", line, before, make("mark", "", middle || " "), after),
    );
  }

  const { index = 0, count = 0, notes = [] } = reading?.found === "puzzle" ? reading : {};
  byId("skipped").replaceChildren(...notes.map((text) => paragraph({ text, tone: "plain" })));
  byId("pager").hidden = count < 2;
  number.max = String(count);
  number.value = String(index + 1);
  byId("puzzle-count").textContent = `/ ${count}`;
  setAvailable("previous-puzzle", index > 0);
  setAvailable("next-puzzle", index + 1 < count);
}
