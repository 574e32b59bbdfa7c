// Printing: all that passes the filters, up to what a browser can lay out, and a line that says so.

const PRINTED_PAGES = 10; // of the screen's

function drawPaper() {
  const { filters } = reader;
  const pages = new Pages(reader.strictly());
  const page = pages.count > PRINTED_PAGES ? Math.min(reader.pages.page, pages.count - 1) : 0;
  const first = page * pages.size;
  const end = first + PRINTED_PAGES * pages.size;
  const changed = Object.keys(filters).filter(
    (key) => filters[key] !== DEFAULTS[key] && !["view", "order", "labels"].includes(key),
  );
  const settings = changed.map((key) => `${FACET_NAMES[key] ?? key} ${filters[key]}`);
  const onward = end < pages.items.length ? page + PRINTED_PAGES + 1 : 1;
  const lines = [
    changed.length && `Filters: ${settings.join("; ")}.`,
    pages.count > PRINTED_PAGES &&
      `Printed here: ${pages.describe(first, end)}. For others, turn to page ${onward} and print again.`,
    checked && `${byId("progress").textContent.trim()}.`,
  ];
  const notice = element("p", { className: "printed" }, [lines.filter(Boolean).join(" ")]);
  byId("paper").replaceChildren(notice, pages.build(first, end, "paper").root);
}

// A browser's preview of print styles sends no beforeprint; real printing switches the medium
// on and off several times between the two events.
let printing = false;
addEventListener("beforeprint", () => {
  printing = true;
  drawPaper();
});
addEventListener("afterprint", () => {
  printing = false;
  byId("paper").replaceChildren();
});
matchMedia("print").onchange = ({ matches }) => matches && !printing && drawPaper();
