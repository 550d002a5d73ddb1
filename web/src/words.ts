// The labels of the catalogue's page.toml, which the library hands over in the chosen language.

import { all, prose } from "./dom";
import { recall, remember } from "./storage";

export type Language = "en" | "ko";

const preferred = recall("language") ?? navigator.language;
let chosen: Language = /^ko\b/i.test(preferred) ? "ko" : "en";
let words: Record<string, string> = {};

const listeners: (() => void)[] = [];

export const onWords = (listener: () => void) => listeners.push(listener);
export const language = (): Language => chosen;

export function switchLanguage(): void {
  chosen = chosen === "ko" ? "en" : "ko";
  remember("language", chosen);
}

/** Pass a literal key, so that the test of the catalogue can find it. */
export const say = (key: string): string => words[key] ?? key;

export function useWords(catalogue: Record<string, string>): void {
  words = catalogue;
  document.documentElement.lang = chosen;
  for (const element of all("[data-say]"))
    element.replaceChildren(...prose(say(element.dataset.say ?? "")));
  for (const element of all("[data-label]")) {
    const label = say(element.dataset.label ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
  for (const element of all("[data-placeholder]")) {
    element.setAttribute("placeholder", say(element.dataset.placeholder ?? ""));
  }
  for (const listener of listeners) listener();
}
