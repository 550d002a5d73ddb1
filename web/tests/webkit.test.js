// The main paths in WebKit. Playwright drives only its own build of that, so this speaks WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { after, test } from "node:test";
import { eventually, JUDGE_SECONDS } from "./eventually.js";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const BOARD = "3 3\nR..\n.#.\nB#O\n";
const skip = process.env.BROWSER !== "webkit" && "it needs BROWSER=webkit";

/** @returns {Promise<number>} */
function freePort() {
  const server = createServer();
  return new Promise((resolve) => {
    server.listen(0, "127.0.0.1", () => {
      const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      server.close(() => resolve(port));
    });
  });
}

test("WebKit solves, plays, keeps and judges", { skip }, async () => {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  let session = "";
  /** @param {string} path @param {object} body */
  const send = async (path, body = {}, method = "POST") => {
    const address = `http://127.0.0.1:${port}/session${session}${path}`;
    const response = await fetch(address, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  after(() => send("", {}, "DELETE").finally(() => driver.kill()));
  session = `/${(await eventually(() => send("", { capabilities: {} }), JUDGE_SECONDS)).sessionId}`;

  /** @param {string} action What to do with `it` and `text`. @param {string} selector */
  const on = (selector, action, text = "") =>
    send("/execute/sync", {
      script: `const it = document.querySelector(arguments[0]), text = arguments[1]; return ${action}`,
      args: [selector, text],
    });
  /** @param {string} selector @param {RegExp} wanted */
  const expectText = (selector, wanted) =>
    eventually(
      async () => assert.match(await on(selector, "it.value ?? it.textContent"), wanted),
      JUDGE_SECONDS,
    );
  /** @param {string} selector */
  const click = (selector) => on(selector, "it.click()");
  /** @param {string} program */
  const judge = async (program) => {
    await on("#program", "it.value = text, it.dispatchEvent(new Event('input'))", program);
    await click("#judge");
  };
  /** @param {string} problem */
  const choose = (problem) =>
    on("#judge-problem", "it.value = text, it.dispatchEvent(new Event('change'))", problem);
  /** @param {string} name */
  const fileText = (name) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");

  await send("/url", { url: `${PAGE}#${encodeURIComponent(BOARD)}` });
  await expectText("#answer", /^2 /);
  await click("#tab-play");
  await click("#pad [data-way=right]");
  await click("#pad [data-way=down]");
  await expectText("#caption", /You won in 2/);
  await click("#blank");
  await expectText("#title", /7 × 7/);
  await send("/refresh");
  await expectText("#title", /7 × 7/);
  await on("body", "history.back()");
  await expectText("#title", /3 × 3/);

  await click("#to-judge");
  await judge(fileText("tests/programs/stale_limit.js"));
  await expectText("#verdict", /^WA stale-move-limit$/);
  await judge("const a = [];\nconsole.log(a[1][2]);\n");
  await expectText("#judge-status", /^No verdict: this does not look like/);
  await choose("13460");
  await click("#judge");
  await expectText("#report", /TypeError.*main\.js:2/s);
  await choose("");
  await judge(fileText("examples/programs/marble.py"));
  await expectText("#verdict", /^WA seen-red-only$/);
  await click("#fill-example");
  await expectText("#against", /deque/);
  await click("#judge");
  await expectText("#verdict", /^DIFF$/);
});
