// Long work leaves the page running.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Browser, data, folderWith } from "./browser.js";

const KEYS = 1_500_000;

let browser;
before(async () => (browser = await Browser.start("WebGL 2")));
after(() => browser.stop());

/** One triangle, which is quick to draw, with 50 MB of keys. */
function longModel() {
  const keys = Array.from({ length: KEYS }, (_, key) => `${key};3;${key / 8},0.25,${key % 977}.5;;`);
  return `xof 0303txt 0032 Frame A { Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; } }
    AnimationSet Long { Animation { {A} AnimationKey { 2; ${KEYS}; ${keys.join(",\n")}; } } }`;
}

/** Each value of the bar that a task of the page's own saw under this label. */
async function barDuring(tab, label, work) {
  await tab.page.evaluate((label) => {
    window.seen = new Set();
    const bar = document.querySelector("progress");
    const look = () => !bar.hidden && document.getElementById("busy-label").textContent === label && seen.add(bar.value);
    window.looking = setInterval(look);
  }, label);
  const outcome = await work();
  return [await tab.page.evaluate(() => clearInterval(looking) ?? [...seen]), outcome];
}

test("the page runs, and a bar moves, while one large model is read and written", async (context) => {
  const tab = await browser.open(context);
  await tab.page.keyboard.press("Space");
  const file = join(folderWith(context, "long", { "long.x": longModel() }), "long.x");
  const [reading] = await barDuring(tab, "Loading", () => tab.drop([file]).then(() => tab.waitForTitle("long.x")));
  await tab.page.keyboard.press("Space");
  const [writing, { bytes }] = await barDuring(tab, "Exporting", () => tab.export(".x"));
  for (const values of [reading, writing]) {
    assert.ok(values.length >= 2, String(values));
    assert.deepEqual(values, values.toSorted((a, b) => a - b));
  }
  assert.match(bytes.subarray(-200).toString(), /1499999;3;187499\.88,0\.25,304\.5;;;/);
  assert.deepEqual(tab.errors, []);
});

test("a browser that cannot pause WebAssembly still opens and exports", async (context) => {
  const tab = await browser.open(context);
  await tab.page.addInitScript(() => delete WebAssembly.Suspending && delete WebAssembly.promising);
  await tab.page.reload();
  await tab.page.locator("#open-files:enabled").waitFor();
  assert.equal(await tab.page.evaluate(() => "Suspending" in WebAssembly), false);
  await tab.openBytes("sword.x", data("sword.x"));
  await tab.waitForTitle("sword.x");
  assert.equal((await tab.export(".glb")).bytes.subarray(0, 4).toString(), "glTF");
  assert.deepEqual(tab.errors, []);
});
