// Nothing that was entered is lost.

import assert from "node:assert/strict";
import {
  BOARD,
  copied,
  expectText,
  FLOOR,
  LARGE_FLOOR,
  linkTo,
  PAGE,
  paste,
  press,
  scenario,
} from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */

/** The browser's own buttons. @param {Page} page @param {number} by */
const go = (page, by) => page.evaluate((by) => history.go(by), by);

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const REPLACEMENTS = {
  "a new puzzle": (page) => page.click("#make"),
  "an example": (page) => page.selectOption("#examples", "floor"),
  "a mistake": (page) => page.click("#open-mistake"),
  "a blank board": (page) => page.click("#blank"),
  "a paste": (page) => paste(page, FLOOR),
};

scenario("whatever replaces the puzzle is undone by Back and by Undo", {}, async (page) => {
  await page.fill("#input", BOARD);
  for (const [name, replace] of Object.entries(REPLACEMENTS)) {
    await replace(page);
    await expectText(page, "#input", /^(?!3 3\nR\.\.)/);
    const replaced = await page.inputValue("#input");
    await go(page, -1);
    await expectText(page, "#input", BOARD);
    await go(page, 1);
    await expectText(page, "#input", replaced);
    await page.click("#source [data-history=undo]");
    await expectText(page, "#input", BOARD);
    await press(page, "ControlOrMeta+y");
    await expectText(page, "#input", replaced);
    await page.focus("#input");
    await press(page, "ControlOrMeta+z");
    assert.equal(await page.inputValue("#input"), BOARD, name);
  }
});

scenario(
  "a link and a reload keep the puzzle's number and the problem",
  { text: FLOOR + BOARD },
  async (page) => {
    await page.click("#next-puzzle");
    await page.selectOption("#problem", "13459");
    await page.fill("#program", "print(1)");
    await page.reload();
    await expectText(page, "#answer", /^2 tilts.*13459/);
    await expectText(page, "#program", "print(1)");
    const link = await copied(page, "#copy-link");
    assert.equal(link, `${PAGE}?puzzle=2&problem=13459#${encodeURIComponent(FLOOR + BOARD)}`);
    const other = await page.context().newPage();
    await other.goto(link);
    await expectText(other, "#answer", /^2 tilts.*13459/);
    await expectText(other, "#program", "");
  },
);

scenario("an edit to a floor of N = 500 outlasts a reload", {}, async (page) => {
  await paste(page, LARGE_FLOOR);
  await expectText(page, "#answer", /^749 /);
  await page.click("#tab-edit");
  await page.locator("#stage .cursor").waitFor({ state: "attached" });
  await press(page, "ArrowUp ArrowLeft 5");
  await expectText(page, "#input", /^500\n5 1\n/);
  await page.reload();
  await expectText(page, "#input", /^500\n5 1\n/);
  await expectText(page, "#title", /N = 500/);
});

scenario("Back from a link returns to the first board", {}, async (page) => {
  const first = await page.inputValue("#input");
  await page.evaluate((link) => location.assign(link), linkTo(FLOOR));
  await expectText(page, "#input", FLOOR);
  await go(page, -1);
  await expectText(page, "#input", first);
});

scenario(
  "Undo shows the puzzle that it changes, and typing keeps the history",
  { text: BOARD + FLOOR },
  async (page) => {
    await page.click("#tab-edit");
    await page.locator("#stage .cursor").waitFor({ state: "attached" });
    await press(page, "Space");
    const edited = `3 3\nR..\n...\nB#O\n${FLOOR}`;
    await expectText(page, "#input", edited);
    await page.click("#next-puzzle");
    await expectText(page, "#title", /^Domino/);
    await page.focus("#input");
    await press(page, "ControlOrMeta+End Enter");
    await expectText(page, "#input", `${edited}\n`);
    await press(page, "ControlOrMeta+z ControlOrMeta+z");
    await expectText(page, "#input", BOARD + FLOOR);
    await expectText(page, "#title", /^Marble/);
    await page.click("#redo-edit");
    await expectText(page, "#input", edited);
  },
);

scenario("what a smaller size cut off comes back", { text: BOARD }, async (page) => {
  await page.click("#tab-edit");
  await page.click("[aria-label='One column fewer']");
  await expectText(page, "#title", /3 × 2/);
  await expectText(page, "#toast", /cut something off/);
  await page.click("[aria-label='One column more']");
  await expectText(page, "#input", BOARD);
});

scenario("a game goes on when its puzzle comes back", { text: BOARD }, async (page) => {
  await page.click("#tab-play");
  await press(page, "ArrowRight");
  await expectText(page, "#count", "1");
  await page.selectOption("#examples", "deep");
  await expectText(page, "#count", "0");
  await go(page, -1);
  await expectText(page, "#count", "1");
});

scenario("what the first release stored and linked still opens", {}, async (page) => {
  await page.evaluate(() => {
    localStorage.setItem("tiltile.language", "ko");
    localStorage.setItem("tiltile.theme", "dark");
  });
  await page.goto(`${PAGE}?utm=x#3%203%0D%0AR..%0D%0A.%23.%0D%0AB%23O`);
  await expectText(page, "#answer", /^2 번/);
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
});

scenario("work that cannot be kept is not left without a word", { text: BOARD }, async (page) => {
  const asks = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await asks(), false);
  await page.evaluate(() => {
    Storage.prototype.setItem = History.prototype.replaceState = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await page.fill("#program", "print(1)");
  assert.equal(await asks(), true);
});

scenario("Back for a puzzle leaves the program, and the reverse", { text: BOARD }, async (page) => {
  await page.selectOption("#examples", "floor");
  await expectText(page, "#title", /^Domino/);
  await page.fill("#program", "print(1)");
  await go(page, -1);
  await expectText(page, "#input", BOARD);
  assert.equal(await page.inputValue("#program"), "print(1)");

  await paste(page, "print(2)", "#program");
  await expectText(page, "#program", "print(2)");
  await page.focus("#input");
  await press(page, "ControlOrMeta+End Enter");
  await go(page, -1);
  await expectText(page, "#program", "print(1)");
  assert.equal(await page.inputValue("#input"), `${BOARD}\n`);
});
