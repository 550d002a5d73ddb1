// Nothing that was entered is lost.

import assert from "node:assert/strict";
import {
  BOARD,
  copied,
  expectText,
  FLOOR,
  go,
  LARGE_FLOOR,
  linkTo,
  PAGE,
  paste,
  press,
  scenario,
  setField,
} from "./browser.js";
import { eventually } from "./eventually.js";

/** @typedef {import("./browser.js").Page} Page */

/** @param {Page} page @param {string} wanted */
const expectAddress = (page, wanted) =>
  eventually(async () => assert.equal(await page.evaluate(() => location.href), wanted));

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const REPLACEMENTS = {
  "a new puzzle": (page) => page.click("#make"),
  "an example": (page) => page.selectOption("#examples", "floor"),
  "a blank board": (page) => page.click("#blank"),
  "a paste": (page) => paste(page, FLOOR),
  "a mistake": (page) => page.click("#to-gallery").then(() => page.click("#open-mistake")),
};

scenario(
  "whatever replaces the puzzle is undone by Back and by Undo",
  { view: "make" },
  async (page) => {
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
  },
);

scenario(
  "a link and a reload keep the puzzle's number and the problem",
  { text: FLOOR + BOARD },
  async (page) => {
    await page.click("#next-puzzle");
    await page.selectOption("#problem", "13459");
    await setField(page, "#program", "print(1)");
    await page.reload();
    await expectText(page, "#answer", /^2 tilts.*13459/);
    await expectText(page, "#program", "print(1)");
    await page.click("#to-make");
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
  await setField(page, "#program", "print(1)");
  assert.equal(await asks(), true);
});

scenario("Back for a puzzle leaves the program, and the reverse", { text: BOARD }, async (page) => {
  await page.selectOption("#examples", "floor");
  await expectText(page, "#title", /^Domino/);
  await setField(page, "#program", "print(1)");
  await go(page, -1);
  await expectText(page, "#input", BOARD);
  assert.equal(await page.inputValue("#program"), "print(1)");

  await page.click("#to-judge");
  await paste(page, "print(2)", "#program");
  await expectText(page, "#program", "print(2)");
  await page.click("#to-solve");
  await page.focus("#input");
  await press(page, "ControlOrMeta+End Enter");
  await go(page, -2);
  await expectText(page, "#program", "print(1)");
  assert.equal(await page.inputValue("#input"), `${BOARD}\n`);
});

scenario(
  "a reload keeps the work, whenever the history is written",
  { text: BOARD },
  async (page) => {
    // The timing is the fault: the reloads fall around the moment at which the work settles.
    for (const delay of [0, 100, 200, 250, 300, 325, 340, 350, 360]) {
      await page.click("#to-judge");
      await paste(page, `print(${delay})`, "#program");
      await page.click("#to-solve");
      await page.focus("#input");
      await press(page, "ControlOrMeta+End Enter");
      const text = await page.inputValue("#input");
      await page.waitForTimeout(delay);
      await page.reload();
      await expectText(page, "#answer", /^2 /);
      assert.equal(await page.inputValue("#program"), `print(${delay})`);
      assert.equal(await page.inputValue("#input"), text);
    }
  },
);

scenario("a reload keeps the work when the history has lost it", { text: BOARD }, async (page) => {
  await setField(page, "#program", "print(1)");
  await page.evaluate(() => {
    history.replaceState(null, "");
    History.prototype.replaceState = () => {};
  });
  await page.reload();
  await expectText(page, "#program", "print(1)");
  await page.goto(`${PAGE}?problem=5213#${encodeURIComponent(FLOOR)}`);
  await expectText(page, "#input", FLOOR);
});

/** Types in Input, and leaves in the same instant. @param {Page} page @param {string} [address] */
const typeAndLeave = (page, address) =>
  page.$eval(
    "#input",
    (input, address) => {
      /** @type {HTMLTextAreaElement} */ (input).value += "note";
      input.dispatchEvent(new Event("input"));
      if (address) location.assign(address);
      else history.back();
    },
    address,
  );

scenario(
  "an edit just before Back is there after a reload and Forward",
  { text: BOARD },
  async (page) => {
    await paste(page, FLOOR);
    await expectText(page, "#title", /^Domino/);
    await typeAndLeave(page);
    await expectText(page, "#input", BOARD);
    await page.reload();
    await expectText(page, "#answer", /^2 /);
    await go(page, 1);
    await expectText(page, "#input", `${FLOOR}note`);
  },
);

scenario("an edit just before another link is there after Back", { text: BOARD }, async (page) => {
  const link = `${PAGE}?problem=5213#${encodeURIComponent(FLOOR)}`;
  await Promise.all([page.waitForURL(link), typeAndLeave(page, link)]);
  await expectText(page, "#title", /^Domino/);
  await go(page, -1);
  await expectText(page, "#input", `${BOARD}note`);
  await expectAddress(page, linkTo(`${BOARD}note`));
});

