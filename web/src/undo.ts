// Undo and Redo, which mean the same wherever the focus is.

import { all, byId } from "./dom";
import { goTo } from "./keeping";
import { reveal, viewOf } from "./views";
import { canRedo, canUndo, FIELDS, type Field, onWork, redo, undo } from "./work";

export function setUpUndo(): void {
  const buttons = all("[data-history]");
  const isUndo = (button: HTMLElement) => button.dataset.history === "undo";
  for (const button of buttons) button.addEventListener("click", () => travel(isUndo(button)));
  onWork(FIELDS, () => {
    for (const it of buttons) it.ariaDisabled = String(!(isUndo(it) ? canUndo() : canRedo()));
  });

  addEventListener("keydown", (event) => {
    // With a Korean layout the key has another letter, but the same place.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey && !event.isComposing;
    if (!isCommand || !["Z", "Y"].includes(letter)) return;
    event.preventDefault();
    travel(letter === "Z" && !event.shiftKey);
  });
  // From a menu, or a shaken phone.
  addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    travel(event.inputType === "historyUndo");
  });
}

function travel(isBack: boolean): void {
  const changed: Field[] = isBack ? undo() : redo();
  if (changed.length === 0) return;
  goTo(viewOf(changed));
  if (changed.includes("claim") && !changed.includes("text")) byId("tab-check").click();
  reveal(changed);
}
