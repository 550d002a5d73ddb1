// Where a puzzle comes from when it is not pasted: an example, a new one, or a blank board.

import { byId, onClick } from "./dom";
import { clerk, designer } from "./engine";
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
  const startBlank = () => run(openExample("blank").then(() => enter("edit")));
  onClick("blank", startBlank);
  onClick("tab-edit", () => work().text.trim() || startBlank());
}

export async function listExamples(): Promise<void> {
  const [listed, chosen] = [await clerk.ask("examples", {}), examples.value];
  const options = listed.map(({ name, title }) => new Option(title, name));
  examples.replaceChildren(new Option(say("examples"), ""), ...options);
  examples.value = chosen;
}

async function openExample(name: string): Promise<void> {
  change({ text: await clerk.ask("example", { name }), index: 0 }, "replaced");
  examples.value = name;
  examples.selectedIndex = Math.max(examples.selectedIndex, 0);
}

async function makePuzzle(): Promise<void> {
  designer.cancel();
  const text = await designer.ask("make", {
    kind: byId("kind", HTMLSelectElement).value as Kind,
    difficulty: byId("difficulty", HTMLSelectElement).value as Difficulty,
    seed: Math.floor(Math.random() * 2 ** 32),
  });
  change({ text, index: 0 }, "replaced");
  enter("play");
}
