"""Word-level scores for alignments, as in tables 2, 3 and 5 of Qin et al. (2018)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from grounding.alignment import Alignment
from grounding.metrics.labels import (
    ANY_ROW,
    Line,
    Scores,
    paired,
    precision_recall,
    share,
    well_formed,
)

KINDS = {"num": "number", "word": "word", "str": "string", "cat": "category"}
"""The correspondence types, as labels and as spans name them."""


@dataclass(frozen=True)
class Synonyms:
    """Tags that count as another: `always`, or only `for_words` that are not numbers."""

    always: Mapping[str, str] = field(default_factory=dict)
    for_words: Mapping[str, str] = field(default_factory=dict)

    def name(self, tag: str, is_number: bool) -> str:
        """The name under which a tag is compared. Only a number has to get the operator right."""
        tag = self.always.get(tag, tag)
        if is_number:
            return tag
        column = ".".join(tag.split(".")[:2])
        return self.for_words.get(column, column)

    def fixes_row(self, tag: str) -> bool:
        """A difference concerns both rows, and a copy lies in another table than its original."""
        same_table = self.always.get(tag, tag).split(".")[0] == tag.split(".")[0]
        return same_table and not tag.endswith(".delta")


@dataclass(frozen=True, slots=True)
class _Word:
    """One token that is labelled, tagged or both."""

    kind: str | None
    required: bool
    tagged: bool
    right_tag: bool
    right_cell: bool
    in_paper: bool
    is_number: bool


def score_alignments(
    labels: Iterable[Line], alignments: Iterable[Line], synonyms: Synonyms | None = None
) -> Scores:
    """Precision, recall and F1 of tags and of cells, and accuracy by correspondence type."""
    words: list[_Word] = []
    for label, alignment in paired(labels, alignments):
        with well_formed(label):
            words += _judge(label, alignment, synonyms or Synonyms())
    kept = [word for word in words if word.in_paper]
    views = {
        "tag_paper": (kept, "right_tag"),
        "tag": (words, "right_tag"),
        "cell": (words, "right_cell"),
        "numbers": ([word for word in words if word.is_number], "right_cell"),
    }
    scores: Scores = {
        name: _pooled(*view) for name, view in views.items() if any(w.required for w in view[0])
    }
    scores["by_kind"] = _by_kind(words)
    if "tag_paper" in scores:
        scores["by_kind_paper"] = _by_kind(kept)
    return scores


def labels_of(truth: Alignment) -> Line:
    """An alignment that is known to be right, as a line of a labels file."""
    short = {kind: name for name, kind in KINDS.items()}
    words = [
        {"at": at, "kind": short[span["kind"]], "cells": [[span["tag"], span["row"]]]}
        for span in truth["spans"]
        for at in range(span["start"], span["end"])
    ]
    numbers = [word["at"] for word in words if word["kind"] == "num"]
    return {"id": truth["id"], "words": words, "numbers": numbers}


def _judge(label: Line, alignment: Line, synonyms: Synonyms) -> list[_Word]:
    spans = {
        at: span
        for span in alignment["spans"]
        if not (label.get("values_only") and span.get("kind") == "word")
        for at in range(span["start"], span["end"])
    }
    marked = {word["at"]: word for word in label["words"]}
    sentences = [s for s in label.get("sentences", ()) if s.get("paper")]
    in_paper = {at for s in sentences for at in range(s["start"], s["end"])}
    numbers = set(label.get("numbers", ()))
    words = []
    for at in spans.keys() | marked.keys():
        span, word = spans.get(at), marked.get(at)
        right = _compare(span, word, synonyms) if span and word else (False, False)
        kind, required = (word["kind"], word.get("required", True)) if word else (None, False)
        words.append(_Word(kind, required, bool(span), *right, at in in_paper, at in numbers))
    return words


def _compare(span: Line, word: Line, synonyms: Synonyms) -> tuple[bool, bool]:
    """Whether the span has one of the word's tags, and whether it has that tag's row too."""
    is_number = word["kind"] in ("num", "bad")
    said = synonyms.name(span["tag"], is_number)
    rows = {str(row) for tag, row in word["cells"] if synonyms.name(tag, is_number) == said}
    if not synonyms.fixes_row(span["tag"]):
        return bool(rows), bool(rows)
    return bool(rows), not rows.isdisjoint([ANY_ROW, str(span.get("row"))])


def _pooled(words: list[_Word], criterion: str) -> Scores:
    right = [word for word in words if getattr(word, criterion)]
    return precision_recall(
        len(right),
        sum(word.tagged for word in words),
        sum(word.required for word in right),
        sum(word.required for word in words),
    )


def _by_kind(words: list[_Word]) -> Scores:
    required = [word for word in words if word.required]
    return {
        name: {"proportion": share(len(own), len(required)), "accuracy": share(sum(own), len(own))}
        for kind, name in KINDS.items()
        if (own := [word.right_tag for word in required if word.kind == kind])
    }
