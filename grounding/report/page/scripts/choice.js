// The chosen mark, on which the keys act. Only a click or a key changes it: not the pointer's
// moves, and not the focus going to a cell or a control.

const choice = {
  mark: null,

  set(mark) {
    if (mark === this.mark) return;
    this.mark = mark;
    this.show();
    dispatchEvent(new Event("choice"));
  },

  // Rings the mark and its row. A mark that the page no longer draws is no longer chosen.
  show() {
    let drawn = false;
    for (const node of byId("documents").querySelectorAll("mark, .finding")) {
      if (node.classList.toggle("chosen", markOfNode.get(node) === this.mark)) drawn = true;
    }
    if (!drawn) this.mark = null;
  },
};
