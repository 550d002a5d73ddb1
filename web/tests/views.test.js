// The top level of the page, links to a puzzle, and a phone's small screen.

import assert from "node:assert/strict";
import {
  BOARD,
  boxOf,
  copied,
  crowdedBoard,
  expectInSight,
  expectText,
  go,
  linkTo,
  PAGE,
  PHONE,
  paste,
  press,
  scenario,
} from "./browser.js";
import { eventually } from "./eventually.js";

scenario(
  "each view has its address, and Back returns to the last",
  { ...PHONE, address: PAGE },
  async (page) => {
    const parts = {
      judge: "#fill-example",
      solve: "#input",
      make: "#copy-link",
      gallery: "#mistakes",
    };
    for (const [name, part] of Object.entries(parts)) {
      await page.click(`#to-${name}`);
      await page.reload();
      await expectInSight(page, part);
      assert.equal(await page.getAttribute("nav [aria-current]", "id"), `to-${name}`);
      assert.equal(await page.isVisible("#program"), name === "judge");
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    }
    await go(page, -3);
    await expectInSight(page, parts.judge);
  },
);

scenario(
  "a link from the Play tab opens a puzzle to try",
  { text: BOARD, view: "make" },
  async (page) => {
    const link = await copied(page, "#copy-challenge");
    await page.click("#tab-play");
    assert.deepEqual(
      [await copied(page, "#copy-link"), await copied(page, "#share-game")],
      [link, link],
    );
    await page.goto(link);
    await expectText(page, "#count", "0");
    await page.reload();
    await expectText(page, "#count", "0");
    // The hint is drawn over when the answer arrives, so one that stays shows that it has.
    await eventually(async () => {
      await page.click("#hint");
      await page.waitForTimeout(300);
      assert.match(await page.innerText("#caption"), /Next tilt/);
    });
    await expectText(page, "#answer", "? Try it yourself.");
    await expectText(page, "#best", "?");
    assert.equal(await page.isVisible("#judged"), false);
    await page.click("#show-answer");
    await expectText(page, "#answer", /^2 /);
    await expectText(page, "#best", "2");
    await page.waitForURL(linkTo(BOARD));
  },
);

scenario("with an error in the text, Edit is dimmed", { text: BOARD }, async (page) => {
  await page.fill("#input", "2 3\nR.O\n.XB");
  await expectText(page, "#answer", /has an error/);
  for (const tab of ["#tab-edit", "#tab-play"]) {
    await page.click(tab);
    assert.equal(await page.locator("#panel[inert]").count(), 1);
  }
});

scenario(
  "a blank puzzle is of the chosen kind, and a huge size is refused plainly",
  { view: "make" },
  async (page) => {
    for (const [kind, title] of Object.entries({
      floor: /^Domino/,
      tilt: /^Tilt/,
      board: /^Marble/,
    })) {
      await page.selectOption("#kind", kind);
      await page.click("#blank");
      await expectText(page, "#title", title);
      await page.focus("#rows");
      await press(page, `ControlOrMeta+a ${"9 ".repeat(11)}Enter`);
      await expectText(page, "#toast", /N from 1 to 500|limit is 1000 x 1000/);
      await page.$eval("#toast", (toast) => toast.replaceChildren());
    }
  },
);

scenario(
  "what is typed in Check has its verdict in sight",
  { ...PHONE, viewport: { width: 390, height: 844 } },
  async (page) => {
    await page.click("#tab-check");
    await page.fill("#claim", "1");
    await expectText(page, "#notes", /^Wrong/);
    await expectInSight(page, "#notes");
    await expectInSight(page, "#claim");
  },
);

scenario(
  "on a phone a double tap draws nothing, and Back shows the board",
  { ...PHONE, text: BOARD, view: "make" },
  async (page) => {
    await page.$eval("#blank", (it) => it.scrollIntoView({ behavior: "instant", block: "center" }));
    // Press where the picture will be, once the page has scrolled.
    const { x, y } = await boxOf(page, "#blank");
    const changed = await page.evaluate(
      async ({ x, y }) => {
        const at = {
          clientX: x + 20,
          clientY: y + 20,
          bubbles: true,
          cancelable: true,
          isPrimary: true,
        };
        const [blank, stage] = ["#blank", "#stage"].map((it) => document.querySelector(it));
        blank?.dispatchEvent(new PointerEvent("pointerdown", at));
        blank?.dispatchEvent(new MouseEvent("click", at));
        await new Promise((resolve) => stage?.addEventListener("focus", resolve));
        return stage?.dispatchEvent(new PointerEvent("pointerdown", at));
      },
      { x, y },
    );
    assert.equal(changed, false, "the second tap is cancelled");

    await page.click("#make");
    await page.locator("#tab-play[aria-selected=true]").waitFor();
    await go(page, -1);
    await expectText(page, "#input", /^7 7\n#{7}\n#R\.{4}#\n#B\.{4}#\n(#\.{5}#\n){2}/);
    await expectInSight(page, "#stage");
  },
);

scenario("the button under a long reason is whole", PHONE, async (page) => {
  await paste(page, crowdedBoard(100));
  await expectText(page, "#answer", /^\? .*256 MiB/);
  const [button, headline] = [await boxOf(page, "#retry"), await boxOf(page, ".headline")];
  assert.ok(button.height > 0 && button.bottom <= headline.bottom + 1);
});

scenario("the positions of a search are large enough to read on a phone", PHONE, async (page) => {
  await page.selectOption("#examples", "deep");
  await page.click("#tab-search");
  await expectText(page, "#step", "0 / 79");
  await page.click("#next-step");
  await expectText(page, "#caption", /^Level 1:/);
  assert.ok((await boxOf(page, "#figures .scene")).width >= 120);
});
