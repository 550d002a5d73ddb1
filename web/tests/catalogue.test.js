import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const web = join(import.meta.dirname, "..");

/** @param {string} text @param {RegExp} pattern */
const keysIn = (text, pattern) =>
  [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();

test("the page uses every key of its catalogue, and no other", () => {
  const catalogue = readFileSync(join(web, "..", "crates", "i18n", "locales", "page.toml"), "utf8");
  const files = readdirSync(join(web, "src"), { recursive: true, encoding: "utf8" });
  const source = files
    .filter((name) => /\.(ts|html)$/.test(name))
    .map((name) => readFileSync(join(web, "src", name), "utf8"))
    .join("\n");
  const used = keysIn(source, /(?:\bsay\(|data-(?:say|label|placeholder)=)"(\w+)"/g);
  assert.deepEqual(used, keysIn(catalogue, /^\[(\w+)\]/gm));
  assert.doesNotMatch(catalogue, /\{/, "the page fills in no values");
});
