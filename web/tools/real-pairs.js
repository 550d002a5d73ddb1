// Judges pairs of programs in the built page and on the command line, and compares the verdicts.
//
//     CHROMIUM=/usr/bin/chromium node web/tools/real-pairs.js FOLDER [TILTILE]
//
// Each folder in FOLDER has `mine` and `accepted`, in Python or JavaScript, and `problem.txt`. Read them first.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { fail, path } from "./common.js";

const [root = fail("give a folder of pairs"), tiltile = "tiltile"] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? fail("set CHROMIUM"),
});
const page = await browser.newPage({ locale: "en-US" });
page.setDefaultTimeout(180_000);
await page.goto(pathToFileURL(path("dist", "index.html")).href);

/** Returns the verdict, and the seconds until a counterexample is shown. */
async function judge() {
  const began = performance.now();
  await page.click("#judge");
  await page.waitForSelector("#copy-counterexample, #findings[aria-busy=false]");
  const seconds = (await page.isVisible("#copy-counterexample"))
    ? (performance.now() - began) / 1000
    : null;
  await page.keyboard.press("Escape");
  await page.waitForSelector("#findings[aria-busy=false]");
  return { verdict: (await page.innerText("#verdict")).split(" ")[0] || "none", seconds };
}

// Load Python.
await page.click("#fill-example");
await page.waitForSelector("#against-field .keyword");
await judge();

const [pairs, times] = [readdirSync(root).sort(), /** @type {number[]} */ ([])];
let agreeing = 0;
for (const pair of pairs) {
  const files = ["mine.", "accepted.", "problem."].map((start) => {
    const name = readdirSync(join(root, pair)).find((it) => it.startsWith(start));
    return join(root, pair, name ?? fail(`${pair} has no ${start}*`));
  });
  const [mine = "", accepted = "", statement = ""] = files;
  const options = [
    "--against",
    accepted,
    "--statement",
    statement,
    "--stop-after",
    "shrink",
    "--json",
  ];
  const ran = spawnSync(tiltile, ["judge", mine, ...options], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  const expected = JSON.parse(ran.stdout).verdict ?? "none";
  for (const [id, file] of Object.entries({ program: mine, against: accepted, statement })) {
    await page.fill(`#${id}`, readFileSync(file, "utf8"));
  }
  const { verdict, seconds } = await judge();
  agreeing += Number(verdict === expected);
  if (seconds !== null) times.push(seconds);
  console.log(
    pair,
    expected,
    verdict,
    seconds?.toFixed(1) ?? "",
    await page.innerText("#judge-status"),
  );
}
times.sort((one, other) => one - other);
const median = ((times[(times.length - 1) >> 1] ?? 0) + (times[times.length >> 1] ?? 0)) / 2;
console.log(`${agreeing} of ${pairs.length} get the command line's verdict.`);
console.log(
  `${times.length} get a counterexample, in a median of ${median.toFixed(1)} s, and at most ${times.at(-1)?.toFixed(1)} s.`,
);
await browser.close();
