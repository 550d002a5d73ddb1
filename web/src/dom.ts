// Small helpers. Text enters the page only as text nodes.

import type { Note } from "./library";

export function byId(id: string): HTMLElement;
export function byId<T extends HTMLElement>(id: string, type: new () => T): T;
export function byId(id: string, type = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export function all(selector: string, root: ParentNode = document): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setAvailable(id: string, available: boolean): void {
  byId(id).setAttribute("aria-disabled", String(!available));
}

export function showNote(element: HTMLElement, note: Note | null): void {
  element.dataset.tone = note?.tone ?? "plain";
  element.textContent = note?.text ?? "";
}

export function paragraph(note: Note): HTMLElement {
  const element = make("p", "note");
  showNote(element, note);
  return element;
}

/** The catalogue writes code between backticks. */
export function prose(text: string): (Node | string)[] {
  const pieces = text.split("`");
  if (pieces.length % 2 === 0) return [text];
  return pieces.map((piece, at) => (at % 2 ? make("code", "", piece) : piece));
}

/** Has the browser download a file. */
export function save(file: Blob, name: string): void {
  const link = make("a", "");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function button(className: string, label: string, action: () => void): HTMLButtonElement {
  const element = make("button", className, label);
  element.addEventListener("click", action);
  return element;
}

/** Returns `value` if a menu has it among its options. */
export function offered(menu: string, value: string | null): string | null {
  return [...byId(menu, HTMLSelectElement).options].some((it) => it.value === value) ? value : null;
}
