// The card that judges a program.

import { copy } from "../clipboard";
import { byId, onClick, prose } from "../dom";
import { referee } from "../engine";
import { keep } from "../keeping";
import type { ShownReport } from "../library";
import { enter } from "../modes/tabs";
import { coalesced, inOrder, run } from "../tasks";
import { onWords, say } from "../words";
import { change, onWork, type Work, work } from "../work";
import { setUpEditor } from "./editor";
import { type RuntimeError, SLOTS } from "./pool";
import { showReport } from "./report";
import { poolFor, runsHere } from "./runtimes";
import { JudgeSession } from "./session";

/** A program that is being judged, or was. */
interface Case {
  session: JudgeSession;
  of: Work;
  told: ShownReport | null;
  /** Why the library gives it no verdict. */
  noVerdict: string | null;
  /** Why the page gives up, and the command that does not. */
  referral: { why: () => string; command: string } | null;
}

const enqueue = inOrder();
let current: Case | null = null;

export function setUpJudge(): void {
  setUpEditor();
  onClick("to-judge", goToJudge);
  onClick("judge", start);
  byId("program").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) start();
  });
  onClick("stop", stopJudging);
  // A report stays while its lines are being fixed, but the work on it ends.
  onWork(["program", "language", "problem"], () => {
    if (current && isOutdated(current)) current.session.stop();
    if (current && isOutdated(current) && !current.told) replace(null);
    else show();
  });
  onWords(() => (current ? refresh() : show()));

  onClick("open-counterexample", () => {
    const { counterexample, problem = null } = current?.told ?? {};
    if (!counterexample) return;
    change({ text: counterexample, index: 0, puzzleProblem: problem }, "replaced");
    enter("solution");
  });
  onClick("copy-counterexample", () => run(copy(current?.told?.counterexample ?? "")));
  onClick("copy-command", () => run(copy(current?.referral?.command ?? "")));
  onClick("apply-fix", () => {
    const program = current?.told?.fixed_program;
    if (!program) return;
    change({ program }, "replaced");
    start();
  });
  show();
}

export function goToJudge(): void {
  byId("judging").scrollIntoView({ behavior: "instant" });
  // On a phone the keyboard would cover the card.
  if (matchMedia("(hover: hover)").matches) byId("program").focus({ preventScroll: true });
}

export function stopJudging(): void {
  current?.session.stop();
  if (current && !current.told && !byId("headway").hidden) replace(null, say("stopped"));
}

function isOutdated({ of, told }: Case): boolean {
  const { program, language, problem } = work();
  const isSameProblem = [of.problem, told?.problem].includes(problem);
  return program !== of.program || language !== of.language || !isSameProblem;
}

function replace(next: Case | null, status = ""): void {
  current?.session.stop();
  current = next;
  showHeadway(next && { stage: say("starting"), done: 0 });
  show(status);
}

function start(): void {
  if (!work().program.trim()) {
    replace(null, say("no_program"));
    return;
  }
  const session = new JudgeSession();
  const started: Case = { session, of: work(), told: null, noVerdict: null, referral: null };
  // A program that fills the memory may take the tab with it.
  keep();
  replace(started);
  byId("ruling").scrollIntoView({ block: "nearest" });
  enqueue(() =>
    judge(started).finally(() => {
      if (started !== current) return;
      showHeadway(null);
      show();
    }),
  );
}

async function judge(it: Case): Promise<void> {
  if (it !== current) return;
  const { program: text, name, language: chosen, problem } = it.of;
  const program = { text, name, language: chosen };
  const opening = await referee.ask("judge", { program, slots: SLOTS }, { problem });
  if (it !== current) return;
  if (!opening) return fetchOutcome(it);
  const { language, command } = opening;
  it.of = { ...it.of, language };
  change({ language }, "unrecorded");
  const refer = (why: () => string) => {
    it.referral = { why, command };
  };
  if (!runsHere(language)) return refer(() => say("other_language_only"));

  const report = (headway: Headway) => it === current && showHeadway(headway);
  const loading = poolFor(language, (done) => report({ stage: say("loading_python"), done }));
  const pool = await Promise.race([loading, it.session.stopped]);
  if (it !== current) return;
  if (!pool) return refer(() => say("no_python"));
  report({ stage: say("starting"), done: 0 });
  await it.session.conduct(pool, (turn) => {
    report(turn);
    if (turn.has_news && it === current) refresh();
  });
  await fetchOutcome(it);
  const { runtimeError } = it.session;
  if (runtimeError)
    refer(
      () => `${it.told ? "" : say("no_verdict")} ${explain(runtimeError)}. ${say("run_instead")}`,
    );
}

function explain(runtimeError: RuntimeError): string {
  if (runtimeError.is === "too-deep") return say("too_deep");
  if (runtimeError.is === "lacking") return `${say("lacking")} (${runtimeError.what})`;
  return `${say("runtime_broken")} (${runtimeError.why})`;
}

async function fetchOutcome(it: Case): Promise<void> {
  [it.told, it.noVerdict] = await Promise.all([
    referee.ask("report", {}),
    referee.ask("no-verdict", {}),
  ]);
}

/** Fetches the newest report, in the present language. */
const refresh = coalesced(async () => {
  const it = current;
  // Until its first news, the judge may still hold the report on an earlier program.
  if (it && (it.told || it.noVerdict || it.session.hasNews)) await fetchOutcome(it);
  if (it === current) show();
});

function show(status = ""): void {
  const { told = null, noVerdict = null, referral = null } = current ?? {};
  const isOld = current !== null && isOutdated(current);
  showReport(told, isOld);
  byId("judge-help").hidden = current !== null;
  const text = isOld ? say("outdated") : (referral?.why() ?? noVerdict ?? status);
  byId("judge-status").replaceChildren(...(text ? prose(text) : []));
  byId("referral").hidden = referral === null || isOld;
  byId("command").textContent = referral?.command ?? "";
}

interface Headway {
  stage: string;
  done: number;
}

function showHeadway(headway: Headway | null): void {
  const [label, bar] = [byId("judge-stage"), byId("judge-progress", HTMLProgressElement)];
  byId("headway").hidden = headway === null;
  byId("judging").ariaBusy = String(headway !== null);
  if (!headway) return;
  if (label.textContent !== headway.stage) label.textContent = headway.stage;
  // Turns come hundreds of times a second.
  if (Math.abs(bar.value - headway.done) > 0.02) bar.value = headway.done;
}
