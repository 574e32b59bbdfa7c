// The documents and their data, as html.py wrote them.

const sectionBlocks = document.querySelectorAll("script.section");
const sections = [];
const entries = Array.from(document.querySelectorAll("script.document"), readEntry);
const allMarks = entries.flatMap((entry) => entry.marks);
const allFlags = allMarks.filter(isFlag);
const checked = entries.some((entry) => entry.checked);

function isFlag(mark) {
  return mark.kind === "error";
}

// The arrays are html.py's _Mark and _Run.
function readEntry(block, index) {
  const entry = { ...JSON.parse(block.textContent), index };
  entry.marks = entry.marks.map((fields, index) => {
    const [first, last, start, end, kind, runs, tag, label, row, value, ...rest] = fields;
    const [probability, query, type, reason] = rest;
    const text = entry.text.slice(first, last);
    return {
      entry,
      index,
      first,
      last,
      start,
      end,
      text,
      kind,
      tag,
      label,
      row,
      value,
      probability,
      query,
      reason,
      type: type || kind,
      phrase: text.toLowerCase(),
      runs: runs.map(([path, column, row, length]) => ({ path, column, row, length })),
    };
  });
  return entry;
}

function readSection(number) {
  return (sections[number] ??= JSON.parse(sectionBlocks[number].textContent));
}

function cellCount(mark) {
  return mark.runs.reduce((count, run) => count + run.length, 0);
}

// The characters of the sentence that holds a mark.
function sentenceOf({ entry, first, last }) {
  const end = entry.sentences.find((start) => start >= last) ?? entry.text.length;
  return [entry.sentences.findLast((start) => start <= first), end];
}
