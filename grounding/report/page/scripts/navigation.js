// Where the reader is, and the steps from there.

const reader = {
  filters: DEFAULTS,
  selection: null,
  pages: null, // as they are drawn, which lags behind the selection while a note is written
  anchor: null, // the place at which a change of filters began

  select(filters, guest = null, earlier = null) {
    this.filters = filters;
    this.count(new Selection(filters, guest, earlier));
    this.pages = new Pages(this.selection);
    dispatchEvent(new Event("filters"));
  },

  count(selection) {
    this.selection = selection;
    drawSummary(selection, (name, value) => this.change({ [name]: value }));
  },

  // Applies the filters to the review as it now is. The `kept` mark stays on the page though it
  // passes them no longer, so that the reader can add a note or think again.
  refresh(kept = choice.mark) {
    if (!this.filters.status && !this.filters.search) return;
    this.count(new Selection(this.filters, this.selection.guest, this.selection, kept));
    const [drawn, fresh] = [this.pages, new Pages(this.selection)];
    if (document.activeElement.matches("textarea") || fresh.hasSameItems(drawn)) return;
    const [place, hadFocus] = [drawn.place(), byId("documents").contains(document.activeElement)];
    this.pages = fresh;
    if (place && fresh.indexOf(place) >= 0) fresh.goTo(place);
    else fresh.draw(drawn.page);
    if (hadFocus && choice.mark) this.present(choice.mark);
  },

  // What passes the filters and nothing else, for a file or for paper.
  strictly() {
    return new Selection(this.filters, null, this.selection);
  },

  // At the very top there is no place to keep, so a fresh page's address stays plain.
  remember(how = "replaceState") {
    const atStart = this.pages.page === 0 && scrollY === 0 && !choice.mark;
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
      if (!stays) choice.set(null);
      this.select({ ...this.filters, ...changes }, guest, stays ? this.selection : null);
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
    choice.set(null);
    this.select(wanted, wanted.view === "list" ? null : place?.entry);
    const view = this.pages.goTo(place);
    if (id && !place) notify(`This report has no document “${id}”.`);
    else if (this.selection.guest)
      notify(`“${id}” does not pass the filters, and is shown anyway.`);
    if (!view) scrollTo(0, 0);
    else if (place.mark) this.focusOn(view, place.mark);
    else if (place.offset === undefined)
      view.node.querySelector("a").focus({ preventScroll: true });
    if (place || !id) this.remember();
  },

  // Chooses a mark, and returns its node; there is none if the filters hide it.
  focusOn(view, mark) {
    const node = this.pages.isList ? view.node : view.nodes.get(mark);
    if (!node) return null;
    choice.set(mark);
    view.openRow?.(mark);
    node.focus({ preventScroll: true });
    return node;
  },

  present(mark) {
    const view = this.pages.viewAt(this.pages.indexOf({ entry: mark.entry, mark }));
    const node = this.focusOn(view, mark);
    if (this.pages.isList) bringIntoWindow(node);
    else view.present(node);
  },

  goToMark(mark) {
    this.refresh(mark);
    this.present(mark);
    this.remember();
  },

  // From a row of the list to its document.
  open(mark) {
    this.step(() => {
      this.select({ ...this.filters, view: "documents" }, mark.entry, this.selection);
      this.pages.goTo({ entry: mark.entry });
    });
    if (this.selection.passes(mark)) this.goToMark(mark);
  },

  // One document, or one row of the list, down or up. The first step takes the one in view.
  moveBy(step) {
    const { pages } = this;
    const at = pages.indexInView();
    const isCurrent = pages.views[at - pages.first] === pages.current();
    const item = pages.items[isCurrent ? at + step : at];
    if (!item) return;
    if (pages.isList) return this.goToMark(item);
    choice.set(null);
    this.refresh();
    this.pages.goTo({ entry: item.entry })?.node.querySelector("a").focus({ preventScroll: true });
  },

  // The flags in the order of the page, starting after the chosen mark, or with the item in view.
  // A review filter makes stops of the other claims that pass it too.
  flagsAhead() {
    const { pages, selection, filters } = this;
    const marks = pages.marks();
    const above = pages.marks(pages.items.slice(0, pages.indexInView())).length;
    const start = marks.indexOf(choice.mark) + 1 || above;
    const isStop = (mark) => (filters.status || isFlag(mark)) && selection.passes(mark);
    return [...marks.slice(start), ...marks.slice(0, start)].filter(isStop);
  },

  toNextFlag() {
    const [flag] = this.flagsAhead();
    if (flag) this.goToMark(flag);
  },

  toPreviousFlag() {
    const flag = this.flagsAhead().findLast((other) => other !== choice.mark);
    if (flag) this.goToMark(flag);
  },

  // To the next flag with no mark; under a review filter, to the next claim that passes it.
  toNextOpenFlag() {
    const { status } = this.filters;
    const flag = this.flagsAhead().find((other) => status || review.isOpen(other));
    if (flag) return this.goToMark(flag);
    if (status && status !== "open") return notify("Nothing more passes these filters.");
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
