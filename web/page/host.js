// What the program asks of the browser. src/app/window/web/page.rs declares the same functions.

import { fetchBytes } from "./files.js";
import { yieldToPage } from "./turns.js";

export { choose } from "./files.js";
export { pasted, setCaret, setDialogOpen, takeTyped } from "./keyboard.js";
export { keptFiles, store, stored } from "./places.js";
export { announce, setBusy, setProgress, started, stopped } from "./status.js";
export { isTurnOver, queueStep, yieldToPage } from "./turns.js";

export const canvas = () => document.querySelector("canvas");

const settings = new URLSearchParams(location.search);

export const allowsWebGpu = () => !settings.has("webgl");

export const logFilter = () => settings.get("log") ?? "off";

export const log = (line) => console.log(line);

/** It asks until the font comes, ever more seldom. */
export async function japaneseFont() {
  for (let seconds = 1; ; seconds = Math.min(2 * seconds, 60)) {
    const bytes = await fetchBytes("japanese.ttf").catch(() => undefined);
    if (bytes) return bytes;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

let isUnsaved = false;

export const setUnsaved = (unsaved) => (isUnsaved = unsaved);

addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

export async function painted() {
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    // A hidden tab has no frames.
    setTimeout(resolve, 100);
  });
  await yieldToPage();
}

const deliveries = new TransformStream();
const incoming = deliveries.writable.getWriter();
const outgoing = deliveries.readable.getReader();

export async function deliver(reading) {
  const delivery = await reading;
  if (delivery.roots.length > 0) incoming.write(delivery);
  canvas().focus();
}

export const nextDelivery = async () => (await outgoing.read()).value;

export function download(name, bytes) {
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function copy(text) {
  navigator.clipboard?.writeText(text).catch(console.warn);
}
