// The built page, served on this computer and open in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const data = (name) => readFileSync(project(`data/${name}`));

/** A folder that goes with `test`. `files` has the bytes for each path in it. */
export function folderWith(test, name, files) {
  const folder = join(mkdtempSync(join(tmpdir(), "xplay-")), name);
  test.after(() => rmSync(dirname(folder), { recursive: true }));
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

const PATIENCE = 120_000;
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** Asks until there is an answer. */
export async function waitFor(what, ask) {
  const deadline = Date.now() + PATIENCE;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(40);
  }
  assert.fail(`gave up waiting for ${what}`);
}

/** How many pixels of a picture pass `test`, which is given red, green and blue. */
export function countPixels({ data }, test) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (test(data.subarray(at, at + 3), at)) count++;
  }
  return count;
}

/** How many pixels differ by more than 2 levels. */
export function differing(first, second) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  return countPixels(first, (color, at) => color.some((level, index) => Math.abs(level - second.data[at + index]) > 2));
}

/** Only the knight's texture has this red. */
export const redPixels = (picture) =>
  countPixels(picture, ([red, green, blue]) => red > 100 && red > 2.5 * Math.max(green, blue));

export async function waitForTexturedKnight(tab) {
  await waitFor("the texture", async () => redPixels(await tab.scene()) > 200);
}

/** The page lies in a folder, as it does on GitHub Pages. */
async function serve() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/^\/xplay\/$/, "/xplay/index.html");
    const bytes = await readFile(join(project("dist/web"), path.replace(/^\/xplay\//, ""))).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export class Browser {
  /** `backend` is "WebGPU" or "WebGL 2". Without its flags Chromium has no WebGPU here, and the page must notice. */
  static async start(backend) {
    const executablePath = process.env.CHROMIUM ?? assert.fail("run scripts/test-web, which finds Chromium");
    const args = backend === "WebGPU" ? SOFTWARE_WEBGPU : [];
    const program = await chromium.launch({ executablePath, args });
    return Object.assign(new Browser(), { backend, program, server: await serve() });
  }

  async stop() {
    await this.program.close();
    this.server.close();
  }

  /** A tab that closes with `test`. `options` are those of Playwright's contexts. */
  async open(test, options = {}) {
    const context = await this.program.newContext({ viewport: { width: 1100, height: 720 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    test.after(() => context.close());
    const tab = new Tab(await context.newPage(), this.backend);
    tab.address = `http://127.0.0.1:${this.server.address().port}/xplay/`;
    await tab.page.goto(`${tab.address}?log=controls=trace`);
    await tab.page.locator("#open-files:enabled, #problem:visible").first().waitFor();
    assert.equal(await tab.problem(), "");
    assert.equal(await tab.page.textContent("#backend"), this.backend);
    return tab;
  }
}

class Tab {
  requests = [];
  errors = [];
  /** The name and the left, top, right and bottom of everything in the panel, from the program's log. */
  controls = [];
  drawn = 0;

  constructor(page, backend) {
    this.page = page;
    this.backend = backend;
    page.on("request", (request) => this.requests.push(`${request.method()} ${request.url().split("?")[0]}`));
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      const [, controls] = message.text().split("[TRACE controls] ");
      if (controls) {
        this.controls = JSON.parse(controls);
        this.drawn++;
        this.onFrame?.();
      }
      if (message.type() === "error") this.errors.push(message.text());
    });
  }

  shows(words) {
    return this.controls.some(([name]) => name.includes(words));
  }

  async waitForWords(words) {
    await waitFor(words, async () => {
      assert.equal(await this.problem(), "");
      return this.shows(words);
    });
  }

  /** The middle of a control on the page, once it has come to rest. */
  async place(name) {
    const find = () => this.controls.find((control) => control[0] === name)?.[1];
    const [left, top, right, bottom] = await waitFor(name, async () => {
      const first = find();
      await this.frames(3);
      return String(first) === String(find()) && first;
    });
    const canvas = await this.page.locator("canvas").boundingBox();
    return [canvas.x + (left + right) / 2, canvas.y + (top + bottom) / 2];
  }

  /** However slowly the program draws, it has then taken in all earlier input. The key only asks for a frame. */
  async frames(count) {
    for (let frame = 0; frame < count; frame++) {
      const before = this.drawn;
      await this.page.dispatchEvent("canvas", "keyup", { key: "Shift" });
      await waitFor("a frame", () => this.drawn > before);
    }
  }

  async press(name) {
    await this.page.mouse.move(...(await this.place(name)));
    await this.page.mouse.down();
    await this.page.mouse.up();
    await this.frames(2);
  }

  /** `choices` are controls of the dialog. */
  async export(extension, ...choices) {
    await this.page.keyboard.press("Control+e");
    for (const control of [extension, ...choices]) await this.press(control);
    const download = await this.download(() => this.press("Export as…"));
    await this.closeReport();
    return download;
  }

  /** An export ends with a notice, or with a dialog if it has more to say. */
  async closeReport() {
    await this.page.locator("#busy").waitFor({ state: "hidden" });
    await this.frames(1);
    await this.waitForWords("in your downloads");
    if (this.controls.some(([name]) => name === "OK")) await this.press("OK");
  }

  async problem() {
    return (await this.page.isVisible("#problem")) ? this.page.textContent("#problem-text") : "";
  }

  async picture() {
    return PNG.sync.read(await this.page.screenshot({ clip: await this.page.locator("canvas").boundingBox() }));
  }

  /** The middle of the scene, without the controls that lie over its edges. */
  async scene() {
    const [x, y] = await this.place("Scene");
    return PNG.sync.read(await this.page.screenshot({ clip: { x: x - 120, y: y - 240, width: 240, height: 480 } }));
  }

  async saveScreenshot(name) {
    const folder = project("dist/web-screenshots");
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, `${name}-${this.backend.replace(" ", "")}.png`), await this.page.screenshot());
  }

  async waitForMovement() {
    const first = await this.picture();
    await waitFor("movement", async () => differing(first, await this.picture()) > 1000);
  }

  async waitForTitle(words) {
    await waitFor(`${words} in the title`, async () => {
      assert.equal(await this.problem(), "");
      return (await this.page.title()).includes(words);
    });
    await this.page.locator("#busy").waitFor({ state: "hidden" });
  }

  /** `files` are paths, or Playwright's { name, mimeType, buffer }. */
  async choose(button, files) {
    const [dialog] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.click(button)]);
    await dialog.setFiles(files);
  }

  openBytes(name, bytes) {
    return this.choose("#open-files", { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  }

  /** Drags files and folders from the disk onto the canvas. */
  async drop(files) {
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** The name and the bytes of the download that `cause` starts. */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
