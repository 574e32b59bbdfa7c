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
  const count = (kind) => marks.filter((mark) => mark.kind === kind).length;
  const [errors, claims] = [count("error"), count("unsupported")];
  const spans = marks.length - errors - claims;
  const parts = spans || !checked ? [counted(spans, "span")] : [];
  if (checked) parts.push(counted(errors, "error"), counted(claims, "unsupported claim"));
  return parts.join(" · ");
}

// Scrolls `pane` alone, so that the page does not move under the pointer. `top` and `left` are
// the pixels that sticky headings cover.
function reveal(node, pane, top = 0, left = 0) {
  const inner = node.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const shift = (low, high, first, last) =>
    low >= first - 1 && high <= last + 1 ? 0 : (low + high - first - last) / 2;
  const whole = [outer.top + top, outer.top + pane.clientHeight];
  // The window may show only a part of the pane, between the filters and the readout.
  const [filters, readout] = [document.forms.filters, pane.closest("article").lastChild];
  const first = Math.max(whole[0], filters.getBoundingClientRect().bottom, 0);
  const last = Math.min(whole[1], innerHeight - readout.offsetHeight);
  pane.scrollBy(
    shift(inner.left, inner.right, outer.left + left, outer.left + pane.clientWidth),
    shift(inner.top, inner.bottom, ...(last - first > inner.height ? [first, last] : whole)),
  );
}
