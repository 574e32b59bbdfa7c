// What a mark or a cell of a card is linked to: the nodes that light up with it, by class, its
// counterparts on the other side, the charts that follow it, what the readout says of it, and how
// to `show` the others without scrolling the pane that the pointer is `over`.

const LIT_RUNS = 500; // of a mark's runs, so many are drawn unasked

function linksOf(node, card) {
  if (markOfNode.has(node)) return linksOfMark(markOfNode.get(node), node, card);
  if (placeOfCell.has(node)) return linksOfCell(placeOfCell.get(node), node, card);
  return { classes: {}, counterparts: [], charts: [] };
}

function bySection(runs) {
  return [...Map.groupBy(runs, ({ path }) => path.join()).values()];
}

function linksOfMark(mark, node, { tree, nodes, rows, data }) {
  for (const runs of bySection(mark.runs.slice(0, LIT_RUNS))) tree.draw(runs);
  const drawn = bySection(mark.runs)
    .map((runs) => ({ runs, view: tree.viewAt(runs[0].path) }))
    .filter(({ view }) => view);
  const cells = drawn.flatMap(({ view, runs }) => view.cellsOf(runs));
  const [view, first] = [drawn[0]?.view, mark.runs[0]];
  const key = view ? [view.cellAt(first)] : [];
  const own = [nodes.get(mark), rows.get(mark)].filter(Boolean);
  const fact = isClaim(mark) && mark.tag ? mark.subject : explanation(mark);
  return {
    classes: { lit: [...own, ...cells], key, guide: view?.headingsOf(first) ?? [] },
    counterparts: key,
    charts: drawn.map(({ view }) => view.chart).filter(Boolean),
    says: [`“${mark.text}”`, fact, particulars(mark)].filter(Boolean).join(" · "),
    show(over) {
      if (view) showInWindow(key[0], data, () => view.show(first, data));
      for (const other of own) {
        const pane = other.closest(".text, .flags");
        if (other !== node && !pane.contains(over)) reveal(other, pane);
      }
    },
  };
}

function linksOfCell({ view, row, column }, node, card) {
  const claims = view.claims.filter(({ run }) => covers(run, row, column));
  const nodes = claims.map(({ mark }) => card.nodes.get(mark));
  const words = [...new Set(claims.map(({ mark }) => `“${mark.text}”`))].join(", ") || "no mark";
  const value = view.section.rows[row][column] || "empty";
  return {
    classes: { lit: [node, ...nodes], key: [node], guide: view.headingsOf({ row, column }) },
    counterparts: nodes,
    charts: [],
    says: `${view.nameOf({ row, column }) || "This"} is ${value} · ${words}`,
    show: () =>
      nodes.length && showInWindow(nodes[0], card.text, () => reveal(nodes[0], card.text)),
  };
}
