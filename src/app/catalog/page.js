"use strict";

// Whatever comes from a file enters the page as a text node, never as markup.
const byId = (id) => document.getElementById(id);
const models = JSON.parse(byId("models").textContent);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const rounded = (number) => Number(number.toPrecision(3)).toLocaleString("en", { maximumSignificantDigits: 3 });
const fileSize = (bytes) => (bytes < 1e6 ? `${rounded(bytes / 1e3)} kB` : `${rounded(bytes / 1e6)} MB`);
// Half-width katakana and full-width letters match their usual forms.
const searchable = (text) => text.normalize("NFKC").toLowerCase().replaceAll("\\", "/");
const partsOf = (path) => path.split(/[\\/]/);

/** The folders that every path starts with. */
function sharedFolders() {
  const shared = partsOf(models[0]?.path ?? "").slice(0, -1);
  for (const model of models) {
    const folders = partsOf(model.path).slice(0, -1);
    const differs = shared.findIndex((folder, depth) => folder !== folders[depth]);
    if (differs >= 0) shared.length = differs;
  }
  return shared;
}

const root = sharedFolders();
const shortened = (path) => partsOf(path).slice(root.length);
const copies = new Map();
for (const model of models) {
  const original = model.same_as ?? model.path;
  if (!copies.has(original)) copies.set(original, []);
  copies.get(original).push(model);
}
const twinsOf = (model) => copies.get(model.same_as ?? model.path);

const filters = {
  All: () => true,
  Animated: (model) => model.clips.some((clip) => clip.seconds > 0),
  Broken: (model) => model.error !== null,
  Warnings: (model) => model.warnings.length > 0,
  "Missing textures": (model) => model.textures.some((texture) => texture.path === null),
  Duplicates: (model) => twinsOf(model).length > 1,
};
const orders = {
  path: () => 0,
  triangles: (a, b) => (b.triangles ?? 0) - (a.triangles ?? 0),
  bytes: (a, b) => (b.bytes ?? 0) - (a.bytes ?? 0),
  warnings: (a, b) => b.warnings.length - a.warnings.length,
};

function image(className, source) {
  return Object.assign(element("img", className), { loading: "lazy", alt: "", src: source });
}

function stage(model) {
  const made = element("span", "stage");
  if (model.picture) made.append(image("still", model.picture));
  else if (model.error) made.append("Cannot be shown");
  else made.append(model.clips.length > 0 ? "Only clips" : "Nothing to draw");
  if (model.preview) {
    const strip = image("strip", model.preview.picture);
    strip.style.animationDuration = `${model.preview.seconds}s`;
    strip.style.animationTimingFunction = `steps(${model.preview.frames})`;
    made.classList.add("moves");
    made.append(strip);
  }
  const badges = element("span", "badges");
  if (filters.Broken(model)) badges.append(element("span", "badge broken", "Broken"));
  if (filters.Animated(model)) badges.append(element("span", "badge animated", counted(model.clips.length, "clip")));
  if (filters.Warnings(model)) badges.append(element("span", "badge warned", counted(model.warnings.length, "warning")));
  if (model.same_as !== null) badges.append(element("span", "badge", "Copy"));
  made.append(badges);
  return made;
}

function card(model) {
  const parts = shortened(model.path);
  const facts = [];
  if (model.triangles !== null) facts.push(counted(model.triangles, "triangle"));
  if (model.bytes !== null) facts.push(fileSize(model.bytes));
  const made = element(
    "button",
    "card",
    stage(model),
    element("span", "line name", parts.at(-1)),
    element("span", "line faint", parts.length > 2 ? `…/${parts.at(-2)}` : (parts.at(-2) ?? "")),
    element("span", "line faint", facts.join(" · ")),
  );
  made.title = parts.join("/");
  made.onclick = () => showDetails(model);
  return made;
}

function section(title, items) {
  return items.length === 0 ? [] : [element("h3", "", title), element("ul", "", ...items)];
}

function facts(model) {
  const size = model.bounds?.max.map((most, axis) => rounded(most - model.bounds.min[axis])).join(" × ");
  const rows = {
    Triangles: model.triangles?.toLocaleString("en"),
    Meshes: model.meshes,
    Materials: model.materials,
    Frames: model.frames,
    Size: size,
    File: model.bytes === null ? null : fileSize(model.bytes),
  };
  const known = Object.entries(rows).filter(([, value]) => value !== null && value !== undefined);
  return element("dl", "", ...known.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

function showDetails(model) {
  const item = (...children) => element("li", "", ...children);
  const note = (text, kind = "faint") => element("span", kind, ` ${text}`);
  const clip = ({ name, seconds }) => item(name || "(no name)", note(`${rounded(seconds)} s`));
  const texture = ({ name, path }) => item(name, path === null ? note("not found", "warned") : "");
  const twins = twinsOf(model).filter((twin) => twin !== model);
  const name = Object.assign(element("h2", "", shortened(model.path).at(-1)), { id: "details-name" });
  const text = element(
    "div",
    "",
    name,
    element("div", "faint", model.path),
    ...(model.error === null ? [] : [element("p", "broken", model.error)]),
    ...section("Warnings", model.warnings.map(({ message, code }) => item(message, note(code)))),
    ...section("Clips", model.clips.map(clip)),
    ...section("Textures", model.textures.map(texture)),
    ...section("Same content as", twins.map((twin) => item(shortened(twin.path).join("/")))),
  );
  byId("details-body").replaceChildren(element("div", "", stage(model), facts(model)), text);
  detailed = model;
  if (!byId("details").open) byId("details").showModal();
}

function step(by) {
  showDetails(shown.at((shown.indexOf(detailed) + by) % shown.length));
}

function update() {
  const words = searchable(byId("search").value).split(/\s+/);
  const found = models.filter((model) => words.every((word) => model.words.includes(word)));
  shown = found.filter(filters[filter]);
  if (filter === "Duplicates") shown.sort((a, b) => twinsOf(a)[0].number - twinsOf(b)[0].number);
  shown.sort(orders[byId("order").value]);
  const cards = document.createDocumentFragment();
  for (const model of shown) cards.append((model.card ??= card(model)));
  byId("cards").replaceChildren(cards);
  byId("none").hidden = shown.length > 0;
  const all = counted(models.length, "model");
  byId("count").value = shown.length === models.length ? all : `${shown.length.toLocaleString("en")} of ${all}`;
  for (const button of byId("filters").children) {
    const count = found.filter(filters[button.value]).length;
    button.lastChild.textContent = count.toLocaleString("en");
    button.disabled = count === 0 && button.value !== filter && button.value !== "All";
    button.ariaPressed = button.value === filter;
  }
}

let filter = "All";
let shown = [];
let detailed = null;

for (const [number, model] of models.entries()) {
  const names = [...model.clips, ...model.textures].map(({ name }) => name);
  model.number = number;
  model.words = searchable([shortened(model.path).join("/"), ...names].join("\n"));
}
for (const name of Object.keys(filters)) {
  const button = Object.assign(element("button", "", name, element("span", "")), { value: name });
  button.onclick = () => {
    filter = name;
    update();
  };
  byId("filters").append(button);
}
if (root.at(-1)?.replaceAll(".", "")) {
  document.title = root.at(-1);
  byId("name").textContent = root.at(-1);
}
byId("search").oninput = update;
byId("order").onchange = update;
byId("play").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
byId("play").onchange = () => document.body.classList.toggle("playing", byId("play").checked);
byId("play").onchange();
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("details").onkeydown = ({ key }) => {
  if (key === "ArrowLeft") step(-1);
  if (key === "ArrowRight") step(1);
};
update();
