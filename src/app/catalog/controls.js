// The address holds the view, and the controls, the list and the details all follow the address.

const FILTERS = {
  All: () => true,
  Animated: (model) => model.animations > 0,
  Broken: (model) => model.error !== null,
  "Missing textures": (model) => model.missing.length > 0,
  Warnings: (model) => model.faults.length > 0,
  Duplicates: (model) => model.twins.length > 1,
};
const ORDERS = {
  path: () => 0,
  triangles: (a, b) => (b.triangles ?? 0) - (a.triangles ?? 0),
  bytes: (a, b) => (b.bytes ?? 0) - (a.bytes ?? 0),
  warnings: (a, b) => b.missing.length + b.faults.length - a.missing.length - a.faults.length,
};
const FIRST_VIEW = {
  search: "",
  show: "All",
  sort: "path",
  play: matchMedia("(prefers-reduced-motion: reduce)").matches ? "off" : "on",
  model: "",
};
const byPath = new Map(models.map((model) => [model.parts.join("/"), model]));

let view = {};
let shown = [];

function viewInAddress() {
  const wanted = { ...FIRST_VIEW, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  if (!Object.hasOwn(FILTERS, wanted.show)) wanted.show = FIRST_VIEW.show;
  if (!Object.hasOwn(ORDERS, wanted.sort)) wanted.sort = FIRST_VIEW.sort;
  return wanted;
}

/** A step is something that Back undoes. */
function go(changes, { isStep }) {
  const wanted = { ...view, ...changes };
  const said = Object.entries(wanted).filter(([name, value]) => value !== FIRST_VIEW[name]);
  const address = `#${new URLSearchParams(said)}`;
  if (isStep) history.pushState({ isOverList: "model" in changes }, "", address);
  else history.replaceState(history.state, "", address);
  show(wanted);
}

function narrow(changes, how) {
  go(changes, how);
  scrollTo(0, 0);
}

function show(wanted) {
  const before = view;
  view = wanted;
  // Setting it would end what an input method is composing.
  if (byId("search").value !== view.search) byId("search").value = view.search;
  byId("order").value = view.sort;
  byId("play").checked = view.play === "on";
  document.body.classList.toggle("playing", view.play === "on");
  if (["search", "show", "sort"].some((name) => view[name] !== before[name])) showList();
  if (view.model !== before.model) showDetails(byPath.get(view.model), byPath.get(before.model));
}

function cardOf(model) {
  return (model.card ??= card(model, () => go({ model: model.parts.join("/") }, { isStep: true })));
}

function showList() {
  const words = searchable(view.search).split(/\s+/);
  const found = models.filter((model) => words.every((word) => model.words.includes(word)));
  shown = found.filter(FILTERS[view.show]).sort(ORDERS[view.sort]);
  const groups = Map.groupBy(shown, (model) => (view.show === "Duplicates" ? model.twins : null));
  shown = [...groups.values()].flat();
  const cards = document.createDocumentFragment();
  for (const [twins, group] of groups) {
    if (twins) cards.append(element("h2", "group", `${twins.length} files with the content of ${twins[0].parts.at(-1)}`));
    for (const model of group) cards.append(cardOf(model));
  }
  byId("cards").replaceChildren(cards);
  byId("none").hidden = shown.length > 0;
  const all = counted(models.length, "model");
  byId("count").value = shown.length === models.length ? all : `${shown.length.toLocaleString("en")} of ${all}`;
  for (const button of byId("filters").children) {
    const count = found.filter(FILTERS[button.value]).length;
    button.lastChild.textContent = count.toLocaleString("en");
    button.disabled = count === 0 && button.value !== view.show && button.value !== "All";
    button.ariaPressed = button.value === view.show;
  }
}

function showDetails(model, before) {
  const dialog = byId("details");
  if (model) {
    byId("details-name").textContent = model.parts.at(-1);
    byId("details-body").replaceChildren(...details(model));
    if (!dialog.open) dialog.showModal();
    byId("details-body").scrollTo(0, 0);
  } else if (before) {
    dialog.close();
    // After Back, the browser first scrolls to where the list was.
    setTimeout(() => landOn(before.card));
  }
}

function landOn(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

function step(by) {
  const next = shown.at((shown.indexOf(byPath.get(view.model)) + by) % shown.length);
  if (next) go({ model: next.parts.join("/") }, { isStep: false });
}

function leaveDetails() {
  if (!view.model || byId("details").open) return;
  if (history.state?.isOverList) history.back();
  else go({ model: "" }, { isStep: false });
}

/** The card that is nearest to the column of `cards[0]`, in the first other line among `cards`. */
function inNextLine([from, ...cards]) {
  let nearest;
  for (const card of cards) {
    if (card.offsetTop === from.offsetTop) continue;
    if (nearest && card.offsetTop !== nearest.offsetTop) break;
    const distance = (one) => Math.abs(one.offsetLeft - from.offsetLeft);
    if (!nearest || distance(card) < distance(nearest)) nearest = card;
  }
  return nearest;
}

function walk(event) {
  const cards = shown.map(cardOf);
  const place = cards.indexOf(event.target);
  const move = {
    ArrowLeft: () => cards[place - 1],
    ArrowRight: () => cards[place + 1],
    ArrowUp: () => inNextLine(cards.slice(0, place + 1).reverse()),
    ArrowDown: () => inNextLine(cards.slice(place)),
    Home: () => cards[0],
    End: () => cards.at(-1),
  }[event.key];
  if (!move || event.altKey || event.metaKey) return;
  event.preventDefault();
  landOn(move());
}

for (const name of Object.keys(FILTERS)) {
  const button = Object.assign(element("button", "", name, element("span", "")), { value: name });
  button.onclick = () => narrow({ show: name }, { isStep: name !== view.show });
  byId("filters").append(button);
}
if (root.at(-1)?.replaceAll(".", "")) {
  document.title = root.at(-1);
  byId("name").textContent = root.at(-1);
}
byId("search").oninput = ({ target }) => narrow({ search: target.value }, { isStep: view.search === "" });
byId("order").onchange = ({ target }) => narrow({ sort: target.value }, { isStep: true });
byId("play").onchange = ({ target }) => go({ play: target.checked ? "on" : "off" }, { isStep: false });
byId("cards").onkeydown = walk;
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("details").onclose = leaveDetails;
byId("details").onkeydown = ({ key, altKey, metaKey }) => {
  if (altKey || metaKey) return;
  if (key === "ArrowLeft") step(-1);
  if (key === "ArrowRight") step(1);
};
addEventListener("popstate", () => show(viewInAddress()));
show(viewInAddress());
