import type { Puzzle } from "../session";

/** One of the ways to use the picture. Only the mode whose tab is chosen is called. */
export interface Mode {
  /** The puzzle, its answer or the language has changed, or the mode has been entered. */
  show(puzzle: Puzzle): void;
  /** Nothing may be drawn until `show` is called again. */
  leave(): void;
  /** Says whether the key was used. */
  key(event: KeyboardEvent): boolean;
  pointer?(event: PointerEvent): void;
}
