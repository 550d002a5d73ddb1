// Large inputs. These tests time nothing: they check that the work is kept off the page's thread.

import assert from "node:assert/strict";
import { BOARD, expectText, paste, scenario } from "./browser.js";

/** A board of scattered walls and marbles, with far more positions than fit in memory. */
function crowdedBoard(side = 40) {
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

scenario("a floor of N = 500 is solved, searched and walked", {}, async (page) => {
  await paste(page, `500\n${"1 1\n".repeat(249_750)}`);
  await expectText(page, "#answer", /^749 /);
  assert.ok((await page.inputValue("#input")).length < 2000, "the textarea holds only the start");
  await page.click("#tab-search");
  await expectText(page, "#caption", /^Length 1:/);
  await page.locator("#slider").press("End");
  await expectText(page, "#caption", /249,750 visited/);
  await page.click("#tab-play");
  await page.keyboard.press("ArrowDown");
  await expectText(page, "#caption", /tile 501\./);
  assert.ok((await page.locator("#stage .tile").count()) < 200);

  await page.locator("#input").press("x");
  assert.doesNotMatch(await page.inputValue("#input"), /x/);
  await page.fill("#input", BOARD);
  await expectText(page, "#answer", /^2 /);
});

scenario("a board of 1000 x 1000 is solved", {}, async (page) => {
  const rows = Array.from({ length: 1000 }, () => ".".repeat(1000));
  rows[0] = `R${".".repeat(999)}`;
  rows[999] = `B#${".".repeat(997)}O`;
  await page.fill("#input", rows.join("\n"));
  await expectText(page, "#answer", /^2 /);
  await expectText(page, "#notes", /RD$/);
});

scenario(
  "a long search shows progress and is cancelled, and the board can still be played",
  { text: BOARD },
  async (page) => {
    await page.click("#tab-play");
    await paste(page, crowdedBoard());
    await expectText(page, "#progress", /position/);
    await page.click("#cancel");
    await expectText(page, "#answer", /^\? The search was cancelled/);
    await page.click("#pad [data-way=right]");
    await expectText(page, "#count", "1");
    await paste(page, BOARD);
    await expectText(page, "#answer", /^2 /);
  },
);

scenario("a search stops at its memory limit, and that is not -1", {}, async (page) => {
  await paste(page, crowdedBoard(100));
  await expectText(page, "#answer", /^\? .*256 MiB/);
});
