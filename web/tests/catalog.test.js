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

  const [program, ...first] = process.env.XPLAY ? [process.env.XPLAY] : ["cargo", "run", "--bin", "xplay", "--"];
  execFileSync(program, [...first, "catalog", models, "-o", join(folder, "site")], { cwd: project(""), stdio: "pipe" });
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("requestfailed", (request) => faults.push(request.url()));
});

beforeEach(() => page.goto(pathToFileURL(join(folder, "site/index.html")).href));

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
  for (const [filter, models] of Object.entries(kept)) {
    await page.click(`#filters [value="${filter}"]`);
    assert.deepEqual(await names(), models);
  }
});

test("search finds paths and clips in any case or width", async () => {
  for (const [words, models] of [["ｹﾝ OLD", ["ケン.x"]], ["walk", ["knight.x"]], ["dragon", []]]) {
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
