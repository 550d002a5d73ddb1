import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  BOARD,
  boxOf,
  copied,
  expectText,
  FLOOR,
  linkTo,
  onlyInChromium,
  PAGE,
  paste,
  press,
  scenario,
} from "./browser.js";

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
  await page.click("#to-make");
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
    await expectText(page, "#notes", /found "<img src=x/);
    await paste(page, `2 3\nR.O\n${MARKUP}\n.B.`);
    await expectText(page, "#error", /<img src=x/);
    assert.equal(await page.locator("img, b:not(.folded b)").count(), 0);
  },
);

scenario("a puzzle is copied as judge input", { view: "make" }, async (page) => {
  await paste(page, "r 0 b");
  await expectText(page, "#title", /1 × 3/);
  await page.click("#copy-input");
  await expectText(page, "#toast", /judge input/);
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied.replaceAll("\r", ""), "3 5\n#####\n#ROB#\n#####\n");
});

scenario(
  "a puzzle is saved as a picture",
  { view: "make", ...onlyInChromium("no download is reported") },
  async (page) => {
    await expectText(page, "#answer", /^\d/);
    for (const [format, start] of Object.entries({ svg: "<svg ", png: "\x89PNG" })) {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.click(`#save-${format}`),
      ]);
      assert.ok(readFileSync(await download.path(), "latin1").startsWith(start));
    }
  },
);

scenario(
  "language and theme follow the system, and can be changed",
  {
    locale: "ko-KR",
    colorScheme: "dark",
    text: BOARD,
    ...onlyInChromium("no system's theme can be set"),
  },
  async (page) => {
    await expectText(page, "#answer span", "번 기울이면 성공 (최단)");
    await page.click("#language");
    await page.click("#theme");
    await expectText(page, "#notes", /^The board is won/);
    await page.reload();
    await expectText(page, "#answer", /^2 tilts/);
    assert.equal(await page.locator("html[lang=en][data-theme=light]").count(), 1);
  },
);

scenario("puzzles before a mistake are answered, and paging shows each text", {}, async (page) => {
  const text = `${BOARD.repeat(3)}${FLOOR}2 3\nR.O\n.XB\n${BOARD.repeat(2)}`;
  await paste(page, text);
  await expectText(page, "#error", /line 19, column 2/);
  await expectText(page, "#answer", /^2 /);
  const [field, mark] = [await boxOf(page, "#input"), await boxOf(page, "#backdrop mark")];
  assert.ok(mark.top >= field.top && mark.bottom <= field.bottom);
  await page.focus("#puzzle-number");
  await press(page, "ControlOrMeta+a 4 Enter");
  await expectText(page, "#answer", /^3 tiles/);
  await page.click("#next-puzzle");
  await expectText(page, "#answer", /has an error/);

  await paste(page, BOARD.repeat(20));
  await expectText(page, "#puzzle-count", "/ 20");
  assert.equal(await page.inputValue("#puzzle-number"), "1");
  await page.click("#next-puzzle");
  await page.waitForFunction(() => {
    const area = document.querySelector("#input") ?? document.body;
    return Math.round(area.scrollTop / Number.parseFloat(getComputedStyle(area).lineHeight)) === 4;
  });
});

scenario(
  "Korean is composed in each field, and undone",
  onlyInChromium("no input method can be driven"),
  async (page) => {
    const device = await page.context().newCDPSession(page);
    /** Sets the time that every later event bears. @param {number} value */
    const stampEvents = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(Event.prototype, "timeStamp", { value });
      }, value);
    const starts = { "#input": BOARD, "#program": "# ", "#against": "// ", "#statement": "문제 " };
    for (const [field, start] of Object.entries(starts)) {
      await page.click(field === "#input" ? "#to-solve" : "#to-judge");
      await stampEvents(0);
      await page.fill(field, start);
      // A pause of over a second begins a new step of Undo. The syllables follow with no pause.
      await stampEvents(1100);
      for (const steps of ["ㄱ 구", "ㅅ 스 슬"]) {
        for (const text of steps.split(" ")) {
          if (field === "#input") await page.$eval("#answer", (it) => it.replaceChildren());
          await device.send("Input.imeSetComposition", {
            text,
            selectionStart: 1,
            selectionEnd: 1,
          });
          // The text is answered and saved between two keys, and neither may end the syllable.
          await expectText(page, "#answer", /\S/);
          await page.waitForFunction(
            (typed) => Object.values(history.state.work ?? {}).includes(typed),
            await page.inputValue(field),
          );
        }
        await device.send("Input.insertText", { text: steps.slice(-1) });
      }
      await expectText(page, field, `${start}구슬`);
      const korean = { key: "ㅋ", code: "KeyZ", modifiers: 2, windowsVirtualKeyCode: 90 };
      await device.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...korean });
      await expectText(page, field, start);
    }
  },
);

scenario(
  "where copying is refused, the text is offered",
  { text: FLOOR, view: "make" },
  async (page) => {
    await expectText(page, "#answer", /^3 /);
    await page.evaluate(() => {
      navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    });
    assert.equal(await copied(page, "#copy-input"), FLOOR);
    await page.evaluate(() => {
      document.execCommand = () => false;
    });
    await page.click("#copy-link");
    await expectText(page, "#uncopied", linkTo(FLOOR));
    await page.click("#by-hand button");
    assert.equal(await page.isVisible("#by-hand"), false);
  },
);
