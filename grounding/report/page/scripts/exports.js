// The files that the page writes and reads.

// A review has a line for each document with a mark or a note. `errors` are the right flags, so
// the file is also one of labels; metrics/mistakes.py reads it.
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
  const said = allFlags.filter((flag) => review.of(flag).status || review.of(flag).note);
  if (!said.length) return notify("There is nothing to export yet: mark a flag right or wrong.");
  const record = (flag) => {
    const { start, end, text, type, tag, row, reason } = flag;
    return { start, end, text, type, tag, row, reason, note: review.of(flag).note || undefined };
  };
  const lines = Array.from(
    Map.groupBy(said, (flag) => flag.entry),
    ([{ id }, flags]) => {
      const lists = Object.entries(REVIEW_LISTS).map(([name, status]) => [
        name,
        flags.filter((flag) => review.of(flag).status === status).map(record),
      ]);
      return `${JSON.stringify({ id, ...Object.fromEntries(lists) })}\n`;
    },
  );
  download(".review.jsonl", "application/jsonl", lines.join(""));
}

// What a review file says of each place; null if it is no such file.
function parseReview(text) {
  const read = (line) =>
    Object.entries(REVIEW_LISTS).flatMap(([name, status]) =>
      line[name].map((place) => ({
        ...place,
        id: line.id,
        status,
        note: String(place.note ?? ""),
      })),
    );
  try {
    return text
      .split("\n")
      .filter((line) => line.trim())
      .flatMap((line) => read(JSON.parse(line)));
  } catch {
    return null;
  }
}

// Adds a review to the reader's own. Where both speak, the file's mark and both notes stay.
async function openReview(file) {
  const places = parseReview(await file.text());
  if (!places?.length)
    return notify(`${file.name} is not a review. Open a file from “Export review”.`);
  const keyOf = (id, { start, end, text }) => JSON.stringify([id, start, end, text]);
  const flags = new Map(allFlags.map((flag) => [keyOf(flag.entry.id, flag), flag]));
  const pairs = places
    .map((place) => [flags.get(keyOf(place.id, place)), place])
    .filter(([flag]) => flag);
  const before = pairs.map(([flag]) => [flag, review.of(flag)]);
  const merged = pairs.map(([flag, { status, note }]) => {
    const own = review.of(flag);
    const notes = note.includes(own.note)
      ? note
      : own.note.includes(note)
        ? own.note
        : `${own.note} / ${note}`;
    return [flag, { status: status || own.status, note: notes }];
  });
  const overruled = before.filter(
    ([, own], at) => own.status && own.status !== merged[at][1].status,
  );
  const parts = [
    `Read ${counted(pairs.length, "mark")} from ${file.name}.`,
    overruled.length && `${grouped(overruled.length)} replaced yours.`,
    pairs.length < places.length &&
      `${grouped(places.length - pairs.length)} matched no flag of this report.`,
  ];
  const undo = () => {
    notify("");
    review.update(before);
  };
  notify(parts.filter(Boolean).join(" "), pairs.length ? button("Undo", undo) : null);
  review.update(merged);
}

// A cell that no spreadsheet will run as a formula, as in tabular.py.
function csvCell(value) {
  const text = String(value ?? "");
  const risky = /^([\t\r]|\s*[-=+@＝＋－＠])/.test(text) && !/^-\d+(\.\d+)?$/.test(text);
  return `"${risky ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function exportCsv(marks) {
  const said = (mark) => (isFlag(mark) ? review.of(mark) : UNREVIEWED);
  const row = (mark) => ({
    id: mark.entry.id,
    start: mark.start,
    end: mark.end,
    text: mark.text,
    context: mark.entry.text.slice(...sentenceOf(mark)).trim(),
    type: mark.type,
    tag: mark.tag,
    row: mark.row,
    [checked ? "correction" : "value"]: mark.value,
    probability: mark.probability,
    query: mark.query,
    ...(checked && { reason: mark.reason, review: said(mark).status, note: said(mark).note }),
  });
  if (!marks.length) return notify("There is nothing to export: no mark passes the filters.");
  const rows = marks.map(row);
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  const text = lines.map((cells) => `${cells.map(csvCell).join()}\r\n`).join("");
  download(".csv", "text/csv", `\ufeff${text}`); // without the mark, Excel misreads accents
}
