// The top of the page: counts, the most frequent errors, and the review's progress.

const FACET_NAMES = { type: "type", tag: "column", phrase: "phrase" };
const FACET_ROWS = 30;

// Counts the marks that are `shown`, and names those of `all` that the filters hide.
function tally(shown, all, isChecked) {
  const part = (thing, test) => {
    const [count, total] = [shown, all].map((marks) => marks.filter(test).length);
    if (count === total) return counted(count, thing);
    if (!count) return `${counted(total, thing)} hidden`;
    return `${counted(count, thing)} (${grouped(total - count)} hidden)`;
  };
  const isSpan = (mark) => !isFlag(mark) && mark.kind !== "unsupported";
  const parts = !isChecked || all.some(isSpan) ? [part("span", isSpan)] : [];
  if (isChecked) {
    parts.push(
      part("error", isFlag),
      part("unsupported claim", (m) => m.kind === "unsupported"),
    );
  }
  return parts.join(" · ");
}

// `choose(name, value)` sets a filter.
function drawSummary(selection, choose) {
  const part = selection.count < entries.length ? `${grouped(selection.count)} of ` : "";
  const marks = tally(selection.marks, allMarks, checked);
  byId("summary").textContent = `${part}${counted(entries.length, "document")} · ${marks}`;
  const searched = selection.searched.flatMap((entry) => entry.marks.filter((mark) => mark.tag));
  byId("facets").replaceChildren(...FACETS.map((name) => facet(name, searched, selection, choose)));
  const chip = (name) =>
    button(`${FACET_NAMES[name]}: ${clipped(selection.filters[name], 30)} ×`, () =>
      choose(name, ""),
    );
  byId("chosen").replaceChildren(...FACETS.filter((name) => selection.filters[name]).map(chip));
}

// A facet counts under the other filters, so that its own other values stay on offer.
function facet(name, marks, selection, choose) {
  const groups = Map.groupBy(
    marks.filter((mark) => selection.passes(mark, name)),
    (m) => m[name],
  );
  const ranked = [...groups].sort(([, a], [, b]) => b.length - a.length);
  const draw = (at) => {
    const [value, { length }] = ranked[at];
    const chosen = selection.filters[name] === value;
    const parts = [element("span", { dir: "auto" }, [value]), element("b", {}, [grouped(length)])];
    const node = element("button", { value, title: value, ariaPressed: chosen }, parts);
    node.onclick = () => {
      choose(name, chosen ? "" : value);
      const again = [...byId(`by-${name}`).children].find((other) => other.value === value);
      again?.focus({ preventScroll: true });
    };
    node.style.setProperty("--share", `${(100 * length) / ranked[0][1].length}%`);
    return node;
  };
  const list = element("div", { id: `by-${name}`, className: "facet" });
  new Excerpt(list, { length: ranked.length, thing: FACET_NAMES[name], step: 200, draw }).include(
    range(0, FACET_ROWS),
  );
  const heading = `${checked ? "Errors" : "Spans"} by ${FACET_NAMES[name]}`;
  const size = element("small", {}, [
    ranked.length > 5 && counted(ranked.length, FACET_NAMES[name]),
  ]);
  return element("section", {}, [element("h2", {}, [heading, size]), list]);
}

function drawProgress() {
  const count = (status) => allFlags.filter((flag) => review.of(flag).status === status).length;
  const [right, wrong] = [count("right"), count("wrong")];
  const [bar, words] = byId("progress").children;
  Object.assign(bar, { max: allFlags.length || 1, value: right + wrong });
  const split = right + wrong ? `: ${grouped(right)} right, ${grouped(wrong)} wrong` : "";
  words.replaceChildren(
    `${grouped(right + wrong)} of ${grouped(allFlags.length)} reviewed`,
    element("small", {}, [split]),
  );
}
