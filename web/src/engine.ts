// The page's side of a worker.

import { fromText } from "./bytes";
import { byId } from "./dom";
import type { Ask, Request } from "./library";
import type { AskName, FieldsOf, FromWorker, QuestionName, ReplyTo, ToWorker } from "./protocol";
import { language, say } from "./words";

/** One of the puzzles in a text, and the problem that was chosen. */
export interface Subject {
  readonly text: string;
  readonly index: number;
  readonly problem: number | null;
}

/** What a request ends with when its worker is stopped. */
export class Cancelled extends Error {}

/** What a request ends with when the library says no. Its message is for the user. */
export class Refused extends Error {}

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const library = fromText(byId("library").textContent);

/** Half a surrogate pair is no UTF-8, so the library could not read it. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

export class Engine {
  /** Called when work starts, makes progress or ends. */
  onActivity = (_progress: string) => {};
  #worker: Worker | null = null;
  #loaded: string | null = null;
  #waiting: { resolve(reply: unknown): void; reject(reason: Error): void }[] = [];

  get busy(): boolean {
    return this.#waiting.length > 0;
  }

  ask<K extends AskName>(
    name: K,
    fields: FieldsOf<K>,
    subject: Partial<Subject> = {},
  ): Promise<ReplyTo<K>> {
    return this.#send({ for: name, ...fields } as Ask, subject);
  }

  about<K extends QuestionName>(
    subject: Subject,
    name: K,
    fields: FieldsOf<K>,
  ): Promise<ReplyTo<K>> {
    return this.#send({ for: "about", question: { for: name, ...fields } } as Ask, subject);
  }

  /** Ends any work at once, and frees its memory. The next request starts a fresh worker. */
  cancel(): void {
    if (this.busy) this.#stop(new Cancelled());
  }

  #send<Reply>(ask: Ask, subject: Partial<Subject>): Promise<Reply> {
    this.#worker ??= this.#start();
    const span = innerWidth < 600 ? 6 : 10;
    const { index = 0, problem = null } = subject;
    const request: Request = { language: language(), index, problem, span, ask };
    const text = subject.text !== this.#loaded ? (subject.text ?? null) : null;
    this.#loaded = text ?? this.#loaded;
    this.#worker.postMessage({
      text,
      request: JSON.stringify(request, wellFormed),
    } satisfies ToWorker);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.onActivity("");
    });
  }

  #start(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker === this.#worker) this.#receive(data);
    };
    worker.onerror = () => this.#receive({ crashed: true });
    worker.postMessage({ library } satisfies ToWorker);
    return worker;
  }

  #receive(message: FromWorker): void {
    if ("crashed" in message) this.#stop(new Refused(say("crashed")));
    else if ("ok" in message) this.#waiting.shift()?.resolve(message.ok);
    else if ("error" in message) this.#waiting.shift()?.reject(new Refused(message.error));
    this.onActivity("progress" in message ? message.progress : "");
  }

  #stop(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = this.#loaded = null;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
    this.onActivity("");
  }
}

/** Reads, draws, edits and plays, so that a long search holds up none of those. */
export const mainEngine = new Engine();
export const searcher = new Engine();
export const designer = new Engine();
export const judgeEngine = new Engine();
/** Makes inputs by a format, which can take long. */
export const formatter = new Engine();
