// The documents and their data, as html.py wrote them.

const COUNTING = /^[\s(\d*]*count\(/; // a query for a count, or for a share of one
const sectionBlocks = document.querySelectorAll("script.section");
const sections = [];
const entries = Array.from(document.querySelectorAll("script.document"), readEntry);
const allMarks = entries.flatMap((entry) => entry.marks);
const allFlags = allMarks.filter(isFlag);
const checked = entries.some((entry) => entry.checked);

function isFlag(mark) {
  return mark.kind === "error";
}

function isSupported(mark) {
  return mark.kind === "supported";
}

// Whether it comes from `check`, and so can be reviewed.
function isClaim(mark) {
  return mark.entry.checked;
}

// Whether the summary counts it, and the slider and the summary's filters apply to it.
function isRanked(mark) {
  return isFlag(mark) || !isClaim(mark);
}

function readEntry(block, index) {
  const entry = { ...JSON.parse(block.textContent), index };
  entry.marks = entry.marks.map((fields, index) => readMark(fields, entry, index));
  return entry;
}

// The arrays are html.py's _Mark and _Run.
function readMark([first, last, start, end, chars, kind, type, runs, ...fact], entry, index) {
  const [tag, label, row, rowName, value, probability, query, reason, replacement] = fact;
  const text = entry.text.slice(first, last);
  // A count is of rows. Its tag and row only say where the first of them is lit.
  const count = type === "number" && COUNTING.test(query);
  const column = count ? `count of ${tag.replace(/\.?[^.]*$/, "") || "rows"}` : tag;
  return {
    ...{ entry, index, first, last, start, end, chars, text, kind, type, tag, label, row },
    ...{ value, probability, query, reason, replacement },
    subject: rowName && !count ? `${column} of ${rowName}` : column,
    facets: { type, tag: column, phrase: text.toLowerCase() },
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
