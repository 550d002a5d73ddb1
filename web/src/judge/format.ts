// The format of the input, beside the result: its text, its guesses, and a few inputs that it makes.

import { button, byId, make, onClick, prose } from "../dom";
import { formatter } from "../engine";
import type { ShownFormat } from "../library";
import { coalesced } from "../tasks";
import { onTyping, showText } from "../text-area";
import { onWords, say } from "../words";
import { asEdit, change, onWork, work } from "../work";

const area = byId("format", HTMLTextAreaElement);
/** Lies behind the textarea with the same text, unseen but for its marks, and gives it its height. */
const backdrop = byId("format-marks");
const guesses = byId("guess-list");
/** What the judge inferred last. It is `null` until then, and for another problem. */
let inferred: string | null = null;
let seed = 0;

const text = () => work().format ?? inferred;

export function setUpFormat(): void {
  onTyping(area, (how) => change({ format: area.value }, asEdit(how)));
  onWork(["statement"], () => (inferred = null));
  onWork(["format", "statement"], show);
  onWords(show);
  onClick("other-inputs", () => {
    seed += 1;
    read();
  });
  onClick("infer-again", () => change({ format: null }));
}

export function showInferred(format: string | null): void {
  if (format === inferred) return;
  inferred = format;
  show();
}

function show(): void {
  const format = text();
  byId("format-panel").hidden = format === null;
  byId("infer-again").hidden = work().format === null;
  if (format === null) return;
  showText(area, format);
  if (backdrop.textContent !== `${format} `) backdrop.replaceChildren(`${format} `);
  read();
}

const read = coalesced(async () => {
  const format = text();
  if (format === null) return;
  const shown = await formatter.ask("format", { text: format, statement: work().statement, seed });
  if (format === text()) showReading(format, shown);
});

function showReading(format: string, { pieces, error, guesses: found, inputs }: ShownFormat): void {
  backdrop.replaceChildren(
    ...pieces.map((piece, at) => (at % 2 ? make("mark", "", piece) : piece)),
    " ",
  );
  area.ariaInvalid = String(error !== null);
  byId("format-error").textContent = error;
  byId("made-inputs").hidden = inputs.length === 0;
  byId("input-list").replaceChildren(...inputs.map((input) => make("pre", "", input)));

  const focused = [...guesses.children].findIndex((it) => it.contains(document.activeElement));
  byId("guesses").hidden = found.length === 0;
  guesses.replaceChildren(
    ...found.map(({ words, confirmed }) => {
      // The text may have been edited since this button was made.
      const confirm = button(
        "",
        say("confirm"),
        () => format === text() && change({ format: confirmed }),
      );
      confirm.ariaLabel = `${say("confirm")}: ${words.replaceAll("`", "")}`;
      return make("li", "", make("span", "", ...prose(words)), confirm);
    }),
  );
  // The keyboard goes on with the next guess.
  const next = guesses.querySelectorAll("button")[Math.min(focused, found.length - 1)];
  if (focused >= 0) (next ?? byId("judge-again")).focus({ preventScroll: true });
}
