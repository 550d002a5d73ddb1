// Opens the built page from disk in headless Chromium. Every test fails on an error or a request.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PAGE = new URL("../dist/index.html", import.meta.url).href;
export const BOARD = "3 3\nR..\n.#.\nB#O\n";
export const FLOOR = "2\n1 2\n2 5\n6 2\n";

/** @param {string} text */
export const linkTo = (text) => `${PAGE}#${encodeURIComponent(text)}`;

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const found = folders
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  return process.env.CHROMIUM ?? found ?? assert.fail("put chromium on PATH, or set CHROMIUM");
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
after(() => browser.close());

/**
 * @param {string} name
 * @param {{ text?: string } & import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} body
 */
export function scenario(name, { text, ...options }, body) {
  test(name, async () => {
    const context = await browser.newContext({
      locale: "en-US",
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE) && !/^(blob|data):/.test(url)) faults.push(`request for ${url}`);
    });
    try {
      const page = await context.newPage();
      await page.goto(text === undefined ? PAGE : linkTo(text));
      await page.locator("#page").waitFor();
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/**
 * Waits until an element's text, or a field's value, matches.
 * @param {Page} page @param {string} selector @param {string | RegExp} wanted
 */
export async function expectText(page, selector, wanted) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    const text = await page.$eval(selector, (it) =>
      it instanceof HTMLTextAreaElement ? it.value : it.textContent,
    );
    if (typeof wanted === "string" ? text === wanted : wanted.test(text)) return;
    if (Date.now() > deadline)
      assert.fail(`${selector} has ${JSON.stringify(text)}, not ${wanted}`);
    await page.waitForTimeout(25);
  }
}

/**
 * Pastes over the whole input, through the real clipboard.
 * @param {Page} page @param {string} text
 */
export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.focus("#input");
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

/**
 * Where on the screen a cell of the picture is.
 * @param {Page} page @param {[number, number]} size @param {[number, number]} place
 */
export async function pointOf(page, [rows, columns], [row, column]) {
  await page.locator("#stage svg").waitFor();
  const box = await page.evaluate(() =>
    document.querySelector("#stage svg")?.getBoundingClientRect().toJSON(),
  );
  return {
    x: box.x + ((column + 0.5) / columns) * box.width,
    y: box.y + ((row + 0.5) / rows) * box.height,
  };
}

/**
 * Drags a finger.
 * @param {Page} page @param {{ x: number, y: number }} from @param {{ x: number, y: number }} to
 */
export async function swipe(page, from, to) {
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  // Long enough for the picture to be redrawn under the finger.
  const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [halfway] });
  await page.waitForTimeout(200);
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
