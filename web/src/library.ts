// Generated from crates/playground by ts-rs. See typescript.rs there.

export type Against = { program: Program, statement: string,
/**
 * If it is blank, the format is inferred.
 */
format: string, };

export type Answer = {
/**
 * The shortest length, or -1.
 */
length: number, unit: string,
/**
 * Each judged problem that fits, and the first line of its answer.
 */
judged: Array<[number, number]>,
/**
 * The one of those that is meant.
 */
problem: number | null,
/**
 * Why its answer is not `length`, or why no problem fits.
 */
remark: string | null, target: Target, };

export type Ask = { "for": "words" } | { "for": "examples" } | { "for": "example", name: string, } | { "for": "make", kind: Kind, difficulty: Difficulty, seed: number, } | { "for": "blank", kind: Kind, } | { "for": "mistakes" } | { "for": "mistake", name: string, problem: number, } | { "for": "read" } | { "for": "edit", edit: PuzzleEdit, } | { "for": "about", question: Question, } | { "for": "open", name: string, bytes: Array<number>, } | { "for": "open-statement", bytes: Array<number>, } | { "for": "language", program: Program, } | { "for": "comparison" } | { "for": "judge", program: Program, against: Against | null, slots: number, } | { "for": "try", program: Program, against: Against, input: string, slots: number, } | { "for": "proceed", happened: Array<RunnerEvent>, now: number, } | { "for": "findings" } | { "for": "trial" } | { "for": "format", text: string, statement: string, seed: number, };

export type Attempt = { "towards": Way } | { "onto": [number, number] };

/**
 * The largest of the levels from `step` up to the next bar's.
 */
export type Bar = { step: number, size: number, };

export type Behaviour = { output: string, remark: string, figures: Array<Figure>, };

/**
 * A `Part`. Sentences have their code between backticks, and a picture is an SVG document.
 */
export type Block = { "is": "text", label: string, text: string, } | { "is": "listing", heading: string, text: string, } | { "is": "input", heading: string, shown: string, whole: string, } | { "is": "outputs", labels: [string, string], pieces: [[string, string, string], [string, string, string]], } | { "is": "picture", svg: string, } | { "is": "excerpt", place: string, line: number, pieces: [string, string, string], label: string, } | { "is": "diff", lines: Array<string>, };

export type Canvas = { scene: Scene,
/**
 * Whether the scene shows only a part of the puzzle.
 */
partial: boolean, };

export type Chip = { step: number, label: string, tone: Tone, };

/**
 * A wrong program, and what it is compared with.
 */
export type Comparison = { program: Program, against: Against, };

export type Difficulty = "easy" | "medium" | "hard" | "expert";

export type Edited = {
/**
 * With all its puzzles.
 */
text: string,
/**
 * What a smaller size has cost.
 */
loss: string | null, };

export type End = { "exit": number } | "over-time" | "over-memory" | "over-output";

export type Example = { name: string, title: string, };

export type Exhibit = { advice: string, input: string, right: Behaviour, wrong: Behaviour, };

export type Figure = { scene: Scene, caption: Note, };

export type Findings = { report: ShownReport | null,
/**
 * Why there is no verdict, unless the judge was stopped.
 */
no_verdict: Array<Block>,
/**
 * The format of the input, once a comparison has got that far. It is empty if none fits.
 */
format: string | null, };

/**
 * One step of something that can be played through.
 */
export type Frame = { scene: Scene, step: number, last: number,
/**
 * What happens in this step.
 */
caption: Note,
/**
 * What is true of the whole.
 */
notes: Array<Note>,
/**
 * The steps near this one.
 */
chips: Array<Chip>,
/**
 * The sizes of a search's levels.
 */
bars: Array<Bar>,
/**
 * Some positions of this level.
 */
figures: Array<Figure>,
/**
 * How many positions those leave out.
 */
more: string | null,
/**
 * The known mistakes that print what was entered.
 */
suspects: Array<Suspect>, };

export type Game = { scene: Scene, moves: Array<number>,
/**
 * The length so far, in the unit of the answer.
 */
count: number, caption: Note, over: boolean, };

/**
 * Where a board's cells or a floor's halves lie.
 */
export type Grid = { origin: [number, number], side: number, rows: number, columns: number, };

export type Hint = { text: string, way: Way | null, };

export type Job = { script: Script, input: string,
/**
 * The files that standard input and output are.
 */
input_file: string, output_file: string, milliseconds: number, memory: number, max_output: number,
/**
 * Whether a runtime that has run other cases will do.
 */
is_warm: boolean, is_alone: boolean, };

export type JudgeInput = { text: string,
/**
 * The limit of the problem that it breaks.
 */
objection: string | null, };

export type Kind = "board" | "tilt" | "floor";

export type Listed = { name: string, problem: number, title: string, is_floor: boolean, };

/**
 * Where an error is, counted in characters from 1, and its line cut round it.
 */
export type Mark = { line: number, column: number, length: number, excerpt: [string, string, string], };

export type NamedText = { name: string, text: string, };

export type Note = { text: string, tone: Tone, };

export type Opening = {
/**
 * A text shows its language better than a menu that was left alone.
 */
language: string, accepted_language: string | null, command: string,
/**
 * The files that the command names.
 */
files: Array<NamedText>, };

export type Order = { "to": "check", build: number, script: Script, } | { "to": "run", run: number, job: Job, } | { "to": "abandon", run: number, };

