// The page as a user drives it, on both of the browser's ways to draw.

import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { unzipSync, zipSync } from "fflate";
import validator from "gltf-validator";
import { PNG } from "pngjs";

import { Browser, data, differing, folderWith, redPixels, waitFor, waitForTexturedKnight } from "./browser.js";

const KNIGHT_ZIP = zipSync({ "hero/knight.x": data("knight.x"), "hero/knight.png": data("knight.png") });

/** Stills the model, since drawing it in software would slow everything else. */
async function openKnight(tab) {
  await tab.openBytes("pack.zip", KNIGHT_ZIP);
  await tab.waitForTitle("knight.x");
  await tab.page.keyboard.press("Space");
}

async function assertValid(bytes) {
  const { issues, info } = await validator.validateBytes(new Uint8Array(bytes));
  assert.equal(issues.numErrors, 0, JSON.stringify(issues.messages));
  assert.ok(info.hasSkins && info.hasTextures && info.animationCount > 0, JSON.stringify(info));
  return info;
}

for (const backend of ["WebGL 2", "WebGPU"]) {
  describe(backend, () => {
    let browser;
    before(async () => (browser = await Browser.start(backend)));
    after(() => browser.stop());

    test("the page opens on the demo, which moves", async (context) => {
      const tab = await browser.open(context);
      await tab.waitForMovement();
      await tab.page.keyboard.press("Escape");
      await tab.waitForMovement();
      await tab.saveScreenshot("demo");
      assert.deepEqual(tab.errors, []);
    });

    test("a zipped character plays, downloads as a valid .glb, and comes back as .x", async (context) => {
      const tab = await browser.open(context);
      await tab.openBytes("pack.zip", KNIGHT_ZIP);
      await tab.waitForTitle("knight.x");
      const requests = [...tab.requests];
      await waitForTexturedKnight(tab);
      await tab.waitForMovement();
      await tab.page.keyboard.press("Space");
      await tab.saveScreenshot("knight");

      const glb = await tab.export(".glb");
      assert.equal(glb.name, "knight.glb");
      const { animationCount } = await assertValid(glb.bytes);

      await tab.openBytes("again.glb", glb.bytes);
      await tab.waitForTitle("again.glb");
      await tab.page.keyboard.press("Space");
      const zip = await tab.export(".x");
      assert.equal(zip.name, "again.zip");
      const { "again.x": model, ...textures } = unzipSync(zip.bytes);
      const text = new TextDecoder().decode(model);
      assert.ok(text.startsWith("xof 0303txt") && text.includes(`"${Object.keys(textures)[0]}"`));
      assert.equal(text.match(/^AnimationSet /gm).length, animationCount);

      await tab.openBytes(zip.name, zip.bytes);
      await tab.waitForTitle("again.x");
      await waitForTexturedKnight(tab);
      assert.deepEqual(tab.requests, requests, "nothing is uploaded");
      assert.deepEqual(tab.errors, []);
    });

    test("a broken file shows its error, and the page goes on", async (context) => {
      const tab = await browser.open(context);
      await tab.openBytes("broken.x", "xof 0303txt 0032\nMesh {\n 3;\n 0;0;");
      await tab.waitForWords("broken.x:4");
      assert.match(await tab.page.textContent("#announcement"), /broken\.x:4: .*cut off/);
      await tab.saveScreenshot("broken");
      await tab.page.click("#open-sample");
      await tab.waitForTitle("knight.x");
    });

    test("a picture is read back from the device and downloaded", async (context) => {
      const tab = await browser.open(context);
      await openKnight(tab);
      const { name, bytes } = await tab.download(() => tab.page.keyboard.press("F12"));
      assert.equal(name, "knight-screenshot.png");
      assert.ok(redPixels(PNG.sync.read(bytes)) > 200);
    });
  });
}

