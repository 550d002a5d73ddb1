// Where a puzzle comes from when it is not pasted: an example, a new one, or a blank board.

import { byId, onClick } from "./dom";
import { designer, mainEngine } from "./engine";
import type { Difficulty, Kind } from "./library";
import { enter } from "./modes/tabs";
import { run } from "./tasks";
import { say } from "./words";
import { change, onWork, work } from "./work";

const examples = byId("examples", HTMLSelectElement);

export function setUpMaker(): void {
  examples.addEventListener("change", () => examples.value && run(openExample(examples.value)));
  onWork(["text"], () => {
    examples.value = "";
    // A puzzle that is still being made must not replace what the user has entered since.
    designer.cancel();
  });
  onClick("make", () => run(makePuzzle()));
  onClick("blank", () => run(startBlank()));
  onClick("tab-edit", () => work().text.trim() || run(startBlank()));
}

export async function listExamples(): Promise<void> {
  const [listed, chosen] = [await mainEngine.ask("examples", {}), examples.value];
  const options = listed.map(({ name, title }) => new Option(title, name));
  examples.replaceChildren(new Option(say("examples"), ""), ...options);
  examples.value = chosen;
}

async function openExample(name: string): Promise<void> {
  change({ text: await mainEngine.ask("example", { name }), index: 0 }, "replaced");
  examples.value = name;
}

const chosenKind = () => byId("kind", HTMLSelectElement).value as Kind;

async function startBlank(): Promise<void> {
  change({ text: await mainEngine.ask("blank", { kind: chosenKind() }), index: 0 }, "replaced");
  enter("edit");
}

async function makePuzzle(): Promise<void> {
  designer.cancel();
  const text = await designer.ask("make", {
    kind: chosenKind(),
    difficulty: byId("difficulty", HTMLSelectElement).value as Difficulty,
    seed: Math.floor(Math.random() * 2 ** 32),
  });
  change({ text, index: 0 }, "replaced");
  enter("play");
}
