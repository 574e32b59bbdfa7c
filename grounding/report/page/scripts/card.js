// One document: its text and its flags beside its data, each lighting the others.

const HINT = "Choose a mark or a cell.";
const crossedFrom = new WeakMap();

// The mark that has the focus, or whose row has, or from which Enter led to the focused cell.
function focusedMark() {
  const node = document.activeElement;
  return markOfNode.get(node.closest("mark, .finding") ?? crossedFrom.get(node)) ?? null;
}

class Card {
  // `marks` are those of the entry's marks that the selection passes.
  constructor({ entry, marks }, selection, medium = "screen") {
    const { search } = selection;
    const { pieces, nodes } = markedText(entry.text, marks, search.hits(entry.text));
    for (const [mark, node] of nodes) markOfNode.set(Object.assign(node, { tabIndex: 0 }), mark);
    this.nodes = nodes;
    this.rows = new Map(marks.filter(isFlag).map((flag) => [flag, flagRow(flag)]));
    const claims = marks.flatMap((mark) => mark.runs.map((run) => ({ mark, run })));
    this.tree = new Tree(entry.data, claims, medium);
    this.text = element("p", { className: "text", dir: "auto", lang: "" }, pieces);
    this.flags = element("ol", { className: "flags", ariaLabel: "Flags" }, this.rows.values());
    this.data = element("div", { className: "data" }, [this.tree.node]);
    this.readout = element("p", { className: "readout", ariaLive: "polite" });
    const outside = entry === selection.guest && "outside the filters";
    const about = [tally(marks, entry.marks, entry.checked), outside].filter(Boolean).join(" · ");
    this.node = element("article", {}, [
      element("h2", {}, [
        documentLink(entry, search),
        element("small", {}, [about]),
        entry.note && element("small", { className: "warning" }, [entry.note]),
      ]),
      element("div", { className: "words" }, [this.text, this.flags]),
      element("div", { className: "evidence" }, [this.readout, this.data]),
    ]);
    Object.assign(this, { lit: [], charts: [] });
    this.listen();
    this.light(null);
  }

  listen() {
    const source = (node) =>
      this.node.contains(node) ? node.closest("mark, .finding, .cell") : null;
    const focused = () => source(document.activeElement);
    // Not pointerover: that also comes when the keyboard scrolls the page under a resting mouse.
    this.node.onpointermove = ({ target, pointerType, buttons }) => {
      if (pointerType === "touch" || buttons) return;
      // A chosen mark keeps its cells lit while the reader looks through them.
      const studying = markOfNode.has(focused()) && this.data.contains(target);
      this.light((!studying && source(target)) || focused());
    };
    this.node.onpointerleave = () => this.light(focused());
    this.node.addEventListener("focusin", ({ target }) => this.light(source(target)));
    this.node.addEventListener("focusout", ({ target, relatedTarget }) => {
      crossedFrom.delete(target);
      this.light(source(relatedTarget));
    });
    // Drawing more rows leaves the focus, and so the light, where it is.
    this.data.onmousedown = (event) =>
      void (event.target.matches(".more") && event.preventDefault());
    this.node.onclick = ({ target }) => {
      const chosen = target.closest("mark, .claim, .why") && getSelection().isCollapsed;
      if (chosen) this.present(source(target));
      else if (target.matches(".more")) this.relight(focused());
    };
    this.node.onkeydown = (event) => {
      if (event.key !== "Enter" || !event.target.matches("mark, .finding, .cell")) return;
      event.preventDefault();
      this.cross(event.target);
    };
  }

  focus(mark) {
    const node = this.nodes.get(mark);
    node?.focus({ preventScroll: true });
    return node;
  }

  // Scrolls all that is needed for a mark, its reason and its first cell to be seen together.
  present(node) {
    bringIntoWindow(this.node);
    reveal(node, node.closest(".text, .flags"));
    this.relight(node).show();
  }

  showFirstHit() {
    const hit = this.text.querySelector(".hit");
    if (hit) reveal(hit, this.text);
  }

  // Moves the focus to the other side: back where it came from, if that is a counterpart.
  cross(node) {
    const { counterparts } = linksOf(node, this);
    (counterparts.includes(this.origin) ? this.origin : counterparts[0])?.focus();
    this.origin = node;
    crossedFrom.set(document.activeElement, node);
  }

  light(node) {
    if (node !== this.current) this.relight(node).show?.();
  }

  relight(node) {
    this.current = node;
    for (const lit of this.lit) lit.classList.remove("lit", "key", "guide");
    const links = linksOf(node, this);
    const { classes, charts, says } = links;
    for (const [name, nodes] of Object.entries(classes)) {
      for (const lit of nodes) lit.classList.add(name);
    }
    for (const chart of new Set([...this.charts, ...charts])) chart.light(markOfNode.get(node));
    Object.assign(this, { lit: Object.values(classes).flat(), charts });
    Object.assign(this.readout, { textContent: says ?? HINT, title: says ?? "" });
    this.readout.classList.toggle("idle", !says);
    return links;
  }
}
