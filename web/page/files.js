// Reads what the user drops or chooses. A delivery is { roots, files }: the paths of what was given, and every file
// in them as { path, bytes }.

import { fingerprintOf, settle } from "./places.js";
import { dismissProblem, refuse, setBusy } from "./status.js";

const MEGABYTE = 2 ** 20;
const MOST_BYTES = 256 * MEGABYTE;
const MOST_FILES = 20000;
const FILES_AT_ONCE = 32;
const ADVICE = "Choose less at once, or use the xplay program.";
const NOTHING = { roots: [], files: [] };

/** `source` yields { path, file }. What cannot be taken is explained, and gives an empty delivery. */
async function read(source) {
  dismissProblem();
  try {
    const { found, total } = await withinLimits(source);
    const files = [];
    let done = 0;
    for (let first = 0; first < found.length; first += FILES_AT_ONCE) {
      const some = found.slice(first, first + FILES_AT_ONCE);
      const what = found.length === 1 ? some[0].path : `file ${first + 1} of ${found.length}`;
      setBusy(`Reading ${what}`, done / Math.max(total, 1));
      files.push(...(await Promise.all(some.map(readOne))));
      done += some.reduce((sum, { file }) => sum + file.size, 0);
    }
    return settle(files);
  } catch (error) {
    refuse(error.message);
    return NOTHING;
  } finally {
    setBusy();
  }
}

async function readOne({ path, file }) {
  const buffer = await file.arrayBuffer().catch((error) => {
    throw new Error(`${path}: cannot read the file: ${error.message}`);
  });
  const bytes = new Uint8Array(buffer);
  return { path, blob: file, bytes, fingerprint: await fingerprintOf(path, bytes) };
}

async function withinLimits(source) {
  const found = [];
  let total = 0;
  setBusy("Looking for files");
  for await (const item of source) {
    found.push(item);
    total += item.file.size;
    if (found.length % 100 === 0) setBusy(`Looking for files: ${found.length} so far`);
    if (total > MOST_BYTES) {
      throw new Error(`${item.path}: this goes past the ${MOST_BYTES / MEGABYTE} MiB that the page takes. ${ADVICE}`);
    }
    if (found.length > MOST_FILES) {
      throw new Error(`${item.path}: this goes past the ${MOST_FILES} files that the page takes. ${ADVICE}`);
    }
  }
  if (found.length === 0) throw new Error("There is no file in what was given.");
  return { found, total };
}

async function* walk(entries) {
  for (const entry of entries) {
    if (entry instanceof File) {
      yield { path: entry.webkitRelativePath || entry.name, file: entry };
    } else if (entry.isFile) {
      yield { path: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) };
    } else {
      // A reader gives a hundred entries at a time.
      const reader = entry.createReader();
      const next = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let batch = await next(); batch.length > 0; batch = await next()) yield* walk(batch);
    }
  }
}

export function readDropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  return read(walk(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile())));
}

/** It names no file types, because a tablet then greys out those that it does not know, such as .x. */
export function choose(folder, several) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    webkitdirectory: folder,
    multiple: several,
  });
  return new Promise((resolve) => {
    input.onchange = () => resolve(read(walk(input.files)));
    input.oncancel = () => resolve(NOTHING);
    input.click();
  });
}

export async function fetchBytes(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: cannot fetch the file: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function readSample() {
  async function* sample() {
    for (const name of ["knight.x", "knight.png"]) {
      yield { path: `sample/${name}`, file: new File([await fetchBytes(`samples/${name}`)], name) };
    }
  }
  return read(sample());
}
