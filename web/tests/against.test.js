// Comparing a program with an accepted one. Nothing is timed: docs/playground.md has the times.

import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import {
  copied,
  expectInSight,
  expectText,
  fileText,
  go,
  onlyInChromium,
  PAGE,
  PHONE,
  paste,
  press,
  scenario,
} from "./browser.js";
import { JUDGE_SECONDS } from "./eventually.js";

/** @typedef {import("./browser.js").Page} Page */

const STATEMENT = fileText("examples/against/problem.txt");
const RIGHT = `const [[n, limit], weights] = require("fs").readFileSync(0, "utf8").trim().split("\\n").map((it) => it.split(" ").map(Number));
weights.sort((a, b) => a - b);
let boats = 0;
for (let light = 0, heavy = n - 1; light <= heavy; heavy--, boats++) {
  if (weights[light] + weights[heavy] <= limit) light++;
}
console.log("%d", boats);
`;
const WRONG = RIGHT.replace("<= limit", "< limit");

/** @param {Page} page */
async function fill(page, { program = WRONG, against = RIGHT, statement = STATEMENT } = {}) {
  await page.fill("#program", program);
  await page.fill("#against", against);
  await page.fill("#statement", statement);
}

/** Presses Tab until an element has the focus. @param {Page} page @param {string} selector */
async function tabTo(page, selector, key = "Tab") {
  for (let count = 0; count < 60; count++) {
    const has = (/** @type {string} */ it) =>
      page.evaluate((it) => document.activeElement?.matches(it), it);
    if (await has(selector)) return;
    if (await has(".code textarea")) await press(page, "Escape");
    await press(page, key);
  }
  assert.fail(`the keyboard does not reach ${selector}`);
}

scenario(
  "the example is explained, confirmed and fixed by keyboard alone",
  { address: PAGE },
  async (page) => {
    await tabTo(page, "#fill-example");
    await press(page, "Enter");
    await expectText(page, "#statement", STATEMENT);
    await tabTo(page, "#judge");
    await press(page, "Enter");
    await expectText(page, "#verdict", "DIFF", JUDGE_SECONDS);
    await expectText(page, "#report .outputs", /^Accepted: 1Yours: 2$/);
    await expectText(page, "#report .outputs div:last-child mark", "2");
    await expectText(page, "#report .diff ins", /<= limit/, JUDGE_SECONDS);
    await expectText(page, ".pce-line.marked", /< limit/);
    await expectText(page, "#format", /^N L +N 1\.\.100000, L 1\.\.1000\n/);
    await expectText(page, "#format-marks mark", "no other rules?");

    await tabTo(page, "#guess-list button");
    await press(page, "Enter");
    await expectText(page, "#format", /^[^?]+$/);
    await expectText(page, "#judge-status", /format has changed/);
    await page.locator("#judge-again:focus").waitFor();
    await press(page, "Enter");
    await expectText(page, "#verdict", "WA", JUDGE_SECONDS);

    await tabTo(page, "#trial");
    await page.keyboard.type("2 10\n5 5");
    await press(page, "ControlOrMeta+Enter");
    await expectText(
      page,
      "#trial-result",
      /^The outputs differ\.Accepted: 1Yours: 2$/,
      JUDGE_SECONDS,
    );

    await tabTo(page, "#apply-fix", "Shift+Tab");
    await press(page, "Enter");
    await expectText(page, "#program", /<= limit/);
    await expectText(page, "#verdict", "SAME", JUDGE_SECONDS);
  },
);

scenario(
  "Python is compared with JavaScript, in Korean and in the dark, on a phone",
  { ...PHONE, address: PAGE, locale: "ko-KR" },
  async (page) => {
    if ((await page.getAttribute("html", "data-theme")) !== "dark") await page.click("#theme");
    await page.click("#fill-example");
    await expectText(page, "#statement", /예제 입력 1/);
    await paste(page, RIGHT, "#against");
    await page.locator("#against-field .language-javascript").waitFor();
    await page.click("#judge");
    await expectText(page, "#verdict", "DIFF", JUDGE_SECONDS);
    await expectInSight(page, "#verdict");
    await expectText(page, "#report", /accepted\.js/);
    assert.match(await copied(page, "#copy-counterexample"), /^2 \d+\n\d+ \d+\n$/);
    await expectText(page, "#input-list pre", /^\d+ \d+\n\d/);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
  },
);

