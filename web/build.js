// Builds dist/index.html, which holds the library, the workers, the script and the style, and
// dist/python beside it.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { asText, bundle, fail, path, write } from "./tools/common.js";
import { compileLibrary } from "./tools/library.js";
import { nodeWorker, packPython, writeNotice } from "./tools/runtimes.js";

const MAX_BYTES = 2_000_000;

function installPackages() {
  if (existsSync(path("node_modules", "prism-code-editor"))) return;
  // On Windows npm is a batch file, which only a shell can run.
  const npm = spawnSync("npm ci --include=dev", { cwd: path(), stdio: "inherit", shell: true });
  if (npm.status !== 0) fail("npm could not install the packages of package-lock.json");
}

/** @param {string} text */
const digest = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Makes the library over a quarter smaller than gzip does, and needs a decoder of only 20 kB. @param {Buffer} input */
function withXz(input) {
  const options = ["--lzma2=preset=6e,pb=0", "--check=crc32", "--threads=1"];
  const xz = spawnSync("xz", options, { input, maxBuffer: input.length });
  return xz.status === 0 ? xz.stdout : fail("cannot run xz; install XZ Utils first");
}

/** @param {string[]} rules */
const policyOf = (...rules) =>
  [
    "default-src 'none'",
    ...rules,
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

installPackages();
const library = asText(withXz(compileLibrary()));

// The frame is bound by the page's policy as well as its own, so the page allows what it needs.
const frame = await bundle("runners/frame.ts");
const forFrame = `script-src ${digest(frame)} 'unsafe-eval' 'wasm-unsafe-eval'`;
const framePolicy = `<meta http-equiv="Content-Security-Policy" content="${policyOf(forFrame)}">`;
const script = await bundle("main.ts", {
  WORKER_SOURCE: await bundle("worker.ts"),
  PACKED_NODE: asText(gzipSync(await nodeWorker(), { level: 9 })),
  PYTHON_PACK: await packPython(),
  FRAME_DOCUMENT: `<!doctype html>${framePolicy}<script>${frame}</script>`,
});
const style = await bundle("style/index.css");
const scripts = `${forFrame} ${digest(script)} 'self' file:`;
const policy = policyOf(scripts, `style-src ${digest(style)}`, "img-src data:");

/** @type {Record<string, string>} */
const parts = { script, style, policy, library };
const template = readFileSync(path("src", "index.html"), "utf8");
const page = template.replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[name] ?? fail(`no part ${name}`),
);

const bytes = Buffer.byteLength(page);
if (bytes >= MAX_BYTES) fail(`the page has ${bytes} bytes, and must stay under ${MAX_BYTES}`);
writeNotice();
write(path("dist", "index.html"), page);
console.log(`wrote ${path("dist", "index.html")} (${Math.round(bytes / 1000)} kB)`);
