// The page in Chromium: how long a job takes, and how long the page stands still at most meanwhile.
// Run scripts/test-web once first. A folder is put through the Animated filter, and a model is loaded and exported.
//
//     CHROMIUM=$(which chromium) node benches/page.mjs FOLDER-OR-MODEL...

import { statSync } from "node:fs";
import { basename, resolve } from "node:path";

import { Browser, waitFor } from "../web/tests/browser.js";

/** From the first to the last moment of the card that says that the page is busy. */
function watch() {
  const busy = document.getElementById("busy");
  window.tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ entryTypes: ["longtask"] });
  new MutationObserver(() => {
    window.began ??= performance.now();
    window.ended = performance.now();
  }).observe(busy, { attributeFilter: ["hidden"] });
}

function summary() {
  const during = tasks.filter((task) => task.startTime >= began && task.startTime < ended);
  const longest = Math.max(0, ...during.map((task) => task.duration));
  const text = `${Math.round(ended - began)} ms; longest stop ${longest ? Math.round(longest) : "under 50"} ms`;
  window.began = undefined;
  return text;
}

async function timeFilter(tab) {
  await tab.waitForWords("Animated");
  let began;
  let ended;
  tab.onFrame = () => {
    if (tab.shows("Still looking")) began ??= Date.now();
    else if (began) ended ??= Date.now();
  };
  await tab.press("Animated");
  await waitFor("the filter", () => ended);
  console.log(`  filter: ${ended - began} ms`);
}

const browser = await Browser.start("WebGL 2");
for (const path of process.argv.slice(2)) {
  const isFolder = statSync(path).isDirectory();
  const tab = await browser.open({ after() {} });
  await tab.page.keyboard.press("Space");
  await tab.page.evaluate(watch);
  await tab.drop([resolve(path)]);
  await tab.waitForTitle(isFolder ? "." : basename(path));
  console.log(`${path}\n  load: ${await tab.page.evaluate(summary)}`);
  await tab.page.keyboard.press("Space");
  if (isFolder) await timeFilter(tab);
  for (const extension of isFolder ? [] : [".x", ".glb"]) {
    await tab.export(extension);
    console.log(`  to ${extension}: ${await tab.page.evaluate(summary)}`);
  }
  await tab.page.close();
}
await browser.stop();
