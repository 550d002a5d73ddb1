// An editor for a program. It is built on a real textarea, so Korean input and scripts work as in any field.

import { createEditor, type PrismEditor } from "prism-code-editor";
import { defaultKeymap, editorCommands } from "prism-code-editor/commands";
import "prism-code-editor/languages/clike";
import "prism-code-editor/languages/python";
import "prism-code-editor/prism/languages/cpp";
import "prism-code-editor/prism/languages/java";
import "prism-code-editor/prism/languages/javascript";
import "prism-code-editor/prism/languages/python";
import { byId } from "../dom";
import { showText } from "../text-area";

/** A longer text is not highlighted, which would take too long for each key. */
const MAX_HIGHLIGHTED = 60_000;

export class CodeEditor {
  readonly area: HTMLTextAreaElement;
  readonly #editor: PrismEditor;
  #language = "text";
  #marked: Element[] = [];

  /** Takes the place and the attributes of the textarea with that id. */
  constructor(id: string) {
    const placeholder = byId(id);
    const { "Mod+Enter": _judges, ...keymap } = defaultKeymap;
    this.#editor = createEditor(null, { language: "text", tabSize: 4 }, editorCommands(keymap));
    this.area = this.#editor.textarea;
    for (const { name, value } of placeholder.attributes) this.area.setAttribute(name, value);
    const { container } = this.#editor;
    placeholder.replaceWith(container);
    // The textarea takes the keys, so the box that scrolls it needs no stop of its own.
    container.tabIndex = -1;
    // An Enter that ends a syllable is the input method's. Indenting then would type the syllable twice.
    container.addEventListener(
      "keydown",
      (event) => event.isComposing && event.stopPropagation(),
      true,
    );
    container.addEventListener("input", () => this.#chooseGrammar(), true);
  }

  show(text: string, language: string): void {
    this.#language = language === "c" ? "cpp" : language;
    showText(this.area, text);
    this.#chooseGrammar();
    if (this.#editor.value !== text) this.#editor.update();
  }

  #chooseGrammar(): void {
    const language = this.area.value.length > MAX_HIGHLIGHTED ? "text" : this.#language;
    if (language !== this.#editor.options.language) this.#editor.setOptions({ language });
  }

  markLines(lines: number[]): void {
    for (const line of this.#marked) line.classList.remove("marked");
    const marked = lines.flatMap((line) => this.#editor.lines[line] ?? []);
    for (const line of marked) line.classList.add("marked");
    if (this.#marked.length === 0 && !this.#editor.focused) this.#scrollTo(lines[0]);
    this.#marked = marked;
  }

  /** Selects a line, and brings it into sight. */
  goToLine(line: number): void {
    const lines = this.area.value.split("\n", line);
    const end = lines.join("\n").length;
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(end - (lines.at(-1)?.trimStart().length ?? 0), end);
    this.#scrollTo(line);
    this.#editor.container.scrollIntoView({ block: "nearest" });
  }

  #scrollTo(line: number | undefined): void {
    const { container, lines } = this.#editor;
    const top = line && lines[line]?.offsetTop;
    if (top) container.scrollTo(0, top - container.clientHeight / 3);
  }
}
