// Making elements and words.

const byId = (id) => document.getElementById(id);

// Strings among the children become text nodes: nothing on this page is parsed as markup.
function element(name, properties = {}, children = []) {
  const node = Object.assign(document.createElement(name), properties);
  for (const child of children) if (child) node.append(child);
  return node;
}

function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, [label]);
}

const grouped = new Intl.NumberFormat("en").format;
const twoPlaces = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  roundingMode: "halfEven", // as the terminal rounds
}).format;

function counted(count, thing) {
  return `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;
}

function clipped(text, longest) {
  return text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
}

function range(first, end) {
  return Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
}

// Shows a message, and perhaps buttons that act on it, until it is closed or replaced.
function notify(message, ...actions) {
  const close = button("×", () => notify(""), { ariaLabel: "Close the message" });
  const parts = [element("span", {}, [message]), ...actions, close].filter(Boolean);
  byId("notice").replaceChildren(...(message ? parts : []));
}
