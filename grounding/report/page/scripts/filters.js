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
  if (!isFlag(mark)) return false;
  const said = review.of(mark);
  return status === "noted" ? Boolean(said.note) : (said.status || "open") === status;
}

class Selection {
  // `filters` has the keys of DEFAULTS. The `guest`, an entry, is shown whatever they say.
  // `earlier` lends its order, so that documents stay where they are while the slider moves.
  constructor(filters, guest = null, earlier = null) {
    this.filters = filters;
    this.search = new Search(filters.search);
    this.hidden = filters.hide.split(",");
    this.searched = entries.filter((entry) => this.search.finds(entry));
    if (filters.view === "list" && filters.search) {
      const marks = this.searched.flatMap((entry) => entry.marks);
      this.near = new Set(marks.filter((mark) => this.search.findsNear(mark)));
    }
    const all = entries.map((entry) => ({
      entry,
      marks: entry.marks.filter((m) => this.passes(m)),
    }));
    this.order = earlier?.order ?? this.ordered(all);
    const found = this.searched.filter((entry) => this.wants(all[entry.index].marks));
    this.marks = found.flatMap((entry) => all[entry.index].marks);
    this.count = found.length;
    this.guest = guest && !found.includes(guest) ? guest : null;
    const shown = new Set([...found, guest]);
    this.documents = this.order.map((at) => all[at]).filter(({ entry }) => shown.has(entry));
  }

  // Whether the mark passes the filters, apart from one facet's.
  passes(mark, apart = null) {
    const { filters } = this;
    return (
      (mark.probability ?? 1) >= filters.probability &&
      !this.hidden.includes(mark.kind) &&
      FACETS.every((name) => !filters[name] || name === apart || mark[name] === filters[name]) &&
      (!filters.status || hasStatus(mark, filters.status)) &&
      (!this.near || this.near.has(mark))
    );
  }

  wants(marks) {
    const { having, status, type, tag, phrase } = this.filters;
    if (having === "none") return !marks.length;
    return marks.length || !(having === "marks" || status || type || tag || phrase);
  }

  // The worst have most errors, then the surest ones, then most other marks.
  ordered(all) {
    const order = [...all.keys()];
    if (this.filters.order !== "worst") return order;
    const weights = all.map(({ marks }) => {
      const flags = marks.filter(isFlag);
      return [flags.length, flags.reduce((sum, flag) => sum + flag.probability, 0), marks.length];
    });
    const excess = (a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
    return order.sort((a, b) => excess(weights[b], weights[a]));
  }

  // The marks that pass, in the order of their documents, with the flags before all others.
  listed() {
    const passed = this.documents.filter(({ entry }) => entry !== this.guest);
    return passed.flatMap(({ marks }) => marks).sort((a, b) => isFlag(b) - isFlag(a));
  }
}
