"""Writes simulated claims as people and language models do, each marked with its operation."""

import math
import random
import re
from datetime import datetime

from topics import Measure, person, place

_MARK = re.compile(r"⟦(\w+):([^⟧]*)⟧")
_CHOICE = re.compile(r"<([^<>]*)>")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()
_ASIDES = (
    "<Analysts|Experts|Officials> expect <about|roughly|> {n} more <next year|in future|later>",
    "<The|A similar> <survey|study|report> <covered|involved|lists> {n} <households|sites|pages>",
    "<Regulations|Guidelines> <require|recommend> {k} <checks|inspections|breaks>",
    "It was <founded|set up|first mentioned> {k} <decades|generations> ago",
    "<Tickets|Details|Updates> are <available|posted> <from|through|on> {place}",
    "{person} <said|noted|commented> that <more|less|further> <work|care|time> is needed",
    "<Overall|In general>, <conditions|results|things> <look|were|remain> <mixed|stable|varied>",
    "<This|The> <chart|table|summary|graph> <shows|depicts|covers> the data on {k} <axes|pages>",
    "<Interest|Demand|Concern> <may rise|could fall|has grown|is lower> <elsewhere|abroad>",
    "<Plans|Forecasts|Estimates> for {year} are <unclear|pending>, <as|and> in {month}",
    "<It was|They were> <admired|discussed|criticised> <across {place}|by the {place} Council|in the {place} Cup>",
    "<One|Two|Three> <reason|factors|things> <stood out|may explain this|deserve attention>",
)
_JOINS = (", while ", ", and ", "; ", ", but ", " and ", ", although ")


def mark(operation: str, text: object) -> str:
    """Words that state the result of an operation."""
    return f"⟦{operation}:{text}⟧"


def unmarked(text: str) -> tuple[str, list[tuple[int, int, str]]]:
    """The plain text, and where each operation's words lie in it."""
    plain, marks, done = "", [], 0
    for found in _MARK.finditer(text):
        plain += text[done : found.start()]
        marks.append((len(plain), len(plain) + len(found[2]), found[1]))
        plain, done = plain + found[2], found.end()
    return plain + text[done:], marks


class Writer:
    """One simulated author, with habits of rounding and spelling."""

    def __init__(self, rng: random.Random) -> None:
        self.rng, self.rounds, self.unit = rng, rng.random() < 0.5, rng.randrange(6)
        self.dates = rng.choice(("%B %-d, %Y", "%-d %B %Y", "%B %-d", "%b %-d", "%Y-%m-%d"))

    def say(self, *templates: str, **slots: object) -> str:
        """One of the templates, with one of each `<this|that>`. Slots may be functions."""
        text = self.rng.choice(templates)
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda found: self.rng.choice(found[1].split("|")), text)
        filled = {k: v() if callable(v) else v for k, v in slots.items() if f"{{{k}}}" in text}
        return " ".join(text.format(**filled).split()).replace(" ,", ",")

    def figure(self, op: str, value: float, measure: Measure, hedge: bool = True) -> str:
        """A value with its unit, perhaps rounded, cut short, hedged or bounded."""
        rng, before, digits = self.rng, "", measure.decimals
        if self.rounds and digits and abs(value) > 3:
            digits = rng.choice((0, 0, digits - 1))
            value = math.trunc(value) if not digits and rng.random() < 0.2 else value
        text = (
            f"{value:,.{digits}f}" if abs(value) > 9999 or self.unit % 2 else f"{value:.{digits}f}"
        )
        if hedge and abs(value) >= 5 and rng.random() < 0.25:
            step = 10 ** max(math.floor(math.log10(abs(value))) - 1, 0)
            low, high = (math.ceil(value / step) - 1) * step, (value // step + 1) * step
            before, value = rng.choice(
                [(word, round(value / step) * step) for word in ("about", "around", "roughly")]
                + [("approximately", round(value / step) * step), ("nearly", high)]
                + [(rng.choice(("over", "more than", "above", "at least")), low)]
                + [(rng.choice(("under", "less than", "below")), high)]
            )
            text = f"{value / 1e6:g} million" if value >= 1e6 else f"{value:,.0f}"
        return f"{before} {mark(op, self.with_unit(text, measure))}".strip()

    def with_unit(self, text: str, measure: Measure) -> str:
        return measure.units[self.unit % len(measure.units)].replace("#", text)

    def count(self, op: str, number: int) -> str:
        spelt = number < len(_NUMBERS) and self.rng.random() < 0.7
        return mark(op, _NUMBERS[number] if spelt else number)

    def ordinal(self, op: str, number: int) -> str:
        ending = (
            "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        )
        spelt = number < len(_ORDINALS) and self.rng.random() < 0.6
        return mark(op, _ORDINALS[number] if spelt else f"{number}{ending}")

    def date(self, moment: datetime) -> str:
        return moment.strftime(self.dates)

    def listed(self, items: list[str], word: str = "and") -> str:
        comma = "," if len(items) > 2 and self.unit % 2 else ""
        return f"{', '.join(items[:-1])}{comma} {word} {items[-1]}" if items[1:] else items[0]

    def aside(self) -> str:
        """A clause that no data bears out."""
        rng = self.rng
        return self.say(
            *_ASIDES,
            n=lambda: mark("none", rng.choice((rng.randrange(5, 99), rng.randrange(100, 999)))),
            k=lambda: self.count("none", rng.randrange(2, 9)),
            year=lambda: mark("none", rng.randrange(1990, 2030)),
            month=lambda: mark("none", datetime(2000, rng.randint(1, 12), 1).strftime("%B")),
            place=lambda: mark("none", place(rng)),
            person=lambda: mark("none", person(rng)),
        )

    def text(self, clauses: list[str]) -> str:
        """Clauses as sentences, some of them joined, with a few asides."""
        rng, sentences = self.rng, list[str]()
        for clause in filter(None, clauses):
            if sentences and "," not in sentences[-1] and rng.random() < 0.3:
                named = re.match(r"It |The |There |On |In |By |At |Over |Both |No |A ", clause)
                sentences[-1] += rng.choice(_JOINS) + (
                    clause[0].lower() + clause[1:] if named else clause
                )
            else:
                sentences.append(
                    re.sub(r"^(⟦\w+:)?(.)", lambda m: (m[1] or "") + m[2].upper(), clause)
                )
            if rng.random() < 0.12:
                sentences.append(self.aside())
        return " ".join(f"{sentence}." for sentence in sentences)
