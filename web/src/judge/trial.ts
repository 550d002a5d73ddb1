// Runs both programs on an input of the user's own.

import { byId, make, onClick } from "../dom";
import { judgeEngine } from "../engine";
import { run } from "../tasks";
import { onTyping, showText } from "../text-area";
import { onWords, say } from "../words";
import { asEdit, change, onWork, work } from "../work";
import { elementsOf } from "./blocks";
import { againstOf, programOf } from "./fields";
import { SLOTS } from "./pool";
import { poolsFor, runsHere } from "./runtimes";
import { explain, inTurn, JudgeSession } from "./session";

const area = byId("trial", HTMLTextAreaElement);
const result = byId("trial-result");
/** The trial that the result is, or will be, about. */
let current: { session: JudgeSession; isDone: boolean } | null = null;

export function setUpTrial(): void {
  onTyping(area, (how) => change({ trial: area.value }, asEdit(how)));
  onWork(["trial"], ({ trial }) => showText(area, trial));
  onWork(["trial", "program", "language", "against", "againstLanguage"], dropTrial);
  onWords(() => (current?.isDone ? run(showOutcome(current)) : dropTrial()));
  onClick("run-both", start);
}

/** Ends a trial that is waiting or running, and clears its result. */
export function dropTrial(): void {
  current?.session.stop();
  current = null;
  result.replaceChildren();
}

const tell = (text: string) => result.replaceChildren(make("p", "", text));

function start(): void {
  const [program, against, input] = [programOf(work()), againstOf(work()), work().trial];
  if (!against) return;
  dropTrial();
  const it = { session: new JudgeSession(), isDone: false };
  current = it;
  tell(say("trial_waits"));
  inTurn(async () => {
    if (it !== current) return;
    tell(say("trial_runs"));
    const opening = await judgeEngine.ask("try", { program, against, input, slots: SLOTS });
    const languages = [opening.language, opening.accepted_language ?? opening.language];
    const pools = languages.every(runsHere) && (await poolsFor(languages, () => {}));
    if (pools && it === current) await it.session.conduct(pools, () => {});
    if (it !== current) return;
    if (!pools) return tell(pools === false ? say("other_language_only") : say("no_python"));
    if (it.session.runtimeError) return tell(explain(it.session.runtimeError));
    it.isDone = true;
    await showOutcome(it);
    result.scrollIntoView({ block: "nearest" });
  });
}

async function showOutcome(it: typeof current): Promise<void> {
  const blocks = await judgeEngine.ask("trial", {});
  if (it === current) result.replaceChildren(...blocks.flatMap(elementsOf));
}
