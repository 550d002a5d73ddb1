// A number field that the page fills in, and that the user may be typing in at the same time.

export class NumberField {
  #isBeingTyped = false;

  constructor(readonly input: HTMLInputElement) {
    input.addEventListener("input", () => (this.#isBeingTyped = true));
    for (const type of ["change", "blur"]) {
      input.addEventListener(type, () => (this.#isBeingTyped = false));
    }
  }

  /** A number that the library could not read is made one that it refuses in plain words. */
  get value(): number {
    return Math.min(this.input.valueAsNumber, 2 ** 31 - 1);
  }

  /** Leaves half-typed digits alone. An equal value is not set, since that would drop the selection. */
  show(value: number): void {
    if (!this.#isBeingTyped && this.input.valueAsNumber !== value) this.input.valueAsNumber = value;
  }
}
