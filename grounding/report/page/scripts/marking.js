// The controls with which the reader marks a claim, and how they show what has been said of it.

const STATUS_BUTTONS = {
  right: ["✓ Right flag", "The text is wrong here (r)"],
  wrong: ["✗ Wrong flag", "A false alarm (w)"],
  missed: ["Mark as error", "The text is wrong here, though it has no flag (e)"],
};
const STATUS_WORDS = { right: "right flag", wrong: "wrong flag", missed: "missed error" };

// `status` is as the page names it.
function markClaim(claim, status) {
  review.decide(claim, status === "missed" ? "right" : status);
}

function reviewControls(claim) {
  const toggle = (value) => {
    const [label, title] = STATUS_BUTTONS[value];
    // A double click's second half would undo the mark, or fall on a row that has moved up.
    const press = ({ detail }) =>
      detail < 2 && markClaim(claim, hasStatus(claim, value) ? "" : value);
    return button(label, press, { value, title });
  };
  const note = element("textarea", { placeholder: "Note", ariaLabel: "Note", dir: "auto" });
  note.oninput = () => review.update([[claim, { note: note.value }]]);
  // The quote lies under the note and gives it its height. It holds the hits, and is printed.
  const quote = element("q", { dir: "auto", ariaHidden: "true" });
  return element("div", { className: "controls", role: "group", ariaLabel: "Review" }, [
    ...(isFlag(claim) ? ["right", "wrong"] : ["missed"]).map(toggle),
    element("div", { className: "note" }, [quote, note]),
    element("p", { className: "conflict" }),
  ]);
}

function conflictOver(claim) {
  const { status, conflict } = review.of(claim);
  if (!conflict) return [];
  const words = (said) => STATUS_WORDS[review.statusOf(claim, said)] ?? "no error";
  const sides = `You say ${words(status)}; ${conflict.file} says ${words(conflict.status)}.`;
  return [
    element("span", {}, [sides]),
    button("Keep mine", () => review.decide(claim, status)),
    button("Take theirs", () => review.decide(claim, conflict.status)),
  ];
}

// Shows on the claims within `root` what the reader has said of them.
function showReview(root, selection) {
  for (const node of root.querySelectorAll("mark, .finding")) {
    const claim = markOfNode.get(node);
    if (!isClaim(claim)) continue;
    node.dataset.status = review.statusOf(claim);
    if (node.matches("mark")) continue;
    node.classList.toggle("outside", !selection.passes(claim));
    for (const toggle of node.querySelectorAll(".controls > button")) {
      toggle.ariaPressed = toggle.value === node.dataset.status;
    }
    const { note } = review.of(claim);
    const [quote, input] = node.querySelector(".note").children;
    if (input.value !== note) input.value = note;
    quote.replaceChildren(...(note ? withHits(note, selection.search.hits(note)) : []));
    node.querySelector(".conflict").replaceChildren(...conflictOver(claim));
  }
}
