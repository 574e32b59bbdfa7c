// Adding a review file to the reader's own review.

// What a review file says of each place; null if it is no such file.
function parseReview(content) {
  const read = (line) =>
    Object.entries(REVIEW_LISTS).flatMap(([name, status]) =>
      line[name].map(({ start, end, char_start, char_end, text, note }) => ({
        ...{ id: line.id, start, end, chars: [char_start, char_end], status },
        ...{ text: String(text ?? ""), note: String(note ?? "") },
      })),
    );
  try {
    return content
      .split("\n")
      .filter((line) => line.trim())
      .flatMap((line) => read(JSON.parse(line)));
  } catch {
    return null;
  }
}

// Whether the words that were reviewed still stand at a claim, which may be wider or narrower.
function hasWords({ entry, first, last, start, end, text }, place) {
  const { length } = place.text;
  if (length < text.length)
    return end - start > place.end - place.start && text.includes(place.text);
  return entry.text.slice(Math.max(0, last - length), first + length).includes(place.text);
}

// Both notes stay. So does the reader's own status, with the file's beside it if they differ.
function merged(own, { status, note }, file) {
  const whole = [own.note, note].find((text) => text.includes(own.note) && text.includes(note));
  const differs = status && own.status && status !== own.status;
  return {
    status: own.status || status,
    note: whole ?? `${own.note} / ${note}`,
    conflict: differs ? { file, status } : own.conflict,
  };
}

async function openReview(file) {
  const places = parseReview(await file.text());
  if (!places?.length)
    return notify(`${file.name} is not a review. Open a file from “Export review”.`);
  const claims = Map.groupBy(allMarks.filter(isClaim), ({ entry }) => entry.id);
  const [after, conflicts] = [new Map(), new Set()];
  let unmatched = 0;
  for (const place of places) {
    const alike = claims.get(place.id)?.filter((claim) => hasWords(claim, place));
    const claim = claimAt(place, alike ?? []);
    if (!claim) {
      unmatched++;
      continue;
    }
    const own = after.get(claim) ?? review.of(claim);
    after.set(claim, merged(own, place, file.name));
    if (after.get(claim).conflict !== own.conflict) conflicts.add(claim);
  }
  const before = Array.from(after.keys(), (claim) => [claim, review.of(claim)]);

  // Neither button touches a claim that the reader has marked since.
  const isAsRead = (claim) => JSON.stringify(review.of(claim)) === JSON.stringify(after.get(claim));
  const undo = button("Undo", () => {
    notify("");
    review.update(before.filter(([claim]) => isAsRead(claim)));
  });
  const take = button("Take all theirs", () => {
    const open = [...conflicts].filter(isAsRead);
    for (const claim of open) {
      const said = after.get(claim);
      after.set(claim, { ...said, status: said.conflict.status, conflict: null });
    }
    notify(`Took ${counted(open.length, "mark")} from ${file.name} in place of yours.`, undo);
    review.update(open.map((claim) => [claim, after.get(claim)]));
  });
  const show = button("Show the conflicts", () => {
    reader.change({ ...DEFAULTS, view: reader.filters.view, status: "conflict" });
    notify(message, take, undo);
  });
  const message = [
    `Read ${counted(places.length - unmatched, "mark")} from ${file.name}.`,
    conflicts.size && `${grouped(conflicts.size)} in conflict with yours, which you still have.`,
    unmatched && `${grouped(unmatched)} matched no claim of this report.`,
  ]
    .filter(Boolean)
    .join(" ");
  notify(message, ...(conflicts.size ? [show, take] : []), after.size && undo);
  review.update(after);
}
