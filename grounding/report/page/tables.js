// One table of a document. A long one shows its first rows and those that the text speaks of.

const FIRST_ROWS = 40;
const MORE_ROWS = 200;
const LONG_CELL = 40; // characters, beyond which a cell wraps
const NUMERAL = /^[-−+]?[\d.,]+%?$/;

class TableView {
  // `marks` are those that point into this table.
  constructor(table, marks) {
    this.table = table;
    this.marks = Map.groupBy(marks, ({ cell }) => `${cell.row} ${cell.column}`);
    this.cells = new Map(); // by row, then by column
    this.places = new Map(); // the inverse
    const { name, rows } = table;
    this.pane = element("div", { className: "scroller" }, [
      rows.length === 1 ? this.record() : this.grid(marks),
    ]);
    const size = element("small", {}, [rows.length === 1 ? "" : counted(rows.length, "row")]);
    this.node = element("section", {}, [element("h3", { dir: "auto" }, [name, size]), this.pane]);
    this.node.classList.toggle("long", rows.length > 8);
  }

  rowName(row) {
    const { rows, ids, naming } = this.table;
    return (naming && rows[row][0]) || `row ${ids[row]}`;
  }

  marksAt({ row, column }) {
    return this.marks.get(`${row} ${column}`) ?? [];
  }

  cellAt({ row, column }) {
    return this.cells.get(row)[column];
  }

  columnAt({ column }) {
    return Array.from(this.cells.values(), (cells) => cells[column]);
  }

  // The headings that say what a cell is.
  headingsAt({ row, column }) {
    const names = this.cells.size > 1 ? [this.cells.get(row)[0].parentNode.firstChild] : [];
    return [this.headings[column], ...names];
  }

  show(place) {
    const [heading, name] = this.headingsAt(place);
    const cell = this.cellAt(place);
    if (name) reveal(cell, this.pane, heading.offsetHeight, cell === name ? 0 : name.offsetWidth);
    else reveal(cell, this.pane);
  }

  record() {
    this.headings = this.table.columns.map((name) => element("dt", { dir: "auto" }, [name]));
    const cells = this.rowCells(0, () => "dd");
    return element("dl", {}, cells.map((cell, at) => element("div", {}, [this.headings[at], cell])));
  }

  grid(marks) {
    const { name, columns, rows, naming } = this.table;
    const heading = (text) => element("th", { scope: "col", dir: "auto" }, [text]);
    const first = rows.slice(0, FIRST_ROWS);
    this.headings = columns.map(heading);
    this.numeric = columns.map((_, column) => first.some((row) => NUMERAL.test(row[column])));
    this.headings.forEach((node, column) => node.classList.toggle("numeric", this.numeric[column]));
    const wanted = [...new Set([...first.keys(), ...marks.map(({ cell }) => cell.row)])];
    const body = element("tbody");
    let next = 0;
    for (const row of wanted.sort((a, b) => a - b)) {
      body.append(...this.gap(next, row), this.row(row));
      next = row + 1;
    }
    body.append(...this.gap(next, rows.length));
    const head = element("tr", {}, naming ? this.headings : [heading("row"), ...this.headings]);
    return element("table", { ariaLabel: name }, rows.length ? [element("thead", {}, [head]), body] : []);
  }

  row(row) {
    const { ids, naming } = this.table;
    const cells = this.rowCells(row, (column) => (naming && column === 0 ? "th" : "td"));
    cells.forEach((cell, column) => cell.classList.toggle("numeric", this.numeric[column]));
    const line = element("tr", {}, naming ? cells : [element("th", {}, [ids[row]]), ...cells]);
    Object.assign(line.firstChild, { scope: "row", title: `row ${ids[row]}` });
    return line;
  }

  rowCells(row, nameOf) {
    const cells = this.table.rows[row].map((text, column) => {
      const cell = element(nameOf(column), { className: "cell", dir: "auto" }, [text]);
      const marks = this.marksAt({ row, column });
      const mark = marks.find(({ kind }) => kind !== "word") ?? marks[0];
      if (text.length > LONG_CELL) cell.classList.add("prose");
      if (mark) Object.assign(cell, { tabIndex: 0 }).classList.add("marked", mark.kind);
      this.places.set(cell, { row, column });
      return cell;
    });
    this.cells.set(row, cells);
    return cells;
  }

  // A button in place of the rows from `first` up to `end`, if there are any.
  gap(first, end) {
    if (first === end) return [];
    const count = Math.min(MORE_ROWS, end - first);
    const button = element("button", {}, [`Show ${count} of ${counted(end - first, "more row")}`]);
    const colSpan = this.table.columns.length + (this.table.naming ? 0 : 1);
    const line = element("tr", { className: "gap" }, [element("td", { colSpan }, [button])]);
    button.onclick = () => {
      const rows = Array.from({ length: count }, (_, at) => this.row(first + at));
      line.replaceWith(...rows, ...this.gap(first + count, end));
      Object.assign(rows[0].firstChild, { tabIndex: 0 }).focus();
    };
    return [line];
  }
}
