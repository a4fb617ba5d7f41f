// The page shares the keyboard, the network and a small screen with the browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Browser, data, folderWith, waitFor } from "./browser.js";

let browser;
before(async () => (browser = await Browser.start("WebGL 2")));
after(() => browser.stop());

const swords = (context, ...names) =>
  folderWith(context, "swords", Object.fromEntries(names.map((name) => [name, data("sword.x")])));
const focused = (tab) => tab.page.evaluate(() => document.activeElement.id || document.activeElement.tagName);

test("Tab, zoom and Back stay the browser's, and a button hides the panels", async (context) => {
  const tab = await browser.open(context);
  await tab.openBytes("sword.x", data("sword.x"));
  await tab.place("File");
  await tab.page.evaluate(() => addEventListener("keydown", (event) => (window.latest = event), { capture: true }));
  const taken = { "Control+=": false, "Control+-": false, "Control+0": false, "Alt+ArrowRight": false, g: true };
  for (const [keys, isTaken] of Object.entries(taken)) {
    await tab.page.keyboard.press(keys);
    assert.equal(await tab.page.evaluate(() => window.latest.defaultPrevented), isTaken, keys);
  }
  await tab.page.keyboard.press("Shift+Tab");
  assert.equal(await focused(tab), "A");
  await tab.page.click("#panels");
  await waitFor("the panels to go", () => !tab.shows("File"));
});

test("an input method and the keys both type into a field, and the keys come back afterwards", async (context) => {
  const tab = await browser.open(context);
  await tab.drop([swords(context, "a.x", "剣1.x", "剣2.x", "盾2.x")]);
  await tab.press("Search");
  await waitFor("the hidden field", async () => (await focused(tab)) === "typing");
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send("Input.imeSetComposition", { text: "けん", selectionStart: 2, selectionEnd: 2 });
  await tab.waitForWords("No model matches");
  await devtools.send("Input.insertText", { text: "剣" });
  await waitFor("two cards", () => tab.shows("剣1.x") && tab.shows("剣2.x") && !tab.shows("盾2.x"));
  await tab.saveScreenshot("input-method");
  for (const key of ["9", "Backspace", "2", "Enter"]) await tab.page.keyboard.press(key);
  await tab.waitForTitle("剣2.x");
  await waitFor("the canvas", async () => (await focused(tab)) === "CANVAS");
  assert.deepEqual(tab.errors, []);
});

test("a font that failed is fetched again", async (context) => {
  const tab = await browser.open(context);
  await tab.page.route(/japanese\.ttf/, (route) => route.abort(), { times: 1 });
  const fetched = tab.page.waitForResponse(/japanese\.ttf/);
  await tab.drop([swords(context, "a.x", "剣.x")]);
  assert.ok((await fetched).ok());
  assert.equal(tab.requests.filter((request) => request.endsWith(".ttf")).length, 2);
});

test("a filter says that it is still looking, and the page draws meanwhile", async (context) => {
  const tab = await browser.open(context);
  const files = Object.fromEntries(Array.from({ length: 400 }, (_, number) => [`s${number}.x`, data("sword.x")]));
  await tab.drop([folderWith(context, "many", { ...files, "z.x": data("knight.x") })]);
  await tab.place("s1.x");
  const looking = [];
  tab.onFrame = () => tab.shows("Still looking") && looking.push(tab.controls.map(([name]) => name));
  await tab.press("Animated");
  await tab.place("z.x");
  assert.ok(new Set(looking.map((names) => names.find((name) => name.startsWith("Still looking")))).size > 1);
  assert.ok(looking.every((names) => !names.includes("0") && !names.includes("No model matches.")));
  assert.ok(!tab.shows("s1.x"));
  await tab.saveScreenshot("filter");
});

test("on a phone, the browser pane closes when it has nothing to list", async (context) => {
  const tab = await browser.open(context, { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  await tab.choose("#open-folder", swords(context, "a.x", "b.x"));
  await tab.waitForTitle("a.x");
  await tab.page.keyboard.press("Control+b");
  await tab.place("b.x");
  await tab.saveScreenshot("phone-browser");
  await tab.page.tap("#open-sample");
  await tab.waitForTitle("knight.x");
  await tab.place("Scene");
  assert.ok(!tab.shows("Open a folder"));
  await tab.saveScreenshot("phone");
});
