// Shares the keyboard between the browser and the canvas. A canvas takes no input method and opens no keyboard on a
// screen, so while one of the program's fields is in use, a hidden field has the focus and passes on what is typed.

const canvas = document.querySelector("canvas");
const field = document.getElementById("typing");

let isDialogOpen = false;
let pastedText;
const typed = [];

export const setDialogOpen = (isOpen) => (isDialogOpen = isOpen);

export const pasted = () => pastedText;

/** What an input method has made since the last call, as { text, isFinal }. */
export const takeTyped = () => typed.splice(0);

/** `caret` is its left and top in the canvas's own pixels, or nothing if no field is in use. */
export function setCaret(caret) {
  if (caret) {
    field.style.left = `${caret[0] / devicePixelRatio}px`;
    field.style.top = `${caret[1] / devicePixelRatio}px`;
  }
  const [from, to] = caret ? [canvas, field] : [field, canvas];
  if (document.activeElement === from) to.focus({ preventScroll: true });
}

export function pressKey(keys) {
  for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, keys));
}

/** Reloading, the address bar, full screen, zoom, Back, Forward, pasting, and Tab outside a field or a dialog. */
function belongsToBrowser({ key, ctrlKey, metaKey, altKey, target }) {
  if (key === "Tab") return ctrlKey || !(isDialogOpen || target === field);
  if (ctrlKey || metaKey) return ["l", "r", "v", "+", "=", "-", "0", "[", "]"].includes(key.toLowerCase());
  if (altKey) return ["ArrowLeft", "ArrowRight", "Home", "d"].includes(key);
  return ["F5", "F6", "F11"].includes(key) || key.startsWith("Browser");
}

/** The canvas would swallow these events. */
function withhold(type, test) {
  addEventListener(type, (event) => event.isTrusted && test(event) && event.stopPropagation(), { capture: true });
}

withhold("keydown", belongsToBrowser);
for (const type of ["pointerdown", "pointerup"]) withhold(type, ({ button }) => button === 3 || button === 4);
// To the program, the hidden field is a part of the canvas.
withhold("blur", ({ target, relatedTarget }) => target === canvas && relatedTarget === field);
field.onblur = ({ relatedTarget }) => {
  if (relatedTarget !== canvas) canvas.dispatchEvent(new FocusEvent("blur"));
};
field.onfocus = () => canvas.dispatchEvent(new FocusEvent("focus"));

field.onkeydown = field.onkeyup = (event) => {
  // 229 is any key that an input method takes.
  if (event.isComposing || event.keyCode === 229 || event.key === "Dead") return;
  event.preventDefault();
  canvas.dispatchEvent(new KeyboardEvent(event.type, event));
};

function type(text, isFinal) {
  typed.push({ text, isFinal });
  // Any event makes the program look.
  canvas.dispatchEvent(new KeyboardEvent("keyup", { key: "Process" }));
}

field.addEventListener("compositionupdate", ({ data }) => type(data, false));
field.addEventListener("compositionend", ({ data }) => {
  type(data, true);
  field.value = "";
});
field.oninput = ({ inputType, data, isComposing }) => {
  if (isComposing) return;
  if (inputType === "insertText") type(data, true);
  field.value = "";
};

// The clipboard can be read only in this event, so the canvas hears of the keys afterwards.
addEventListener("paste", (event) => {
  pastedText = event.clipboardData.getData("text");
  pressKey({ key: "v", code: "KeyV", ctrlKey: true });
});
