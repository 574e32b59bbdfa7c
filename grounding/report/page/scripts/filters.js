// Which documents and marks the reader has asked for, and in which order.

const FACETS = ["type", "tag", "phrase"];
const DEFAULTS = Object.freeze({
  view: "documents",
  search: "",
  order: checked ? "worst" : "given",
  having: "all",
  status: "",
  probability: "0",
  hide: "", // kinds, with commas between
  labels: "on",
  type: "",
  tag: "",
  phrase: "",
});

function hasStatus(mark, status) {
  if (status === "open") return review.isOpen(mark);
  if (status === "noted") return Boolean(review.of(mark).note);
  if (status === "conflict") return Boolean(review.of(mark).conflict);
  return review.statusOf(mark) === status;
}

class Selection {
  // `filters` has the keys of DEFAULTS. The `guest`, an entry, and the `kept` mark are shown
  // whatever they say, but not counted. `earlier` lends its order, so that documents stay where
  // they are while the slider moves or the review goes on.
  constructor(filters, guest = null, earlier = null, kept = null) {
    Object.assign(this, { filters, kept, search: new Search(filters.search) });
    this.hidden = filters.hide.split(",");
    this.searched = entries.filter((entry) => this.search.finds(entry));
    if (filters.view === "list" && this.search.patterns.length) {
      const marks = this.searched.flatMap((entry) => entry.marks);
      this.near = new Set(marks.filter((mark) => this.search.findsNear(mark)));
    }
    const passed = entries.map((entry) => entry.marks.filter((mark) => this.passes(mark)));
    this.order = earlier?.order ?? this.ordered(passed);
    this.found = new Set(this.searched.filter((entry) => this.wants(passed[entry.index])));
    this.guest = this.found.has(guest) ? null : guest;
    const inOrder = this.order.map((at) => ({ entry: entries[at], marks: passed[at] }));
    this.marks = inOrder.flatMap(({ entry, marks }) => (this.found.has(entry) ? marks : []));
    this.documents = inOrder.filter(
      ({ entry }) => this.found.has(entry) || entry === guest || entry === kept?.entry,
    );
    const holder = this.documents.find(({ entry }) => entry === kept?.entry);
    if (holder) holder.marks = kept.entry.marks.filter((m) => m === kept || this.passes(m));
  }

  // Whether the mark passes the filters, apart from one facet's.
  passes(mark, apart = null) {
    const { filters } = this;
    const has = (name) => isRanked(mark) && mark.facets[name] === filters[name];
    return (
      (!isRanked(mark) || mark.probability >= filters.probability) &&
      !this.hidden.includes(mark.kind) &&
      FACETS.every((name) => !filters[name] || name === apart || has(name)) &&
      (!filters.status || hasStatus(mark, filters.status)) &&
      (!this.near || this.near.has(mark))
    );
  }

  // Whether a document is shown, given those of its marks that pass.
  wants(marks) {
    const { having, status, type, tag, phrase } = this.filters;
    const isClean = marks.every(isSupported);
    if (having === "none" ? !isClean : having === "marks" && isClean) return false;
    return marks.length || having === "none" || !(status || type || tag || phrase);
  }

  // The worst have most errors, then the surest ones, then most other marks but supported ones.
  // A text with no score is lower than any with one, as `min_score` has it.
  ordered(passed) {
    const order = [...passed.keys()];
    if (!["worst", "score"].includes(this.filters.order)) return order;
    const weights = passed.map((marks, at) => {
      const flags = marks.filter(isFlag);
      return [
        this.filters.order === "score" ? -(entries[at].score ?? -1) : 0,
        flags.length,
        flags.reduce((sum, flag) => sum + flag.probability, 0),
        marks.length - marks.filter(isSupported).length,
      ];
    });
    const excess = (a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3];
    return order.sort((a, b) => excess(weights[b], weights[a]));
  }

  // The marks that are shown, in the order of their documents: flags first, supported claims last.
  listed() {
    const shown = this.documents.flatMap(({ entry, marks }) =>
      this.found.has(entry) ? marks : marks.filter((mark) => mark === this.kept),
    );
    return shown.sort((a, b) => isFlag(b) - isFlag(a) || isSupported(a) - isSupported(b));
  }
}
