// A mark as a row that says why: under a document's text, or in the list with its context.

const CONTEXT = 90; // characters on either side
const UNSUPPORTED = "The data can neither show nor contradict this.";
const markOfNode = new WeakMap(); // for marks in a text and for rows

function subject({ tag, rowName }) {
  return rowName ? `${tag} of ${rowName}` : tag;
}

// What the data holds, in words.
function explanation(mark) {
  if (mark.kind === "unsupported") return UNSUPPORTED;
  return mark.reason || `${subject(mark)} is ${mark.value || "empty"}`;
}

function particulars(mark) {
  const cells = mark.cellCount > 1 && counted(mark.cellCount, "cell");
  const probability = mark.probability !== null && `probability ${mark.probability.toFixed(2)}`;
  return [mark.query, cells, probability].filter(Boolean).join(" · ");
}

function reviewControls(flag) {
  const choice = (status, label) => {
    const toggle = () => review.update([[flag, { status: hasStatus(flag, status) ? "" : status }]]);
    const title = `The flag is ${status} (${status[0]})`;
    return button(label, toggle, { value: status, title });
  };
  const note = element("input", { placeholder: "Note", ariaLabel: "Note", dir: "auto" });
  note.oninput = () => review.update([[flag, { note: note.value }]]);
  return element("div", { className: "controls", role: "group", ariaLabel: "Is the flag right?" }, [
    choice("right", "✓ Right flag"),
    choice("wrong", "✗ Wrong flag"),
    note,
    element("q", { dir: "auto" }), // the note on paper, where it can wrap
  ]);
}

// Shows on the flags within `root` what the reader has said of them.
function showReview(root) {
  for (const node of root.querySelectorAll("mark.error, .finding.flag")) {
    const { status, note } = review.of(markOfNode.get(node));
    node.dataset.status = status;
    if (node.matches("mark")) continue;
    const [right, wrong, input, quote] = node.querySelector(".controls").children;
    for (const choice of [right, wrong]) choice.ariaPressed = choice.value === status;
    if (input.value !== note) input.value = note;
    quote.textContent = note;
  }
}

function findingRow(mark, where) {
  const why = element("p", { className: "why" }, [
    element("span", { className: "reason", dir: "auto" }, [explanation(mark)]),
    element("small", {}, [particulars(mark)]),
  ]);
  const className = isFlag(mark) ? "finding flag" : "finding";
  const node = element("li", { className, tabIndex: -1 }, [
    ...where,
    why,
    isFlag(mark) && reviewControls(mark),
  ]);
  markOfNode.set(node, mark);
  return node;
}

function flagRow(flag) {
  const correction = flag.value && element("ins", { dir: "auto" }, [flag.value]);
  const words = element("b", { dir: "auto" }, [flag.entry.text.slice(...extent(flag))]);
  return findingRow(flag, [element("p", { className: "claim" }, [words, correction])]);
}

function listRow(mark, search) {
  const { text } = mark.entry;
  const [start, end] = sentenceOf(mark);
  // The context is cut at spaces, where there are any.
  const [low, high] = [mark.first - CONTEXT, mark.last + CONTEXT];
  const first = low > start ? low + text.slice(low, mark.first).search(/(?<=\s)|$/) : start;
  const last = high < end ? mark.last + text.slice(mark.last, high).search(/\s?\S*$/) : end;
  const { pieces, nodes } = markedText(text, [mark], search.hits(text), first, last);
  markOfNode.set(nodes.get(mark), mark);
  const words = [first > start && "… ", ...pieces, last < end && " …"];
  const context = element("p", { className: "context", dir: "auto", lang: "" }, words);
  return findingRow(mark, [documentLink(mark.entry, search), context]);
}
