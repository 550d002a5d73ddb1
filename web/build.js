// Builds dist/index.html: the library as WebAssembly, the worker, the script and the style in one file.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const MOST_BYTES = 2_000_000;
// The library keeps each search to 256 MiB. This is the ceiling that the browser enforces on a worker.
const MOST_MEMORY = 1024 ** 3;

/** @param {string[]} parts */
const path = (...parts) => join(import.meta.dirname, ...parts);

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function installPackages() {
  if (existsSync(path("node_modules", "esbuild"))) return;
  // On Windows npm is a batch file, which only a shell can run.
  const npm = spawnSync("npm ci --include=dev", { cwd: path(), stdio: "inherit", shell: true });
  if (npm.status !== 0) fail("npm could not install the packages of package-lock.json");
}

function compileLibrary() {
  const options = ["--release", "--locked", "--target", TARGET, "--target-dir", path("target")];
  const limit = ["--", "-C", `link-arg=--max-memory=${MOST_MEMORY}`];
  const cargo = spawnSync("cargo", ["rustc", ...options, ...limit], {
    cwd: path(),
    stdio: "inherit",
  });
  if (cargo.error) fail(`cannot run cargo (${cargo.error.message}); install Rust first`);
  if (cargo.status !== 0)
    fail(`cargo failed; if it lacks the target, run: rustup target add ${TARGET}`);
  return readFileSync(path("target", TARGET, "release", "tiltile_web.wasm"));
}

/** @param {string} entry @param {Record<string, string>} define */
async function bundle(entry, define = {}) {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [path("src", entry)],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari16.4"],
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** @param {string} text */
const digest = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

installPackages();
const script = await bundle("main.ts", {
  WORKER_SOURCE: JSON.stringify(await bundle("worker.ts")),
});
const style = await bundle("style/index.css");
const policy = [
  "default-src 'none'",
  `script-src ${digest(script)} 'wasm-unsafe-eval'`,
  `style-src ${digest(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** @type {Record<string, string>} */
const parts = { script, style, policy, library: gzipSync(compileLibrary()).toString("base64") };
const template = readFileSync(path("src", "index.html"), "utf8");
const page = template.replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[name] ?? fail(`no part ${name}`),
);

const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) fail(`the page has ${bytes} bytes, and must stay under ${MOST_BYTES}`);
mkdirSync(path("dist"), { recursive: true });
writeFileSync(path("dist", "index.html.part"), page);
renameSync(path("dist", "index.html.part"), path("dist", "index.html"));
console.log(`wrote ${path("dist", "index.html")} (${Math.round(bytes / 1000)} kB)`);
