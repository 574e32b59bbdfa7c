// What the keys do. Those of the review act on the chosen claim.

// A flag's mark moves on to the next flag to review.
function markChosen(status) {
  const claim = choice.mark;
  if (!checked) return;
  if (!claim) return notify("Nothing is chosen. Click a claim, or press n for the next flag.");
  if (status && isFlag(claim) === (status === "missed")) {
    const keys = isFlag(claim) ? "a flag: press r or w" : "no flag: press e if it is an error";
    return notify(`“${clipped(claim.text, 40)}” is ${keys}.`);
  }
  markClaim(claim, status);
  if (status && isFlag(claim)) reader.toNextOpenFlag();
}

// With nothing chosen it takes the next flag, or the note's letters would run as keys.
function writeNote() {
  if (!choice.mark) reader.toNextFlag();
  if (choice.mark) reader.present(choice.mark);
  document.querySelector("main .chosen textarea")?.focus();
}

function chooseNothing() {
  document.activeElement.blur();
  choice.set(null);
  reader.refresh();
}

const KEYS = new Map(
  Object.entries({
    j: () => reader.moveBy(1),
    k: () => reader.moveBy(-1),
    n: () => reader.toNextFlag(),
    p: () => reader.toPreviousFlag(),
    r: () => markChosen("right"),
    w: () => markChosen("wrong"),
    e: () => markChosen("missed"),
    u: () => markChosen(""),
    c: writeNote,
    "/": () => byId("search").focus(),
    Escape: chooseNothing,
  }),
);

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.matches("textarea")) {
    if (key !== "Escape" && (key !== "Enter" || event.shiftKey)) return;
    event.preventDefault();
    target.closest(".finding").focus();
    reader.refresh();
  } else if (key === "Enter" && target.matches(".list .finding")) {
    reader.open(markOfNode.get(target));
  } else if (KEYS.has(key) && !target.matches("#search, #page")) {
    event.preventDefault();
    if (!event.repeat || !"rw".includes(key)) KEYS.get(key)();
  }
}
