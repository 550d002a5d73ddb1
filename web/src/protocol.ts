// The requests and replies of src/playground/{request,reply}.rs.

export type Place = readonly [row: number, column: number];
export type Tone = "plain" | "good" | "bad";
export type Way = "left" | "right" | "up" | "down" | `${"up" | "down"}-${"left" | "right"}`;
export type Attempt = { towards: Way } | { onto: Place };
export type Tool = "hand" | "wall" | "floor" | "hole" | "red" | "blue" | { pips: number };
export type PuzzleEdit =
  { stroke: { tool: Tool; places: Place[] } } | { resize: { rows: number; columns: number } };

export interface Note {
  text: string;
  tone: Tone;
}

export interface Scene {
  markup: string;
  view: [left: number, top: number, width: number, height: number];
  grid: { origin: [x: number, y: number]; side: number; rows: number; columns: number } | null;
}

export interface Figure {
  scene: Scene;
  caption: Note;
}

export interface Frame extends Figure {
  step: number;
  last: number;
  notes: Note[];
  chips: { step: number; label: string; tone: Tone }[];
  bars: { step: number; size: number }[];
  figures: Figure[];
}

export interface Summary {
  kind: "board" | "tilt" | "floor";
  title: string;
  rows: number;
  columns: number;
  judged: boolean;
}

export interface Mark {
  line: number;
  column: number;
  length: number;
  excerpt: [before: string, marked: string, after: string];
}

export type Reading =
  | { found: "puzzle"; puzzle: Summary; index: number; count: number; notes: string[] }
  | { found: "error"; message: string; mark: Mark | null };

export interface Target {
  best: number | null;
  goal: number | null;
}

export interface Answer {
  length: number;
  unit: string;
  judged: [problem: number, firstLine: number][];
  target: Target;
}

export interface Game extends Figure {
  moves: number[];
  count: number;
  over: boolean;
}

export interface Mistake {
  name: string;
  problem: number;
  title: string;
  is_floor: boolean;
}

export interface Behaviour {
  output: string;
  remark: string;
  figures: Figure[];
}

export interface Exhibit {
  advice: string;
  input: string;
  right: Behaviour;
  wrong: Behaviour;
}

type None = Record<never, never>;

/** For each question about the chosen puzzle, its fields and its reply. */
export interface Questions {
  answer: [None, Answer];
  solution: [{ step: number }, Frame];
  level: [{ step: number }, Frame];
  review: [{ text: string; problem: number | null; step: number | null }, Frame];
  play: [{ moves: number[]; attempt: Attempt | null; target: Target | null }, Game];
  hint: [{ moves: number[] }, { text: string; way: Way | null }];
  canvas: [{ centre: Place }, { scene: Scene; partial: boolean }];
  "judge-input": [None, string];
  picture: [None, string];
}

/** For each other request, its fields and its reply. */
export interface Asks {
  words: [None, Record<string, string>];
  examples: [None, { name: string; title: string }[]];
  example: [{ name: string }, string];
  make: [{ kind: string; difficulty: string; seed: number }, string];
  mistakes: [None, Mistake[]];
  mistake: [{ name: string; problem: number }, Exhibit | null];
  read: [None, Reading];
  edit: [{ edit: PuzzleEdit }, { text: string }];
}

/** A worker is sent the gzipped library once, and a text only when it differs from the last. */
export type ToWorker =
  { library: Uint8Array<ArrayBuffer> } | { text: string | null; request: string };
export type FromWorker =
  { progress: string } | { ok: unknown } | { error: string } | { crashed: true };
