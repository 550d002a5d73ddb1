// Opens the built page from disk in the headless browser that BROWSER names: chromium, or firefox.
// Every test fails on an error, or on a request for anything but the page's own files.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { eventually } from "./eventually.js";

/** @typedef {import("playwright-core").Page} Page */

export const PAGE = new URL("../dist/index.html", import.meta.url).href;
export const BOARD = "3 3\nR..\n.#.\nB#O\n";
export const FLOOR = "2\n1 2\n2 5\n6 2\n";
export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: !IS_FIREFOX,
};

/** @param {string} text */
export const linkTo = (text) => `${PAGE}#${encodeURIComponent(text)}`;

/** A test that cannot be driven in Firefox says why. @param {string} why */
export const onlyInChromium = (why) => ({ skip: IS_FIREFOX && why });

/** @param {string} name A file of the repository. */
export const fileText = (name) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");

/** @param {string} variable @param {string[]} names */
function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  return found ?? assert.fail(`put ${names[0]} on PATH, or set ${variable}`);
}

const browser = await (IS_FIREFOX
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
      // With no screen it has no mouse, and the page would hide its help on keys.
      firefoxUserPrefs: {
        "dom.events.testing.asyncClipboard": true,
        "ui.primaryPointerCapabilities": 6,
      },
    })
  : chromium.launch({
      executablePath: find("CHROMIUM", [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome.exe",
      ]),
      args: ["--disable-quic"],
    }));
after(() => browser.close());

/**
 * @typedef {object} Setting
 * @property {string} [text] The puzzle in the link.
 * @property {string} [view] By default, the one that solves.
 * @property {string} [address] Or else the whole link.
 * @property {RegExp} [expected] The errors that are no fault.
 * @property {string | false} [skip]
 */

/**
 * @param {string} name
 * @param {Setting & import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} body
 */
export function scenario(name, { text, view, address, expected, skip = false, ...options }, body) {
  test(name, { skip }, async () => {
    const context = await browser.newContext({
      locale: "en-US",
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    const query = view || text === undefined ? `?view=${view ?? "solve"}` : "";
    const start =
      address ?? `${PAGE}${query}${text === undefined ? "" : `#${encodeURIComponent(text)}`}`;
    const folder = new URL(".", start).href;
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(folder) && !/^(blob|data):/.test(url)) faults.push(`request for ${url}`);
    });
    try {
      const page = await context.newPage();
      await page.goto(start);
      // The controls do nothing until the first text has been read.
      await page.locator("#answer strong").waitFor({ state: "attached" });
      await body(page);
      assert.deepEqual(
        faults.filter((fault) => !expected?.test(fault)),
        [],
      );
    } finally {
      await context.close();
    }
  });
}

/**
 * Waits until an element's text, or a field's value, matches.
 * @param {Page} page @param {string} selector @param {string | RegExp} wanted
 */
export function expectText(page, selector, wanted, seconds = 30) {
  return eventually(async () => {
    const text = await page.$$eval(selector, ([it]) =>
      it instanceof HTMLTextAreaElement ? it.value : (it?.textContent ?? "(nothing)"),
    );
    if (typeof wanted === "string" ? text === wanted : wanted.test(text)) return;
    assert.fail(`${selector} has ${JSON.stringify(text.slice(0, 600))}, not ${wanted}`);
  }, seconds);
}

/** @param {Page} page */
export async function allowClipboard(page) {
  if (!IS_FIREFOX) await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
}

/** Clicks a button, and returns what that has copied. @param {Page} page @param {string} button */
export async function copied(page, button) {
  await allowClipboard(page);
  await page.$eval("#toast", (toast) => toast.replaceChildren());
  await page.click(button);
  await expectText(page, "#toast", /Copied|복사했/);
  return (await page.evaluate(() => navigator.clipboard.readText())).replaceAll("\r", "");
}

/**
 * Sets a field as a script does, also one in another view.
 * @param {Page} page @param {string} field @param {string} text
 */
export const setField = (page, field, text) =>
  page.$eval(
    field,
    (it, text) => {
      /** @type {HTMLTextAreaElement} */ (it).value = text;
      it.dispatchEvent(new Event("input"));
    },
    text,
  );

/**
 * The browser's own buttons. `page.goBack` waits for a load, which never comes when the page is
 * taken from the back-forward cache.
 * @param {Page} page @param {number} by
 */
export const go = (page, by) => page.evaluate((by) => history.go(by), by);

/** Waits until all of an element is on the screen. @param {Page} page @param {string} selector */
export const expectInSight = (page, selector) =>
  eventually(async () => {
    const [{ top, bottom, height }, screen] = [
      await boxOf(page, selector),
      page.viewportSize()?.height ?? 0,
    ];
    assert.ok(
      height > 0 && top >= -1 && bottom <= screen + 1,
      `${selector} is from ${top} to ${bottom}`,
    );
  }, 10);

/** @param {Page} page @param {string} keys */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** @param {Page} page @param {string} selector @returns {Promise<DOMRect>} */
export const boxOf = (page, selector) =>
  page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());

/**
 * Pastes over a whole field, through the real clipboard.
 * @param {Page} page @param {string} text
 */
export async function paste(page, text, field = "#input") {
  await allowClipboard(page);
  await page.focus(field);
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
 * @param {() => Promise<unknown>} [atHalfway] What the finger waits for in the middle of its way.
 */
export async function swipe(page, from, to, atHalfway) {
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [halfway] });
  await atHalfway?.();
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** A board of scattered walls and marbles, with far more positions than fit in memory. */
export function crowdedBoard(side = 40) {
  let seed = 1;
  const cell = () => {
    seed = (seed * 48271) % 2147483647;
    return "RB######"[seed % 40] ?? ".";
  };
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, cell).join(""));
  // Every red marble has to be able to leave, or the search would end at once.
  const open = rows.map((row, at) => (at % 2 ? row : row.replace(/./g, ".")));
  return `O${open.join("\n").slice(1)}`;
}

/** Its shortest route takes eleven tilts. */
export const ELEVEN = "4 9\n#########\n##O#....#\n#...R#B##\n#########\n";
export const LARGE_FLOOR = `500\n${"1 1\n".repeat(249_750)}`;