scenario(
  "an edit after Back from another link outlasts its page",
  { text: BOARD },
  async (page) => {
    const link = `${PAGE}?problem=5213#${encodeURIComponent(FLOOR)}`;
    await Promise.all([page.waitForURL(link), typeAndLeave(page, link)]);
    await expectText(page, "#title", /^Domino/);
    await go(page, -1);
    await expectText(page, "#input", `${BOARD}note`);
    // Keeps the page out of the back-forward cache, so that the next Back has to load it again.
    await page.evaluate(() => addEventListener("unload", () => {}));
    // `page.fill` would replace the text, and so drop the entry that Forward leads to.
    await page.$eval("#input", (input) => {
      /** @type {HTMLTextAreaElement} */ (input).value += " more";
      input.dispatchEvent(new Event("input"));
    });
    await expectAddress(page, linkTo(`${BOARD}note more`));
    await go(page, 1);
    await expectText(page, "#input", FLOOR);
    await go(page, -1);
    await expectText(page, "#input", `${BOARD}note more`);
  },
);

scenario("work that was saved without the tab and the games still opens", {}, async (page) => {
  const program = { program: "console.log(1)", language: "javascript", name: "a.js" };
  const work = { text: FLOOR + BOARD, index: 1, problem: 15644, claim: "2\nRD", ...program };
  for (const place of ["history", "session"]) {
    await page.evaluate(
      ({ place, saved }) => {
        history.replaceState(place === "history" ? saved : { ...saved, work: null }, "");
        sessionStorage.clear();
        if (place === "session") sessionStorage.setItem("tiltile.work", JSON.stringify(saved));
        // The page that is being left must not save over it.
        Storage.prototype.setItem = Storage.prototype.removeItem = () => {};
        History.prototype.replaceState = () => {};
      },
      { place, saved: { version: 1, entry: [Math.random(), 0.5], work } },
    );
    await page.reload();
    await expectText(page, "#answer", /^2 tilts/);
    const fields = [
      "input",
      "puzzle-number",
      "judge-problem",
      "claim",
      "program",
      "program-language",
    ];
    assert.deepEqual(await Promise.all(fields.map((id) => page.inputValue(`#${id}`))), [
      work.text,
      "2",
      "15644",
      work.claim,
      work.program,
      work.language,
    ]);
    await expectText(page, "#file-name", "a.js");
    assert.equal(await page.getAttribute("#tab-solution", "aria-selected"), "true");
  }
});

scenario(
  "Check's field, the tab and the game outlast a blank line and a reload",
  { text: BOARD },
  async (page) => {
    await page.click("#tab-check");
    await page.fill("#claim", "2");
    await page.click("#tab-play");
    await press(page, "ArrowRight");
    await expectText(page, "#count", "1");
    await page.focus("#input");
    await press(page, "ControlOrMeta+End Enter #");
    await expectText(page, "#answer", /has an error/);
    await press(page, "Backspace");
    await expectText(page, "#answer", /^2 /);
    await paste(page, `${BOARD}\n\n`);
    await page.reload();
    await expectText(page, "#count", "1");
    assert.equal(await page.getAttribute("#tab-play", "aria-selected"), "true");
    assert.equal(await page.inputValue("#claim"), "2");
    await page.click("#pad [data-way=down]");
    await expectText(page, "#caption", /You won in 2/);
  },
);

scenario("each puzzle of a text keeps its game", { text: BOARD + FLOOR }, async (page) => {
  await page.click("#tab-play");
  await press(page, "ArrowRight ArrowLeft ArrowRight");
  await expectText(page, "#count", "3");
  await page.click("#next-puzzle");
  await expectText(page, "#caption", /on tile 1\./);
  await page.click("#pad [data-way=right]");
  await expectText(page, "#count", "2");
  await page.click("#previous-puzzle");
  await expectText(page, "#count", "3");
});

scenario(
  "Undo goes back to the size before the last change of direction",
  { text: BOARD, view: "make" },
  async (page) => {
    await page.click("#blank");
    await expectText(page, "#title", /7 × 7/);
    /** @param {string} label @param {number} times */
    const click = (label, times) => page.click(`[aria-label='${label}']`, { clickCount: times });
    /** Types over the size. In Firefox, `page.fill` appends to a number field. @param {string} size */
    const type = async (size) => {
      await page.focus("#columns");
      await press(page, `ControlOrMeta+a ${[...size].join(" ")} Enter`);
    };
    for (const resize of [
      () => click("One column more", 3).then(() => click("One column fewer", 4)),
      () => type("10").then(() => type("6")),
    ]) {
      await resize();
      await expectText(page, "#title", /7 × 6/);
      for (const size of [/7 × 10/, /7 × 7/]) {
        await page.click("#undo-edit");
        await expectText(page, "#title", size);
      }
    }
  },
);

scenario(
  "an answer that arrives leaves a half-typed number alone",
  { text: BOARD + BOARD },
  async (page) => {
    // Another language has the puzzle read and answered again, and leaves the focus where it is.
    const answerAgain = async () => {
      const isKorean = (await page.getAttribute("html", "lang")) === "ko";
      await page.dispatchEvent("#language", "click");
      await expectText(page, "#answer", isKorean ? /^\d+ tilt/ : /^\d+ 번/);
    };
    await page.click("#tab-edit");
    await page.focus("#rows");
    await press(page, "ControlOrMeta+a 1");
    await answerAgain();
    await press(page, "0 Enter");
    await expectText(page, "#title", /10 × 3/);

    await page.focus("#columns");
    await press(page, "ControlOrMeta+a");
    await answerAgain();
    await press(page, "1 0 Enter");
    await expectText(page, "#title", /10 × 10/);

    await page.focus("#puzzle-number");
    await press(page, "ControlOrMeta+a 2");
    await answerAgain();
    await press(page, "Enter");
    await expectText(page, "#title", /3 × 3/);
  },
);
