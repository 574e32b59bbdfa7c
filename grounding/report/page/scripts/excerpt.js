// Some items of a long list, in order, with a button in place of each stretch that is left out.

class Excerpt {
  // `draw(index)` makes an item, `wrap(button, first, end)` a gap. A button shows `step` more.
  constructor(parent, { length, thing, step, draw, wrap = (node) => node }) {
    Object.assign(this, { parent, length, thing, step, draw, wrap });
    this.nodes = new Map();
    this.gaps = [];
  }

  include(indices) {
    const fresh = indices.filter((at) => at >= 0 && at < this.length && !this.nodes.has(at));
    if (!fresh.length) return;
    for (const at of new Set(fresh)) this.nodes.set(at, this.draw(at));
    for (const { node } of this.gaps.splice(0)) node.remove();
    // Drawn items never move, so that they keep the focus.
    let [end, following] = [this.length, null];
    for (const at of [...this.nodes.keys(), -1].sort((a, b) => b - a)) {
      if (at + 1 < end) following = this.parent.insertBefore(this.gap(at + 1, end), following);
      const node = this.nodes.get(at);
      if (node && !node.parentNode) this.parent.insertBefore(node, following);
      [end, following] = [at, node];
    }
  }

  gap(first, end) {
    const open = ({ target }) => {
      const hadFocus = target === document.activeElement;
      this.include(range(first, Math.min(end, first + this.step)));
      if (!hadFocus) return;
      const node = this.nodes.get(first);
      if (node.tabIndex < 0) node.tabIndex = -1;
      node.focus({ preventScroll: true });
    };
    const label = counted(end - first, `more ${this.thing}`);
    const node = this.wrap(button(label, open, { className: "more" }));
    this.gaps.push({ node, first, end });
    return node;
  }
}
