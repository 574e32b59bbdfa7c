// The cells of one section. A large table draws its first rows and those that the text speaks
// of, and a wide one is cut into bands of columns.

const WHOLE_ROWS = 40; // a longer table starts with FIRST_ROWS only
const FIRST_ROWS = 8;
const LIT_ROWS = 500; // of a mark's rows, so many are drawn unasked
const FEW_CELLS = 4; // a mark with more has only its first cell marked until it is lit
const LONG_CELL = 32; // characters, beyond which a cell wraps
const BAND_WIDTH = { screen: 700, paper: 112 }; // characters
const NUMERAL = /^[-−+(\p{Sc}\s]*\d[\d.,\s]*[%)\s]*$/u;
const placeOfCell = new WeakMap();

function covers(run, row, column) {
  return run.column === column && run.row <= row && row < run.row + run.length;
}

// What records and tables share. `claims` are pairs of a mark and one of its runs here.
class CellsView {
  constructor(section, claims) {
    Object.assign(this, { section, claims, cells: new Map() }); // by column, then by row
    const evident = ({ mark, run }) => {
      const count = cellCount(mark) <= FEW_CELLS ? run.length : Number(run === mark.runs[0]);
      return range(run.row, run.row + count).map((row) => ({ mark, row, column: run.column }));
    };
    this.marked = Map.groupBy(claims.flatMap(evident), ({ row, column }) => `${row} ${column}`);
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

  nameOf({ row }) {
    return this.section.rows[row][0];
  }

  rowName() {
    return "";
  }

  headingsOf(place) {
    return [this.cellAt(place).previousSibling].filter(Boolean);
  }

  show(place, pane) {
    reveal(this.cellAt(place).parentNode, pane);
  }
}

class TableView extends CellsView {
  constructor(section, claims, medium) {
    super(section, claims);
    const { rows, head } = section;
    this.headers = spannedHeaders(section);
    this.sample = rows.slice(head, head + WHOLE_ROWS);
    this.bands = this.cutIntoBands(BAND_WIDTH[medium]).map((columns) => ({ columns }));
    this.chart = section.series ? new Chart(this, claims) : null;
    const bands = element("div", { className: "bands" });
    const draw = (at) => this.drawBand(this.bands[at]);
    this.excerpt = new Excerpt(bands, {
      length: this.bands.length,
      thing: "column group",
      step: 1,
      draw,
    });
    this.excerpt.include(range(0, medium === "paper" ? WHOLE_ROWS : 1));
    for (const [{ row, column }] of this.marked.values())
      this.include(column, [row - 1, row, row + 1]);
    this.node = element("div", { className: "table" }, [this.chart?.node, bands]);
  }

  cutIntoBands(widest) {
    const { rows, named } = this.section;
    const width = (column) => {
      const words = this.headers.at(-1)?.[column].split(/\s/) ?? [];
      const texts = [...words, ...this.sample.map((row) => row[column])];
      return 2 + Math.min(LONG_CELL, Math.max(...texts.map((text) => text.length)));
    };
    const [names, start] = named ? [[0], width(0)] : [[], 0];
    const bands = [[...names]];
    let used = start;
    for (const column of range(names.length, rows[0].length)) {
      used += width(column);
      if (used > widest) {
        bands.push([...names]);
        used = start + width(column);
      }
      bands.at(-1).push(column);
    }
    return bands;
  }

  drawBand(band) {
    const { rows, head, title } = this.section;
    const { columns } = band;
    const isNumeric = (column) => {
      const filled = this.sample.map((row) => row[column]).filter((text) => /\d/.test(text));
      return 2 * filled.filter((text) => NUMERAL.test(text)).length > filled.length;
    };
    band.numeric = new Set(columns.filter((c) => !(this.section.named && c === 0) && isNumeric(c)));
    band.head = element(
      "thead",
      {},
      range(0, head).map((row) => this.headerRow(row, band)),
    );
    const body = element("tbody");
    band.rows = new Excerpt(body, {
      length: rows.length - head,
      thing: "row",
      step: 200,
      draw: (at) => this.bodyRow(head + at, band),
      wrap: (node) =>
        element("tr", { className: "gap" }, [element("td", { colSpan: columns.length }, [node])]),
    });
    band.rows.include(range(0, rows.length - head > WHOLE_ROWS ? FIRST_ROWS : WHOLE_ROWS));
    const table = element("table", { ariaLabel: title }, [band.head, body]);
    return (band.scroller = element("div", { className: "scroller" }, [table]));
  }

