// The cells of one section. A claim is a pair of a mark and one of its runs.

const FEW_CELLS = 4; // a mark with more has only its first cell marked until it is lit
const LONG_CELL = 32; // characters, beyond which a cell wraps
const placeOfCell = new WeakMap();

// The rows of a claim that are marked, and so drawn, from the start.
function markedRows({ mark, run }) {
  const count = mark.cellCount <= FEW_CELLS ? run.length : Number(run === mark.runs[0]);
  return range(run.row, run.row + count);
}

function covers(run, row, column) {
  return run.column === column && run.row <= row && row < run.row + run.length;
}

// What records and tables share.
class CellsView {
  constructor(section, claims) {
    Object.assign(this, { section, claims, cells: new Map() }); // by column, then by row
    const places = ({ mark, run }) =>
      markedRows({ mark, run }).map((row) => ({ mark, row, column: run.column }));
    this.marked = Map.groupBy(claims.flatMap(places), ({ row, column }) => `${row} ${column}`);
  }

  cell(name, row, column) {
    const text = this.section.rows[row][column];
    const node = element(name, { className: "cell", dir: "auto" }, [text]);
    const marks = this.marksOn(row, column);
    const mark = marks.find(isFlag) ?? marks.find(({ kind }) => kind !== "word") ?? marks[0];
    if (mark) Object.assign(node, { tabIndex: 0 }).classList.add("marked", mark.kind);
    if (text.length > LONG_CELL) node.classList.add(/\s/.test(text) ? "prose" : "token");
    placeOfCell.set(node, { view: this, row, column });
    return this.register(node, row, column);
  }

  register(node, row, column) {
    if (!this.cells.has(column)) this.cells.set(column, new Map());
    this.cells.get(column).set(row, node);
    return node;
  }

  marksOn(row, column) {
    return (this.marked.get(`${row} ${column}`) ?? []).map(({ mark }) => mark);
  }

  cellAt({ row, column }) {
    return this.cells.get(column)?.get(row);
  }

  // The drawn cells of some runs.
  cellsOf(runs) {
    return runs.flatMap(({ row, column, length }) =>
      range(row, row + length)
        .map((at) => this.cellAt({ row: at, column }))
        .filter(Boolean),
    );
  }
}

class RecordView extends CellsView {
  constructor(section, claims) {
    super(section, claims);
    const field = ([name], row) =>
      element("div", {}, [element("dt", { dir: "auto" }, [name]), this.cell("dd", row, 1)]);
    this.node =
      section.form === "heading"
        ? this.cell("span", 0, 1)
        : element("dl", {}, section.rows.map(field));
  }

  draw() {} // a record is always whole

  nameOf({ row }) {
    return this.section.rows[row][0];
  }

  headingsOf(place) {
    return [this.cellAt(place).previousSibling].filter(Boolean);
  }

  show(place, pane) {
    reveal(this.cellAt(place).parentNode, pane);
  }
}
