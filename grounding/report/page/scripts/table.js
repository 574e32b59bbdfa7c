// A table or a grid. A large one draws its first rows and those that the text speaks of,
// and a wide one is cut into bands of columns.

const WHOLE = { rows: 100, cells: 2000 }; // a larger table starts with FIRST_ROWS only
const SAMPLE_ROWS = 40; // that tell how wide a column is, and whether it has numbers
const PRINTED_BANDS = 40;
const FIRST_ROWS = 8;
const LIT_ROWS = 500; // of a mark's rows, so many are drawn unasked
const BAND_WIDTH = { screen: 700, paper: 112 }; // characters
const NUMERAL = /^[-−+(\p{Sc}\s]*\d[\d.,\s]*[%)\s]*$/u;

class TableView extends CellsView {
  constructor(section, claims, medium) {
    super(section, claims);
    const { rows, head } = section;
    this.headers = spannedHeaders(section);
    this.sample = rows.slice(head, head + SAMPLE_ROWS);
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
    this.excerpt.include(range(0, medium === "paper" ? PRINTED_BANDS : 1));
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
    const headers = element(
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
    const isSmall = rows.length <= WHOLE.rows && rows.length * rows[0].length <= WHOLE.cells;
    band.rows.include(range(0, isSmall ? rows.length : FIRST_ROWS));
    const table = element("table", { ariaLabel: title }, [headers, body]);
    return element("div", { className: "scroller" }, [table]);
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
  }

  draw(runs) {
    for (const [column, own] of Map.groupBy(runs, (run) => run.column)) {
      const rows = own.flatMap(({ row, length }) => range(row, row + length));
      this.include(column, rows.length <= LIT_ROWS ? rows : []);
    }
  }

  // The runs' cells, and the buttons that stand for those which are not drawn.
  cellsOf(runs) {
    const { head } = this.section;
    const gaps = this.bands.flatMap(({ columns, rows }) => {
      const own = rows ? runs.filter(({ column }) => columns.includes(column)) : [];
      const hides = ({ first, end }) =>
        own.some(({ row, length }) => row < head + end && head + first < row + length);
      return rows?.gaps.filter(hides) ?? [];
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
    const isName = this.section.named && column === 0;
    return [this.columnName(column), !isName && this.rowName(row)].filter(Boolean).join(" of ");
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
