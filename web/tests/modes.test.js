import assert from "node:assert/strict";
import {
  BOARD,
  expectText,
  FLOOR,
  onlyInChromium,
  PHONE,
  pointOf,
  press,
  scenario,
  swipe,
} from "./browser.js";

scenario("a board is edited by pointer", { text: BOARD }, async (page) => {
  await page.click("#tab-edit");
  /** @param {[number, number]} from @param {[number, number]} to */
  const drag = async (from, to) => {
    const [start, end] = [await pointOf(page, [3, 3], from), await pointOf(page, [3, 3], to)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 4 });
    await page.mouse.up();
  };
  await drag([2, 2], [0, 2]);
  await expectText(page, "#input", "3 3\nR.O\n.#.\nB#.\n");
  await expectText(page, "#answer", /^1 /);
  await drag([0, 1], [0, 1]);
  await expectText(page, "#answer", /^-1 /);
  await page.click("[aria-label='One column more']");
  await expectText(page, "#input", "3 4\nR#O.\n.#..\nB#..\n");
  for (let undone = 0; undone < 3; undone++) await page.click("#undo-edit");
  await expectText(page, "#input", BOARD);
});

scenario("a floor is edited and walked by clicks", { text: FLOOR }, async (page) => {
  /** @param {[number, number]} half */
  const click = async (half) => {
    const { x, y } = await pointOf(page, [2, 4], half);
    await page.mouse.click(x, y);
  };
  await page.click("#tab-play");
  await expectText(page, "#caption", /You are on tile 1/);
  await click([1, 1]);
  await expectText(page, "#caption", /cannot step/);
  await click([0, 2]);
  await click([1, 1]);
  await expectText(page, "#caption", /arrived in 3 tiles/);

  await page.click("#tab-edit");
  await page.locator("#stage .cursor").waitFor({ state: "attached" });
  await click([1, 1]);
  await click([1, 1]);
  await expectText(page, "#input", "2\n1 2\n2 5\n2 2\n");
  await expectText(page, "#answer", /^2 /);
});

scenario(
  "a board is played to a win and edited by keyboard alone",
  { text: BOARD },
  async (page) => {
    await expectText(page, "#answer", /^2 /);
    await page.focus("#input");
    await press(page, "Tab Tab ArrowRight Tab ArrowRight ArrowLeft");
    await expectText(page, "#count", "2");
    await press(page, "Backspace h");
    await expectText(page, "#caption", /Next tilt: D/);
    await press(page, "ArrowDown");
    await expectText(page, "#caption", /You won in 2 tilts\. Nobody/);
    await expectText(page, "#best", "2");

    await press(page, "Shift+Tab ArrowRight Tab Space");
    await expectText(page, "#input", "3 3\nR..\n...\nB#O\n");
    await press(page, "b Shift+ArrowRight");
    await expectText(page, "#input", "3 3\nR..\n..B\nB#O\n");
  },
);

scenario(
  "a phone plays by swipes and edits by touch",
  { text: BOARD, ...PHONE, reducedMotion: "reduce", ...onlyInChromium("no finger can be dragged") },
  async (page) => {
    await page.tap("#tab-play");
    await expectText(page, "#count", "0");
    const middle = await pointOf(page, [3, 3], [1, 1]);
    await swipe(page, middle, { ...middle, x: middle.x + 80 });
    await swipe(page, middle, { ...middle, y: middle.y + 80 });
    await expectText(page, "#caption", /You won in 2/);

    await page.click("#tab-edit");
    await page.locator("#stage .cursor").waitFor({ state: "attached" });
    const touched = await page.$("#stage svg");
    // The finger goes on only when the picture that it touched has been replaced under it.
    const redrawn = async () => {
      await expectText(page, "#input", "3 3\n.R.\n.#.\nB#O\n");
      await page.waitForFunction((it) => !it?.isConnected, touched);
    };
    await swipe(
      page,
      await pointOf(page, [3, 3], [0, 0]),
      await pointOf(page, [3, 3], [0, 2]),
      redrawn,
    );
    await expectText(page, "#input", "3 3\n..R\n.#.\nB#O\n");
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
  },
);

for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
  scenario(
    `marbles roll unless motion is reduced: ${reducedMotion}`,
    {
      text: BOARD,
      reducedMotion,
      ...(reducedMotion === "reduce" && onlyInChromium("motion cannot be reduced")),
    },
    async (page) => {
      await page.click("#tab-play");
      const rolling = page.evaluate(
        () =>
          new Promise((resolve) => {
            const stage = document.querySelector("#stage") ?? document.body;
            const look = () =>
              stage.querySelector("[data-roll]") &&
              resolve(stage.getAnimations({ subtree: true }).length);
            new MutationObserver(look).observe(stage, { childList: true });
          }),
      );
      await expectText(page, "#count", "0");
      await press(page, "ArrowRight");
      assert.equal((await rolling) === 0, reducedMotion === "reduce");
    },
  );
}

