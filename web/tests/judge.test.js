// Judging programs. Nothing is timed: docs/playground.md has the times.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  copied,
  expectInSight,
  expectText,
  fileText,
  PAGE,
  PHONE,
  paste,
  press,
  scenario,
} from "./browser.js";
import { JUDGE_SECONDS } from "./eventually.js";

/** @typedef {import("./browser.js").Page} Page */

const PYTHON = `${PAGE}?judge=13460&language=python`;
const JAVASCRIPT = `${PAGE}?judge=13460&language=javascript`;
const SEEN_RED_ONLY = fileText("examples/programs/marble.py");
const STALE_LIMIT = fileText("tests/programs/stale_limit.js");

/** @param {Page} page @param {string} program */
async function judge(page, program) {
  await page.fill("#program", program);
  await page.click("#judge");
}

/** The first report comes long before the search for causes ends. @param {Page} page @param {string} program @param {RegExp} wanted */
async function expectReport(page, program, wanted) {
  await judge(page, program);
  await expectText(page, ".findings", wanted, JUDGE_SECONDS);
}

/** Serves web/dist, and notes every other request. @type {string[]} */
const strayRequests = [];
const server = createServer((request, response) => {
  const [, name] = /^\/(index\.html|python\/[\w-]+\.js)(\?|$)/.exec(request.url ?? "") ?? [];
  if (!name) strayRequests.push(request.url ?? "");
  response.setHeader("content-type", name === "index.html" ? "text/html" : "text/javascript");
  response.end(name && readFileSync(new URL(name, PAGE)));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
const HOST = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

const folder = mkdtempSync(join(tmpdir(), "tiltile-"));
copyFileSync(fileURLToPath(PAGE), join(folder, "index.html"));
after(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

scenario(
  "a wrong program in Python is explained, fixed and accepted",
  { address: PYTHON },
  async (page) => {
    await paste(page, SEEN_RED_ONLY, "#program");
    await expectText(page, "#program-field .pce-line .keyword", "from");
    // Judging must not have started by the time that the pasted program is saved.
    await page.waitForFunction(() => JSON.stringify(history.state).includes("visited"));
    assert.equal(await page.isVisible("#judge-activity"), false);
    await page.click("#judge");
    await expectText(page, "#verdict", "WA seen-red-only", JUDGE_SECONDS);
    await expectText(page, "#report", /#RBO#.*Expected: +2.*Actual: +-1.*Symptoms/s);
    assert.ok(
      await page.$eval(
        "#report img",
        (it) => it instanceof HTMLImageElement && it.naturalWidth > 0,
      ),
    );

    assert.match(await copied(page, "#copy-counterexample"), /^4 5\n#####\n#RBO#/);
    await page.click("#open-counterexample");
    await expectText(page, "#answer", /^2 tilts/);
    await page.click("#to-judge");
    await page.click("#language");
    await expectText(page, "#report", /13460번 문제/);

    await page.click("#apply-fix", { timeout: JUDGE_SECONDS * 1000 });
    await expectText(page, "#program", /if \(r, b\) not in visited/);
    await expectText(page, "#verdict", "AC", JUDGE_SECONDS);
    await expectText(page, "#report", /두 배/);
    await page.evaluate(() => history.back());
    await expectText(page, "#program", SEEN_RED_ONLY);
    await expectText(page, "#verdict", "");
    await expectText(page, "#judge-status", /바꾸기 전의 결과/);
  },
);

scenario(
  "Python's crashes, limits and habits get their verdicts",
  { address: PYTHON },
  async (page) => {
    await expectReport(page, "a = []\n\nprint(a[1])\n", /RE out-of-bounds.*line 3.*IndexError/s);
    await page.click("#report .link");
    assert.equal(
      await page.evaluate(
        () => /** @type {HTMLTextAreaElement} */ (document.activeElement).selectionStart,
      ),
      8,
    );
    await expectReport(page, fileText("tests/programs/unfinished.py"), /CE.*SyntaxError/s);
    await expectReport(page, "while True:\n    print('x' * 999)\n", /output limit/);
    await expectReport(page, "a = []\nwhile True:\n    a.append(bytes(1 << 26))\n", /memory limit/);
    await expectReport(page, "import numpy\nprint(1)", /RE.*No module named 'numpy'/s);
    await expectReport(
      page,
      "import ssl, tkinter\nprint(1)",
      /No verdict.*tiltile judge -p 13460 main.py/s,
    );
    const threaded = [
      "import sys, threading, resource",
      "resource.setrlimit(resource.RLIMIT_STACK, (-1, -1))",
      "threading.stack_size(1 << 26)",
      "import os; os.chdir(os.path.dirname(__file__))",
      "write = open(1, 'w').write",
      "sys.stdin = open('example.txt')",
      "size = open(0).read().split()[:2] == input().split()",
      "threading.Thread(target=lambda: write(f'<b> {size}')).start()",
    ];
    await expectReport(page, threaded.join("\n"), /Actual: +<b> True/);
  },
);

scenario(
  "an endless loop ends with a verdict, and the page stays usable",
  { address: `${PAGE}?judge=5213` },
  async (page) => {
    await judge(
      page,
      "import sys\ntry:\n    while True:\n        pass\nexcept BaseException:\n    print(1)\n",
    );
    await page.click("#to-solve");
    await page.selectOption("#examples", "deep");
    await expectText(page, "#answer", /^79 /);
    await page.click("#to-judge");
    await expectText(
      page,
      ".findings",
      /time limit.*twice what the online judge allows/s,
      JUDGE_SECONDS,
    );
    await page.click("#stop");
    await expectText(page, "#verdict", /^TLE/);

    await judge(page, "require('fs');\nfor (;;);\n");
    await expectText(page, "#judge-stage", /^(?!Starting)/);
    await press(page, "Escape");
    await expectText(page, "#judge-status", "Stopped before a verdict.");
    await page.click("#judge");
    await expectText(page, ".findings", /time limit.*JavaScript/s, JUDGE_SECONDS);
  },
);

scenario(
  "a dropped program in JavaScript is explained on a phone",
  { ...PHONE, locale: "ko-KR" },
  async (page) => {
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "구슬.js"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, STALE_LIMIT);
    await expectText(page, "#file-name", "구슬.js");
    assert.equal(await page.inputValue("#program-language"), "javascript");
    await page.click("#judge");
    await expectText(page, "#verdict", "WA stale-move-limit", JUDGE_SECONDS);
    await expectText(page, "#report", /구슬\.js/);
    await expectInSight(page, "#verdict");
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    await page.click("#judging [data-history=undo]");
    await expectText(page, "#program", "");
  },
);

/** Each prints the count of the input's lines and its first character, in some usual way. */
const READERS = [
  "show(require('fs').readFileSync('/dev/stdin').toString())",
  "show(require('node:fs').readFileSync(0, 'utf8'))",
  "show(require('fs').readFileSync(process.platform === 'linux' ? '/dev/stdin' : 'in.txt', { encoding: 'utf8' }))",
  "show(require('fs').readFileSync(__dirname + '/example.txt') + '')",
  "const b = Buffer.alloc(999); show(b.toString('utf8', 0, require('fs').readSync(0, b, 0, 999)))",
  "const l = []; require('readline').createInterface({ input: process.stdin }).on('line', (x) => l.push(x)).on('close', () => { show(l.join('\\n')); process.exit(); })",
  "let t = ''; process.stdin.on('data', (x) => { t += x; }).on('end', () => setTimeout(show, 50, t))",
  "(async () => { const l = []; for await (const x of require('readline').createInterface(process.stdin)) l.push(x); show(l.join('\\n')); })()",
  "import fs from 'fs';\nimport { EOL } from 'node:os';\nshow(await fs.promises.readFile('/dev/stdin', 'utf8') + EOL)",
  "const { spawn } = require('child_process'), { link } = require('fs'); location = name = self = require('fs').readFileSync(0); show(String(location))",
];

scenario("Node's usual ways to read are understood", { address: JAVASCRIPT }, async (page) => {
  for (const [number, reader] of READERS.entries()) {
    const show = `function show(text) { const [size, ...rows] = text.trim().split("\\n"); console.log("way %d", ${number}, [rows.length === parseInt(size)]); }`;
    await expectReport(
      page,
      `${reader};\n${show}`,
      new RegExp(`Actual: +way ${number} \\[ true \\]`),
    );
  }
});

scenario(
  "JavaScript's crashes and limits get their verdicts",
  { address: JAVASCRIPT, expected: /unheard/ },
  async (page) => {
    await expectReport(
      page,
      "const a = [];\nconsole.log(a[1][2]);\n",
      /RE.*TypeError.*main\.js:2/s,
    );
    await expectReport(page, "const a = 1;\nconsole.log(a a);\n", /CE.*main\.js:2.*SyntaxError/s);
    await expectReport(
      page,
      "console.log(1);\nPromise.reject(new Error('unheard'));",
      /runtime error.*unheard/s,
    );
    await expectReport(
      page,
      "const f = () => f() + 1;\nconsole.log(f());",
      /runtime error.*(stack|recursion)/s,
    );
    await expectReport(page, "for (;;) console.log('x'.repeat(999));", /output limit/);
    await expectReport(
      page,
      "Math.min(...Array(499999).fill(1).concat(Array(499999)));",
      /No verdict/,
    );
    await expectReport(
      page,
      "require('fs').writeSync(1, Buffer.from('a77b'), 1, 2);",
      /Actual: +77(?!b)/,
    );
    await expectReport(page, "require('fs').statSync('.');", /No verdict.*fs\.statSync/);
  },
);

scenario(
  "JavaScript that fills the memory is stopped, and only that",
  { address: JAVASCRIPT },
  async (page) => {
    for (const item of ["new Array(1e6).fill(1.5)", "new Uint8Array(1e7)"]) {
      await expectReport(page, `const a = [];\nfor (;;) a.push(${item});`, /memory limit/);
    }
    const shared =
      "const big = Array(1e6).fill(0), a = [];\nwhile (a.length < 2e6) a.push([big, a.at(-1)]);";
    await expectReport(page, `${shared}\nconsole.log(77);`, /Actual: +77/);
  },
);

scenario(
  "from a host too, a program reaches neither the network nor the page",
  { address: `${HOST}/index.html?judge=13460`, expected: /Content.Security.Policy|\/out/ },
  async (page) => {
    await page.evaluate(() => localStorage.setItem("tiltile.theme", "light"));
    const probes = `
      const outcomes = [typeof document, typeof parent, typeof localStorage, typeof postMessage];
      fetch("${HOST}/out-fetch", { mode: "no-cors" }).catch(() => {});
      import("${HOST}/out-import.js").catch(() => {});
      console.log(outcomes.join());`;
    await expectReport(page, probes, /Actual: +undefined,undefined,undefined,undefined/);
    const python = `
from pyodide_js import runPython
run = runPython.constructor
print(run("""try { const r = new XMLHttpRequest(); r.open("GET", "${HOST}/out-xhr", false); r.send(); return "sent"; } catch { return "refused"; }""")(), run("return origin")())`;
    await expectReport(page, python, /Actual: +refused null/);
    assert.deepEqual(
      strayRequests.filter((it) => it !== "/favicon.ico"),
      [],
    );
  },
);

scenario(
  "alone, the page judges JavaScript and gives the command for the rest",
  {
    address: `${pathToFileURL(join(folder, "index.html"))}?judge=15653`,
    expected: /ERR_FILE_NOT_FOUND|python\//,
  },
  async (page) => {
    await page.click("#judge");
    await expectText(page, "#judge-status", "Paste a program first.");
    await expectReport(page, "print(1)", /Python could not be loaded/);
    assert.equal(await copied(page, "#copy-command"), "tiltile judge -p 15653 main.py");
    await expectReport(
      page,
      "#include <cstdio>\nint main() {}",
      /Only Python and JavaScript.*main\.cpp/s,
    );
    assert.equal(await page.inputValue("#program-language"), "cpp");
    await judge(page, STALE_LIMIT);
    await expectText(page, "#verdict", "WA stale-move-limit", JUDGE_SECONDS);
  },
);

scenario(
  "opening a counterexample leaves the judge on Automatic",
  { view: "judge" },
  async (page) => {
    const program = fileText("tests/programs/faults/no-limit.py");
    await expectReport(page, program, /problem 15653 \(from its answers/);
    await page.click("#open-counterexample");
    assert.equal(await page.inputValue("#problem"), "15653");
    await page.reload();
    await page.click("#to-judge");
    await expectText(page, "#program", program);
    assert.equal(await page.inputValue("#judge-problem"), "");
    await expectReport(page, program.replace("break", "continue"), /would fail 13460/);
    assert.equal(await page.getAttribute("#ruling", "data-tone"), "warning");
  },
);

scenario(
  "what the online judge would refuse stands beside the verdict",
  { address: JAVASCRIPT },
  async (page) => {
    await judge(
      page,
      STALE_LIMIT.replace(/readFileSync\([^)]*\)/, 'readFileSync("input.txt", "utf8")'),
    );
    await expectText(page, "#verdict", "AC", JUDGE_SECONDS);
    await expectText(page, "#ruling", /cannot be submitted.*has no file 'input\.txt'/s);
    assert.equal(await page.getAttribute("#ruling", "data-tone"), "warning");
  },
);

scenario("a program in another language gets no verdict", { address: JAVASCRIPT }, async (page) => {
  await expectReport(page, "let n = Int(readLine()!)!\nprint(n)", /Swift, which cannot be judged/);
  await expectReport(page, "program a; begin writeln(1) end.", /not look like JavaScript/);
  await expectReport(page, "using System;\nclass P {}", /C#, which cannot be judged/);
  await page.click("#language");
  await expectText(page, "#judge-status", /^C# 코드로 보이는데/);
  await expectText(page, "#verdict", "");
  await expectText(page, "#report", "");
});
