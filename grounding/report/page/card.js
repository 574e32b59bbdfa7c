// One document: its text beside its tables, each lighting the other.

const HINT = "Point at a mark or a cell, or reach it with Tab.";

class Card {
  // `marks` are those of the entry's marks that pass the filters.
  constructor(entry, marks, tables) {
    this.linked = marks.filter((mark) => mark.cell);
    this.views = tables.map(
      (table, at) => new TableView(table, this.linked.filter(({ cell }) => cell.table === at)),
    );
    this.nodes = new Map(marks.map((mark) => [mark, this.markNode(mark)]));
    this.marks = new Map(Array.from(this.nodes, ([mark, node]) => [node, mark]));
    this.lit = [];
    const pieces = entry.marks.flatMap((mark) => [mark.before, this.nodes.get(mark) ?? mark.text]);
    this.text = element("p", { className: "text", dir: "auto", lang: "" }, [...pieces, entry.rest]);
    this.tables = element("div", { className: "tables" }, this.views.map((view) => view.node));
    this.readout = element("p", { className: "readout", ariaLive: "polite" });
    const link = element("a", { href: `#${encodeURIComponent(entry.id.toWellFormed())}` }, [entry.id]);
    const about = [tally(marks, entry.checked), entry.note].filter(Boolean).join(" · ");
    const heading = element("h2", {}, [link, element("small", {}, [about])]);
    this.node = element("article", {}, [heading, this.text, this.tables, this.readout]);
    this.listen();
    this.light(null);
  }

  markNode(mark) {
    const node = element("mark", { className: mark.kind, tabIndex: 0 }, [mark.text]);
    if (mark.kind === "error") {
      node.replaceChildren(element("del", {}, [mark.text]), element("ins", {}, [mark.value || "empty"]));
    }
    const table = mark.cell && this.views[mark.cell.table].table.name;
    node.dataset.label = mark.cell ? mark.tag.slice(table.length + 1) : mark.tag ?? "unsupported";
    return node;
  }

  listen() {
    const focused = () => (this.node.contains(document.activeElement) ? document.activeElement : null);
    const pointed = ({ target }) => target.closest("mark, .cell");
    // Not pointerover: that also comes when the keyboard scrolls the page under a resting mouse.
    this.node.onpointermove = (event) => this.light(pointed(event) ?? focused());
    this.node.onpointerleave = () => this.light(focused());
    this.node.addEventListener("focusin", ({ target }) => this.light(target));
    this.node.addEventListener("focusout", () => this.light(null));
    this.node.onkeydown = ({ key, target }) => {
      if (key === "Enter") this.cross(target);
      if (key === "Escape") target.blur();
    };
  }

  // Moves the focus to the other side: back where it came from, if that is a counterpart.
  cross(node) {
    const { own } = this.links(node);
    (own.includes(this.origin) ? this.origin : own[0])?.focus();
    this.origin = node;
  }

  // What a mark or a cell stands for: its `own` counterparts, and the `peers` that an operator
  // such as a difference or a rank also draws on.
  links(node) {
    const mark = this.marks.get(node);
    if (mark?.cell) {
      const [place, view] = [mark.cell, this.views[mark.cell.table]];
      const terms = place.terms.map((column) => view.cellAt({ ...place, column }));
      const peers = place.operator ? view.columnAt(place) : terms;
      return { view, place, own: [view.cellAt(place)], peers, says: this.describe(mark) };
    }
    if (mark) return { own: [], peers: [], says: this.describe(mark) };
    const table = this.views.findIndex((view) => view.places.has(node));
    if (table < 0) return { own: [], peers: [] };
    const view = this.views[table];
    const place = view.places.get(node);
    const own = view.marksAt(place);
    const peers = this.linked.filter(
      ({ cell }) => cell.operator && cell.table === table && cell.column === place.column,
    );
    const tag = `${view.table.name}.${view.table.columns[place.column]}`;
    const words = [...new Set(own.map((mark) => `“${mark.text}”`))].join(", ") || "no mark";
    const says = `${this.fact(tag, view, place, node.textContent)} · ${words}`;
    const nodes = (marks) => marks.map((mark) => this.nodes.get(mark));
    return { view, place, own: nodes(own), peers: nodes(peers), says };
  }

  fact(tag, view, place, value) {
    const row = view?.table.rows.length > 1 ? ` of ${view.rowName(place.row)}` : "";
    return `${tag}${row} is ${value || "empty"}`;
  }

  describe({ text, kind, tag, value, probability, cell }) {
    if (!tag) return `“${text}” · the tables can neither show nor contradict this`;
    const fact = this.fact(tag, this.views[cell?.table], cell, value);
    const sure = probability === null ? "" : ` · probability ${probability.toFixed(2)}`;
    return `“${text}” ${kind === "error" ? "is wrong:" : "→"} ${fact}${sure}`;
  }

  light(node) {
    if (node === this.current) return;
    this.current = node;
    for (const lit of this.lit) lit.classList.remove("lit", "peer", "guide");
    const { view, place, own, peers, says } = this.links(node);
    const roles = { lit: says ? [node, ...own] : [], peer: peers, guide: view?.headingsAt(place) ?? [] };
    for (const [role, nodes] of Object.entries(roles)) {
      for (const lit of nodes) lit.classList.add(role);
    }
    this.lit = Object.values(roles).flat();
    this.readout.textContent = says ?? HINT;
    this.readout.classList.toggle("idle", !says);
    if (own.length && this.marks.has(node)) {
      view.show(place);
      reveal(own[0], this.tables);
    } else if (own.length) {
      reveal(own[0], this.text);
    }
  }
}
