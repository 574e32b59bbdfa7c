"""Pairing accuracy on a corpus whose records and texts are shuffled apart, then made harder.

usage: python experiments/mining_pairing.py CORPUS.jsonl [--name COLUMN] [--seed N]

The corpus has one record a text. Namesakes and other spellings are simulated.
"""

import argparse
import random
import string
from collections.abc import Callable
from dataclasses import dataclass, replace

from grounding import Corpus, make_document, read_corpus
from grounding.corpus.document import Row
from grounding.mining.pairing import pair


@dataclass(frozen=True)
class Subject:
    """A record and its text. Either may be withheld."""

    name: str
    cells: Row | None
    text: str | None


def namesakes(subjects: list[Subject], rng: random.Random) -> list[Subject]:
    """Groups of three share a name, in record and text, where the text spells its own."""
    spelt = [s for s in subjects if s.text and s.name in s.text]
    others = [s for s in subjects if s not in spelt]
    rng.shuffle(spelt)
    names = [spelt[at - at % 3].name for at in range(len(spelt))]
    renamed = zip(spelt, names, strict=True)
    return others + [replace(s, name=n, text=(s.text or "").replace(s.name, n)) for s, n in renamed]


def respell(name: str, rng: random.Random) -> str:
    """The name with one slip of the pen, or in another of the forms that databases use."""
    words, at = name.split(), rng.randrange(max(1, len(name) - 1))
    forms = [
        name[:at] + name[at + 1 :],
        name[:at] + rng.choice(string.ascii_lowercase) + name[at + 1 :],
        name[:at] + name[at : at + 2][::-1] + name[at + 2 :],
    ]
    if len(words) > 1:
        forms += [f"{words[-1]}, {' '.join(words[:-1])}", "".join(words).upper()]
    if len(words) > 2:
        forms.append(f"{words[0]} {words[-1]}")
    return rng.choice(forms)


def respelt(subjects: list[Subject], rng: random.Random) -> list[Subject]:
    """Every record spells its name otherwise than its text."""
    return [replace(s, name=respell(s.name, rng)) for s in subjects]


def incomplete(subjects: list[Subject], rng: random.Random) -> list[Subject]:
    """A quarter of the subjects have no document, and another quarter no record."""
    changes: list[dict] = [{"text": None}, {"cells": None}, {}, {}]
    return [replace(s, **rng.choice(changes)) for s in subjects]


CONDITIONS: dict[str, list[Callable]] = {
    "shuffled apart": [],
    "namesakes": [namesakes],
    "respelt names": [respelt],
    "missing documents and records": [incomplete],
    "all three": [namesakes, respelt, incomplete],
}


def measure(subjects: list[Subject], column: str, rng: random.Random) -> str:
    """A row of the table. A record is right with its own document, or with none if it has none."""
    rng.shuffle(subjects)
    numbered = [(str(number), subject) for number, subject in enumerate(subjects)]
    documents = [make_document(n, s.text.split(), None) for n, s in numbered if s.text]
    records = [make_document(n, [], [{**s.cells, column: s.name}]) for n, s in numbered if s.cells]
    rng.shuffle(records)
    present = {document.id for document in documents}
    pairs = pair(Corpus(records), documents).pairs
    right = [p for p in pairs if p.document == (p.record if p.record in present else None)]
    verdicts = [
        f"{sum(p.verdict == v for p in right)} of {sum(p.verdict == v for p in pairs)}"
        for v in ("good", "unsure", "none")
    ]
    return " | ".join([str(len(pairs)), f"{len(right) / len(pairs):.3f}", *verdicts])


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--name", default="name", help="the column that is tampered with")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| condition | records | right | good | unsure | none |\n" + "|---" * 6 + "|")
    rows = [(next(iter(d.tables.values()))[0], d.tokens) for d in read_corpus(options.corpus)]
    for condition, changes in CONDITIONS.items():
        rng = random.Random(options.seed)
        subjects = [Subject(row[options.name], row, " ".join(tokens)) for row, tokens in rows]
        for change in changes:
            subjects = change(subjects, rng)
        print(f"| {condition} | {measure(subjects, options.name, rng)} |")


if __name__ == "__main__":
    main()
