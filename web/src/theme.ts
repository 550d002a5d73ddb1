// Light or dark: the system's choice, until the user makes one.

import { onClick } from "./dom";
import { recall, remember } from "./storage";

export function setUpTheme(): void {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = recall("theme");
  const apply = () => {
    root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  system.addEventListener("change", apply);
  onClick("theme", () => {
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    remember("theme", chosen);
    apply();
  });
  apply();
}
