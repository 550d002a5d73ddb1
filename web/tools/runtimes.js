// Builds the workers that run programs.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";
import { Interface } from "node:readline";
import { Readable, Writable } from "node:stream";
import { gzipSync } from "node:zlib";
import { asText, bundle, path, write } from "./common.js";

const BUNDLED =
  "acorn base64-js buffer events ieee754 node-inspect-extracted path-browserify prism-code-editor".split(
    " ",
  );
const PART_BYTES = 600_000;
const IMITATED = "fs fs/promises readline buffer timers util os module process console".split(" ");

/** @param {object | null} value @returns {string[]} */
function membersOf(value) {
  if (value === null || value === Object.prototype || value === Function.prototype) return [];
  const own = Object.getOwnPropertyNames(value).filter((name) => !name.startsWith("_"));
  return [...own, ...membersOf(Object.getPrototypeOf(value))];
}

export function nodeWorker() {
  const require = createRequire(import.meta.url);
  const NODE_NAMES = {
    ...Object.fromEntries(IMITATED.map((name) => [name, membersOf(require(`node:${name}`))])),
    modules: builtinModules,
    globalThis: Object.getOwnPropertyNames(globalThis),
    stdin: membersOf(Readable.prototype),
    stdout: membersOf(Writable.prototype),
    Interface: membersOf(Interface.prototype),
  };
  return bundle("runners/node/main.ts", { NODE_NAMES });
}

/** Writes dist/python. Its names hold a digest, so that no page loads another build's runtime. */
export async function packPython() {
  /** @param {string} name */
  const file = (name) => readFileSync(path("node_modules", "pyodide", name));
  const PYODIDE_INFO = JSON.parse(file("pyodide-lock.json").toString()).info;
  const worker = await bundle("runners/python.ts", { PYODIDE_INFO, "import.meta.url": "file:///" });
  const files = [Buffer.from(worker), file("pyodide.asm.wasm"), file("python_stdlib.zip")];
  const packed = gzipSync(Buffer.concat(files));
  const digest = createHash("sha256").update(packed).digest("hex").slice(0, 8);

  rmSync(path("dist", "python"), { recursive: true, force: true });
  const parts = Array.from({ length: Math.ceil(packed.length / PART_BYTES) }, (_, at) => {
    const address = `python/${digest}-${at}.js`;
    const bytes = packed.subarray(at * PART_BYTES, (at + 1) * PART_BYTES);
    write(
      path("dist", address),
      `document.currentScript.packed = ${JSON.stringify(asText(bytes))};\n`,
    );
    return address;
  });
  return { parts, lengths: files.map(({ length }) => length) };
}

export function writeNotice() {
  const pyodide = [
    "The folder python holds Pyodide, under the Mozilla Public License 2.0, with CPython, under",
    "the Python Software Foundation License. Their sources and licences are at",
    "https://github.com/pyodide/pyodide and https://github.com/python/cpython.",
  ];
  const xz = [
    "index.html holds xz-decompress, under the MIT licence, with XZ Embedded, which is in the public",
    "domain. Its source is at https://github.com/httptoolkit/xz-decompress.",
  ];
  const licences = BUNDLED.map((name) => {
    const folder = path("node_modules", name);
    const file = readdirSync(folder).find((it) => /^licen[cs]e/i.test(it)) ?? "LICENSE";
    return `index.html holds ${name}:\n\n${readFileSync(path("node_modules", name, file), "utf8")}`;
  });
  write(
    path("dist", "NOTICE.txt"),
    [...[pyodide, xz].map((it) => `${it.join("\n")}\n`), ...licences].join("\n----\n\n"),
  );
}
