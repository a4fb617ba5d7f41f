// What is given to the page at different times never mixes, and fixes outlive a reload.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { zipSync } from "fflate";

import { Browser, data, folderWith, redPixels, waitFor, waitForTexturedKnight } from "./browser.js";

let browser;
before(async () => (browser = await Browser.start("WebGL 2")));
after(() => browser.stop());

async function openBareKnight(tab, name = "knight.x") {
  await tab.openBytes(name, data("knight.x"));
  await tab.waitForWords("1 texture is missing");
  await tab.page.keyboard.press("Space");
}

async function deleteAnimation(tab) {
  await tab.page.keyboard.press("Delete");
  await tab.waitForTitle("*");
}

/** Returns whether the browser asked first. */
async function reload(tab) {
  let asked = false;
  const agree = (dialog) => {
    asked = dialog.type() === "beforeunload";
    dialog.accept();
  };
  tab.page.on("dialog", agree);
  await tab.page.reload();
  tab.page.off("dialog", agree);
  await tab.page.locator("#open-files:enabled").waitFor();
  return asked;
}

test("a second model.x has none of the first one's fixes, which the first one keeps", async (context) => {
  const tab = await browser.open(context);
  await openBareKnight(tab, "model.x");
  await deleteAnimation(tab);
  await tab.openBytes("model.x", data("sword.x"));
  await waitFor("the sword", async () => (await tab.page.title()) === "model.x - xplay");
  await tab.openBytes("model.x", data("knight.x"));
  await tab.waitForTitle("*model.x");
});

test("a second folder of one name is not merged with the first", async (context) => {
  const tab = await browser.open(context);
  await tab.drop([folderWith(context, "models", { "a.x": data("sword.x"), "b.x": data("sword.x") })]);
  await tab.place("b.x");
  await tab.drop([folderWith(context, "models", { "c.x": data("sword.x"), "d.x": data("sword.x") })]);
  await tab.place("d.x");
  assert.ok(!tab.shows("a.x") && !tab.shows("b.x"));
});

test("a later texture does not repaint an earlier model, and a folder of it does when it is added", async (context) => {
  const tab = await browser.open(context);
  await openBareKnight(tab);
  await tab.drop([folderWith(context, "textures", { "knight.png": data("knight.png"), "sword.x": data("sword.x") })]);
  await tab.waitForTitle("sword.x");
  await openBareKnight(tab);
  assert.equal(redPixels(await tab.scene()), 0);

  await tab.drop([folderWith(context, "skins", { "deep/knight.png": data("knight.png") })]);
  await waitForTexturedKnight(tab);
  await tab.page.keyboard.press("Control+z");
  await waitFor("the bare model", async () => redPixels(await tab.scene()) === 0);

  await tab.press("Find");
  const folder = folderWith(context, "more", { "knight.png": data("knight.png") });
  const [dialog] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Add a texture folder…")]);
  await dialog.setFiles(folder);
  await waitForTexturedKnight(tab);
});

test("a reload asks about another model's fixes, and they outlive it with their image", async (context) => {
  const tab = await browser.open(context);
  await openBareKnight(tab);
  assert.equal(await reload(tab), false);

  await openBareKnight(tab);
  await tab.openBytes("paint.png", data("knight.png"));
  await waitForTexturedKnight(tab);
  await tab.openBytes("sword.x", data("sword.x"));
  await tab.waitForTitle("sword.x");
  assert.equal(await reload(tab), true);

  await tab.openBytes("knight.x", data("knight.x"));
  await tab.waitForTitle("knight.x");
  await waitForTexturedKnight(tab);
  assert.deepEqual(tab.errors, []);
});

test("a zip opens on its model, and a file of animations in it is added from the browser", async (context) => {
  const tab = await browser.open(context);
  const keys = "AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;0,1,0;;; }";
  const wave = `xof 0303txt 0032 AnimationSet Salute { Animation { { R_Hand } ${keys} } }`;
  await tab.openBytes("pack.zip", zipSync({ "anims/salute.x": Buffer.from(wave), "models/knight.x": data("knight.x") }));
  await tab.waitForTitle("knight.x");
  await tab.press("Add the animations of salute.x");
  await tab.waitForTitle("*knight.x: Salute");
  await tab.saveScreenshot("animations-added");
});

test("an archive that cannot be read is explained in plain words, and the model stays", async (context) => {
  const tab = await browser.open(context);
  await openBareKnight(tab);
  await tab.openBytes("pack.rar", "Rar!");
  await tab.waitForWords("pack its files as a .zip");
  await tab.openBytes("half.zip", zipSync({ "sword.x": data("sword.x") }).subarray(0, 200));
  await tab.waitForWords("damaged or cut off");
  assert.ok(!tab.shows("EOCD"));
  assert.match(await tab.page.title(), /^knight\.x/);
});
