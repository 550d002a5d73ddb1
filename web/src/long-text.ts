// A textarea takes seconds to lay out a long text, so a long one is kept beside it.

const MOST_CHARACTERS = 16_000;
const PREVIEW_CHARACTERS = 1500;

export class LongText {
  /** The whole text, while the textarea shows only its start. It can then only be replaced whole. */
  #folded: string | null = null;

  constructor(
    readonly area: HTMLTextAreaElement,
    /** Shown while the text is folded. A button in it clears the text. */
    readonly notice: HTMLElement,
    onInput: (text: string) => void,
  ) {
    const replace = (text: string) => {
      this.value = text;
      onInput(text);
    };
    const isAllSelected = () => area.selectionEnd - area.selectionStart === area.value.length;
    const insert = (event: Event, inserted: string, replacesFolded: boolean) => {
      const { value, selectionStart, selectionEnd } = area;
      const text = value.slice(0, selectionStart) + inserted + value.slice(selectionEnd);
      if (!this.isFolded && text.length <= MOST_CHARACTERS) return;
      event.preventDefault();
      if (!this.isFolded) replace(text);
      else if (replacesFolded) replace(inserted);
    };
    area.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text");
      if (pasted) insert(event, pasted, true);
    });
    area.addEventListener("beforeinput", (event) =>
      insert(event, event.data ?? "", isAllSelected()),
    );
    // What an input method types cannot be prevented, and must not make the start pass for the whole.
    area.addEventListener("input", () => replace(this.value));
    area.addEventListener("copy", (event) => {
      if (!this.isFolded || !isAllSelected()) return;
      event.clipboardData?.setData("text/plain", this.value);
      event.preventDefault();
    });
    notice.querySelector("button")?.addEventListener("click", () => {
      replace("");
      area.focus();
    });
  }

  get isFolded(): boolean {
    return this.#folded !== null;
  }

  get value(): string {
    return this.#folded ?? this.area.value;
  }

  set value(text: string) {
    this.#folded = text.length > MOST_CHARACTERS ? text : null;
    const shown = this.isFolded ? `${text.slice(0, PREVIEW_CHARACTERS)}…` : text;
    if (this.area.value !== shown) this.area.value = shown;
    this.area.ariaReadOnly = String(this.isFolded);
    this.notice.hidden = !this.isFolded;
  }
}
