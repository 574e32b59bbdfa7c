// The selection, a page at a time: documents, or the list of their marks.
// A place is `{ entry, mark, offset }`: an item, and how far down the window its top is.

const PAGE_SIZES = { documents: 20, list: 100 };

class Pages {
  constructor(selection) {
    this.selection = selection;
    this.isList = selection.filters.view === "list";
    this.items = this.isList ? selection.listed() : selection.documents;
    this.size = PAGE_SIZES[this.isList ? "list" : "documents"];
    this.count = Math.max(1, Math.ceil(this.items.length / this.size));
    this.page = null;
  }

  // The items from `first` up to `end`: each one's card or row, and their container.
  build(first, end, medium) {
    const view = (item) =>
      this.isList
        ? { node: listRow(item, this.selection.search) }
        : new Card(item, this.selection, medium);
    const views = this.items.slice(first, end).map(view);
    const nodes = views.map(({ node }) => node);
    const root = element(
      this.isList ? "ol" : "div",
      { className: this.isList ? "list" : "" },
      nodes,
    );
    showReview(root, this.selection);
    const nothing = element("p", { className: "nothing" }, [`No ${this.thing()} matches.`]);
    return { views, root: nodes.length ? root : nothing };
  }

  cards() {
    return this.isList ? [] : this.views;
  }

  // The marks of some items, in the order in which the pages draw them.
  marks(items = this.items) {
    return this.isList ? items : items.flatMap(({ marks }) => marks);
  }

  hasSameItems(other) {
    const same = (a, b) => a.length === b.length && a.every((item, at) => item === b[at]);
    const entriesOf = ({ items }) => items.map(({ entry }) => entry);
    return same(entriesOf(this), entriesOf(other)) && same(this.marks(), other.marks());
  }

  thing() {
    return this.isList ? "mark" : "document";
  }

  describe(first, end) {
    const { length } = this.items;
    return `${grouped(first + 1)}–${grouped(Math.min(end, length))} of ${counted(length, this.thing())}`;
  }

  draw(wanted) {
    const page = Math.max(0, Math.min(Math.trunc(wanted) || 0, this.count - 1));
    if (page === this.page) return;
    const first = page * this.size;
    const { views, root } = this.build(first, first + this.size, "screen");
    Object.assign(this, { page, first, views });
    byId("documents").replaceChildren(root);
    choice.show();
    for (const card of this.cards()) card.showFirstHit();
    Object.assign(byId("page"), { value: page + 1, max: this.count });
    byId("pages").textContent = `of ${grouped(this.count)}`;
    byId("range").textContent = this.describe(first, first + this.size);
    for (const pager of document.querySelectorAll(".pager")) {
      const [previous, next] = pager.querySelectorAll("button");
      pager.hidden = this.count === 1;
      previous.ariaDisabled = page === 0; // `disabled` would drop the keyboard's focus
      next.ariaDisabled = page === this.count - 1;
    }
  }

  // The position of a mark's item, or else of the first of its entry; -1 if there is none.
  indexOf({ entry, mark }) {
    const own = this.isList ? this.items.indexOf(mark) : -1;
    return own >= 0 ? own : this.items.findIndex((item) => item.entry === entry);
  }

  // The card or row of an item, on the page that holds it.
  viewAt(index) {
    this.draw(index / this.size);
    return this.views[index - this.first];
  }

  // The card or row that holds the focus, or else the chosen mark.
  current() {
    const holding = (held) => this.views.find(({ node }) => node.contains(held));
    return holding(document.activeElement) ?? holding(document.querySelector("main .chosen"));
  }

  // The position of the current item, if it is in the window; else of the topmost.
  indexInView() {
    const top = windowTop();
    const seen = ({ node }) => {
      const box = node.getBoundingClientRect();
      return box.bottom > top + Math.min(60, box.height / 2) && box.top < innerHeight;
    };
    const view = [this.current(), ...this.views].find((view) => view && seen(view));
    return this.first + Math.max(0, this.views.indexOf(view));
  }

  place() {
    const index = this.indexInView();
    if (!this.items[index]) return null;
    const { node } = this.views[index - this.first];
    const item = this.items[index];
    return {
      entry: item.entry,
      mark: this.isList ? item : choice.mark?.entry === item.entry ? choice.mark : null,
      offset: node.getBoundingClientRect().top,
    };
  }

  // Returns the place's card or row. Without an offset, it goes to the top of the window.
  goTo(place) {
    const index = place ? this.indexOf(place) : -1;
    if (index < 0) return void this.draw(0);
    const view = this.viewAt(index);
    scrollBy(0, view.node.getBoundingClientRect().top - (place.offset ?? barHeight() + 4));
    return view;
  }
}
