// One column of a series as a line, with the points that the text claims.

const CHART = { width: 600, height: 100 };

function svg(name, attributes, children = []) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

// A cell's number, or NaN where it has none or might be read in two ways.
function figure(text) {
  const bare = text.replace(/[\p{Sc}%\s]/gu, "").replace("−", "-");
  if (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(bare)) return Number(bare.replaceAll(",", ""));
  const number = bare ? Number(bare) : NaN;
  return Number.isFinite(number) ? number : NaN;
}

// A section's column, with a point for each row that has a number; null if few have one.
// Documents that share a section share its lines.
function lineOf(section, column) {
  section.lines ??= new Map();
  if (!section.lines.has(column)) section.lines.set(column, traced(section, column));
  return section.lines.get(column);
}

function traced({ rows, head, named, series }, column) {
  if (named && column === 0) return null;
  const body = range(head, head + series);
  const dated = (row) => /^\d{4}-\d\d-\d\d/.test(rows[row][0]) && Date.parse(rows[row][0]);
  const timed = named && body.every((row) => Number.isFinite(dated(row)));
  const points = body
    .map((row) => ({ row, x: timed ? dated(row) : row, y: figure(rows[row][column]) }))
    .filter(({ y }) => !Number.isNaN(y))
    .sort((a, b) => a.x - b.x);
  if (points.length < Math.max(2, body.length / 2)) return null;
  const [first, last, [least, most]] = [points[0], points.at(-1), extremes(points)];
  const place = ({ row, x, y }) => ({
    row,
    x: (CHART.width * (x - first.x)) / (last.x - first.x || 1),
    y: CHART.height * (most.y > least.y ? (most.y - y) / (most.y - least.y) : 0.5),
  });
  const placed = points.map(place);
  const byRow = new Map(placed.map((point) => [point.row, point]));
  return { byRow, path: pathThrough(placed), first, last, least, most };
}

function extremes(points) {
  return [-1, 1].map((sign) => points.reduce((a, b) => (sign * (b.y - a.y) > 0 ? b : a)));
}

// Of the points that share a pixel's width, only the extremes can be seen.
function pathThrough(points) {
  const kept = [...Map.groupBy(points, ({ x }) => Math.round(x)).values()].flatMap((close) =>
    [...new Set(extremes(close))].sort((a, b) => a.x - b.x),
  );
  return `M${kept.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

class Chart {
  // `claims` are pairs of a mark and one of its runs, in the table that `view` draws.
  constructor(view, claims) {
    Object.assign(this, { view, claims, node: element("figure", { className: "chart" }) });
    const claimed = claims.toSorted((a, b) => isFlag(b.mark) - isFlag(a.mark));
    const columns = [...claimed.map(({ run }) => run.column), ...view.section.rows[0].keys()];
    this.column = [...new Set(columns)].find((column) => lineOf(view.section, column));
    if (this.column === undefined) this.node.hidden = true;
    else this.draw(null);
  }

  // Turns to the mark's column, and shades the stretch that the mark rests on.
  light(mark) {
    const charted = ({ run }) => lineOf(this.view.section, run.column);
    const own = this.claims.find((claim) => claim.mark === mark && charted(claim));
    this.column = own?.run.column ?? this.column;
    if (!this.node.hidden) this.draw(mark);
  }

  draw(lit) {
    const { view, column } = this;
    const line = lineOf(view.section, column);
    const claims = this.claims.filter(({ run }) => run.column === column);
    const bands = claims.filter(({ mark }) => mark === lit).map(({ run }) => this.band(line, run));
    const dots = claims
      .filter(({ mark, run }) => run === mark.runs[0] && line.byRow.has(run.row))
      .sort((a, b) => (a.mark === lit) - (b.mark === lit))
      .map(({ mark, run }) => this.dot(line.byRow.get(run.row), mark, mark === lit));
    const box = { viewBox: `0 0 ${CHART.width} ${CHART.height}`, preserveAspectRatio: "none" };
    const drawing = svg("svg", box, [
      svg("path", { class: "band", d: bands.join("") }),
      svg("path", { d: line.path }),
    ]);
    const ends = (className, texts) =>
      element(
        "div",
        { className },
        texts.map((text) => element("span", {}, [text])),
      );
    const [x, y] = [({ row }) => view.rowName(row), ({ row }) => view.section.rows[row][column]];
    const name = view.columnName(column) || view.section.title;
    const about = `${name}, from ${y(line.least)} to ${y(line.most)}`;
    this.node.replaceChildren(
      ends("y", [y(line.most), y(line.least)]),
      element("div", { className: "plot", role: "img", ariaLabel: about }, [drawing, ...dots]),
      element("figcaption", {}, [ends("x", [x(line.first), name, x(line.last)])]),
    );
  }

  band({ byRow }, { row, length }) {
    const points = range(row, row + length)
      .map((at) => byRow.get(at))
      .filter(Boolean);
    if (!points.length) return "";
    const [left, right] = [points[0].x, points.at(-1).x].sort((a, b) => a - b);
    const margin = Math.max(1, CHART.width / (byRow.size - 1) / 2);
    return `M${Math.max(0, left - margin)} 0H${Math.min(CHART.width, right + margin)}V${CHART.height}H${Math.max(0, left - margin)}z`;
  }

  dot({ row, x, y }, mark, isLit) {
    const value = this.view.section.rows[row][this.column];
    const title = `“${mark.text}” · ${this.view.rowName(row)}: ${value}`;
    const node = element("i", { className: `point ${mark.kind}`, title });
    Object.assign(node.style, {
      left: `${(100 * x) / CHART.width}%`,
      top: `${(100 * y) / CHART.height}%`,
    });
    node.classList.toggle("late", x > CHART.width / 2);
    node.classList.toggle("low", y > CHART.height / 2);
    if (isLit) node.dataset.value = value;
    return node;
  }
}