scenario("a format is edited, with its errors in place", { address: PAGE }, async (page) => {
  await fill(page, { statement: "4 10\n3 8 5 4\n" });
  await page.click("#judge");
  await expectText(page, "#verdict", "DIFF", JUDGE_SECONDS);
  const inferred = await page.inputValue("#format");
  await page.fill("#format", "N L    N 1..9, L 1..M\nw[N]    w 1..L");
  await expectText(page, "#format-marks mark", "M");
  await expectText(page, "#format-error", /line 1, column 21/);
  await page.click("#judge-again");
  await expectText(page, "#judge-status", /format has an error/, JUDGE_SECONDS);
  await page.fill("#format", "N L    N 1..3, L 1..10\nw[N]    w 1..L");
  await expectText(page, "#format-error", /rejects sample 1/);
  await page.fill("#format", "N L    N 4..4, L 10..10\nw[N]    w 3..8");
  await expectText(page, "#input-list", /^(4 10\n[3-8]( [3-8]){3}){3}$/);
  await page.click("#judge-again");
  await expectText(page, "#verdict", "WA", JUDGE_SECONDS);
  await page.click("#infer-again");
  await expectText(page, "#format", inferred);

  await press(page, "ControlOrMeta+z");
  await expectText(page, "#format", /N 4\.\.4/);
  await paste(page, "1 1\n1\n", "#statement");
  await page.locator("#format").waitFor({ state: "hidden" });
});

scenario("what is missing or cannot run here gets the way on", { address: PAGE }, async (page) => {
  /** @param {Parameters<typeof fill>[1]} fields @param {RegExp} wanted */
  const expectStatus = async (fields, wanted) => {
    await fill(page, fields);
    await page.click("#judge");
    await expectText(page, "#judge-status", wanted, JUDGE_SECONDS);
    await expectText(page, "#verdict", "");
  };
  await expectStatus({ statement: "" }, /A sample is needed/);
  await expectStatus({ against: "" }, /paste an accepted program/);
  await expectStatus(
    { against: "console.log('<b>');" },
    /does not give the answer of sample-1.*<b>/s,
  );
  await expectStatus(
    { against: "console.log(a[0]);" },
    /the accepted program ended.*ReferenceError/s,
  );
  await expectStatus(
    { against: "#include <cstdio>\nint main() {}" },
    /Paste an accepted program in one of those/,
  );
  await expectStatus(
    { program: "class Main { public static void main(String[] a) {} }" },
    /Only Python and JavaScript/,
  );
  await expectText(
    page,
    "#referral",
    /pip install.*cargo install.*Main\.javaaccepted\.jsproblem\.txt/s,
  );
  assert.equal(
    await copied(page, "#copy-command"),
    "tiltile judge Main.java --against accepted.js --statement problem.txt",
  );
});

scenario(
  "the editor indents, highlights, undoes and lets the keyboard out",
  { address: PAGE },
  async (page) => {
    await page.click("#program");
    await page.keyboard.type("if a:\nb\n");
    await press(page, "Backspace");
    await page.keyboard.type("c");
    await expectText(page, "#program", "if a:\n    b\nc");
    await press(page, "Home Tab");
    await expectText(page, "#program", "if a:\n    b\n    c");
    await press(page, "Shift+Tab");
    await expectText(page, "#program-field .keyword", "if");
    await press(page, "Escape Tab");
    assert.equal(await page.evaluate(() => document.activeElement?.id), "against-language");

    await paste(page, "<img src=x onerror=alert(1)>", "#program");
    await expectText(page, "#program-field .pce-line", "<img src=x onerror=alert(1)>\n");
    await press(page, "ControlOrMeta+z");
    await expectText(page, "#program", "if a:\n    b\nc");
    await expectText(page, "#program-field .pce-wrapper", "if a:\n    b\nc\n");
  },
);

