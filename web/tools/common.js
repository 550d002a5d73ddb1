// What the steps of the build share.

import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A path under web/. @param {string[]} parts */
export const path = (...parts) => join(import.meta.dirname, "..", ...parts);

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** @param {string} file @param {string} text */
export function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.part`, text);
  renameSync(`${file}.part`, file);
}

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants What src/built.d.ts declares.
 */
export async function bundle(entry, constants = {}) {
  const { build } = await import("esbuild");
  const values = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles } = await build({
    entryPoints: [path("src", entry)],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari16.4"],
    define: Object.fromEntries(values),
    loader: { ".py": "text" },
    // Pyodide asks for these only under Node.js.
    external: ["node:*", "ws"],
    alias: { "stream/web": path("src", "web-streams.ts") },
    logOverride: { "direct-eval": "silent" },
  });
  return outputFiles.map((file) => file.text).join("");
}

/**
 * Base 85 from `(` on, with `~` for `<`, and then the number of bytes that were added. Base 64
 * would take a twentieth of the page's 2 MB more.
 * @param {Buffer} bytes
 */
export function asText(bytes) {
  const padding = -bytes.length & 3;
  const padded = Buffer.concat([bytes, Buffer.alloc(padding)]);
  const digits = Buffer.alloc((padded.length / 4) * 5).map((_, at) => {
    const word = padded.readUInt32BE(Math.floor(at / 5) * 4);
    return 0x28 + (Math.floor(word / 85 ** (4 - (at % 5))) % 85);
  });
  return `${Buffer.from(digits).toString("latin1").replaceAll("<", "~")}${padding}`;
}
