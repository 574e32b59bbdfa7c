// What the reader has said of each flag: `status` is "right", "wrong" or "", beside a `note`.
// The browser keeps it by document, place and correction, so it outlives a new run of `check`.

const UNREVIEWED = Object.freeze({ status: "", note: "" });

const review = {
  known: new Map(),
  events: new EventTarget(),

  keyOf: ({ entry, start, end, value }) => `grounding ${entry.digest} ${start} ${end} ${value}`,

  of(flag) {
    if (!this.known.has(flag)) this.known.set(flag, this.stored(flag) ?? UNREVIEWED);
    return this.known.get(flag);
  },

  stored(flag) {
    try {
      return JSON.parse(localStorage.getItem(this.keyOf(flag)));
    } catch {
      return null; // `store` tells the reader, once there is something to lose
    }
  },

  store(flag, said) {
    try {
      if (said.status || said.note) localStorage.setItem(this.keyOf(flag), JSON.stringify(said));
      else localStorage.removeItem(this.keyOf(flag));
    } catch {
      notify("This browser does not keep your marks. Export the review before you leave.");
    }
  },

  // `changes` are pairs of a flag and what to change of it.
  update(changes) {
    for (const [flag, change] of changes) {
      this.known.set(flag, { ...this.of(flag), ...change });
      this.store(flag, this.of(flag));
    }
    this.events.dispatchEvent(new Event("change"));
  },

  isOpen(flag) {
    return !this.of(flag).status;
  },
};

// The same report may be open in another tab.
addEventListener("storage", () => {
  review.known.clear();
  review.update([]);
});
