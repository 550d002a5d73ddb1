// Playing: keys, swipes and the pad tilt a board, and clicks walk a floor.

import { all, byId, onClick, setAvailable, showNote } from "../dom";
import { mainEngine, type Subject, searcher } from "../engine";
import type { Attempt, Way } from "../library";
import type { Puzzle } from "../session";
import { placeAt, show } from "../stage";
import { inOrder, run } from "../tasks";
import { change, hidesAnswer, work } from "../work";
import type { Mode } from "./mode";

const SWIPE_PIXELS = 24;
const MAX_GAMES = 50;

// By the keys' places, so that they work while a Korean input method is on.
const ARROWS: Record<string, Way> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};
const LETTERS: Record<string, Way> = {
  KeyQ: "up-left",
  KeyW: "up",
  KeyE: "up-right",
  KeyA: "left",
  KeyS: "down",
  KeyD: "right",
  KeyZ: "down-left",
  KeyC: "down-right",
};

const pad = all("#pad [data-way]");

export class PlayMode implements Mode {
  readonly #enqueue = inOrder();
  #puzzle: Puzzle | null = null;
  #pressed: PointerEvent | null = null;

  constructor() {
    for (const button of pad) {
      button.addEventListener("click", () => this.#attempt({ towards: button.dataset.way as Way }));
    }
    onClick("undo", () => this.#undo());
    onClick("restart", () => this.#play(() => [], null));
    onClick("hint", () => this.#hint());
  }

  show(puzzle: Puzzle): void {
    this.#puzzle = puzzle;
    this.#play((moves) => moves, null);
  }

  leave(): void {
    this.#puzzle = null;
  }

  key({ code, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey) return false;
    const way = ARROWS[key] ?? LETTERS[code];
    if (way) this.#attempt({ towards: way });
    else if (code === "Backspace") this.#undo();
    else if (code === "KeyH") this.#hint();
    else return false;
    return true;
  }

  pointer(event: PointerEvent): void {
    if (event.type === "pointermove") return;
    const pressed = this.#pressed;
    this.#pressed = event.type === "pointerdown" ? event : null;
    if (event.type !== "pointerup" || !pressed) return;
    const [right, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
    const place = placeAt(event);
    if (this.#puzzle?.summary.kind === "floor") {
      if (place) this.#attempt({ onto: place });
    } else if (Math.hypot(right, down) >= SWIPE_PIXELS) {
      const [across, along] = [right > 0 ? "right" : "left", down > 0 ? "down" : "up"] as const;
      this.#attempt({ towards: Math.abs(right) > Math.abs(down) ? across : along });
    }
  }

  /** A game goes on whenever its puzzle is shown, however the text writes that. */
  get #moves(): number[] {
    const fingerprint = this.#puzzle?.summary.fingerprint;
    return work().games.find((it) => it.fingerprint === fingerprint)?.moves ?? [];
  }

  #attempt(attempt: Attempt): void {
    this.#play((moves) => moves, attempt);
  }

  #undo(): void {
    this.#play((moves) => moves.slice(0, -1), null);
  }

  #play(keep: (moves: number[]) => number[], attempt: Attempt | null): void {
    this.#enqueue(async () => {
      const [puzzle, moves] = [this.#puzzle, keep(this.#moves)];
      if (!puzzle) return;
      const target = puzzle.outcome.is === "known" ? puzzle.outcome.answer.target : null;
      const game = await mainEngine.about(puzzle.subject, "play", { moves, attempt, target });
      if (puzzle.subject !== this.#puzzle?.subject) return;
      if (`${game.moves}` !== `${this.#moves}`) saveGame(puzzle.summary.fingerprint, game.moves);
      show(game.scene, game.caption, game.moves.length > moves.length);
      byId("count").textContent = String(game.count);
      byId("best").textContent = target && !hidesAnswer() ? String(target.best ?? "–") : "?";
      byId("score").dataset.tone = game.over ? game.caption.tone : "plain";
      for (const id of ["undo", "restart"]) setAvailable(id, game.moves.length > 0);
      pointAt(null);
    });
  }

  /** The search may be long, so later moves do not wait for it. */
  #hint(): void {
    const ask = async (subject: Subject, moves: number[]) => {
      const { text, way } = await searcher.about(subject, "hint", { moves });
      if (subject !== this.#puzzle?.subject || `${moves}` !== `${this.#moves}`) return;
      showNote(byId("caption"), { text, tone: "plain" });
      pointAt(way);
    };
    this.#enqueue(async () => {
      if (this.#puzzle) void run(ask(this.#puzzle.subject, this.#moves));
    });
  }
}

function saveGame(fingerprint: string, moves: number[]): void {
  const others = work().games.filter((it) => it.fingerprint !== fingerprint);
  change({ games: [...others, { fingerprint, moves }].slice(-MAX_GAMES) }, "unrecorded");
}

function pointAt(way: Way | null): void {
  for (const button of pad) button.classList.toggle("hinted", button.dataset.way === way);
}
