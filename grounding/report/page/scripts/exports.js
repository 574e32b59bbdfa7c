// The files that the page writes.

// A review has a line for each document with a mark or a note. `errors` are the right flags and
// the missed errors, so the file is also one of labels; metrics/mistakes.py reads it.
const REVIEW_LISTS = { errors: "right", false_alarms: "wrong", undecided: "" };

function download(suffix, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  const name = document.title
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(-80);
  element("a", { href, download: `${name || "report"}${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function exportReview() {
  const said = allMarks.filter((mark) => review.of(mark).status || review.of(mark).note);
  if (!said.length) return notify("There is nothing to export yet: mark a flag right or wrong.");
  const record = (claim) => {
    const { start, end, chars, text, type, tag, row, reason } = claim;
    return {
      ...{ start, end, char_start: chars[0], char_end: chars[1], text, type, tag, row, reason },
      missed: review.statusOf(claim) === "missed" || undefined,
      note: review.of(claim).note || undefined,
    };
  };
  const lines = Array.from(
    Map.groupBy(said, (claim) => claim.entry),
    ([{ id }, claims]) => {
      const lists = Object.entries(REVIEW_LISTS).map(([name, status]) => [
        name,
        claims.filter((claim) => review.of(claim).status === status).map(record),
      ]);
      return `${JSON.stringify({ id, ...Object.fromEntries(lists) })}\n`;
    },
  );
  download(".review.jsonl", "application/jsonl", lines.join(""));
}

// A cell that no spreadsheet will run as a formula, as in tabular.py.
function csvCell(value) {
  const text = String(value ?? "");
  const risky = /^([\t\r]|\s*[-=+@＝＋－＠])/.test(text) && !/^-\d+(\.\d+)?$/.test(text);
  return `"${risky ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function exportCsv(marks) {
  const row = (mark) => ({
    id: mark.entry.id,
    start: mark.start,
    end: mark.end,
    text: mark.text,
    context: mark.entry.text.slice(...sentenceOf(mark)).trim(),
    type: isRanked(mark) ? mark.type : mark.kind,
    tag: mark.tag,
    row: mark.row,
    ...(checked ? { correction: mark.replacement } : { value: mark.value }),
    probability: mark.probability,
    query: mark.query,
    ...(checked && {
      reason: mark.reason,
      review: review.statusOf(mark),
      note: review.of(mark).note,
      value: mark.value,
      score: mark.entry.score,
    }),
  });
  if (!marks.length) return notify("There is nothing to export: no mark passes the filters.");
  const rows = marks.map(row);
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  const text = lines.map((cells) => `${cells.map(csvCell).join()}\r\n`).join("");
  download(".csv", "text/csv", `\ufeff${text}`); // without the mark, Excel misreads accents
}
