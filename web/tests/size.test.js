import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Browser, project } from "./browser.js";

test("the first load is at most 5 MB with gzip", async (context) => {
  const browser = await Browser.start("WebGL 2");
  try {
    const tab = await browser.open(context);
    await tab.waitForMovement();
    const names = tab.requests.map((request) => request.replace(`GET ${tab.address}`, "") || "index.html");
    assert.ok(names.includes("xplay_bg.wasm"));
    let total = 0;
    for (const name of new Set(names)) total += gzipSync(await readFile(project(`dist/web/${name}`))).length;
    context.diagnostic(`${total} bytes`);
    assert.ok(total <= 5_000_000, `${total} bytes`);
  } finally {
    await browser.stop();
  }
});
