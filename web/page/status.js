// The cards that lie over the canvas: work in progress, and problems.

const element = (id) => document.getElementById(id);

let hasStopped = false;

/** No label hides the card. `fraction` is given where the end of the work is known. */
export function setBusy(label, fraction) {
  element("busy").hidden = !label || hasStopped;
  element("busy-label").textContent = label ?? "";
  setProgress(fraction);
}

export function setProgress(fraction) {
  const bar = document.querySelector("progress");
  bar.hidden = fraction === undefined;
  bar.value = fraction ?? 0;
}

function showProblem(text, buttonLabel, onClick) {
  element("problem-text").textContent = text;
  element("problem-button").textContent = buttonLabel;
  element("problem-button").onclick = onClick;
  element("problem").hidden = false;
}

export function dismissProblem() {
  element("problem").hidden = !hasStopped;
}

export function refuse(text) {
  if (!hasStopped) showProblem(text, "Close", dismissProblem);
}

/** The first cause is the one that matters. */
export function stopped(cause) {
  if (hasStopped) return;
  hasStopped = true;
  setBusy();
  enableButtons(false);
  showProblem(`xplay stopped: ${cause}`, "Start again", () => location.reload());
}

export function started(backend) {
  element("backend").textContent = backend;
  setBusy();
  enableButtons(!hasStopped);
}

export function announce(text) {
  element("announcement").textContent = text;
}

function enableButtons(enabled) {
  for (const button of document.querySelectorAll("header button")) button.disabled = !enabled;
}
