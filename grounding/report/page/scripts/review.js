// What the reader has said of each claim. `status` is "right" where the text is wrong, as a flag
// says or should have said; "wrong" where a flag is a false alarm; or "". Beside it are a `note`,
// and the `conflict` of a file that was opened and says otherwise: its `file` name and `status`.
// The browser keeps all this by document and place, so it outlives a new run of `check`.

const UNREVIEWED = Object.freeze({ status: "", note: "", conflict: null });
const STORED = /^grounding (\w+) (\d+) (\d+) (?:@(\d+)-(\d+)$)?/;

// Of some claims, the one that stands at a place, though a new check may cut it otherwise.
function claimAt({ start, end, chars: [first, last] }, claims) {
  const apart = ({ chars }) => chars[1] <= first || last <= chars[0]; // false if either has none
  const near = claims.filter((claim) => claim.start < end && start < claim.end && !apart(claim));
  const same = near.filter((claim) => claim.start === start && claim.end === end);
  return [same, near, near.filter(isFlag)].find((found) => found.length === 1)?.[0];
}

const review = {
  known: new Map(),
  keys: new Map(), // under which a claim's review was found
  events: new EventTarget(),

  keyOf: ({ entry, start, end, chars }) =>
    `grounding ${entry.digest} ${start} ${end} @${chars.join("-")}`,

  of(claim) {
    return this.known.get(claim) ?? UNREVIEWED;
  },

  // As the page names it: "right" or "wrong" of a flag, "missed" of another claim, or "".
  statusOf(claim, status = this.of(claim).status) {
    return isFlag(claim) ? status : status === "right" ? "missed" : "";
  },

  isOpen(claim) {
    return isFlag(claim) && !this.of(claim).status;
  },

  hasSpoken(claim) {
    const { note, conflict } = this.of(claim);
    return Boolean(this.statusOf(claim) || note || conflict);
  },

  load() {
    const texts = Map.groupBy(entries, (entry) => entry.checked && entry.digest);
    const found = [];
    try {
      for (const key of Object.keys(localStorage)) {
        const [, digest, ...numbers] = key.match(STORED) ?? [];
        const [start, end, ...chars] = numbers.map(Number);
        for (const { marks } of texts.get(digest) ?? []) {
          const claim = claimAt({ start, end, chars }, marks);
          if (claim) found.push({ claim, key, said: JSON.parse(localStorage.getItem(key)) });
        }
      }
    } catch {
      return; // `store` tells the reader, once there is something to lose
    }
    const isOwn = ({ claim, key }) => key === this.keyOf(claim);
    found.sort((a, b) => isOwn(a) - isOwn(b)); // the last prevails
    this.known = new Map(found.map(({ claim, said }) => [claim, { ...UNREVIEWED, ...said }]));
    this.keys = Map.groupBy(found, ({ claim }) => claim);
  },

  store(claim) {
    const [own, said] = [this.keyOf(claim), this.of(claim)];
    try {
      if (said.status || said.note) localStorage.setItem(own, JSON.stringify(said));
      else localStorage.removeItem(own);
      for (const { key } of this.keys.get(claim) ?? [])
        if (key !== own) localStorage.removeItem(key);
    } catch {
      notify("This browser does not keep your marks. Export the review before you leave.");
    }
  },

  // `changes` are pairs of a claim and what to change of it.
  update(changes) {
    for (const [claim, change] of changes) {
      this.known.set(claim, { ...this.of(claim), ...change });
      this.store(claim);
    }
    this.events.dispatchEvent(new Event("change"));
  },

  // Sets a claim's status, which settles any conflict over it.
  decide(claim, status) {
    this.update([[claim, { status, conflict: null }]]);
  },
};

review.load();

// The same report may be open in another tab.
addEventListener("storage", () => {
  review.load();
  review.update([]);
});
