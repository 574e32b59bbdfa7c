// Finding words, in any order, whatever their case and accents and the spaces around punctuation.

// Keeps every character in its place, so that hits can be marked in the original.
function folded(text) {
  const plain = (letter) => {
    const bare = letter.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace("’", "'");
    return bare.length === letter.length ? bare : letter;
  };
  return text.replace(/[^\0-\x7f]/gu, plain).replace(/[A-Z]+/g, (word) => word.toLowerCase());
}

function termPattern(term) {
  const piece = (text, before) => {
    if (/^\s/.test(text)) return "[\\s\\p{Pd}]+";
    if (/^[\p{L}\p{N}\p{M}]/u.test(text)) return text;
    const sign = /\p{Pd}/u.test(text) ? "[\\p{Pd}−]" : `\\u{${text.codePointAt(0).toString(16)}}`;
    return `${before ? " ?" : ""}${sign} ?`;
  };
  const pieces = term.match(/[\p{L}\p{N}\p{M}]+|\s+|./gsu).map(piece);
  return new RegExp(pieces.join("").replace(/ \?$/, ""), "gu");
}

class Search {
  // Words in quotes count as one.
  constructor(query) {
    const terms = folded(query).matchAll(/["“]([^"”]+)["”]|\S+/g);
    this.patterns = Array.from(terms, ([word, phrase]) => termPattern(phrase ?? word));
  }

  // Whether all the words are in the document's id, its text or the notes on it.
  finds(entry) {
    if (!this.patterns.length) return true;
    entry.folded ??= folded(`${entry.id}\n${entry.text}`);
    const notes = entry.marks.map((mark) => review.of(mark).note).filter(Boolean);
    const texts = [entry.folded, ...notes.map(folded)];
    return this.patterns.every((pattern) => texts.some((text) => text.search(pattern) >= 0));
  }

  // Whether one of the words is in the mark's sentence, its note, or its document's id.
  findsNear(mark) {
    const { id, text } = mark.entry;
    const near = folded(`${id}\n${text.slice(...sentenceOf(mark))}\n${review.of(mark).note}`);
    return this.patterns.some((pattern) => near.search(pattern) >= 0);
  }

  // The stretches of `text` that match, by their first character.
  hits(text) {
    const plain = this.patterns.length ? folded(text) : "";
    return this.patterns
      .flatMap((pattern) => [...plain.matchAll(pattern)])
      .map((hit) => ({ first: hit.index, last: hit.index + hit[0].length }))
      .sort((a, b) => a.first - b.first);
  }
}
