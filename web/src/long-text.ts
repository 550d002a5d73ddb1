// A textarea takes seconds to lay out a long text, so a long one is kept beside it.

const MOST_CHARACTERS = 30_000;
const PREVIEW_CHARACTERS = 1500;

export class LongText {
  /** The whole text, while the textarea shows only its start and cannot be typed in. */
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
    const insert = (event: Event, inserted: string) => {
      const { value, selectionStart, selectionEnd } = area;
      const text = this.isFolded
        ? inserted
        : value.slice(0, selectionStart) + inserted + value.slice(selectionEnd);
      if (!this.isFolded && text.length <= MOST_CHARACTERS) return;
      event.preventDefault();
      if (inserted) replace(text);
    };
    area.addEventListener("paste", (event) =>
      insert(event, event.clipboardData?.getData("text") ?? ""),
    );
    area.addEventListener("beforeinput", (event) => event.data && insert(event, event.data));
    area.addEventListener("input", () => replace(area.value));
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
    this.area.readOnly = this.isFolded;
    this.notice.hidden = !this.isFolded;
  }
}
