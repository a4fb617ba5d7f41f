// What the list of models says, and the cards and details that show it.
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
const copies = Map.groupBy(models, (model) => model.same_as ?? model.path);
for (const model of models) {
  const names = [...model.clips, ...model.textures].map(({ name }) => name);
  const warnings = Object.groupBy(model.warnings, ({ urgency }) => urgency);
  model.parts = partsOf(model.path).slice(root.length);
  model.words = searchable([model.path, ...names].join("\n"));
  model.twins = copies.get(model.same_as ?? model.path);
  model.animations = model.clips.filter((clip) => clip.seconds > 0).length;
  model.missing = warnings["missing-texture"] ?? [];
  model.faults = warnings["needs-user"] ?? [];
  model.handled = warnings.handled ?? [];
}

function badges(model) {
  const all = [
    [model.error !== null, "broken", "Broken"],
    [model.missing.length > 0, "missing", `${counted(model.missing.length, "texture")} missing`],
    [model.faults.length > 0, "warned", counted(model.faults.length, "warning")],
    [model.animations > 0, "animated", counted(model.animations, "animation")],
    [model.twins.length > 1, "", `${model.twins.length} alike`],
  ];
  const due = all.filter(([isDue]) => isDue);
  return element("span", "badges", ...due.map(([, kind, text]) => element("span", `badge ${kind}`, text)));
}

function image(className, source) {
  return Object.assign(element("img", className), { loading: "lazy", alt: "", src: source });
}

function stage(model) {
  const made = element("span", "stage");
  if (model.picture) made.append(image("still", model.picture));
  else if (model.error) made.append("Cannot be shown");
  else made.append(model.clips.length > 0 ? "Only animations" : "Nothing to draw");
  if (model.preview) {
    const strip = image("strip", model.preview.picture);
    strip.style.animationDuration = `${model.preview.seconds}s`;
    strip.style.animationTimingFunction = `steps(${model.preview.frames})`;
    strip.onload = () => made.classList.add("moves");
    made.append(strip);
  }
  return made;
}

/** Names of one series differ at their ends, so a long one loses its middle. */
function cutInTheMiddle(className, text) {
  const letters = [...text];
  const end = letters.splice(-9).join("");
  return element("span", `line ${className}`, element("span", "start", letters.join("")), element("span", "end", end));
}

function card(model, onClick) {
  const facts = [];
  if (model.triangles !== null) facts.push(counted(model.triangles, "triangle"));
  if (model.bytes !== null) facts.push(fileSize(model.bytes));
  const made = element(
    "button",
    "card",
    stage(model),
    cutInTheMiddle("name", model.parts.at(-1)),
    cutInTheMiddle("faint", model.parts.at(-2) ?? ""),
    element("span", "line faint", element("span", "start", facts.join(" · "))),
    badges(model),
  );
  made.title = model.parts.join("/");
  made.onclick = onClick;
  return made;
}

function section(title, className, items) {
  return items.length === 0 ? [] : [element("h3", className, title), element("ul", "", ...items)];
}

function facts(model) {
  const size = model.bounds?.max.map((most, axis) => rounded(most - model.bounds.min[axis])).join(" × ");
  const rows = {
    Triangles: model.triangles?.toLocaleString("en"),
    Meshes: model.meshes,
    Materials: model.materials,
    "Bones, parts": model.frames,
    Size: size,
    File: model.bytes === null ? null : fileSize(model.bytes),
  };
  const known = Object.entries(rows).filter(([, value]) => value !== null && value !== undefined);
  return element("dl", "", ...known.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

/** What needs the user comes first, since a phone shows these one below another. */
function details(model) {
  const item = (...children) => element("li", "", ...children);
  const note = (text, kind = "faint") => element("span", kind, ` ${text}`);
  const warning = ({ message, code }) => item(message, note(code));
  const clip = ({ name, seconds }) => item(name || "(no name)", note(`${rounded(seconds)} s`));
  const texture = ({ name, size }) => item(name, size ? note(size.join(" × ")) : note("missing", "missing"));
  const twins = model.twins.filter((twin) => twin !== model);
  const lead = [
    element("div", "faint", model.path),
    ...(model.error === null ? [] : [element("p", "broken", model.error)]),
    ...section("Missing textures", "missing", model.missing.map(warning)),
    ...section("Warnings", "warned", model.faults.map(warning)),
  ];
  const rest = [
    ...section("Animations", "", model.clips.map(clip)),
    ...section("Textures", "", model.textures.map(texture)),
    ...section("Same content as", "", twins.map((twin) => item(twin.parts.join("/")))),
    ...section("Handled for you", "", model.handled.map(warning)),
  ];
  return [element("div", "lead", ...lead), element("div", "look", stage(model), facts(model)), element("div", "", ...rest)];
}
