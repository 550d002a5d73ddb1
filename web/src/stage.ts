// The large picture, which every mode draws on and takes its pointer and keys from.

import { byId, showNote } from "./dom";
import type { Note, Scene } from "./library";
import { pictureOf, roll, SVG } from "./picture";
import type { Place } from "./protocol";

export const stage = byId("stage");
let shown: { scene: Scene; svg: SVGSVGElement } | null = null;

export function show(scene: Scene, caption: Note | null, isMove = false): void {
  showNote(byId("caption"), caption);
  if (!isMove && scene.markup === shown?.scene.markup && `${scene.view}` === `${shown.scene.view}`)
    return;
  shown = { scene, svg: pictureOf(scene) };
  stage.replaceChildren(shown.svg);
  if (isMove && scene.grid) roll(shown.svg, scene.grid.side);
}

export function clear(): void {
  shown = null;
  stage.replaceChildren();
}

/** The cell or half under a pointer, if there is one. */
export function placeAt({ clientX, clientY }: PointerEvent): Place | null {
  const [grid, matrix] = [shown?.scene.grid, shown?.svg.getScreenCTM()];
  if (!shown || !grid || !matrix) return null;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
  const [left, top, width, height] = shown.scene.view;
  if (x < left || y < top || x >= left + width || y >= top + height) return null;
  const place: Place = [
    Math.floor((y - grid.origin[1]) / grid.side),
    Math.floor((x - grid.origin[0]) / grid.side),
  ];
  return `${clamped(place)}` === `${place}` ? place : null;
}

/** The nearest place of the puzzle that is shown. */
export function clamped([row, column]: Place): Place {
  const { rows = 1, columns = 1 } = shown?.scene.grid ?? {};
  return [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(column, columns - 1))];
}

/** Frames the place at which the keyboard edits. */
export function showCursor([row, column]: Place): void {
  if (!shown?.scene.grid) return;
  const { origin, side } = shown.scene.grid;
  const cursor = shown.svg.querySelector(".cursor") ?? document.createElementNS(SVG, "rect");
  const box = {
    x: origin[0] + column * side,
    y: origin[1] + row * side,
    width: side,
    height: side,
  };
  for (const [name, value] of Object.entries({ ...box, rx: side / 8, class: "cursor" })) {
    cursor.setAttribute(name, String(value));
  }
  shown.svg.append(cursor);
}
