// The frame in which programs run. It has no origin and may fetch nothing, and where the browser
// gives it a process of its own, a program that fills the memory ends only that.

import { make } from "../dom";
import type { FromRunner, Task, ToFrame } from "../runners/messages";
import { now } from "./clock";

const MILLISECONDS_UNTIL_DEAD = 4000;

export interface Runtime {
  source: string;
  files: Uint8Array[];
  canRunWarm: boolean;
  /** How long after its time limit a run is left to end itself. */
  grace: number;
}

export interface Runner {
  give(task: Task): void;
  end(): void;
}

export class Sandbox {
  readonly #frame = make("iframe", "");
  readonly #loaded: Promise<unknown>;
  readonly #listening = new AbortController();
  #workers = 0;
  #pingedAt: number | null = null;
  #isLoaded = false;

  constructor() {
    this.#frame.sandbox.add("allow-scripts");
    this.#frame.hidden = true;
    this.#frame.srcdoc = FRAME_DOCUMENT;
    this.#loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    void this.#loaded.then(() => (this.#isLoaded = true));
    const hear = ({ source }: MessageEvent) => {
      if (source === this.#frame.contentWindow) this.#pingedAt = null;
    };
    addEventListener("message", hear, { signal: this.#listening.signal });
    document.body.append(this.#frame);
  }

  start({ source, files }: Runtime, hear: (message: FromRunner) => void): Runner {
    const [id, { port1, port2 }] = [++this.#workers, new MessageChannel()];
    port1.onmessage = ({ data }) => hear(data);
    this.#post({ start: id, source, files }, [port2]);
    return {
      give: (task) => port1.postMessage(task),
      end: () => {
        port1.onmessage = null;
        port1.close();
        this.#post({ stop: id });
      },
    };
  }

  /** Ask often: no event tells that a frame's process has ended. */
  isDead(): boolean {
    if (this.#isLoaded && this.#pingedAt === null) {
      this.#pingedAt = now();
      this.#post("ping");
    }
    return now() - (this.#pingedAt ?? Infinity) > MILLISECONDS_UNTIL_DEAD;
  }

  remove(): void {
    this.#listening.abort();
    this.#frame.remove();
  }

  #post(message: ToFrame | "ping", ports: MessagePort[] = []): void {
    void this.#loaded.then(() => this.#frame.contentWindow?.postMessage(message, "*", ports));
  }
}
