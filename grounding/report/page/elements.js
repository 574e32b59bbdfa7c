// What the other scripts share.

// Strings among the children become text nodes: nothing on this page is parsed as markup.
function element(name, properties = {}, children = []) {
  const node = Object.assign(document.createElement(name), properties);
  for (const child of children) node.append(child);
  return node;
}

const grouped = new Intl.NumberFormat("en").format;

function counted(count, thing) {
  return `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;
}

function tally(marks, checked) {
  if (!checked) return counted(marks.length, "span");
  const errors = marks.filter((mark) => mark.kind === "error").length;
  return `${counted(errors, "error")} · ${counted(marks.length - errors, "unsupported claim")}`;
}

// Scrolls `pane` alone, so that the page does not move under the pointer. `top` and `left` are
// the pixels that sticky headings cover.
function reveal(node, pane, top = 0, left = 0) {
  const inner = node.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const shift = (low, high, first, last) =>
    low >= first - 1 && high <= last + 1 ? 0 : (low + high - first - last) / 2;
  pane.scrollBy(
    shift(inner.left, inner.right, outer.left + left, outer.left + pane.clientWidth),
    shift(inner.top, inner.bottom, outer.top + top, outer.top + pane.clientHeight),
  );
}