describe("either way to draw", () => {
  let browser;
  before(async () => (browser = await Browser.start("WebGL 2")));
  after(() => browser.stop());

  test("a dropped folder opens, and its Japanese names fetch their font", async (context) => {
    const tab = await browser.open(context);
    const files = { "騎士.x": data("knight.x"), "knight.png": data("knight.png"), "鉄/つるぎ.x": data("sword.x") };
    const folder = folderWith(context, "模型", files);
    const font = `GET ${tab.address}japanese.ttf`;
    assert.ok(!tab.requests.includes(font));
    const fetched = tab.page.waitForResponse(/japanese\.ttf/);
    await tab.drop([folder]);
    await tab.waitForWords("つるぎ.x");
    await tab.waitForWords("騎士.x");
    await (await fetched).finished();
    await tab.place("Scene");
    await tab.saveScreenshot("japanese");
    assert.equal(tab.requests.filter((request) => request === font).length, 1);
  });

  test("a second zip of one name opens as itself", async (context) => {
    const tab = await browser.open(context);
    await openKnight(tab);
    await tab.openBytes("pack.zip", zipSync({ "sword.x": data("sword.x") }));
    await tab.waitForTitle("sword.x");
  });

  test("FBX is written and read, and a cut clip is in the download", async (context) => {
    const tab = await browser.open(context);
    await openKnight(tab);
    const fbx = await tab.export(".fbx");
    await tab.openBytes(fbx.name, fbx.bytes);
    await tab.waitForTitle("knight.fbx");
    await waitForTexturedKnight(tab);
    await tab.page.keyboard.press("Space");
    const before = await assertValid((await tab.export(".glb")).bytes);
    for (const key of ["Home", "i", ".", ".", "o", "c"]) await tab.page.keyboard.press(key);
    await tab.place("Scene");
    await tab.page.keyboard.press("Enter");
    await tab.waitForTitle("*knight.fbx");
    const after = await assertValid((await tab.export(".glb")).bytes);
    assert.equal(after.animationCount, before.animationCount + 1);
  });

  test("an oversized file is refused before it is read", async (context) => {
    const tab = await browser.open(context);
    const path = join(folderWith(context, "large", { "huge.x": "xof 0303txt 0032" }), "huge.x");
    truncateSync(path, 3 * 2 ** 30);
    await tab.drop([path]);
    assert.match(await waitFor("the refusal", () => tab.problem()), /^huge\.x: .* 256 MiB/);
    await tab.saveScreenshot("oversized");
    await tab.waitForMovement();
  });

  test("a hidden tab is not drawn, and plays again when it is shown", async (context) => {
    const tab = await browser.open(context);
    await tab.waitForMovement();
    // A browser without a display never hides a tab, so the page is told what a real one would tell it.
    const setHidden = (hidden) => {
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await tab.page.evaluate(setHidden, true);
    await tab.page.waitForTimeout(1000);
    const hidden = await tab.picture();
    await tab.page.waitForTimeout(1000);
    assert.equal(differing(hidden, await tab.picture()), 0);
    await tab.page.evaluate(setHidden, false);
    await tab.waitForMovement();
  });

  test("on a tablet one finger turns the model, and two zoom", async (context) => {
    const tab = await browser.open(context, { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true });
    await tab.page.tap("#open-sample");
    await tab.waitForTitle("knight.x");
    await tab.page.keyboard.press("Space");
    const devtools = await tab.page.context().newCDPSession(tab.page);
    const [x, y] = await tab.place("Scene");
    // `fingers` gives their distances to the right of the scene's middle, for a progress from 0 to 1.
    async function gesture(fingers) {
      for (let step = 0; step <= 5; step++) {
        const touchPoints = fingers(step / 5).map((right, id) => ({ x: x + right, y, id }));
        await devtools.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
        await tab.page.evaluate(() => new Promise(requestAnimationFrame));
      }
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return tab.scene();
    }
    const first = await gesture((progress) => [20 * progress]);
    const turned = await gesture((progress) => [80 * progress]);
    assert.ok(differing(first, turned) > 5000);
    await tab.saveScreenshot("tablet");
    const shrunk = await gesture((progress) => [-120 + 80 * progress, 120 - 80 * progress]);
    const [large, small] = [turned, shrunk].map(redPixels);
    assert.ok(0 < small && small < large / 2, `from ${large} to ${small}`);
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 768);
  });
});
