// A mark as a row that says why: under a document's text, or in the list with its context.

const CONTEXT = 90; // characters on either side
const UNSUPPORTED = "The data can neither show nor contradict this.";

// What the data holds, in words.
function explanation(mark) {
  if (mark.kind === "unsupported") return UNSUPPORTED;
  if (isSupported(mark)) return `Supported: the data gives ${mark.value || "a blank"}.`;
  return mark.reason || `${mark.subject} is ${mark.value || "empty"}`;
}

function particulars(mark) {
  const cells = mark.cellCount > 1 && counted(mark.cellCount, "cell");
  const probability = mark.probability !== null && `probability ${twoPlaces(mark.probability)}`;
  return [mark.query, cells, probability].filter(Boolean).join(" · ");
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
    isClaim(mark) && reviewControls(mark),
  ]);
  markOfNode.set(node, mark);
  return node;
}

function claimRow(claim) {
  const correction = claim.replacement && element("ins", { dir: "auto" }, [claim.replacement]);
  const words = element("b", { dir: "auto" }, [claim.text]);
  return findingRow(claim, [element("p", { className: "claim" }, [words, correction])]);
}

function listRow(mark, search) {
  const { text } = mark.entry;
  const [start, end] = sentenceOf(mark);
  // The context is cut at spaces, where there are any.
  const [low, high] = [mark.first - CONTEXT, mark.last + CONTEXT];
  const first = low > start ? low + text.slice(low, mark.first).search(/(?<=\s)|$/) : start;
  const last = high < end ? mark.last + text.slice(mark.last, high).search(/\s?\S*$/) : end;
  const { pieces } = markedText(text, [mark], search.hits(text), first, last);
  const words = [first > start && "… ", ...pieces, last < end && " …"];
  const context = element("p", { className: "context", dir: "auto", lang: "" }, words);
  return findingRow(mark, [documentLink(mark.entry, search), context]);
}