export type Program = { text: string,
/**
 * Its file's name, or nothing if it was pasted.
 */
name: string,
/**
 * The toolchain's id.
 */
language: string, };

export type PuzzleEdit = { "stroke": { tool: Tool, places: Array<[number, number]>, } } | { "resize": { rows: number, columns: number, } };

/**
 * A request about the chosen puzzle. Moves are numbers of directions, or of tiles after the first.
 */
export type Question = { "for": "answer" } | { "for": "solution", step: number, } | { "for": "level", step: number, } | { "for": "review", text: string, step: number | null, } | { "for": "play", moves: Array<number>, attempt: Attempt | null, target: Target | null, } | { "for": "hint", moves: Array<number>, } | { "for": "canvas", centre: [number, number], } | { "for": "judge-input" } | { "for": "output" } | { "for": "picture" };

export type Reading = { puzzle: Summary | null, index: number, count: number,
/**
 * Where the chosen puzzle starts.
 */
line: number, notes: Array<string>, error: string | null, mark: Mark | null, };

/**
 * Each has the name of the request, or of the question, that it is for.
 */
export type Reply = { "for": "words", "ok": { [key in string]: string } } | { "for": "examples", "ok": Array<Example> } | { "for": "example", "ok": string } | { "for": "make", "ok": string } | { "for": "blank", "ok": string } | { "for": "mistakes", "ok": Array<Listed> } | { "for": "mistake", "ok": Exhibit | null } | { "for": "read", "ok": Reading } | { "for": "edit", "ok": Edited } | { "for": "open", "ok": Program } | { "for": "open-statement", "ok": string } | { "for": "language", "ok": string | null } | { "for": "comparison", "ok": Comparison } | { "for": "judge", "ok": Opening | null } | { "for": "try", "ok": Opening } | { "for": "proceed", "ok": Turn } | { "for": "findings", "ok": Findings } | { "for": "trial", "ok": Array<Block> } | { "for": "format", "ok": ShownFormat } | { "for": "answer", "ok": Answer } | { "for": "solution", "ok": Frame } | { "for": "level", "ok": Frame } | { "for": "review", "ok": Frame } | { "for": "play", "ok": Game } | { "for": "hint", "ok": Hint } | { "for": "canvas", "ok": Canvas } | { "for": "judge-input", "ok": JudgeInput } | { "for": "output", "ok": string } | { "for": "picture", "ok": string };

export type Request = { language: string,
/**
 * Which of the text's puzzles is meant, from 0.
 */
index: number,
/**
 * The number of the problem that was chosen, if one was.
 */
problem: number | null, span: number, ask: Ask, };

export type RunResult = { end: End, milliseconds: number,
/**
 * 0 where the browser does not tell.
 */
memory: number, output: string, errors: string, };

export type RunnerEvent = { "was": "checked", build: number, refusal: string | null, can_run_warm: boolean, } | { "was": "ran", run: number, result: RunResult | null, } | { "was": "stopped" };

export type Scene = {
/**
 * SVG elements, made from numbers alone: no text of the user's is in them. A group with
 * `data-roll="x y"` arrives from that offset, and one with `data-drop` then falls.
 */
markup: string,
/**
 * The left, top, width and height of the part to show.
 */
view: [number, number, number, number], grid: Grid | null, };

export type Script = { name: string, text: string,
/**
 * The toolchain's id.
 */
language: string,
/**
 * Whether it is the accepted program, and not the judged one or an edit of that.
 */
is_accepted: boolean, };

export type ShownFormat = {
/**
 * The whole text. Every second piece is marked: each guess, or else the place of the error.
 */
pieces: Array<string>, error: string | null, guesses: Array<ShownGuess>, inputs: Array<string>, };

export type ShownGuess = { words: string,
/**
 * The whole text, with this guess confirmed.
 */
confirmed: string, };

export type ShownReport = { verdict: string, meaning: string, tone: Tone,
/**
 * What works here, but would fail on the online judge. It stands beside the verdict.
 */
refusals: Array<string>,
/**
 * Whether the search for mistakes has ended. That for a fix may go on.
 */
has_causes: boolean, causes: Array<string>,
/**
 * Those of the causes that are among the puzzle's known mistakes.
 */
mistakes: Array<Suspect>, problem: number | null, is_floor: boolean, paragraphs: Array<Array<Block>>, lines: Array<number>,
/**
 * The whole program with its fix, or else with its partial fix.
 */
fixed_program: string | null, };

export type Summary = { kind: Kind, title: string, rows: number, columns: number,
/**
 * The same for equal puzzles, however their texts are written.
 */
fingerprint: string, };

export type Suspect = { name: string, title: string, advice: string, };

/**
 * What a player is up against. The page hands it back, so that playing needs no search.
 */
export type Target = { best: number | null, goal: number | null, };

export type Tone = "plain" | "good" | "warning" | "bad";

export type Tool = "hand" | "wall" | "floor" | "hole" | "red" | "blue" | { "pips": number };

/**
 * What the page is to do next.
 */
export type Turn = { orders: Array<Order>, stage: string,
/**
 * How much of the stage is done, from 0 to 1.
 */
done: number,
/**
 * Whether the report has changed.
 */
has_news: boolean, is_over: boolean, };

/**
 * A board tilts in the four straight ways. On a floor, up and down take whichever side is open.
 */
export type Way = "left" | "right" | "up" | "down" | "up-left" | "up-right" | "down-left" | "down-right";
