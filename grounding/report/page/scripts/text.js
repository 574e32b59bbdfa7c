// A text with its marks and the search's hits. Labels and corrections are drawn by the style
// sheet, so what a reader copies is the text as it was written.

const LONGEST_LABEL = 24;
const markOfNode = new WeakMap(); // for marks in a text and for rows

// The characters from `first` up to `last`, with the hits among them wrapped.
function withHits(text, hits, first = 0, last = text.length) {
  const pieces = [];
  let done = first;
  for (const hit of hits) {
    if (hit.first >= last) break;
    const [from, to] = [Math.max(done, hit.first), Math.min(last, hit.last)];
    if (from >= to) continue;
    pieces.push(text.slice(done, from), element("b", { className: "hit" }, [text.slice(from, to)]));
    done = to;
  }
  return [...pieces, text.slice(done, last)];
}

function markNode(mark, pieces) {
  const words = isFlag(mark) ? [element("span", {}, pieces)] : pieces;
  const node = element("mark", { className: mark.kind }, words);
  if (mark.replacement) node.dataset.correction = clipped(mark.replacement, 2 * LONGEST_LABEL);
  if (mark.label) node.dataset.label = clipped(mark.label, LONGEST_LABEL);
  markOfNode.set(node, mark);
  return node;
}

// The pieces of a stretch of the text, and each mark's node among them.
function markedText(text, marks, hits, first = 0, last = text.length) {
  const [pieces, nodes] = [[], new Map()];
  let done = first;
  for (const mark of marks) {
    const [from, to] = [mark.first, mark.last].map((at) => Math.max(done, at)); // no word twice
    nodes.set(mark, markNode(mark, withHits(text, hits, from, to)));
    pieces.push(...withHits(text, hits, done, from), nodes.get(mark));
    done = to;
  }
  return { pieces: pieces.concat(withHits(text, hits, done, last)), nodes };
}

// A link to a document, with the search's hits in its id.
function documentLink({ id }, search) {
  const href = `#${encodeURIComponent(id.toWellFormed())}`;
  return element("a", { href, dir: "auto" }, withHits(id, search.hits(id)));
}
