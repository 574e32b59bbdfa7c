// One document: its text and its flags beside its data, each lighting the others.

const HINT = "Choose a mark or a cell.";

class Card {
  // `marks` are those of the entry's marks that the selection passes.
  constructor({ entry, marks }, selection, medium = "screen") {
    const { search } = selection;
    const { pieces, nodes } = markedText(entry.text, marks, search.hits(entry.text));
    for (const node of nodes.values()) node.tabIndex = 0;
    Object.assign(this, { nodes, selection });
    const listed = marks.filter((mark) => isFlag(mark) || review.hasSpoken(mark));
    this.rows = new Map(listed.map((claim) => [claim, claimRow(claim)]));
    const claims = marks.flatMap((mark) => mark.runs.map((run) => ({ mark, run })));
    this.tree = new Tree(entry.data, claims, medium);
    this.text = element("p", { className: "text", dir: "auto", lang: "" }, pieces);
    this.flags = element("ol", { className: "flags", ariaLabel: "Claims" }, this.rows.values());
    this.data = element("div", { className: "data" }, [this.tree.node]);
    this.readout = element("p", { className: "readout", ariaLive: "polite" });
    const isSilent = entry.checked && !entry.marks.length;
    const counts = isSilent ? "no claim, so no score" : tally(marks, entry.marks, entry.checked);
    const about = selection.found.has(entry) ? counts : `${counts} · outside the filters`;
    this.node = element("article", {}, [
      element("h2", {}, [
        documentLink(entry, search),
        entry.score !== null && scoreNode("score", entry.score),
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

  // The mark, row or cell that holds a node of this card.
  source(node) {
    return this.node.contains(node) ? node.closest("mark, .finding, .cell") : null;
  }

  // What is lit while the pointer is on nothing.
  resting(focused = document.activeElement) {
    return this.source(focused) ?? this.nodes.get(choice.mark) ?? null;
  }

  listen() {
    // Not pointerover: that also comes when the keyboard scrolls the page under a resting mouse.
    this.node.onpointermove = ({ target, pointerType, buttons }) => {
      if (pointerType === "touch" || buttons) return;
      // A chosen mark keeps its cells lit while the reader looks through them.
      const studying = markOfNode.has(this.resting()) && this.data.contains(target);
      this.light((!studying && this.source(target)) || this.resting(), target);
    };
    this.node.onpointerleave = () => this.light(this.resting());
    this.node.addEventListener("focusin", ({ target }) => {
      // After a click, the row waits for the button's release: it may move what is under it.
      if (target.matches("mark:focus-visible")) this.openRow(markOfNode.get(target));
      this.light(this.resting(target));
    });
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.source(relatedTarget)) this.relight(this.resting(null));
    });
    // Drawing more rows leaves the focus, and so the light, where it is.
    this.data.onmousedown = (event) =>
      void (event.target.matches(".more") && event.preventDefault());
    this.node.onclick = ({ target }) => {
      const chosen = target.closest("mark, .claim, .why") && getSelection().isCollapsed;
      if (chosen) this.present(this.source(target));
      else if (target.matches(".more")) this.relight(this.resting());
    };
    this.node.onkeydown = (event) => {
      if (event.key !== "Enter" || !event.target.matches("mark, .finding, .cell")) return;
      event.preventDefault();
      this.cross(event.target);
    };
  }

  // Gives a claim that is no flag its row. The last such row goes, unless the reader has used it.
  openRow(claim) {
    if (!isClaim(claim) || this.rows.has(claim)) return;
    if (this.opened && !review.hasSpoken(this.opened)) {
      this.rows.get(this.opened).remove();
      this.rows.delete(this.opened);
    }
    this.opened = claim;
    this.addRow(claim);
    showReview(this.flags, this.selection);
    choice.show();
  }

  addRow(claim) {
    const next = [...this.flags.children].find((row) => markOfNode.get(row).index > claim.index);
    this.rows.set(claim, this.flags.insertBefore(claimRow(claim), next ?? null));
  }

  addReviewedRows() {
    for (const mark of this.nodes.keys()) {
      if (!this.rows.has(mark) && review.hasSpoken(mark)) this.addRow(mark);
    }
  }

  // Scrolls all that is needed for a mark, its reason and its first cell to be seen together.
  present(node) {
    this.openRow(markOfNode.get(node));
    bringIntoWindow(this.node);
    reveal(node, node.closest(".text, .flags"));
    this.relight(node).show();
  }

  showFirstHit() {
    for (const pane of [this.text, this.flags]) {
      const hit = pane.querySelector(".hit");
      if (hit) reveal(hit, pane);
    }
  }

  // Moves the focus to the other side: back where it came from, if that is a counterpart.
  cross(node) {
    const { counterparts } = linksOf(node, this);
    (counterparts.includes(this.origin) ? this.origin : counterparts[0])?.focus();
    this.origin = node;
  }

  light(node, over = null) {
    if (node !== this.current) this.relight(node).show?.(over);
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
