// Nothing moves under the hand, and what is needed together is on the screen together.

import assert from "node:assert/strict";
import {
  boxOf,
  expectText,
  FLOOR,
  LARGE_FLOOR,
  PHONE,
  paste,
  pointOf,
  scenario,
} from "./browser.js";

const WALLED = "5 5\n#####\n#R..#\n#B..#\n#..O#\n#####\n";

scenario(
  "the picture stays under a finger that edits it",
  { ...PHONE, text: `Sample 1\n${WALLED}` },
  async (page) => {
    await expectText(page, "#skipped", /Sample/);
    await page.click("#tab-edit");
    await page.check("[value=red]");
    await page.locator("#stage").scrollIntoViewIfNeeded();
    const [before, { x, y }] = [await boxOf(page, "#stage"), await pointOf(page, [5, 5], [1, 3])];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await expectText(page, "#answer", /a second 'R'/);
    assert.deepEqual(await boxOf(page, "#stage"), before);
    await page.mouse.move(x + 1, y);
    await page.mouse.up();
    await expectText(page, "#input", `Sample 1\n${WALLED.replace("#R..#", "#R.R#")}`);

    const more = "[aria-label='One column more']";
    await page.$eval(more, (it) => it.scrollIntoView({ behavior: "instant", block: "end" }));
    const button = await boxOf(page, more);
    for (const columns of [6, 7, 8]) {
      await page.mouse.click(button.x + 20, button.y + 20);
      await expectText(page, "#title", new RegExp(`5 × ${columns}`));
    }
  },
);

for (const [name, setting] of Object.entries({ desktop: {}, phone: PHONE })) {
  scenario(`Next stays where it is on a large floor: ${name}`, setting, async (page) => {
    await paste(page, LARGE_FLOOR);
    await expectText(page, "#step", "0 / 749");
    await page.$eval("#next-step", (it) =>
      it.scrollIntoView({ behavior: "instant", block: "center" }),
    );
    const button = await boxOf(page, "#next-step");
    for (let step = 1; step <= 26; step++) {
      await page.mouse.click(button.x + 20, button.y + 20);
      await expectText(page, "#step", `${step} / 749`);
    }
    assert.deepEqual(await boxOf(page, "#next-step"), button);
  });
}

for (const viewport of [
  { width: 375, height: 553 },
  { width: 844, height: 340 },
]) {
  const setting = { ...PHONE, viewport, locale: "ko-KR" };
  scenario(`a game fits ${viewport.width} x ${viewport.height}`, setting, async (page) => {
    for (const [text, title] of Object.entries({ [WALLED]: /5 × 5/, [FLOOR]: /N = 2/ })) {
      await page.fill("#input", text);
      await expectText(page, "#title", title);
      await page.click("#tab-play");
      await expectText(page, "#caption", /\S/);
      for (const part of ["#stage", "#pad", "#hint"]) {
        const { top, bottom } = await boxOf(page, part);
        assert.ok(top >= 0 && bottom <= viewport.height, `${part} is from ${top} to ${bottom}`);
      }
      assert.ok(
        (await page.evaluate(() => document.documentElement.scrollWidth)) <= viewport.width,
      );
    }
  });
}
