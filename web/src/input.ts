// The puzzle's text, with its error marked in place.

import { byId, make, onClick, paragraph, setAvailable } from "./dom";
import type { Mark } from "./library";
import { LongText } from "./long-text";
import { NumberField } from "./number-field";
import { onState, type State } from "./session";
import { lineStart } from "./text-area";
import { change, onWork, work } from "./work";

const LINES_ABOVE_A_MARK = 2;

const area = byId("input", HTMLTextAreaElement);
/** Lies behind the textarea with the same text, unseen but for its mark. */
const backdrop = byId("backdrop");
const number = new NumberField(byId("puzzle-number", HTMLInputElement));

export function setUpInput(): void {
  let marked: [start: number, end: number] | null = null;
  /** What the text should scroll to, once it has been read. Typing is left where it is. */
  let sought: "error" | "puzzle" | null = null;

  const text = new LongText(area, byId("input-folded"), (text, how, isWhole) => {
    change({ text, index: isWhole ? 0 : work().index }, how);
    if (typeof how === "object") sought = null;
  });
  text.onMove = () => {
    const [start = 0, end = 0] = marked?.map((offset) => offset - text.start) ?? [];
    const mark = make("mark", "", area.value.slice(start, end) || " ");
    const isShown = marked && text.holds(marked[0]);
    backdrop.replaceChildren(...(isShown ? [area.value.slice(0, start), mark] : []));
    follow();
  };
  onWork(["index"], () => (sought = "puzzle"));
  onWork(["text"], () => {
    const isDrawn = document.activeElement?.closest("[data-mode=edit]") instanceof Element;
    holdHeight(isDrawn);
    [marked, sought] = [null, isDrawn ? sought : "error"];
    text.value = work().text;
    text.onMove();
  });
  onState((state) => {
    const { reading, subject } = state;
    showReading(state);
    if (subject.text !== work().text) return;
    marked = reading?.mark ? rangeOf(subject.text, reading.mark) : null;
    if (marked && (sought === "error" || (sought && !reading?.puzzle))) {
      text.reveal(marked[0], LINES_ABOVE_A_MARK);
      showMark();
    } else if (sought && reading && (sought === "puzzle" || reading.count > 1)) {
      text.reveal(lineStart(subject.text, reading.line), 0);
    }
    sought = null;
    text.onMove();
  });
  area.addEventListener("scroll", follow);
  byId("error").addEventListener("click", () => {
    if (!marked) return;
    text.reveal(marked[0], LINES_ABOVE_A_MARK);
    area.focus();
    area.setSelectionRange(marked[0] - text.start, marked[1] - text.start);
    showMark();
  });

  const turnTo = (wanted: number) => {
    const exists = Number.isInteger(wanted) && wanted >= 1 && wanted <= Number(number.input.max);
    const index = wanted - 1;
    if (exists && index !== work().index) change({ index, claim: "" }, "unrecorded");
  };
  number.input.addEventListener("change", () => turnTo(number.input.valueAsNumber));
  onClick("previous-puzzle", () => turnTo(work().index));
  onClick("next-puzzle", () => turnTo(work().index + 2));
}

function follow(): void {
  backdrop.style.translate = `${-area.scrollLeft}px ${-area.scrollTop}px`;
}

function showMark(): void {
  area.scrollLeft = (backdrop.querySelector("mark")?.offsetLeft ?? 0) - area.clientWidth / 2;
}

/** On a phone the picture is under this card, whose notes come and go as the picture is edited. */
function holdHeight(isHeld: boolean): void {
  const card = byId("source");
  card.style.setProperty("--held", `${card.getBoundingClientRect().height}px`);
  card.classList.toggle("held", isHeld);
}

/** Columns count characters, which may each be two string units. */
function rangeOf(text: string, { line, column, length }: Mark): [number, number] {
  const start = lineStart(text, line);
  const letters = [...(text.slice(start, start + 2 * (column + length)).split("\n", 1)[0] ?? "")];
  const offset = (count: number) => start + letters.slice(0, count).join("").length;
  return [offset(column - 1), offset(column - 1 + length)];
}

function showReading({ reading }: State): void {
  const { index = 0, count = 0, notes = [], error = null, mark = null } = reading ?? {};
  area.setAttribute("aria-invalid", String(error !== null));
  byId("error").replaceChildren(...(error ? [paragraph({ text: error, tone: "bad" })] : []));
  if (mark) {
    const [before, middle, after] = mark.excerpt;
    const line = make("button", "link line-number", String(mark.line));
    byId("error").append(
      make("pre", "excerpt", line, before, make("mark", "", middle || " "), after),
    );
  }

  byId("skipped").replaceChildren(...notes.map((text) => paragraph({ text, tone: "plain" })));
  byId("pager").hidden = count < 2;
  number.input.max = String(count);
  number.show(index + 1);
  byId("puzzle-count").textContent = `/ ${count}`;
  setAvailable("previous-puzzle", index > 0);
  setAvailable("next-puzzle", index + 1 < count);
}
