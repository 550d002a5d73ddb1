// Where a puzzle comes from when it is not pasted: an example, or a new one.

import { byId, onClick } from "./dom";
import { clerk, designer } from "./engine";
import { enter } from "./modes/tabs";
import { onText, setText } from "./session";
import { run } from "./tasks";
import { say } from "./words";

const examples = byId("examples", HTMLSelectElement);

export function setUpMaker(): void {
  examples.addEventListener("change", () => examples.value && run(openExample(examples.value)));
  onText(() => {
    examples.value = "";
    // A puzzle that is still being made must not replace what the user has entered since.
    designer.cancel();
  });
  onClick("make", () => run(makePuzzle()));
}

export async function listExamples(): Promise<void> {
  const [listed, chosen] = [await clerk.ask("examples", {}), examples.value];
  const options = listed.map(({ name, title }) => new Option(title, name));
  examples.replaceChildren(new Option(say("examples"), ""), ...options);
  examples.value = chosen;
}

async function openExample(name: string): Promise<void> {
  setText(await clerk.ask("example", { name }), "chosen");
  examples.value = name;
}

async function makePuzzle(): Promise<void> {
  designer.cancel();
  const text = await designer.ask("make", {
    kind: byId("kind", HTMLSelectElement).value,
    difficulty: byId("difficulty", HTMLSelectElement).value,
    seed: Math.floor(Math.random() * 2 ** 32),
  });
  setText(text, "chosen");
  enter("play");
}
