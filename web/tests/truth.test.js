// One problem for the whole page, and the library's checker in the Check tab.

import assert from "node:assert/strict";
import {
  allowClipboard,
  BOARD,
  copied,
  ELEVEN,
  expectText,
  FLOOR,
  fileText,
  paste,
  scenario,
} from "./browser.js";

/** @param {import("./browser.js").Page} page */
const suspects = (page) =>
  page.$$eval("#suspects [data-mistake]", (links) => links.map((it) => it.dataset.mistake));

scenario(
  "every faulty output of the gallery is given its mistake",
  { view: "mistakes" },
  async (page) => {
    const count = await page.locator("#mistakes option").count();
    assert.ok(count >= 25);
    for (let index = 0; index < count; index++) {
      await page.click("#to-gallery");
      await page.selectOption("#mistakes", { index });
      await expectText(page, "#mistake-number", `${index + 1} / ${count}`);
      const [title, output, problem] = await Promise.all(
        ["#mistake-title", "#wrong .output", "#mistake-problem"].map((it) => page.innerText(it)),
      );
      await page.dispatchEvent("#open-mistake", "click");
      assert.equal(await page.inputValue("#problem"), problem);
      assert.equal(await page.inputValue("#judge-problem"), "");
      await page.dispatchEvent("#tab-check", "click");
      await page.fill("#claim", output ?? "");
      await page
        .locator("#suspects button")
        .getByText(title ?? "", { exact: true })
        .waitFor();
      assert.equal(await page.locator("#notes [data-tone=good]").count(), 0, title);
    }
  },
);

scenario(
  "the headline says why the problem wants another answer",
  { text: ELEVEN },
  async (page) => {
    await expectText(page, "#answer", /^11 .*13460 allows only 10 tilts, so its answer is -1/);
    await page.click("#tab-check");
    await page.fill("#claim", "11");
    await expectText(page, "#notes", /^Wrong for problem 13460: expected -1/);
    await page.selectOption("#judge-problem", "15653", { force: true });
    await expectText(page, "#answer", "11 tilts at the fewest");
    await expectText(page, "#notes", "Right for problem 15653.");

    await page.fill("#claim", "-1");
    await expectText(page, "#suspects", /Look for a limit test left over/);
    await page.click("[data-mistake=stale-move-limit]");
    await expectText(page, "#mistake-title", /stops after ten tilts/);
    assert.equal(await copied(page, "#copy-mistake"), await page.textContent("#mistake-input"));

    await page.click("#to-solve");
    await page.click("#tab-solution");
    await expectText(page, "#notes", /[LRUD]{11}$/);
    const route = (await page.innerText("#notes")).slice(-11);
    await page.selectOption("#problem", "13460");
    await page.click("#tab-check");
    await page.fill("#claim", route);
    await expectText(page, "#notes", /^Over the limit/);
    assert.equal(await page.locator("#notes [data-tone=good]").count(), 0);
  },
);

scenario("a whole output is checked as it is", { text: "2\n1 1\n1 2\n2 3\n" }, async (page) => {
  await page.click("#tab-check");
  await page.fill("#claim", "1\n2");
  await expectText(page, "#notes", /^Wrong for problem 5213/);
  await page.fill("#claim", "1\n3");
  await page.locator("[data-mistake=no-fallback]").waitFor();
  await page.fill("#claim", "```\n2\u200b\n1 2\n```");
  await expectText(page, "#notes", /^Right for problem 5213/);
  await page.fill("#claim", "2\n2 1");
  await page.locator("[data-mistake=reversed-path]").waitFor();
  await page.fill("#claim", "[1, 2]");
  await expectText(page, "#notes", /route alone.*shortest one/);

  await paste(page, fileText("examples/puzzles/floor.txt"));
  await expectText(page, "#title", /N = 5/);
  await expectText(page, "#claim", "");
  await page.fill("#claim", "6\n1 2 7 12 18 23");
  await expectText(page, "#notes", /^Wrong/);
  assert.ok(!(await suspects(page)).includes("wrong-count"));
});

scenario(
  "a board that is no input says which limit it breaks",
  { text: BOARD, view: "make" },
  async (page) => {
    for (const [text, why] of Object.entries({
      "3 10\n##########\n#.O....R.#\n##########": /no input of 13460: the board has no blue/,
      "######\n#RBRO#\n######": /Row 2, column 4: a second 'R'/,
      [`###\n#R#\n#B#\n#O#\n${"#.#\n".repeat(6)}###`]: /N must be from 3 to 10/,
    })) {
      await page.fill("#input", text);
      await expectText(page, "#answer small", why);
      assert.equal(await page.isVisible("#judged"), false);
      await copied(page, "#copy-input");
      await expectText(page, "#toast", why);
    }
    await page.selectOption("#examples", "tilt");
    await expectText(page, "#title", /^Tilt/);
    await copied(page, "#copy-input");
    await expectText(page, "#toast", /Tilt board is no input of 13460/);
  },
);

scenario(
  "a known mistake's problem holds only for its own puzzle",
  { view: "judge" },
  async (page) => {
    /** @param {import("./browser.js").Page} page */
    const menus = (page) =>
      Promise.all(["#problem", "#judge-problem"].map((it) => page.inputValue(it)));
    await page.selectOption("#judge-problem", "13459");
    await page.click("#to-gallery");
    const option = page.locator("#mistakes option", { hasText: "stops after ten tilts" });
    await page.selectOption("#mistakes", await option.getAttribute("value"));
    await expectText(page, "#mistake-problem", "15653");
    await page.click("#open-mistake");
    await expectText(page, "#answer", /^11 tilts at the fewest$/);
    assert.deepEqual(await menus(page), ["15653", "13459"]);

    await page.click("#to-make");
    const other = await page.context().newPage();
    await other.goto(await copied(page, "#copy-link"));
    await expectText(other, "#answer", /^11 tilts at the fewest$/);
    assert.deepEqual(await menus(other), ["15653", "13459"]);
    await other.selectOption("#problem", "13460");
    assert.deepEqual(await menus(other), ["13460", "13460"]);
    await other.close();

    await page.reload();
    await expectText(page, "#answer", /^11 tilts at the fewest$/);
    await paste(page, FLOOR);
    await expectText(page, "#title", /^Domino/);
    assert.deepEqual(await menus(page), ["13459", "13459"]);
  },
);

scenario(
  "an empty input has no link, and the clipboard stays",
  { text: BOARD, view: "make" },
  async (page) => {
    await allowClipboard(page);
    await page.evaluate(() => navigator.clipboard.writeText("mine"));
    for (const text of ["", " \n"]) {
      await page.fill("#input", text);
      await page.$eval("#toast", (toast) => toast.replaceChildren());
      await page.click("#copy-link");
      await expectText(page, "#toast", "There is nothing to copy.");
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "mine");
    }
  },
);
