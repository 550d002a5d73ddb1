// Starts and stops the judge, and keeps what is shown in step with it.

import { byId, make, onClick, prose } from "../dom";
import { judgeEngine } from "../engine";
import { keep } from "../keeping";
import type { Findings, Opening } from "../library";
import { enter } from "../modes/tabs";
import { coalesced, run } from "../tasks";
import { onWords, say } from "../words";
import { change, type Field, onWork, type Work, work } from "../work";
import { elementsOf } from "./blocks";
import { againstOf, programOf, setUpFields } from "./fields";
import { setUpFormat, showInferred } from "./format";
import { SLOTS } from "./pool";
import { setUpReferral, showReferral } from "./referral";
import { showReport } from "./report";
import { poolsFor, runsHere } from "./runtimes";
import { explain, inTurn, JudgeSession } from "./session";
import { copySharedWork } from "./shared-work";
import { dropTrial, setUpTrial } from "./trial";

/** A program that is being judged, or was. */
interface Case {
  session: JudgeSession;
  of: Work;
  findings: Findings | null;
  /** Why the page gives up, and how the command line does not. */
  referral: { why: () => string; opening: Opening } | null;
}

interface StageProgress {
  stage: string;
  done: number;
}

/** A report is outdated once one of these has changed. */
const JUDGED_FIELDS: Field[] = ["program", "language", "against", "againstLanguage", "statement"];

let current: Case | null = null;
/** Whether both programs have run. Until then nothing but Judge runs them: they may be from a link. */
let hasCompared = false;

export function setUpJudge(): void {
  setUpFields();
  setUpFormat();
  setUpTrial();
  setUpReferral();
  for (const id of ["judge", "judge-again"]) onClick(id, start);
  byId("judging").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    if (event.target === byId("trial")) byId("run-both").click();
    else start();
  });
  onClick("stop", stopJudging);
  onClick("copy-work", () => run(copySharedWork()));
  // A report stays while its lines are being fixed, but the work on it ends.
  onWork([...JUDGED_FIELDS, "problem", "format"], () => {
    if (current && isOutdated(current)) current.session.stop();
    if (current && isOutdated(current) && !current.findings?.report) replace(null);
    else show();
  });
  onWords(() => (current ? refresh() : show()));

  onClick("open-counterexample", () => {
    const { paragraphs = [], problem = null } = current?.findings?.report ?? {};
    const input = paragraphs.flat().find((it) => it.is === "input");
    if (!input) return;
    change({ text: input.whole, index: 0, puzzleProblem: problem }, "replaced");
    enter("solution");
  });
  onClick("apply-fix", () => {
    const program = current?.findings?.report?.fixed_program;
    if (!program) return;
    change({ program }, "replaced");
    start();
    byId("judge").focus({ preventScroll: true });
  });
  show();
}

export function stopJudging(): void {
  current?.session.stop();
  if (current && !current.findings?.report && !byId("judge-activity").hidden)
    replace(null, say("stopped"));
}

function isOutdated({ of, findings }: Case): boolean {
  const isSameProblem =
    againstOf(of) || [of.problem, findings?.report?.problem].includes(work().problem);
  return JUDGED_FIELDS.some((field) => work()[field] !== of[field]) || !isSameProblem;
}

function replace(next: Case | null, status = ""): void {
  current?.session.stop();
  current = next;
  showProgress(next && { stage: say("starting"), done: 0 });
  show(status);
}

function start(): void {
  if (!work().program.trim()) {
    replace(null, say("no_program"));
    return;
  }
  const started: Case = { session: new JudgeSession(), of: work(), findings: null, referral: null };
  // A program that fills the memory may take the tab with it.
  keep();
  dropTrial();
  replace(started);
  byId("from-link").hidden = byId("damaged-link").hidden = true;
  byId("judge-bar").scrollIntoView({ block: "start" });
  inTurn(() =>
    judge(started).finally(() => {
      if (started !== current) return;
      showProgress(null);
      show();
    }),
  );
}

async function judge(it: Case): Promise<void> {
  if (it !== current) return;
  const entry = { program: programOf(it.of), against: againstOf(it.of), slots: SLOTS };
  const opening = await judgeEngine.ask("judge", entry, { problem: it.of.problem });
  if (it !== current) return;
  if (!opening) return fetchFindings(it);
  const { language, accepted_language: other } = opening;
  const languages = { language, againstLanguage: other ?? it.of.againstLanguage };
  it.of = { ...it.of, ...languages };
  change(languages, "unrecorded");
  const refer = (why: () => string) => {
    it.referral = { why, opening };
  };
  if (!runsHere(language)) return refer(() => say("other_language_only"));
  if (other && !runsHere(other)) return refer(() => say("other_accepted_language"));

  const report = (progress: StageProgress) => it === current && showProgress(progress);
  const loading = poolsFor([language, other ?? language], (done) =>
    report({ stage: say("loading_python"), done }),
  );
  const pools = await Promise.race([loading, it.session.stopped]);
  if (it !== current) return;
  if (!pools) return refer(() => say("no_python"));
  report({ stage: say("starting"), done: 0 });
  hasCompared ||= other !== null;
  await it.session.conduct(pools, (turn) => {
    report(turn);
    if (turn.has_news && it === current) refresh();
  });
  await fetchFindings(it);
  const { runtimeError } = it.session;
  if (!runtimeError) return;
  refer(
    () =>
      `${it.findings?.report ? "" : say("no_verdict")} ${explain(runtimeError)}. ${say("run_instead")}`,
  );
}

async function fetchFindings(it: Case): Promise<void> {
  it.findings = await judgeEngine.ask("findings", {});
  if (it === current && it.of.format === null && !isOutdated(it)) showInferred(it.findings.format);
}

/** Fetches the newest report, in the present language. */
const refresh = coalesced(async () => {
  const it = current;
  // Until its first news, the judge may still hold the report on an earlier program.
  if (it && (it.findings || it.session.hasNews)) await fetchFindings(it);
  if (it === current) show();
});

function show(status = ""): void {
  const { findings = null, referral = null } = current ?? {};
  const isOld = current !== null && isOutdated(current);
  showReport(findings?.report ?? null, isOld);
  showReferral((!isOld && referral?.opening) || null);
  byId("judge-help").hidden = current !== null;
  byId("trial-panel").hidden = !hasCompared || againstOf(work()) === null;
  const isReformatted = findings?.report && current?.of.format !== work().format;
  const text = isOld
    ? say("outdated")
    : (referral?.why() ?? (isReformatted ? say("format_changed") : status));
  const blocks = isOld || referral ? [] : (findings?.no_verdict ?? []);
  byId("judge-status").replaceChildren(
    ...(text ? [make("p", "", ...prose(text))] : blocks.flatMap(elementsOf)),
  );
}

function showProgress(progress: StageProgress | null): void {
  const [label, bar] = [byId("judge-stage"), byId("judge-progress", HTMLProgressElement)];
  byId("judge-activity").hidden = progress === null;
  byId("findings").ariaBusy = String(progress !== null);
  if (!progress) return;
  if (label.textContent !== progress.stage) label.textContent = progress.stage;
  // Turns come hundreds of times a second.
  if (Math.abs(bar.value - progress.done) > 0.02) bar.value = progress.done;
}
