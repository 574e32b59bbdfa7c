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

let shrunkAt = null; // how far the page was scrolled

// Calls `scroll`, which reveals `node` in `pane`. If that leaves it in a part of the pane outside
// the window, the pane shrinks to the part inside, so that it can scroll further. Its margins
// take up the rest, and nothing else moves.
function showInWindow(node, pane, scroll) {
  scroll();
  const [inner, outer] = [node, pane].map((part) => part.getBoundingClientRect());
  const above = Math.max(0, windowTop() - outer.top);
  const below = Math.max(0, outer.bottom - innerHeight);
  const height = outer.height - above - below;
  const isOutside = inner.top < windowTop() || inner.bottom > innerHeight;
  if (!isOutside || height < inner.height || pane.classList.contains("shrunk")) return;
  shrunkAt = scrollY;
  pane.classList.add("shrunk");
  pane.style.cssText = `height: ${height}px; margin-block: ${above}px ${below}px`;
  scroll();
}

function restorePanes() {
  for (const pane of document.querySelectorAll(".shrunk")) {
    pane.classList.remove("shrunk");
    pane.style.cssText = "";
  }
}

// Scrolls the page until the window holds `node`.
function bringIntoWindow(node) {
  restorePanes();
  const { top, bottom } = node.getBoundingClientRect();
  scrollBy(0, shift(top, bottom, barHeight(), innerHeight));
}

// The height of what stays at the top of the window: on a phone, the bar without the filters.
function barHeight() {
  return byId("top").offsetHeight || byId("bar").offsetHeight;
}
