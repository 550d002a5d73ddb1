// The three fields: both programs with their languages, and the problem's page.

import { byId, onClick } from "../dom";
import { mainEngine, Refused } from "../engine";
import { goTo } from "../keeping";
import type { Against, Program } from "../library";
import { run } from "../tasks";
import { onTyping, showText } from "../text-area";
import { say } from "../words";
import { change, onWork, type Work, work } from "../work";
import { CodeEditor } from "./code-editor";

/** A notebook with its pictures is larger than its code. */
const MAX_FILE_BYTES = 4 << 20;

/** One of the two programs: where it is on the page, and in the work. */
interface ProgramField {
  editor: CodeEditor;
  menu: HTMLSelectElement;
  read(work: Work): Program;
  write(program: Program): Partial<Work>;
}

const own: ProgramField = {
  editor: new CodeEditor("program"),
  menu: byId("program-language", HTMLSelectElement),
  read: ({ program, name, language }) => ({ text: program, name, language }),
  write: ({ text, name, language }) => ({ program: text, name, language }),
};
const accepted: ProgramField = {
  editor: new CodeEditor("against"),
  menu: byId("against-language", HTMLSelectElement),
  read: ({ against, againstLanguage }) => ({ text: against, name: "", language: againstLanguage }),
  write: ({ text, language }) => ({ against: text, againstLanguage: language }),
};
const statement = byId("statement", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);

export const programEditor = own.editor;
export const programOf = own.read;

/** `null` if the program is to be judged for a puzzle. */
export function againstOf(work: Work): Against | null {
  const { against, statement, format } = work;
  return against.trim() ? { program: accepted.read(work), statement, format: format ?? "" } : null;
}

export function setUpFields(): void {
  for (const field of [own, accepted]) setUpProgram(field);
  // A format that was confirmed for one problem must not vouch for the inputs of the next.
  onTyping(statement, (how, isWhole) =>
    change({ statement: statement.value, ...(isWhole && { format: null }) }, how),
  );
  onWork(["statement", "name", "against"], (work) => {
    showText(statement, work.statement);
    byId("file-name").textContent = work.name;
    byId("built-in").hidden = againstOf(work) !== null;
  });
  onClick("fill-example", () => run(fillInExample()));

  onClick("open-file", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) run(open(picker.files[0], own));
    picker.value = "";
  });
  // Dropped anywhere else, a file would take the page's place.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const [file] = type === "drop" ? event.dataTransfer.files : [];
      const isOn = (id: string) => event.target instanceof Node && byId(id).contains(event.target);
      if (file)
        run(
          isOn("statement-field")
            ? openStatement(file)
            : open(file, isOn("against-field") ? accepted : own),
        );
    });
  }
}

function setUpProgram(field: ProgramField): void {
  const { editor, menu, read, write } = field;
  onTyping(editor.area, (how, isWhole) => {
    const program = read(work());
    change(write({ ...program, text: editor.area.value, name: isWhole ? "" : program.name }), how);
    if (typeof how === "string" || isWhole) run(recogniseLanguage(field));
  });
  menu.addEventListener("change", () =>
    change(write({ ...read(work()), name: "", language: menu.value })),
  );
  onWork(["program", "language", "against", "againstLanguage"], (work) => {
    const { text, language } = read(work);
    editor.show(text, language);
    // The menu has only the usual languages until another turns up.
    if (![...menu.options].some(({ value }) => value === language)) {
      menu.add(new Option(language.charAt(0).toUpperCase() + language.slice(1), language));
    }
    menu.value = language;
  });
}

async function recogniseLanguage({ read, write }: ProgramField): Promise<void> {
  const program = read(work());
  const language = await mainEngine.ask("language", { program });
  // A judge that has started meanwhile recognises it too, and would take this for an edit.
  const isCurrent = read(work()).text === program.text && byId("findings").ariaBusy !== "true";
  if (language && isCurrent) change(write({ ...read(work()), language }), "unrecorded");
}

async function fillInExample(): Promise<void> {
  const { program, against } = await mainEngine.ask("comparison", {});
  const problem = { statement: against.statement, format: null };
  change({ ...own.write(program), ...accepted.write(against.program), ...problem }, "replaced");
}

async function bytesOf(file: File): Promise<number[]> {
  if (file.size > MAX_FILE_BYTES) throw new Refused(say("file_too_large"));
  const content = await file.arrayBuffer().catch(() => {
    throw new Refused(say("file_unreadable"));
  });
  return [...new Uint8Array(content)];
}

async function open(file: File, { write, editor }: ProgramField): Promise<void> {
  change(
    write(await mainEngine.ask("open", { name: file.name, bytes: await bytesOf(file) })),
    "replaced",
  );
  goTo("judge");
  editor.area.closest(".code")?.scrollIntoView({ block: "nearest" });
}

async function openStatement(file: File): Promise<void> {
  const statement = await mainEngine.ask("open-statement", { bytes: await bytesOf(file) });
  change({ statement, format: null }, "replaced");
}