scenario("the search is stepped, played and paused", {}, async (page) => {
  await page.selectOption("#examples", "deep");
  await page.click("#tab-search");
  await expectText(page, "#step", "0 / 79");
  await page.click("#next-step");
  await expectText(page, "#caption", /^Level 1:/);
  // From here on, only the test moves the page's clock.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.click("#toggle");
  await expectText(page, "#step", "2 / 79");
  await page.clock.runFor(750);
  await expectText(page, "#step", "3 / 79");
  await page.click("#toggle");
  await page.clock.runFor(10_000);
  // Had it played on, this would go further than one step.
  await page.click("#next-step");
  await expectText(page, "#step", "4 / 79");
  await page.locator("#slider").press("End");
  await expectText(page, "#caption", /the answer is 79/);
});

scenario("one's own route is opened where it goes wrong", { text: BOARD }, async (page) => {
  await page.click("#tab-check");
  await page.selectOption("#problem", "15653");
  await page.fill("#claim", "4\nRLRD");
  await expectText(page, "#notes", /expected 2, but found 4.*Tilt 2 \(L\) leaves/);
  await expectText(page, "#step", "2 / 4");
});

scenario(
  "the gallery shows both behaviours, and opens a counterexample",
  { view: "mistakes" },
  async (page) => {
    await page.selectOption("#mistakes", { index: 3 });
    await expectText(page, "#mistake-title", /same tilt counts as a win/);
    await expectText(page, "#right .output", "-1");
    await expectText(page, "#wrong .output", "1");
    await page.click("#open-mistake");
    await expectText(page, "#input", /#RBO#/);
    await expectText(page, "#answer", /^-1 /);
  },
);

for (const [kind, answer] of Object.entries({
  board: /^[34] tilts/,
  tilt: /^[34] tilts/,
  floor: /^\d+ tiles/,
})) {
  scenario(`a new easy puzzle is made: ${kind}`, { text: "RBO", view: "make" }, async (page) => {
    await page.selectOption("#kind", kind);
    await page.selectOption("#difficulty", "easy");
    await page.click("#make");
    await expectText(page, "#answer", answer);
    assert.equal(await page.getAttribute("#tab-play", "aria-selected"), "true");
  });
}

scenario(
  "a board is begun from nothing, and Shift draws a line",
  { view: "make" },
  async (page) => {
    await page.fill("#input", "");
    await page.waitForFunction(() => !document.querySelector("#stage svg"));
    await page.click("#tab-edit");
    await expectText(page, "#title", /7 × 7/);
    await page.locator("#stage svg").waitFor();
    await press(page, "ArrowDown ArrowDown");
    await page.keyboard.down("Shift");
    await press(page, "ArrowRight ArrowRight ArrowRight");
    await page.keyboard.up("Shift");
    await expectText(page, "#input", /#B\.{4}#\n#{5}\.#\n/);
    await page.click("#blank");
    await expectText(page, "#input", /#B\.{4}#\n#\.{5}#\n/);
  },
);

scenario(
  "a floor is won with the keys that the help names",
  { text: "3\n1 2\n2 3\n5 5\n1 2\n3 4\n6 6\n2 5\n5 6\n" },
  async (page) => {
    await expectText(page, "#answer", /^5 /);
    await page.click("#tab-play");
    assert.match(await page.innerText("#help"), /Q and E up, Z and C down/);
    await press(page, "ArrowRight z c ArrowRight");
    await expectText(page, "#caption", /arrived in 5 tiles/);
  },
);

scenario("the arrows still step after a click on a chip", { text: BOARD }, async (page) => {
  await page.click("#chips li");
  await expectText(page, "#step", "1 / 2");
  await press(page, "ArrowRight");
  await expectText(page, "#step", "2 / 2");
});

scenario(
  "a search shows its true counts",
  {
    text: "10 7\n#######\n##.#..#\n#...#.#\n#..#..#\n#..O###\n##R...#\n##.B.##\n#..#..#\n#...#.#\n#######",
  },
  async (page) => {
    await page.click("#tab-search");
    await expectText(page, "#caption", /^Level 0/);
    await page.locator("#slider").press("End");
    await expectText(page, "#caption", /13 new positions/);
    await expectText(page, "#figures .more", "6 more");
    assert.equal(await page.getAttribute("#bars li:last-child", "title"), "13");
  },
);

scenario("what is drawn is named and can be seen", { colorScheme: "dark" }, async (page) => {
  await page.selectOption("#examples", "tilt");
  await expectText(page, "#title", /^Tilt board/);
  await page.click("#theme");
  if ((await page.getAttribute("html", "data-theme")) !== "dark") await page.click("#theme");
  const rim = await page.evaluate(
    () =>
      getComputedStyle(document.querySelector("#stage [fill='var(--hole)']") ?? document.body)
        .stroke,
  );
  assert.equal(rim, "rgb(136, 147, 161)");
  await page.fill("#input", "R....\n.....\n..O..\n.....\nB....");
  await expectText(page, "#notes", /The yellow cells are/);
});
