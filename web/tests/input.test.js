import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BOARD, expectText, FLOOR, linkTo, PAGE, paste, scenario } from "./browser.js";

scenario("pasting and typing update the answer and the picture", {}, async (page) => {
  await expectText(page, "#answer", /^\d+ /);
  await paste(page, "예제 입력 1\r\n```\r\n1 4\r\nb r . 0\r\n```\r\n");
  await expectText(page, "#answer", /^-1 /);
  await expectText(page, "#skipped", /예제 입력 1/);

  await page.fill("#input", "");
  await page.keyboard.type(BOARD);
  await expectText(page, "#answer", /^2 /);
  await expectText(page, "#notes", /RD$/);
  assert.equal(await page.locator("#stage .marble").count(), 2);

  await paste(page, BOARD + FLOOR);
  await page.click("#next-puzzle");
  await expectText(page, "#answer", /^3 tiles/);
});

scenario("a bad input is marked in place, and has no answer", { text: BOARD }, async (page) => {
  await page.fill("#input", "2 3\nR.O\n.XB");
  await expectText(page, "#error", /line 3, column 2/);
  await expectText(page, "#backdrop mark", "X");
  await expectText(page, "#answer", /^\s*The input has an error/);
  assert.equal(await page.getAttribute("#input", "aria-invalid"), "true");
  await page.fill("#input", "2 3\nR.O\n..B");
  await expectText(page, "#answer", /^1 /);
  await expectText(page, "#error", "");
});

scenario("a shared link opens the same puzzle", {}, async (page) => {
  await paste(page, FLOOR);
  await page.waitForURL(linkTo(FLOOR));
  await page.click("#copy-link");
  await expectText(page, "#toast", /link/);
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expectText(other, "#answer", /^3 /);
  await expectText(other, "#input", FLOOR);

  await other.goto(linkTo(BOARD));
  await expectText(other, "#answer", /^2 /);
  await other.goto(`${PAGE}#R.O%0A.B%`);
  await expectText(other, "#input", "R.O\n.B%");
  await expectText(other, "#backdrop mark", "%");
});

const MARKUP = "<img src=x onerror=alert(1)></textarea><b>";

scenario(
  "text from a link or a paste stays text",
  { text: `${MARKUP}\n${BOARD}` },
  async (page) => {
    await expectText(page, "#skipped", /<img src=x/);
    await page.click("#tab-check");
    await page.fill("#claim", MARKUP);
    await expectText(page, "#notes", /'<'/);
    await paste(page, `2 3\nR.O\n${MARKUP}\n.B.`);
    await expectText(page, "#error", /<img src=x/);
    assert.equal(await page.locator("img, b").count(), 0);
  },
);

scenario("a puzzle is copied as judge input and saved as a picture", {}, async (page) => {
  await paste(page, "r 0 b");
  await expectText(page, "#title", /1 × 3/);
  await page.click("#copy-input");
  await expectText(page, "#toast", /judge input/);
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied.replaceAll("\r", ""), "3 5\n#####\n#ROB#\n#####\n");
  for (const [format, start] of Object.entries({ svg: "<svg ", png: "\x89PNG" })) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.click(`#save-${format}`),
    ]);
    assert.ok(readFileSync(await download.path(), "latin1").startsWith(start));
  }
});

scenario(
  "language and theme follow the system, and can be changed",
  { locale: "ko-KR", colorScheme: "dark", text: BOARD },
  async (page) => {
    await expectText(page, "#answer", "2 번 기울이면 성공 (최단)");
    await page.click("#language");
    await page.click("#theme");
    await expectText(page, "#notes", /^The board is won/);
    await page.reload();
    await expectText(page, "#answer", /^2 tilts/);
    assert.equal(await page.locator("html[lang=en][data-theme=light]").count(), 1);
  },
);
