// The program's jobs take turns with the page. Where the browser can pause WebAssembly, a job does so in mid-step.
//
// A paused step has its variables at the top of the program's one stack, and whatever runs meanwhile stays below them.
// A second step would not, so steps run one after another.

/** In milliseconds. Where frames are slow, a turn lasts as long as the pause before it, up to the limit. */
const SHORTEST_TURN = 25;
const LONGEST_TURN = 200;

const canPause = "Suspending" in WebAssembly;
let turnEnds = 0;
let giveStep;
let latestStep = new Promise((resolve) => (giveStep = resolve));

/** Unlike a timer, a message is not held back in a hidden tab. */
export function yieldToPage() {
  const channel = new MessageChannel();
  return new Promise((resolve) => {
    channel.port1.onmessage = () => resolve(channel.port1.close());
    channel.port2.postMessage(null);
  });
}

export function takeStepsWith(takeStep) {
  giveStep(canPause ? WebAssembly.promising(takeStep) : takeStep);
}

export function queueStep(job) {
  latestStep = latestStep.then(async (takeStep) => {
    turnEnds = performance.now() + SHORTEST_TURN;
    await takeStep(job);
    return takeStep;
  });
}

export const isTurnOver = () => canPause && performance.now() > turnEnds;

async function letPageRun() {
  const start = performance.now();
  await yieldToPage();
  const now = performance.now();
  turnEnds = now + Math.min(Math.max(now - start, SHORTEST_TURN), LONGEST_TURN);
}

export const pause = canPause ? new WebAssembly.Suspending(letPageRun) : () => {};
