// The page that `xplay catalog` writes, opened from the disk. XPLAY names the program; without it, Cargo builds one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFile, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { project, waitFor } from "./browser.js";

const MARKUP = "<b onclick=x>&amp;</script>.png";
let folder, browser, page;
const faults = [];

before(async () => {
  folder = await mkdtemp(join(tmpdir(), "xplay-"));
  const models = join(folder, "models");
  await mkdir(join(models, "old"), { recursive: true });
  const copies = { "knight.x": "knight.x", "knight.png": "knight.png", "sword.x": "sword.x", "old/ケン.x": "sword.x" };
  for (const [name, original] of Object.entries(copies)) await copyFile(project(`data/${original}`), join(models, name));
  await writeFile(join(models, "broken.x"), "xof 0303txt 0032 Mesh { 3; 0;0");
  const material = `Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "${MARKUP}"; } }`;
  const mesh = `Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0; ${material} } }`;
  await writeFile(join(models, "sign.x"), `xof 0303txt 0032 ${mesh}`);
  await mkdir(join(folder, "many"));
  for (let number = 0; number < 40; number++) {
    const name = `a_very_long_name_that_a_whole_series_shares_${number}.x`;
    await writeFile(join(folder, "many", name), `xof 0303txt 0032 ${mesh} ${"#".repeat(number)}`);
  }

  const [program, ...first] = process.env.XPLAY ? [process.env.XPLAY] : ["cargo", "run", "--bin", "xplay", "--"];
  for (const name of ["models", "many"]) {
    const args = [...first, "catalog", join(folder, name), "-o", join(folder, `${name}-site`)];
    execFileSync(program, args, { cwd: project(""), stdio: "pipe" });
  }
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => faults.push(error.message));
  // Leaving the page aborts the pictures that are on their way.
  page.on("requestfailed", (request) => request.failure().errorText === "net::ERR_ABORTED" || faults.push(request.url()));
});

async function open(name, width = 1100, height = 720) {
  await page.setViewportSize({ width, height });
  await page.goto("about:blank");
  await page.goto(pathToFileURL(join(folder, `${name}-site/index.html`)).href);
}

beforeEach(() => open("models"));

after(async () => {
  await browser?.close();
  await rm(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

const names = () => page.locator(".card .name").allTextContents();

test("each filter keeps its own models", async () => {
  assert.deepEqual(await names(), ["broken.x", "knight.x", "ケン.x", "sign.x", "sword.x"]);
  const kept = {
    Animated: ["knight.x"],
    Broken: ["broken.x"],
    Duplicates: ["ケン.x", "sword.x"],
    "Missing textures": ["sign.x"],
  };
  assert.ok(await page.isDisabled('#filters [value="Warnings"]'), "a missing texture has its own filter");
  for (const [filter, models] of Object.entries(kept)) {
    await page.click(`#filters [value="${filter}"]`);
    assert.deepEqual(await names(), models);
  }
});

test("search finds paths and clips in any case or width", async () => {
  for (const [words, models] of [["ｹﾝ OLD", ["ケン.x"]], ["walk", ["knight.x"]], ["models/kn", ["knight.x"]], ["dragon", []]]) {
    await page.fill("#search", words);
    assert.deepEqual(await names(), models);
  }
  assert.ok(await page.isVisible("#none"));
});

test("an animated model moves until Play all is off", async () => {
  const stage = page.locator(".card .moves");
  await waitFor("its frames", () => stage.locator(".strip").evaluate((strip) => strip.naturalHeight));
  const first = await stage.screenshot();
  await waitFor("another frame", async () => !first.equals(await stage.screenshot()));
  await page.uncheck("#play");
  assert.ok(await stage.locator(".strip").isHidden());
});

test("details show a name as text, and the arrow keys go round", async () => {
  await page.click(".card:has-text('sign.x')");
  assert.ok((await page.textContent("#details")).includes(MARKUP));
  assert.equal(await page.locator("b").count(), 0);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#details p.broken"), /broken\.x/);
});

const pressed = () => page.getAttribute('#filters [aria-pressed="true"]', "value");
const focused = () => page.evaluate(() => document.activeElement.title);
const numberOf = (name) => Number(name.match(/(\d+)\.x$/)?.[1]);

async function isInView(locator) {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= page.viewportSize().height;
}

test("the address holds the view, for a reload, a link and Back", async () => {
  await page.click('#filters [value="Duplicates"]');
  await page.locator("#search").pressSequentially("old");
  await page.selectOption("#order", "bytes");
  await page.click(".card");
  const link = page.url();
  await page.reload();
  assert.equal(await page.textContent("#details-name"), "ケン.x");
  await page.goBack();
  await page.locator("#details").waitFor({ state: "hidden" });
  const controls = async () => [await page.inputValue("#search"), await pressed(), await page.inputValue("#order")];
  assert.deepEqual([await controls(), await names()], [["old", "Duplicates", "bytes"], ["ケン.x"]]);
  await page.goBack();
  await page.goBack();
  assert.deepEqual([await controls(), await names()], [["", "Duplicates", "path"], ["ケン.x", "sword.x"]]);
  assert.deepEqual(await page.locator(".group").allTextContents(), ["2 files with the content of ケン.x"]);

  await page.goto("about:blank");
  await page.goto(link);
  await page.click("#details [aria-label=Close]");
  await waitFor("the list's address", () => !page.url().includes("model="));
  assert.deepEqual(await controls(), ["old", "Duplicates", "bytes"]);
});

test("closing the details lands on their card, arrows walk the grid, and a sort starts at the top", async () => {
  await open("many");
  await page.click(".card");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Escape");
  await waitFor("the last card", async () => numberOf(await focused()) === 39);
  await waitFor("its place in view", () => isInView(page.locator(".card:focus")));
  const walked = [];
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"]) {
    await page.keyboard.press(key);
    walked.push(numberOf(await focused()));
  }
  assert.deepEqual(walked, [34, 33, 38, 39]);
  assert.ok((await page.evaluate(() => scrollY)) > 0);
  await page.selectOption("#order", "bytes");
  assert.equal(await page.evaluate(() => scrollY), 0);

  const [card, end] = await Promise.all([".card", ".card .name .end"].map((part) => page.locator(part).first().boundingBox()));
  assert.ok(end.x + end.width <= card.x + card.width, "the end of a long name is in sight");
});

test("on a phone the details lead with what is wrong and keep their buttons, and a low header yields", async () => {
  await open("many", 360, 480);
  await page.click(".card");
  const [warning, picture] = await Promise.all(["h3.missing", ".stage"].map((part) => page.locator(`#details ${part}`).boundingBox()));
  assert.ok(warning.y < picture.y && (await isInView(page.locator("#details h3.missing"))));
  await page.locator("#details li").last().scrollIntoViewIfNeeded();
  assert.ok((await isInView(page.locator("#next"))) && (await isInView(page.locator("#details-name"))));

  await open("many", 800, 360);
  await page.evaluate(() => scrollTo(0, 600));
  assert.ok(!(await isInView(page.locator("header"))));
});

test("a still shows until its preview has come", async () => {
  let allow;
  const allowed = new Promise((resolve) => (allow = resolve));
  await page.route(/-moving\.png/, (route) => allowed.then(() => route.continue()), { times: 1 });
  await page.reload({ waitUntil: "domcontentloaded" });
  const still = page.locator(".card:has(.strip) .still");
  assert.ok(await still.isVisible());
  allow();
  await still.waitFor({ state: "hidden" });
});
