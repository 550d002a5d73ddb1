// Compiles the library to WebAssembly.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, path } from "./common.js";

const TARGET = "wasm32-unknown-unknown";
// The library keeps each search to 256 MiB. This is the ceiling that the browser enforces on a worker.
const MAX_MEMORY = 1024 ** 3;

/** @param {string} program @param {string[]} args */
const output = (program, ...args) =>
  spawnSync(program, args, { cwd: path(), encoding: "utf8", maxBuffer: 1 << 26 }).stdout ?? "";

/** What lets cargo build the parsers, which are C. `null` if no Clang here knows WebAssembly. */
function parserEnvironment() {
  const versions = ["", ...Array.from({ length: 12 }, (_, age) => `-${26 - age}`)];
  const version = versions.find(
    (it) =>
      output(`clang${it}`, "--print-targets").includes("wasm32") &&
      output(`llvm-ar${it}`, "--version"),
  );
  if (version === undefined) return null;
  const metadata = output("cargo", "metadata", "--locked", "--format-version=1", "--all-features");
  /** @type {{ name: string, manifest_path: string }[]} */
  const packages = JSON.parse(metadata || '{"packages":[]}').packages;
  const headers = packages.find(({ name }) => name === "tree-sitter-language");
  if (!headers) return null;
  const suffix = TARGET.replaceAll("-", "_");
  return {
    [`CC_${suffix}`]: `clang${version}`,
    [`AR_${suffix}`]: `llvm-ar${version}`,
    // The grammars look for no headers of their own accord. A variable may hold a path with spaces.
    C_INCLUDE_PATH: join(dirname(headers.manifest_path), "wasm", "include"),
  };
}

export function compileLibrary() {
  const parsers = parserEnvironment();
  if (!parsers) fail("the parsers need clang and llvm-ar; install Clang and LLVM first");
  const options = ["--release", "--locked", "--target", TARGET, "--target-dir", path("target")];
  const limit = ["--", "-C", `link-arg=--max-memory=${MAX_MEMORY}`];
  const cargo = spawnSync("cargo", ["rustc", ...options, ...limit], {
    cwd: path(),
    stdio: "inherit",
    env: { ...parsers, ...process.env },
  });
  if (cargo.error) fail(`cannot run cargo (${cargo.error.message}); install Rust first`);
  if (cargo.status !== 0)
    fail(`cargo failed; if it lacks the target, run: rustup target add ${TARGET}`);
  return readFileSync(path("target", TARGET, "release", "tiltile_web.wasm"));
}