scenario(
  "an Enter that ends a syllable does not indent",
  { address: PAGE, ...onlyInChromium("no input method can be driven") },
  async (page) => {
    await page.fill("#program", "    # ");
    const device = await page.context().newCDPSession(page);
    await device.send("Input.imeSetComposition", {
      text: "글",
      selectionStart: 1,
      selectionEnd: 1,
    });
    await device.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Enter",
      code: "Enter",
      windowsVirtualKeyCode: 229,
    });
    await device.send("Input.insertText", { text: "글" });
    await press(page, "Enter");
    await expectText(page, "#program", "    # 글\n    ");
  },
);

scenario(
  "the work outlasts a reload and Back, and stays out of the address",
  { address: PAGE },
  async (page) => {
    const fields = () =>
      Promise.all(["#program", "#against", "#statement"].map((it) => page.inputValue(it)));
    await fill(page);
    await page.reload();
    await expectText(page, "#program", WRONG);
    assert.deepEqual(await fields(), [WRONG, RIGHT, STATEMENT]);
    assert.equal(page.url(), PAGE);

    await paste(page, "print(1)", "#program");
    await expectText(page, "#program", "print(1)");
    await page.focus("#statement");
    await press(page, "ControlOrMeta+End x");
    await page.click("#to-gallery");
    await go(page, -1);
    await page.locator("#program").waitFor();
    await go(page, -1);
    await expectText(page, "#program", WRONG);
    assert.deepEqual(await fields(), [WRONG, RIGHT, `${STATEMENT}x`]);
    await page.click("#fill-example");
    await expectText(page, "#against", /deque/);
    await go(page, -1);
    await expectText(page, "#against", RIGHT);
  },
);

scenario(
  "programs go into a link when asked, and run only on Judge",
  { address: PAGE, expected: /Failed to read data from the ReadableStream/ },
  async (page) => {
    await fill(page, { statement: fileText("examples/against/problem.ko.txt") });
    const link = await copied(page, "#copy-work");
    const other = await page.context().newPage();
    await other.goto(link);
    await expectText(other, "#program", WRONG);
    await expectText(other, "#statement", /^보트/);
    assert.equal(await other.isVisible("#from-link"), true);
    await other.waitForURL(PAGE);
    await other.reload();
    await expectText(other, "#against", RIGHT);
    // Every program runs in a frame.
    assert.equal(await other.locator("iframe").count(), 0);
    assert.equal(await other.isVisible("#run-both"), false);
    await other.click("#judge");
    await expectText(other, "#verdict", "DIFF", JUDGE_SECONDS);

    const texts = {
      program: "a".repeat(2 << 20),
      language: "",
      against: "",
      againstLanguage: "",
      statement: "",
    };
    const packed = (/** @type {object} */ it) =>
      `${PAGE}?shared=1#${deflateSync(JSON.stringify(it)).toString("base64url")}`;
    // This is the first version of the link, which must always open.
    await other.goto(
      packed({
        ...texts,
        program: "print(1)",
        language: "python",
        againstLanguage: "python",
        format: "N",
        problem: 5213,
      }),
    );
    await expectText(other, "#program", "print(1)");
    assert.deepEqual(
      [await other.inputValue("#format"), await other.inputValue("#judge-problem")],
      ["N", "5213"],
    );
    await other.waitForURL(`${PAGE}?judge=5213`);
    for (const damaged of [
      link.slice(0, -9),
      link.replace("=1#", "=2#"),
      packed(texts),
      packed({ program: 1 }),
    ]) {
      await other.goto(damaged);
      await other.locator("#damaged-link").waitFor();
      await expectText(other, "#program", "");
    }
  },
);
