"""Simulated sentences about real printed tables, made of their headers' words."""

import random
import re

import numpy as np
from wording import Writer, mark, unmarked

from grounding.queries.factbase import FactBase

_DROPPED_LABEL, _DROPPED_WORD = 0.2, 0.25
_STRAY_WORD = 0.2


class Describer:
    """Writes true claims about one table."""

    def __init__(self, facts: FactBase, rng: random.Random) -> None:
        self.facts, self.rng, self.writer = facts, rng, Writer(rng)
        printed = np.array([table.frame.printed for table in facts.tables])[facts.table]
        whole = np.array([column.beside is None for column in facts.columns])[facts.column]
        self.usable = printed & whole & (np.nan_to_num(facts.number) != 0)
        self.usable &= ~np.isin(
            facts.column, [c for t in range(len(facts.tables)) for c in facts.naming(t)]
        )

    def text(self, count: int) -> tuple[str, list[tuple[int, int, str]]]:
        """So many clauses, and the operation behind each figure."""
        clauses = [self.clause() for _ in range(count) if self.usable.any()]
        return unmarked(self.writer.text(clauses))

    def labels(self, cell: int) -> list[str]:
        facts = self.facts
        stub = np.isin(facts.column, facts.naming(facts.table[cell])) & (
            facts.row == facts.row[cell]
        )
        names = [str(facts.entries[at].raw) for at in np.flatnonzero(stub)]
        return [*names, *facts.columns[facts.column[cell]].headers]

    def phrase(self, labels: list[str], sure: bool = False) -> tuple[str, str]:
        """Some words of these labels, in any order, and apart from them their year."""
        rng, words, when = self.rng, [], ""
        for label in rng.sample(labels, len(labels)):
            if (year := re.findall(r"\b(?:19|20)\d\d\b", label)) and len(label) < 26:
                when = f"{rng.choice(('in', 'for', 'during', 'in fiscal'))} {year[-1] if ' ' in label else label}"
            elif sure or rng.random() > _DROPPED_LABEL:
                own = [
                    w
                    for w in re.sub(r"[():,$%]", " ", label).split()[:9]
                    if w not in ("percent", "number")
                ]
                kept = [word for word in own if len(own) == 1 or rng.random() > _DROPPED_WORD]
                words += [rng.choice(("of", "among", "for", "in", ""))] * bool(
                    words and kept
                ) + kept
        if rng.random() < _STRAY_WORD:  # real sentences use other headers' words by the way
            stray = " ".join(self.labels(rng.choice(np.flatnonzero(self.usable).tolist()))).split()
            words += [word for word in rng.sample(stray, min(len(stray), 1)) if word.isalpha()]
        return " ".join(words), when

    def figure(self, op: str, number: float, cell: int, percent: str = "") -> str:
        terms, rng = self.facts.terms[self.facts.terms_of[cell]], self.rng
        number, money = abs(number), "$" * (terms.unit in ("$", "USD"))
        if percent or terms.unit == "%":
            return mark(op, f"{number:.{rng.choice((0, 1))}f}{percent or '%'}")
        if number >= 1e6:
            scale, word = (1e9, "billion") if number >= 1e9 else (1e6, "million")
            return mark(op, f"{money}{number / scale:.1f} {word}")
        digits = max(0, -round(np.log10(self.facts.step[cell])))
        return mark(op, f"{money}{number:,.{digits}f}")

    def clause(self) -> str:
        facts, rng, w = self.facts, self.rng, self.writer
        a = rng.choice(np.flatnonzero(self.usable).tolist())
        own = self.labels(a)
        on_line = (facts.row == facts.row[a]) != (facts.column == facts.column[a])
        peers = np.flatnonzero(
            self.usable & on_line & (facts.terms_of == facts.terms_of[a])
        ).tolist()
        peers = [b for b in peers if len(set(self.labels(b)) - set(own)) == 1]
        peers = [
            b
            for b in peers
            if facts.columns[facts.column[b]].headers[-1:]
            == facts.columns[facts.column[a]].headers[-1:]
            or facts.columns[facts.column[b]].time
            or rng.random() < 0.3
        ]
        what, when = self.phrase(own)
        x = facts.number[a]
        if not peers or rng.random() < 0.3:
            return w.say(
                "{when} <the|> {what} <was|were|stood at|reached|came to> {x}",
                "<the|> {what} <was|were|stood at|reached|came to> {x} {when}",
                "{x} of {what} <were reported|was recorded|> {when}",
                "{when} <we recorded|there were|they reported> {what} of {x}",
                what=what, when=when, x=self.figure("cell", x, a),
            )  # fmt: skip
        across = [b for b in peers if facts.row[b] == facts.row[a]]
        b = rng.choice(across if across and rng.random() < 0.6 else peers)
        whole = (
            max(peers, key=facts.number.__getitem__)
            if rng.random() < 0.5
            else max(across or peers, key=facts.number.__getitem__)
        )
        share = (
            rng.random() < 0.25
            and facts.number[whole] > x > 0
            and facts.terms[facts.terms_of[a]].unit != "%"
        )
        b = whole if share else b
        other, y = self.labels(b), facts.number[b]
        common, when = self.phrase([label for label in own if label in other])
        (first, early), (second, late) = (
            self.phrase([label for label in one if label not in two], True)
            for one, two in ((own, other), (other, own))
        )
        if share:
            return w.say(
                "{when} {first} {early} <accounted for|made up|represented> {s} of <{second}|total|all> {common}",
                "{when} {s} of {common} <were|was|came from> {first} {early}",
                "<of|among> {common}, {first} {early} accounted for {s} {when}",
                first=first, early=early, second=second, common=common, when=when, s=self.figure("ratio", 100 * x / y, a, "%"),
            )  # fmt: skip
        timed = bool(early and late)
        if timed and early[-4:] < late[-4:]:
            a, b, x, y, early, late = b, a, y, x, late, early
        points = " percentage points" if facts.terms[facts.terms_of[a]].unit == "%" else ""
        slots = {
            "c": f"{common} {when}", "A": early or f"for {first}", "B": late or f"for {second}",
            "x": self.figure("cell", x, a), "y": self.figure("cell", y, b),
            "gap": self.figure("difference", x - y, a, points), "pct": self.figure("growth", 100 * (x - y) / y, a, "%"),
            "sum": self.figure("plus", x + y, a), "times": mark("ratio", f"{x / y:.1f}"),
            "went": mark("difference", w.say("<increased|rose|grew>" if x > y else "<decreased|declined|fell>")),
            "rise": mark("difference", "increase" if x > y else "decrease"),
            "more": mark("difference", w.say("<higher|more>" if x > y else "<lower|less>")),
            "part": mark("none", re.sub(r"⟦\w+:|⟧", "", self.figure("none", (x - y) * rng.uniform(0.1, 1.5), a))),
            "cause": w.say("<costs|a one-time charge|new contracts|currency effects|other items>"),
            "Ya": early[-4:], "Yb": late[-4:],
        }  # fmt: skip
        templates = [
            "{c} <was|were> {x} {A}<,|> <compared to|compared with|against|and> {y} {B}",
            "{A}, {c} <was|were> {x}, <while|whereas> {B} it was {y}",
            "{c} {A} and {B} <was|were> {x} and {y}, respectively",
            "{c} <was|were> {more} {A} <({x})|> than {B} <({y})|>",
            "{c} {A} <was|were> <{gap}|{pct}> {more} than {B}",
        ]
        if timed:
            templates += [
                "{c} {went} <|by {gap}|by {pct}|{gap}, or {pct},> from {y} {B} to {x} {A}",
                "{c} {went} <|by {gap}|by {pct}|{gap}, or {pct},> to {x} {A} from {y} {B}",
                "{c} {went} <by {gap}|by {pct}|{gap}, or {pct},> <{A} compared to {Yb}|from {Yb} to {Ya}|between {Yb} and {Ya}>",
                "{c} <was|were> {x} {A}, an {rise} of <{gap}|{pct}> <from|compared to> <the prior year|{Yb}>",
                "<For the years ended|As of> {Ya} and {Yb}, {c} <was|were> {x} and {y}<, respectively|>",
                "The {rise} in {c} was <primarily|mainly> due to <{part} of {cause}|a {part} change in {cause}>",
                "{c} {A} <includes|excludes> {part} <of|related to> {cause}",
            ]
        else:
            templates += [
                "{c} {A} <was|were> {times} times <that|the figure> {B}",
                "{c} {A} <and|or> {B} <together|combined|> came to {sum}",
            ]
        return w.say(*templates, **slots)
