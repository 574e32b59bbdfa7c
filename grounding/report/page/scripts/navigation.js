// Where the reader is, and the steps from there.

const reader = {
  filters: DEFAULTS,
  pages: null,
  anchor: null, // the place at which a change of filters began

  select(filters, guest = null, earlier = null) {
    this.filters = filters;
    this.pages = new Pages(new Selection(filters, guest, earlier));
    drawSummary(this.pages.selection, (name, value) => this.change({ [name]: value }));
    dispatchEvent(new Event("filters"));
  },

  // At the very top there is no place to keep, so a fresh page's address stays plain.
  remember(how = "replaceState") {
    const atStart = this.pages.page === 0 && scrollY === 0 && !focusedMark();
    writeAddress(how, this.filters, atStart ? null : this.pages.place());
  },

  // Takes a step that Back undoes, or that `continues` the last one, as typing does.
  step(move, continues = false) {
    if (!continues) this.remember();
    move();
    this.remember(continues ? "replaceState" : "pushState");
  },

  // Changing which marks show keeps the reader's place; changing the documents does not.
  change(changes, continues = false) {
    const stays = Object.keys(changes).every((key) =>
      ["probability", "hide", "labels"].includes(key),
    );
    this.step(() => {
      if (!continues) this.anchor = this.pages.place();
      const place = stays ? this.anchor : null;
      const guest = this.pages.isList ? null : place?.entry;
      notify("");
      this.select({ ...this.filters, ...changes }, guest, stays ? this.pages.selection : null);
      if (!this.pages.goTo(place)) this.scrollToStart();
    }, continues);
  },

  scrollToStart() {
    scrollBy(0, Math.min(0, byId("documents").getBoundingClientRect().top - barHeight()));
  },

  turnTo(page) {
    if (page === this.pages.page || page < 0 || page >= this.pages.count) return;
    this.step(() => {
      this.pages.draw(page);
      this.scrollToStart();
    });
  },

  // Shows what the address asks for.
  follow() {
    const { id, filters, place } = readAddress();
    const wanted = filters ?? { ...this.filters, view: "documents" };
    notify("");
    this.select(wanted, wanted.view === "list" ? null : place?.entry);
    const view = this.pages.goTo(place);
    if (id && !place) notify(`This report has no document “${id}”.`);
    else if (this.pages.selection.guest)
      notify(`“${id}” does not pass the filters, and is shown anyway.`);
    if (!view) scrollTo(0, 0);
    else if (place.mark) this.focusOn(view, place.mark);
    else if (place.offset === undefined)
      view.node.querySelector("a").focus({ preventScroll: true });
    if (place || !id) this.remember();
  },

  focusOn(view, mark) {
    if (!this.pages.isList) return view.focus(mark);
    view.node.focus({ preventScroll: true });
    return view.node;
  },

  goToMark(mark) {
    const view = this.pages.viewAt(this.pages.indexOf({ entry: mark.entry, mark }));
    const node = this.focusOn(view, mark);
    if (this.pages.isList) bringIntoWindow(node);
    else view.present(node);
    this.remember();
  },

  // From a row of the list to its document.
  open(mark) {
    this.step(() => {
      this.select({ ...this.filters, view: "documents" }, mark.entry, this.pages.selection);
      this.pages.goTo({ entry: mark.entry });
    });
    if (this.pages.selection.passes(mark)) this.goToMark(mark);
  },

  // One document, or one row of the list, down or up. The first step takes the one in view.
  moveBy(step) {
    const { pages } = this;
    const at = pages.indexInView();
    const index = pages.views[at - pages.first]?.node.contains(document.activeElement)
      ? at + step
      : at;
    const item = pages.items[index];
    if (!item) return;
    if (pages.isList) this.goToMark(item);
    else pages.goTo({ entry: item.entry }).node.querySelector("a").focus({ preventScroll: true });
  },

  // The flags in the order of the page, starting after the focus, or with the item in view.
  flagsAhead() {
    const { pages } = this;
    const marksOf = (items) => (pages.isList ? items : items.flatMap(({ marks }) => marks));
    const marks = marksOf(pages.items);
    const above = marksOf(pages.items.slice(0, pages.indexInView())).length;
    const start = marks.indexOf(focusedMark()) + 1 || above;
    return [...marks.slice(start), ...marks.slice(0, start)].filter(isFlag);
  },

  toNextFlag() {
    const [flag] = this.flagsAhead();
    if (flag) this.goToMark(flag);
  },

  toPreviousFlag() {
    const flag = this.flagsAhead().findLast((other) => other !== focusedMark());
    if (flag) this.goToMark(flag);
  },

  toNextOpenFlag() {
    const flag = this.flagsAhead().find((other) => review.isOpen(other));
    if (flag) return this.goToMark(flag);
    const left = allFlags.filter((other) => review.isOpen(other)).length;
    const message = left
      ? `No flag is left to review under these filters; ${grouped(left)} more lie outside them.`
      : "Every flag is reviewed.";
    notify(
      message,
      button("Export review", () => byId("export-review").click()),
    );
  },
};
