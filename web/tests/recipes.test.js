// The jobs of docs/recipes.md, done on the page. Each opens what it has exported.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { unzipSync } from "fflate";
import validator from "gltf-validator";

import { Browser, data, folderWith, waitForTexturedKnight } from "./browser.js";

let browser;
before(async () => (browser = await Browser.start("WebGL 2")));
after(() => browser.stop());

const text = (bytes) => new TextDecoder().decode(bytes);

/** The JSON of a valid .glb. */
async function gltfOf(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  assert.equal(issues.numErrors, 0, JSON.stringify(issues.messages));
  return JSON.parse(text(bytes.subarray(20, 20 + Buffer.from(bytes).readUInt32LE(12))));
}

async function open(context, name, files, first) {
  const tab = await browser.open(context);
  await tab.drop([folderWith(context, name, files)]);
  await tab.waitForTitle(first);
  await tab.page.keyboard.press("Space");
  return tab;
}

async function exportFolder(tab, choices, button) {
  for (const control of ["File", "Export the folder…", ...choices]) await tab.press(control);
  const { name, bytes } = await tab.download(() => tab.press(button));
  await tab.closeReport();
  return { name, bytes, files: unzipSync(bytes) };
}

/** The last of `controls` asks for a file. */
async function answer(tab, controls, name) {
  for (const control of controls.slice(0, -1)) await tab.press(control);
  const [dialog] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press(controls.at(-1))]);
  await dialog.setFiles({ name, mimeType: "application/octet-stream", buffer: data(name) });
}

const namesOf = (kind, bytes) => text(bytes).match(new RegExp(`(?<=^\\s*${kind} )\\w+`, "gm"));

const openKnight = (context) =>
  open(context, "game", { "knight.x": data("knight.x"), "knight.png": data("knight.png") }, "knight.x");

/** The knight as an artist's program would hand it back. */
async function openKnightAsGlb(context) {
  const tab = await openKnight(context);
  const glb = await tab.export(".glb");
  await tab.openBytes("edited.glb", glb.bytes);
  await tab.waitForTitle("edited.glb");
  await tab.page.keyboard.press("Space");
  return tab;
}

/** The .x file of a download, which is a zip if textures come with it. */
function modelOf({ name, bytes }) {
  if (!name.endsWith(".zip")) return bytes;
  return Object.entries(unzipSync(bytes)).find(([path]) => path.endsWith(".x"))[1];
}

test("edit a game's model, and put it back", async (context) => {
  const tab = await openKnightAsGlb(context);
  await tab.page.keyboard.press("Delete");
  await tab.waitForTitle("*edited.glb");
  await answer(tab, ["Mend", "Put back into its original", "All changes…"], "knight.x");
  await tab.waitForWords("knight.x");
  await tab.saveScreenshot("recipe-put-back");
  const model = modelOf(await tab.export(".x"));
  assert.deepEqual(namesOf("Frame", model), namesOf("Frame", data("knight.x")));
  assert.deepEqual(namesOf("AnimationSet", model), ["Walk", "Attack"]);
});

test("give a character a modern animation", async (context) => {
  const tab = await openKnight(context);
  await answer(tab, ["Mend", "Add clips from a file…"], "dancer.x");
  await tab.waitForTitle("Dance");
  await tab.saveScreenshot("recipe-retarget");
  const model = modelOf(await tab.export(".x"));
  assert.deepEqual(namesOf("Frame", model), namesOf("Frame", data("knight.x")));
  assert.deepEqual(namesOf("AnimationSet", model), ["Idle", "Walk", "Attack", "Dance"]);
});

test("get a modern model into an old game", async (context) => {
  const tab = await openKnightAsGlb(context);
  const { name, bytes } = await tab.export(".x", "DarkBASIC", "Height");
  assert.equal(text(unzipSync(bytes)["edited.x.ranges.fpe"]).match(/^anim\d+ *=/gm).length, 3);
  await tab.openBytes(name, bytes);
  await tab.waitForTitle("edited.x");
  await tab.page.keyboard.press("Space");
  await tab.waitForWords("× 1.8 ×");
  await waitForTexturedKnight(tab);
  await tab.saveScreenshot("recipe-old-game");
});

test("remaster a game's tree", async (context) => {
  const keys = "AnimationKey { 2; 2; 0;3;0,0,0;;, 4800;3;0,1,0;;; }";
  const game = {
    "hero/knight.x": data("knight.x"),
    "moves/jump.x": `xof 0303txt 0032 AnimationSet Jump { Animation { { Hips } ${keys} } }`,
    "props/sword.x": data("sword.x"),
    "art/knight.png": data("knight.png"),
  };
  const tab = await open(context, "game", game, "knight.x");
  await waitForTexturedKnight(tab);
  const { name, files } = await exportFolder(tab, [".glb"], "Export 3 models…");
  assert.deepEqual([name, Object.keys(files)], ["game-glb.zip", ["hero/knight.glb", "moves/jump.glb", "props/sword.glb"]]);
  assert.equal((await gltfOf(files["props/sword.glb"])).images.length, 1);

  await tab.press("Add the animations of jump.x");
  await tab.waitForTitle("Jump");
  const fbx = await tab.export(".fbx", "Height");
  await tab.openBytes(fbx.name, fbx.bytes);
  await tab.waitForTitle("knight.fbx");
  await tab.page.keyboard.press("Space");
  await tab.waitForWords("× 1.8 ×");
  await tab.place("Jump");
  await tab.saveScreenshot("recipe-remaster");

  const back = await tab.export(".x", "Direct3D 9");
  await tab.openBytes(back.name, back.bytes);
  await tab.waitForTitle("knight.x");
  await waitForTexturedKnight(tab);
});

test("split one timeline, and join it again", async (context) => {
  const tab = await openKnight(context);
  for (const control of ["Mend", "Make clips from a list…", "Ranges"]) await tab.press(control);
  await tab.page.keyboard.type("Stand=0..30\nSway=31..72");
  await tab.saveScreenshot("recipe-split");
  await tab.press("Make 2 clips");
  await tab.waitForTitle("*knight.x");
  const glb = await tab.export(".glb");
  const names = (await gltfOf(glb.bytes)).animations.map(({ name }) => name);
  assert.ok(names.includes("Stand") && names.includes("Sway"), String(names));

  await tab.openBytes(glb.name, glb.bytes);
  await tab.waitForTitle("knight.glb");
  await tab.page.keyboard.press("Space");
  const files = unzipSync((await tab.export(".x", "Luanti")).bytes);
  assert.equal(text(files["knight.x"]).match(/^AnimationSet /gm).length, 1);
  assert.match(text(files["knight.x.ranges.lua"]), /Sway/i);
});

test("hand over a route", async (context) => {
  const route = {
    "objects/post.x": data("sword.x"),
    "objects/signs/sign.x": data("sword.x"),
    "images/knight.png": data("knight.png"),
    "map.txt": "BveTs Map 2.02",
  };
  const tab = await open(context, "route", route, "post.x");
  const choices = [".x", "Copy the other files too"];
  const { name, bytes, files } = await exportFolder(tab, choices, "Export 2 models…");
  assert.equal(text(files["map.txt"]), route["map.txt"]);
  assert.ok(text(files["objects/signs/sign.x"]).startsWith("xof 0303txt"));

  await tab.openBytes("other.x", data("sword.x"));
  await tab.waitForTitle("other.x");
  await tab.openBytes(name, bytes);
  await tab.waitForTitle("post.x");
  await tab.press("Missing textures");
  await tab.waitForWords("No model matches.");
  await tab.saveScreenshot("recipe-route");
});
