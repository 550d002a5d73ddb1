// Puts the library's scenes on the page, and moves what rolls in them.

import { make, showNote } from "./dom";
import type { Figure, Scene } from "./library";

export const SVG = "http://www.w3.org/2000/svg";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The only markup that is ever parsed is a scene's, which the library makes from numbers alone. */
export function pictureOf({ markup, view }: Scene): SVGSVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", view.join(" "));
  svg.setAttribute("class", "scene");
  svg.setAttribute("aria-hidden", "true");
  svg.style.setProperty("--shape", String(view[2] / view[3]));
  svg.style.setProperty("--natural-width", `${view[2]}px`);
  svg.innerHTML = markup;
  return svg;
}

export function figureOf({ scene, caption }: Figure): HTMLElement {
  const label = make("figcaption", "");
  showNote(label, caption);
  return make("figure", "", pictureOf(scene), label);
}

/** Marbles gather speed alike, so one never passes through the marble in front of it. */
export function roll(svg: SVGSVGElement, cell: number): void {
  if (reducedMotion.matches) return;
  const easing = "cubic-bezier(0.33, 0, 0.67, 0.33)";
  const rolls = [...svg.querySelectorAll<SVGElement>("[data-roll]")].map((group) => {
    const [x = 0, y = 0] = (group.dataset.roll ?? "").split(" ").map(Number);
    return { group, x, y, time: Math.sqrt(Math.hypot(x, y) / cell) };
  });
  const longest = Math.max(1, ...rolls.map(({ time }) => time));
  const pace = Math.min(150, 480 / longest);
  for (const { group, x, y, time } of rolls) {
    const duration = pace * time;
    group.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration, easing });
    if (group.dataset.drop === undefined) continue;
    group.animate({ scale: [1.5, 1] }, { delay: duration, duration: 160, fill: "backwards" });
  }
  svg
    .querySelector(".trails")
    ?.animate({ opacity: 0, offset: 0 }, { duration: pace * longest, easing });
}
