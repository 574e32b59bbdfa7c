// The filters and the pages. Only one page of documents is ever drawn.

const PAGE = 20;
const KINDS = ["number", "string", "category", "word", "error", "unsupported"];

const controls = document.getElementById("filters").elements;
const list = document.getElementById("documents");
const tableBlocks = document.querySelectorAll("script.table");
const tables = [];
const entries = Array.from(document.querySelectorAll("script.document"), readEntry);
const checked = entries.some((entry) => entry.checked);
let found = []; // the entries that pass the filters, each with its marks that do
let page = 0;

// The arrays are html.py's _Mark and _Cell.
function readEntry(block) {
  const entry = JSON.parse(block.textContent);
  entry.marks = entry.marks.map(([before, text, kind, tag, value, probability, at]) => {
    const cell = at && { table: at[0], row: at[1], column: at[2], operator: at[3], terms: at[4] };
    return { before, text, kind, tag, value, probability, cell };
  });
  return entry;
}

function readTable(number) {
  return (tables[number] ??= JSON.parse(tableBlocks[number].textContent));
}

function searchable(entry) {
  const pieces = () => entry.marks.map((mark) => mark.before + mark.text).join("");
  return (entry.searchable ??= `${entry.id}\n${pieces()}${entry.rest}`.toLowerCase());
}

function offerChoices() {
  const marks = entries.flatMap((entry) => entry.marks);
  const byTag = Map.groupBy(marks, (mark) => mark.tag);
  for (const tag of [...byTag.keys()].filter(Boolean).sort()) {
    controls.tag.append(new Option(`${tag} (${grouped(byTag.get(tag).length)})`, tag));
  }
  for (const kind of KINDS.filter((kind) => marks.some((mark) => mark.kind === kind))) {
    const box = element("input", { type: "checkbox", checked: true, value: kind });
    controls.kinds.append(element("label", {}, [box, element("span", { className: kind }, [kind])]));
  }
}

function filter() {
  const [tag, least, order] = [controls.tag.value, +controls.probability.value, controls.order.value];
  const words = controls.search.value.trim().toLowerCase();
  const hidden = Array.from(controls.kinds.querySelectorAll("input:not(:checked)"), (box) => box.value);
  const passes = (mark) =>
    (!tag || mark.tag === tag) && (mark.probability ?? 1) >= least && !hidden.includes(mark.kind);
  const wanted = ({ marks }) =>
    order === "unmarked" ? !marks.length : marks.length || (order !== "marked" && !tag);
  found = entries
    .filter((entry) => !words || searchable(entry).includes(words))
    .map((entry) => ({ entry, marks: entry.marks.filter(passes) }))
    .filter(wanted);
  if (order === "most") found.sort((a, b) => b.marks.length - a.marks.length);
  const part = found.length < entries.length ? `${grouped(found.length)} of ` : "";
  const marks = tally(found.flatMap(({ marks }) => marks), checked);
  document.getElementById("summary").textContent = `${part}${counted(entries.length, "document")} · ${marks}`;
  controls.least.value = least.toFixed(2);
}

function draw(wanted) {
  const pages = Math.max(1, Math.ceil(found.length / PAGE));
  page = Math.max(0, Math.min(Math.trunc(wanted), pages - 1));
  const cards = found
    .slice(page * PAGE, (page + 1) * PAGE)
    .map(({ entry, marks }) => new Card(entry, marks, entry.tables.map(readTable)).node);
  list.replaceChildren(...(cards.length ? cards : [element("p", {}, ["No document matches."])]));
  Object.assign(controls.page, { value: page + 1, max: pages });
  document.getElementById("pages").textContent = `of ${grouped(pages)}`;
  controls.page.parentNode.hidden = pages === 1;
  controls.previous.ariaDisabled = page === 0; // `disabled` would drop the keyboard's focus
  controls.next.ariaDisabled = page === pages - 1;
}

function turnTo(wanted) {
  draw(wanted);
  scrollTo(0, 0);
}

function goTo(index) {
  if (index < 0 || index >= found.length) return;
  if (Math.floor(index / PAGE) !== page) draw(index / PAGE);
  const card = list.children[index % PAGE];
  card.querySelector("a").focus({ preventScroll: true });
  card.scrollIntoView();
}

function followLink() {
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
  if (id) goTo(found.findIndex(({ entry }) => entry.id === id));
}

function onKey(event) {
  const typing = event.target.matches("select, #search, #page");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const at = page * PAGE + [...list.children].indexOf(event.target.closest("article"));
  if (event.key === "j") goTo(at + 1);
  else if (event.key === "k") goTo(at - 1);
  else if (event.key === "/") controls.search.focus();
  else return;
  event.preventDefault();
}

function onInput({ target }) {
  if (target === controls.page) return;
  if (target === controls.labels) return list.classList.toggle("unlabelled", !target.checked);
  filter();
  // Changing which marks show keeps the reader's place; changing the documents does not.
  if (target === controls.probability || controls.kinds.contains(target)) draw(page);
  else turnTo(0);
}

document.addEventListener("input", onInput);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", followLink);
controls.previous.onclick = () => turnTo(page - 1);
controls.next.onclick = () => turnTo(page + 1);
controls.page.onchange = () => turnTo(controls.page.value - 1);
offerChoices();
filter();
draw(0);
followLink();
