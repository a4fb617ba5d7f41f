// Starts the program, and connects the page's buttons and events to it.

import { choose, readDropped, readSample } from "./files.js";
import { canvas, deliver } from "./host.js";
import { pressKey } from "./keyboard.js";
import { setBusy, stopped } from "./status.js";
import { takeStepsWith } from "./turns.js";
import start from "./xplay.js";

// Running out of memory or of stack ends the program without a word.
function stopOnTrap(error) {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    stopped(`the model may be too large for a browser (${error.message}). The xplay program takes larger ones.`);
  }
}
addEventListener("error", (event) => stopOnTrap(event.error));
addEventListener("unhandledrejection", (event) => stopOnTrap(event.reason));
canvas().addEventListener("webglcontextlost", () => stopped("the browser took its graphics device away."));

document.getElementById("open-files").onclick = () => deliver(choose(false, true));
document.getElementById("open-folder").onclick = () => deliver(choose(true, false));
document.getElementById("open-sample").onclick = () => deliver(readSample());
// The Tab key itself leaves the canvas.
document.getElementById("panels").onclick = () => {
  canvas().focus();
  pressKey({ key: "Tab", code: "Tab" });
};

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  deliver(readDropped(event.dataTransfer));
});

// winit puts a window's title in this attribute.
const showTitle = () => (document.title = canvas().getAttribute("alt"));
new MutationObserver(showTitle).observe(canvas(), { attributeFilter: ["alt"] });

setBusy("Starting xplay");
start({ module_or_path: "xplay_bg.wasm" }).then(
  (program) => takeStepsWith(program.take_step),
  (error) => stopped(`the program cannot be loaded (${error.message}).`),
);
