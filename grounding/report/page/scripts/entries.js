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

function readEntry(block, index) {
  const entry = { ...JSON.parse(block.textContent), index };
  entry.marks = entry.marks.map((fields, index) => readMark(fields, entry, index));
  return entry;
}

// The arrays are html.py's _Mark and _Run.
function readMark([first, last, start, end, kind, runs, ...fact], entry, index) {
  const [tag, label, row, rowName, value, probability, query, type, reason] = fact;
  const text = entry.text.slice(first, last);
  return {
    ...{ entry, index, first, last, start, end, text, phrase: text.toLowerCase() },
    ...{ kind, type: type || kind, tag, label, row, rowName, value, probability, query, reason },
    cellCount: runs.reduce((count, run) => count + run[3], 0),
    runs: runs.map(([path, column, row, length]) => ({ path, column, row, length })),
  };
}

function readSection(number) {
  return (sections[number] ??= JSON.parse(sectionBlocks[number].textContent));
}

// The characters of the sentence that holds a mark.
function sentenceOf({ entry, first, last }) {
  const end = entry.sentences.find((start) => start >= last) ?? entry.text.length;
  return [entry.sentences.findLast((start) => start <= first), end];
}
