// A section of a document's data, and those nested in it.

const FIRST_SECTIONS = 30;

class Tree {
  // `claims` are pairs of a mark and a run whose path leads here or further, `depth` steps down.
  constructor(number, claims, medium, depth = 0) {
    const section = readSection(number);
    const below = Map.groupBy(claims, ({ run }) => run.path[depth]);
    const View = ["record", "heading"].includes(section.form) ? RecordView : TableView;
    this.view = section.rows.length ? new View(section, below.get(undefined) ?? [], medium) : null;
    this.children = new Map();
    const branches = element("div", { className: "branches" });
    const draw = (at) => {
      const child = new Tree(section.children[at], below.get(at) ?? [], medium, depth + 1);
      return this.children.set(at, child).get(at).node;
    };
    const { length } = section.children;
    const marked = claims
      .filter((claim) => markedRows(claim).length)
      .map(({ run }) => run.path[depth]);
    this.excerpt = new Excerpt(branches, { length, thing: "item", step: 50, draw });
    this.excerpt.include([...range(0, FIRST_SECTIONS), ...marked]);
    this.node = this.frame(section, branches);
  }

  frame({ title, form, rows, head, children }, branches) {
    const isHeading = form === "heading";
    const content = [!isHeading && this.view?.node, children.length && branches];
    if (!title) return element("div", { className: "branch" }, content);
    const size = this.view instanceof TableView && head && counted(rows.length - head, "row");
    const summary = element("summary", { dir: "auto" }, [
      isHeading ? this.view.node : title,
      element("small", {}, [size || (!rows.length && !children.length && "empty")]),
    ]);
    return element("details", { className: "branch", open: true }, [summary, ...content]);
  }

  // Draws runs that share their path, and opens the branches that lead to them.
  draw(runs, depth = 0) {
    if (this.node.matches("details")) this.node.open = true;
    const at = runs[0].path[depth];
    if (at === undefined) return this.view.draw(runs);
    this.excerpt.include([at]);
    this.children.get(at).draw(runs, depth + 1);
  }

  // The view of the section that a path leads to, if it is drawn.
  viewAt(path) {
    return path.reduce((above, at) => above?.children.get(at), this)?.view;
  }
}
