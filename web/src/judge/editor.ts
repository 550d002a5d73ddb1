// The program's text, with its line numbers, its language and the file that it came from.

import { byId, make, onClick } from "../dom";
import { clerk, Refused } from "../engine";
import { run } from "../tasks";
import { onTyping, scrollToLine, showText } from "../text-area";
import { say } from "../words";
import { change, onWork, work } from "../work";

/** A notebook with its pictures is larger than its code. */
const MAX_FILE_BYTES = 4 << 20;
const MAX_NUMBERED = 20_000;

const area = byId("program", HTMLTextAreaElement);
const numbers = byId("line-numbers");
const language = byId("program-language", HTMLSelectElement);
const picker = byId("file", HTMLInputElement);
let marked: number[] = [];

export function setUpEditor(): void {
  onTyping(area, (how, isWhole) => {
    change({ program: area.value, name: isWhole ? "" : work().name }, how);
  });
  language.addEventListener("change", () => change({ language: language.value, name: "" }));
  onWork(["program", "language", "name"], ({ program, name }) => {
    showText(area, program);
    showLanguage(work().language);
    byId("file-name").textContent = name;
    number();
  });
  area.addEventListener("scroll", follow);

  onClick("open-file", () => picker.click());
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });
  // Dropped anywhere else, a file would take the page's place.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}

/** The menu has only the usual languages until another turns up. */
function showLanguage(id: string): void {
  if (![...language.options].some(({ value }) => value === id)) {
    language.add(new Option(id.charAt(0).toUpperCase() + id.slice(1), id));
  }
  language.value = id;
}

function open(file: File | undefined): void {
  const read = async (file: File) => {
    if (file.size > MAX_FILE_BYTES) throw new Refused(say("file_too_large"));
    const content = await file.arrayBuffer().catch(() => {
      throw new Refused(say("file_unreadable"));
    });
    const bytes = [...new Uint8Array(content)];
    const { text, name, language } = await clerk.ask("open", { name: file.name, bytes });
    change({ program: text, name, language }, "replaced");
    byId("judging").scrollIntoView({ block: "nearest" });
  };
  if (file) run(read(file));
}

export function markLines(lines: number[]): void {
  marked = lines;
  number();
}

function number(): void {
  const count = Math.min(area.value.split("\n").length, MAX_NUMBERED);
  const text = Array.from({ length: count }, (_, at) => at + 1).join("\n");
  const bands = marked.map((line) => {
    const band = make("mark", "");
    band.style.setProperty("--line-number", String(line));
    return band;
  });
  numbers.replaceChildren(make("pre", "", text), ...bands);
  follow();
}

function follow(): void {
  numbers.style.translate = `0 ${-area.scrollTop}px`;
}

export function goToLine(line: number): void {
  const lines = area.value.split("\n", line);
  const end = lines.join("\n").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(end - (lines.at(-1)?.trimStart().length ?? 0), end);
  scrollToLine(area, line, 4);
  area.scrollIntoView({ block: "nearest" });
}
