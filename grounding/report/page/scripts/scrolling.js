// Bringing things into view.

// Where the part of the window starts that the bar at its top does not cover.
function windowTop() {
  return Math.max(0, byId("bar").getBoundingClientRect().bottom);
}

// How far to scroll for `low`..`high` to lie within `first`..`last`. What is small is centred.
function shift(low, high, first, last) {
  if (low >= first - 1 && high <= last + 1) return 0;
  if (high - low < (last - first) / 2) return (low + high - first - last) / 2;
  return low < first || high - low > last - first ? low - first : high - last;
}

// Scrolls `pane` alone, so that the page does not move under the pointer. `top` and `left` are
// the pixels that sticky headings cover.
function reveal(node, pane, top = 0, left = 0) {
  const inner = node.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const whole = [outer.top + top, outer.top + pane.clientHeight];
  const visible = [Math.max(whole[0], windowTop()), Math.min(whole[1], innerHeight)];
  pane.scrollBy(
    shift(inner.left, inner.right, outer.left + left, outer.left + pane.clientWidth),
    shift(inner.top, inner.bottom, ...(visible[1] - visible[0] > inner.height ? visible : whole)),
  );
}

// Scrolls the page until the window holds `node`.
function bringIntoWindow(node) {
  const { top, bottom } = node.getBoundingClientRect();
  scrollBy(0, shift(top, bottom, barHeight(), innerHeight));
}

// The height of what stays at the top of the window: on a phone, the bar without the filters.
function barHeight() {
  return byId("top").offsetHeight || byId("bar").offsetHeight;
}
