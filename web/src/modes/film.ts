// A mode that steps through frames: of the solution, of the search, or of the user's route.

import { mainEngine, type Subject, searcher } from "../engine";
import type { Frame } from "../library";
import { explain, type Puzzle, subject } from "../session";
import { show, stage } from "../stage";
import { coalesced, run } from "../tasks";
import type { Mode } from "./mode";
import { attach, type Player, showFailure, showFrame, showPlaying } from "./transport";

/** With a `null` step, the library chooses where to start. */
type Fetch = (subject: Subject, step: number | null) => Promise<Frame>;

const SLOWEST_MILLISECONDS = 750;
const FASTEST_MILLISECONDS = 80;
const WHOLE_FILM_MILLISECONDS = 40_000;
/** A longer film skips frames while it plays. */
const MAX_FRAMES = 250;

export class Film implements Mode, Player {
  readonly #fetch: Fetch;
  #puzzle: Puzzle | null = null;
  #subject: Subject | null = null;
  #wanted: number | null = null;
  #shown: Frame | null = null;
  /** Why there is no frame. The same search is not made again unasked. */
  #failure: { reason: unknown } | null = null;
  #playing = false;
  #timer = 0;

  constructor(source: "solution" | "level" | Fetch) {
    this.#fetch =
      typeof source === "string"
        ? (subject, step) => searcher.about(subject, source, { step: step ?? 0 })
        : source;
  }

  show(puzzle: Puzzle): void {
    attach(this);
    this.#puzzle = puzzle;
    if (puzzle.subject !== this.#subject) this.rewind();
    else this.#draw();
    this.#subject = puzzle.subject;
    showPlaying(this.#playing);
  }

  leave(): void {
    this.#puzzle = null;
    this.#setPlaying(false);
  }

  key(event: KeyboardEvent): boolean {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by !== undefined) this.seek((step) => step + by);
    else if (event.key === " " && event.target === stage) this.toggle();
    else return false;
    return true;
  }

  /** Starts again, since what the frames show has changed. */
  rewind(): void {
    this.#wanted = this.#shown = this.#failure = null;
    this.#setPlaying(false);
    this.#draw();
  }

  seek(to: (step: number) => number): void {
    this.#setPlaying(false);
    this.#go(to(this.#wanted ?? this.#shown?.step ?? 0));
  }

  toggle(): void {
    if (!this.#shown) return;
    const { step, last } = this.#shown;
    this.#setPlaying(!this.#playing);
    if (this.#playing) this.#go(step === last ? 0 : step + 1);
  }

  #go(step: number): void {
    this.#wanted = Math.max(0, Math.min(step, this.#shown?.last ?? 0));
    this.#draw();
  }

  #setPlaying(playing: boolean): void {
    clearTimeout(this.#timer);
    this.#playing = playing;
    if (this.#puzzle) showPlaying(playing);
  }

  readonly #draw = coalesced(async () => {
    const [puzzle, wanted] = [this.#puzzle, this.#wanted];
    if (!puzzle) return;
    if (puzzle.outcome.is !== "known" || this.#failure) return this.#drawPlain(puzzle);
    // Explaining can take much longer than solving, and the old picture must not stand meanwhile.
    const slow = this.#shown ? 0 : window.setTimeout(() => run(this.#drawPlain(puzzle)), 400);
    const frame = await this.#fetch(puzzle.subject, wanted).catch((reason) => {
      // A new subject cancels the search too, and is on its way.
      if (puzzle.subject !== subject()) return;
      this.#wanted = this.#shown = null;
      this.#failure = { reason };
      this.#setPlaying(false);
      this.#draw();
    });
    clearTimeout(slow);
    if (!frame) return;
    if (puzzle !== this.#puzzle || (this.#wanted === null && wanted !== null)) return;

    show(frame.scene, frame.caption, frame.step - 1 === this.#shown?.step);
    showFrame(frame, puzzle.summary.kind === "floor");
    this.#shown = frame;
    if (frame.step === frame.last) this.#setPlaying(false);
    if (this.#playing) this.#schedule(frame);
  });

  #schedule({ step, last }: Frame): void {
    const even = WHOLE_FILM_MILLISECONDS / last;
    const pause = Math.max(FASTEST_MILLISECONDS, Math.min(even, SLOWEST_MILLISECONDS));
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#go(step + Math.ceil(last / MAX_FRAMES)), pause);
  }

  async #drawPlain(puzzle: Puzzle): Promise<void> {
    if (puzzle !== this.#puzzle) return;
    const { scene } = await mainEngine.about(puzzle.subject, "canvas", { centre: [0, 0] });
    if (puzzle !== this.#puzzle || this.#shown) return;
    show(scene, null);
    showFrame(null, false);
    if (this.#failure) showFailure(explain(this.#failure.reason));
  }
}
