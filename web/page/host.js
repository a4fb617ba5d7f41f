// What the program asks of the browser. src/app/window/web/page.rs declares the same functions.

import { fetchBytes } from "./files.js";

export { choose } from "./files.js";
export { announce, setBusy, started, stopped } from "./status.js";

export const canvas = () => document.querySelector("canvas");

const settings = new URLSearchParams(location.search);

export const allowsWebGpu = () => !settings.has("webgl");

export const logFilter = () => settings.get("log") ?? "off";

export const log = (line) => console.log(line);

export const japaneseFont = () => fetchBytes("japanese.ttf");

/** Unlike a timer, a message is not held back in a hidden tab. */
export function yieldToPage() {
  const channel = new MessageChannel();
  return new Promise((resolve) => {
    channel.port1.onmessage = () => resolve(channel.port1.close());
    channel.port2.postMessage(null);
  });
}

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

/** A browser may forbid storage, or have no room left. */
export function stored(name) {
  try {
    return localStorage.getItem(`xplay/${name}`);
  } catch {
    return null;
  }
}

export function store(name, text) {
  try {
    localStorage.setItem(`xplay/${name}`, text);
    return true;
  } catch {
    return false;
  }
}

export function copy(text) {
  navigator.clipboard?.writeText(text).catch(console.warn);
}

let pastedText;

export const pasted = () => pastedText;

/** The clipboard can be read only in this event, so the canvas hears of the keys afterwards. */
export function passOnPaste(event) {
  pastedText = event.clipboardData.getData("text");
  const keys = { key: "v", code: "KeyV", ctrlKey: true };
  canvas().dispatchEvent(new KeyboardEvent("keydown", keys));
  canvas().dispatchEvent(new KeyboardEvent("keyup", keys));
}
