// Large inputs. These tests time nothing: they check that the work is kept off the page's thread.

import assert from "node:assert/strict";
import {
  BOARD,
  copied,
  crowdedBoard,
  expectText,
  LARGE_FLOOR,
  paste,
  scenario,
} from "./browser.js";

scenario("a floor of N = 500 is solved, searched and walked", {}, async (page) => {
  await paste(page, LARGE_FLOOR);
  await expectText(page, "#answer", /^749 /);
  assert.ok((await page.inputValue("#input")).length < 2000, "the textarea holds only a part");
  await page.click("#tab-search");
  await expectText(page, "#caption", /^Length 1:/);
  await page.locator("#slider").press("End");
  await expectText(page, "#caption", /249,750 visited/);
  await page.click("#tab-play");
  await page.keyboard.press("ArrowDown");
  await expectText(page, "#caption", /tile 501\./);
  assert.ok((await page.locator("#stage .tile").count()) < 200);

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

scenario(
  "Escape cancels, and another language does not start the search again",
  {},
  async (page) => {
    await paste(page, crowdedBoard());
    await expectText(page, "#progress", /position/);
    await page.keyboard.press("Escape");
    await expectText(page, "#answer", /^\? The search was cancelled/);
    await page.click("#language");
    await expectText(page, "#answer", /^\? 탐색을 취소/);
    await page.locator("#stage svg").waitFor();
    await page.click("#retry");
    await expectText(page, "#progress", /상태/);
  },
);

scenario("a cancelled explanation says so, and can be tried again", {}, async (page) => {
  // Red is walled in, which the solver sees at once. Showing the search takes the blue marbles' time.
  const rows = crowdedBoard(60).replaceAll("R", "B").split("\n");
  rows[58] = `#${rows[58]?.slice(1)}`;
  rows[59] = `R#${rows[59]?.slice(2)}`;
  await paste(page, rows.join("\n"));
  await expectText(page, "#answer", /^-1 /);
  await page.evaluate(() => {
    document.getElementById("tab-search")?.click();
    document.getElementById("cancel")?.click();
  });
  await expectText(page, "#notes", "The search was cancelled.");
  await page.locator("#stage svg").waitFor();
  await page.click("#language");
  await expectText(page, "#notes", "탐색을 취소했습니다.");
  await page.click("#retry-film");
  await expectText(page, "#caption", /^0단계/);
});

scenario(
  "a mistake far into a long text is led to, and corrected",
  { view: "make" },
  async (page) => {
    const lines = `100\n${"1 1\n".repeat(9950)}`.split("\n");
    lines[7000] = "1 7";
    await paste(page, lines.join("\n"));
    await expectText(page, "#error", /line 7001/);
    await expectText(page, "#backdrop mark", "7");
    await page.click("#error button");
    await page.keyboard.type("1");
    await expectText(page, "#answer", /^149 /);
    assert.equal(await copied(page, "#copy-input"), `100\n${"1 1\n".repeat(9950)}`);
    await page.click("#input-folded [aria-label=Next]");
    await expectText(page, "#input-folded b", /^7[23]\d\d–7[67]\d\d$/);
  },
);

scenario(
  "a long path is seen and copied whole",
  { text: `60\n${"1 1\n".repeat(3570)}` },
  async (page) => {
    await expectText(page, "#answer", /^89 /);
    await page.click("#whole summary");
    await expectText(page, "#whole-answer", /^89\n1( \d+){87} 3570\n$/);
    assert.equal(await copied(page, "#copy-answer"), await page.textContent("#whole-answer"));
  },
);
