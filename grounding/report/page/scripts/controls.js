// Joins the controls and the keys to what they do, and starts the page.

const KINDS = ["number", "string", "category", "word", "error", "unsupported", "supported"];
const form = byId("filters");
let held = null; // the control whose last step further typing or dragging continues

function offerChoices() {
  for (const kind of KINDS.filter((kind) => allMarks.some((mark) => mark.kind === kind))) {
    const box = element("input", { type: "checkbox", value: kind });
    byId("kinds").append(element("label", {}, [box, element("span", { className: kind }, [kind])]));
  }
  byId("order").hidden = byId("having").hidden = entries.length < 2;
  if (!checked) byId("order").options[0].text = "Most marks first";
  for (const node of document.querySelectorAll(".review")) node.hidden = !allMarks.some(isClaim);
  const ranked = allMarks.filter(isRanked);
  byId("labels").parentNode.hidden = byId("overview").hidden = !ranked.length;
  byId("probability").parentNode.hidden = !ranked.length;
  if (checked) {
    byId("labels").nextElementSibling.textContent = "Corrections";
    byId("search").placeholder = "Search texts, notes";
    const [, some, none] = byId("having").options;
    [some.text, none.text] = ["With problems", "Without problems"];
  }
  // The summary keeps one height under every filter, so that nothing below it moves.
  const sizes = FACETS.map((name) => new Set(ranked.map((mark) => mark.facets[name])).size);
  byId("overview").style.setProperty("--rows", Math.max(...sizes));
  byId("overview").open = !matchMedia("(max-width: 50rem)").matches;
}

function showFilters({ filters }) {
  for (const control of form.querySelectorAll("[name]")) {
    if (control.value !== filters[control.name]) control.value = filters[control.name];
  }
  for (const box of byId("kinds").elements)
    box.checked = !filters.hide.split(",").includes(box.value);
  for (const view of byId("views").children) view.ariaPressed = view.value === filters.view;
  byId("least").value = Number(byId("probability").value).toFixed(2);
  byId("labels").checked = filters.labels === "on";
  document.body.classList.toggle("unlabelled", filters.labels !== "on");
}

function changeOf(control) {
  if (control.name) return { [control.name]: control.value };
  if (control.id === "labels") return { labels: control.checked ? "on" : "off" };
  const hidden = [...byId("kinds").elements].filter((box) => !box.checked);
  return { hide: hidden.map((box) => box.value).join() };
}

// The focus comes to a mark or its row by a click or a key. Not every browser gives it to a button.
function chooseAt({ target }) {
  const mark = markOfNode.get(target.closest("mark, .finding"));
  if (mark) choice.set(mark);
}

function onListClick(event) {
  const row = event.target.closest(".list a")?.parentNode;
  if (!row || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  reader.open(markOfNode.get(row));
}

// Browsers limit how often a page may write its address.
let waiting = null;
function rememberSoon() {
  clearTimeout(waiting);
  waiting = setTimeout(() => reader.remember(), 120);
}

form.oninput = ({ target }) => {
  reader.change(changeOf(target), target === held);
  held = target.matches("#search, #probability") ? target : null;
};
form.addEventListener("focusout", () => (held = null));
for (const name of ["pointerdown", "wheel", "popstate"])
  addEventListener(name, () => (held = null));
form.onsubmit = (event) => {
  event.preventDefault();
  byId("search").blur();
};
for (const view of byId("views").children) view.onclick = () => reader.change({ view: view.value });
for (const turn of document.querySelectorAll(".pager button")) {
  turn.onclick = () => reader.turnTo(reader.pages.page + Number(turn.value));
}
byId("page").onchange = ({ target }) => {
  reader.turnTo(Math.max(1, Math.min(Math.trunc(target.value), reader.pages.count)) - 1);
  target.value = reader.pages.page + 1;
};
byId("next-flag").onclick = () => reader.toNextOpenFlag();
byId("export-csv").onclick = () => exportCsv(reader.strictly().listed());
byId("export-review").onclick = exportReview;
byId("open-review").onclick = () => byId("review-file").click();
byId("review-file").onchange = async ({ target }) => {
  if (target.files.length) await openReview(target.files[0]);
  target.value = "";
};
byId("documents").onclick = onListClick;
review.events.addEventListener("change", () => {
  drawProgress();
  reader.refresh();
  for (const card of reader.pages.cards()) card.addReviewedRows();
  showReview(byId("documents"), reader.selection);
  choice.show();
});
byId("documents").addEventListener("focusin", chooseAt, { capture: true });
byId("documents").addEventListener("click", chooseAt, { capture: true });
addEventListener("choice", () => {
  for (const card of reader.pages.cards()) {
    if (card.current && !card.nodes.has(choice.mark)) card.relight(card.resting());
  }
});
addEventListener("scroll", () => scrollY !== shrunkAt && restorePanes());
addEventListener("resize", restorePanes);
addEventListener("filters", () => showFilters(reader));
addEventListener("keydown", onKey);
addEventListener("popstate", () => reader.follow());
addEventListener("scroll", rememberSoon); // not every browser has scrollend
addEventListener("focusin", rememberSoon);
addEventListener("scrollend", () => reader.remember());

// Cards are as tall as the window less the bar.
const fitCards = () => document.body.style.setProperty("--bar", `${barHeight()}px`);
addEventListener("resize", fitCards);

offerChoices();
drawProgress();
fitCards();
reader.follow();
