// Whatever is given at once gets a folder of its own among the program's files, which is its place. So two things of
// one name never mix, and the same thing has the same paths each time, which is how its fixes find it.

import { yieldToPage } from "./turns.js";

const MOST_KEPT_BYTES = 64 * 2 ** 20;
const BYTES_AT_ONCE = 4 * 2 ** 20;
const TEXTS = "xplay/";
/** It names places without needing them. */
const RECENT = `${TEXTS}recent.json`;

/** By name: { name, fingerprint, size, files }, where a file is { path, blob }. */
const places = new Map();
/** By fingerprint, the names that places had before a reload. */
const earlierNames = new Map();

/** FNV-1a, of a file's path and bytes. */
export async function fingerprintOf(path, bytes) {
  let hash = hashed(0x811c9dc5, new TextEncoder().encode(path));
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
    if (start > 0) await yieldToPage();
    hash = hashed(hash, bytes.subarray(start, start + BYTES_AT_ONCE));
  }
  return hash >>> 0;
}

function hashed(hash, bytes) {
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash;
}

function freeName(wanted) {
  const [, stem, ending] = wanted.match(/^(.*?)(\.zip)?$/is);
  let name = wanted;
  for (let number = 2; places.has(name); number++) name = `${stem} (${number})${ending ?? ""}`;
  return name;
}

function nameFor(fingerprint, wanted) {
  const same = [...places.values()].find((place) => place.fingerprint === fingerprint);
  return same?.name ?? freeName(earlierNames.get(fingerprint) ?? wanted);
}

/** Makes a delivery of files that are { path, blob, bytes, fingerprint }. One folder or zip is its own place. */
export function settle(given) {
  const roots = [...new Set(given.map(({ path }) => path.split("/")[0]))].sort();
  const isOwnPlace = roots.length === 1 && (given[0].path !== roots[0] || /\.zip$/i.test(roots[0]));
  const leader = roots.find((root) => /\.(x|b3d|glb|gltf|fbx|obj)$/i.test(root)) ?? roots[0];
  const size = given.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const fingerprint = `${size}-${given.reduce((sum, file) => sum + file.fingerprint, 0)}`;
  const name = nameFor(fingerprint, isOwnPlace ? leader : leader.replace(/^\.+|\..*/gs, "") || "files");
  const placed = (path) => (isOwnPlace ? name + path.slice(leader.length) : `${name}/${path}`);
  const files = given.map(({ path, blob }) => ({ path: placed(path), blob }));
  places.set(name, { name, fingerprint, size, files });
  return { roots: roots.map(placed), files: given.map(({ path, bytes }) => ({ path: placed(path), bytes })) };
}

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database;

async function inDatabase(ask) {
  database ??= answer(
    Object.assign(indexedDB.open("xplay", 1), {
      onupgradeneeded: ({ target }) => target.result.createObjectStore("places", { keyPath: "name" }),
    }),
  );
  return answer(ask((await database).transaction("places", "readwrite").objectStore("places")));
}

const withBytes = async ({ path, blob }) => ({ path, bytes: new Uint8Array(await blob.arrayBuffer()) });
const withBlob = ({ path, bytes }) => ({ path, blob: new Blob([bytes]) });

/** By name, the places in the database, as { fingerprint, size }. The size counts only what it holds. */
const kept = new Map();

/** The delivery of what was kept before a reload. A browser may forbid storage. */
export async function keptFiles() {
  const records = await inDatabase((table) => table.getAll()).catch(() => []);
  for (const { name, fingerprint, size, files } of records) {
    earlierNames.set(fingerprint, name);
    kept.set(name, { fingerprint, size: files.length > 0 ? size : 0 });
    if (files.length > 0) places.set(name, { name, fingerprint, size, files: files.map(withBlob) });
  }
  return { roots: [], files: records.flatMap((record) => record.files) };
}

/** Fixes name their model and other files. Of a place that is too large, only the name is kept. */
async function keepNamedPlaces() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(TEXTS) && key !== RECENT);
  const texts = keys.map((key) => localStorage.getItem(key)).join("\n");
  const isNamed = (name) => texts.includes(JSON.stringify(name)) || texts.includes(JSON.stringify(`${name}/`).slice(0, -1));
  for (const name of [...kept.keys()].filter((name) => !isNamed(name))) {
    kept.delete(name);
    await inDatabase((table) => table.delete(name));
  }
  for (const place of places.values()) {
    if (!isNamed(place.name) || kept.get(place.name)?.fingerprint === place.fingerprint) continue;
    const fits = [...kept.values()].reduce((sum, { size }) => sum + size, place.size) <= MOST_KEPT_BYTES;
    // A file that has changed on the disk can no longer be read.
    const files = fits ? await Promise.all(place.files.map(withBytes)).catch(() => []) : [];
    await inDatabase((table) => table.put({ ...place, files }));
    kept.set(place.name, { fingerprint: place.fingerprint, size: files.length > 0 ? place.size : 0 });
  }
}

export function stored(name) {
  try {
    return localStorage.getItem(TEXTS + name);
  } catch {
    return null;
  }
}

let keeping = Promise.resolve();

/** A browser may forbid storage, or have no room left. */
export function store(name, text) {
  try {
    localStorage.setItem(TEXTS + name, text);
  } catch {
    return false;
  }
  keeping = keeping.then(keepNamedPlaces).catch(console.warn);
  return true;
}