  headerRow(row, { columns, numeric }) {
    const line = element("tr");
    const above = this.headers.slice(0, row + 1);
    columns.forEach((column, at) => {
      const joins =
        at > 0 &&
        above[row][column] &&
        above.every((texts) => texts[column] === texts[columns[at - 1]]);
      if (joins) {
        this.register(line.lastChild, row, column).colSpan++;
        return line.lastChild.classList.remove("stub");
      }
      const cell = Object.assign(this.cell("th", row, column), { scope: "col" });
      cell.textContent = above[row][column];
      cell.classList.toggle("numeric", numeric.has(column) && row === this.section.head - 1);
      cell.classList.toggle("stub", this.section.named && column === 0);
      line.append(cell);
    });
    return line;
  }

  bodyRow(row, { columns, numeric }) {
    const { rows, named, form } = this.section;
    const cells = columns.map((column) => {
      const cell = this.cell(named && column === 0 ? "th" : "td", row, column);
      if (cell.tagName === "TH") Object.assign(cell, { scope: "row" }).classList.add("stub");
      cell.classList.toggle("numeric", numeric.has(column));
      return cell;
    });
    const [first, ...others] = new Set(form === "grid" ? rows[row].filter(Boolean) : []);
    const isHeading = first && !others.length && columns.length > 2 && !NUMERAL.test(first);
    if (isHeading && cells[0].textContent)
      for (const merged of cells.slice(1)) merged.textContent = "";
    return element("tr", { className: isHeading ? "heading" : "" }, cells);
  }

  // Draws these rows of the band that holds the column.
  include(column, rows) {
    const at = this.bands.findIndex(({ columns }) => columns.at(-1) >= column);
    this.excerpt.include([at]);
    this.bands[at].rows.include(rows.map((row) => row - this.section.head));
    return this.bands[at];
  }

  // The runs' cells, and the buttons that stand for those which are too many to draw.
  cellsOf(runs) {
    const gaps = [...Map.groupBy(runs, (run) => run.column)].flatMap(([column, own]) => {
      const rows = own.flatMap(({ row, length }) => range(row, row + length));
      const band = this.include(column, rows.length <= LIT_ROWS ? rows : []);
      const hides = ({ first, end }, at) => first <= at && at < end;
      return band.rows.gaps.filter((gap) =>
        rows.some((row) => hides(gap, row - this.section.head)),
      );
    });
    return [...super.cellsOf(runs), ...gaps.map(({ node }) => node.querySelector("button"))];
  }

  rowName(row) {
    const { rows, named, head } = this.section;
    return row < head ? "" : (named && rows[row][0]) || `row ${row - head + 1}`;
  }

  columnName(column) {
    return [...new Set(this.headers.map((texts) => texts[column]))].filter(Boolean).join(" › ");
  }

  nameOf({ row, column }) {
    return [this.columnName(column), this.rowName(row)].filter(Boolean).join(" of ");
  }

  headingsOf(place) {
    const above = range(0, this.section.head).map((row) => this.cellAt({ ...place, row }));
    return [...above, this.cellAt(place).parentNode.querySelector(".stub")].filter(Boolean);
  }

  show(place, pane) {
    const cell = this.cellAt(place);
    const scroller = cell.closest(".scroller");
    const stub = cell.parentNode.querySelector(".stub");
    const top = place.row < this.section.head ? 0 : scroller.querySelector("thead").offsetHeight;
    reveal(this.bands.length > 1 ? scroller : this.node, pane);
    reveal(cell, scroller, top, stub && stub !== cell ? stub.offsetWidth : 0);
    reveal(cell, pane);
  }
}

// The header rows, with a grid's blanks filled from the merged cell that they belong to.
function spannedHeaders({ rows, head, form }) {
  const headers = rows.slice(0, head).map((texts) => [...texts]);
  if (form !== "grid" || head < 2) return headers;
  headers.forEach((texts, row) => {
    for (const column of range(2, texts.length)) {
      const sameParent = headers
        .slice(0, row)
        .every((above) => above[column] === above[column - 1]);
      if (sameParent) texts[column] ||= texts[column - 1];
    }
  });
  return headers;
}
