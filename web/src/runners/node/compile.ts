// Turns a script into a function, with every line under its own number.

import { type ModuleDeclaration, parse, type Statement } from "acorn";
import type { Script } from "../../library";

export type Require = (name: string) => unknown;

// biome-ignore lint/security/noGlobalEval: running the program is this worker's job
const evaluate = globalThis.eval;

const isModule = ({ name }: Script) => name.endsWith(".mjs");

function tree(script: Script) {
  const sourceType = isModule(script) ? "module" : "commonjs";
  return parse(script.text, { ecmaVersion: "latest", sourceType });
}

export function compile(script: Script): (require: Require) => unknown {
  const text = (isModule(script) ? withoutModuleSyntax(script) : script.text).replace(/^#!/, "//");
  const wrapper = isModule(script)
    ? `async function (tiltile_import) {"use strict";`
    : "function (require, module, exports, __filename, __dirname) {";
  const main = evaluate(`(${wrapper}${text}\n})\n//# sourceURL=${script.name}`);
  return (require) => {
    const module = { exports: {} };
    Object.assign(require, { main: module });
    return main.call(module.exports, require, module, module.exports, `./${script.name}`, ".");
  };
}

/** Imports move to the first line, as they are done first. Nothing imports what is exported. */
function withoutModuleSyntax(script: Script): string {
  let { text } = script;
  const imports: string[] = [];
  const blank = (start: number, end: number) => {
    text = text.slice(0, start) + text.slice(start, end).replace(/./g, " ") + text.slice(end);
  };
  for (const node of tree(script).body) {
    imports.push(...bindings(node));
    if (node.type === "ImportDeclaration") blank(node.start, node.end);
    else if (node.type.startsWith("Export")) {
      blank(node.start, ("declaration" in node && node.declaration?.start) || node.end);
    }
  }
  const meta = JSON.stringify({ url: `file:///${script.name}`, dirname: "." });
  return imports.join("") + text.replace(/^#!/, "//").replaceAll("import.meta", `(${meta})`);
}

function bindings(node: Statement | ModuleDeclaration): string[] {
  if (node.type !== "ImportDeclaration") return [];
  return node.specifiers.map((it) => {
    const name =
      it.type === "ImportSpecifier" && it.imported.type === "Identifier" && it.imported.name;
    return `const ${it.local.name} = tiltile_import(${node.source.raw})${name ? `.${name}` : ""};`;
  });
}

/** What `node --check` would say. Only the parser tells the line, and the engine has the last word. */
export function refusal(script: Script): string | null {
  let said: string;
  try {
    compile(script);
    return null;
  } catch (error) {
    said = String(error);
  }
  try {
    tree(script);
    return `${script.name}\n\n${said}\n`;
  } catch (error) {
    const { loc, pos } = error as { loc: { line: number; column: number }; pos: number };
    const text = script.text.split("\n")[loc.line - 1] ?? "";
    // The engine went on to read the end of the function round the script.
    if (pos >= script.text.length) said = "SyntaxError: Unexpected end of input";
    return `${script.name}:${loc.line}\n${text}\n${" ".repeat(loc.column)}^\n\n${said}\n`;
  }
}
