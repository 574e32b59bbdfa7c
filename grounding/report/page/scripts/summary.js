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
  const isSpan = (mark) => !isClaim(mark);
  const parts = [
    (!isChecked || all.some(isSpan)) && part("span", isSpan),
    isChecked && part("error", isFlag),
    isChecked && part("unsupported claim", (mark) => mark.kind === "unsupported"),
    all.some(isSupported) && part("supported claim", isSupported),
  ];
  return parts.filter(Boolean).join(" · ");
}

function scoreNode(label, score) {
  const title = "Supported claims as a share of all claims";
  const node = element("b", { className: "score", title }, [`${label} ${twoPlaces(score)}`]);
  node.style.setProperty("--share", `${100 * score}%`);
  return node;
}

// The mean over the documents that have a score, and how many have no claim to score.
function meanScore(documents) {
  const scores = documents.map(({ score }) => score).filter((score) => score !== null);
  const silent = documents.filter((entry) => entry.checked && !entry.marks.length).length;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  return [
    scores.length && scoreNode(entries.length > 1 ? "Mean score" : "Score", mean),
    silent && element("small", {}, [`${counted(silent, "text")} with no claim and no score`]),
  ].filter(Boolean);
}

// `choose(name, value)` sets a filter.
function drawSummary(selection, choose) {
  const { size } = selection.found;
  const part = size < entries.length ? `${grouped(size)} of ` : "";
  const marks = tally(selection.marks, allMarks, checked);
  byId("summary").textContent = `${part}${counted(entries.length, "document")} · ${marks}`;
  byId("mean").replaceChildren(...meanScore([...selection.found]));
  const searched = selection.searched.flatMap((entry) => entry.marks.filter(isRanked));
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
    (mark) => mark.facets[name],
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
  const statuses = Array.from(review.known.keys(), (claim) => review.statusOf(claim));
  const [right, wrong, missed] = ["right", "wrong", "missed"].map(
    (status) => statuses.filter((other) => other === status).length,
  );
  const conflicts = [...review.known.values()].filter(({ conflict }) => conflict).length;
  const [bar, words] = byId("progress").children;
  Object.assign(bar, { max: allFlags.length || 1, value: right + wrong });
  const split = right + wrong ? `: ${grouped(right)} right, ${grouped(wrong)} wrong` : "";
  words.replaceChildren(
    `${grouped(right + wrong)} of ${grouped(allFlags.length)} reviewed`,
    element("small", {}, [split]),
    missed ? ` · ${grouped(missed)} missed` : "",
    conflicts ? ` · ${grouped(conflicts)} in conflict` : "",
  );
}
