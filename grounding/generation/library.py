"""Templates and their plan, and their YAML file. docs/reference/generation.md describes it."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml

from grounding.corpus.limits import listing
from grounding.corpus.readers.sources import at
from grounding.errors import GroundingError
from grounding.generation.conditions import FactCondition
from grounding.generation.facts import SubjectFacts
from grounding.generation.salience import Linear, Salience, Term
from grounding.generation.template import PLACES, Template, Trigger, format_parts, parse_parts
from grounding.memory import bulk

METHODS = ("grounded", "paper")

_HEADER = "# Sentences for python -m grounding.generate. See docs/reference/generation.md."
_FIELDS = ("text", "subject", "when", "triggers", "place", "weight", "source")
_TRIGGER = re.compile(r"(.+?) -> (.+) = (\S+) \+- (\S+)")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # reads `no` and `1e3` as text


@dataclass(frozen=True)
class Library:
    """All that generating needs besides the schema."""

    method: str
    templates: Sequence[Template]
    number_words: Mapping[int, str] = field(default_factory=dict)
    salience: Mapping[int, Salience] = field(default_factory=dict)  # by table
    length: int = 0  # the mean tokens of a text
    events: int | None = None  # the table whose digests the sources are; else any

    def to_yaml(self, facts: SubjectFacts) -> str:
        """The file's text. Values are written as JSON, which is YAML and ten times as quick."""
        lines = [_HEADER, f"method: {self.method}", "", "templates:" + " []" * (not self.templates)]
        for template in self.templates:
            for number, (key, value) in enumerate(_entry(template, facts).items()):
                lines.append(f"{' ' if number else '-'} {key}: {_json(value)}")
        lines += ["", f"number_words: {_json(self.number_words)}"]
        if self.events is not None:
            lines.append(f"events: {_json(facts.tables[self.events].name)}")
        lines += [f"length: {self.length}", *["plan:"] * bool(self.salience)]
        for table, own in self.salience.items():
            lines += [
                f"  {_json(facts.tables[table].name)}:",
                f"    mention: {_linear_text(own.mention, facts)}",
                f"    order: {_linear_text(own.order, facts)}",
                "    cells:",
            ]
            for fact, model in own.cells.items():
                lines.append(f"      {_json(facts.all[fact].name)}: {_linear_text(model, facts)}")
        return "\n".join([*lines, ""])

    @classmethod
    @bulk()
    def from_yaml(cls, text: str, facts: SubjectFacts, name: str) -> "Library":
        """Read the text of the file `name`."""
        try:
            content = yaml.load(text, _LOADER)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            place = f"{name}, line {mark.line + 1}" if mark else name
            raise GroundingError(f"{place} is not YAML; put each text in quotes") from error
        if not isinstance(content, dict) or not isinstance(content.get("templates"), list):
            raise GroundingError(f"{name} must have a list under `templates`")
        if (method := content.get("method", METHODS[0])) not in METHODS:
            raise GroundingError(f"{name}: `method` must be one of {', '.join(METHODS)}")
        reader, templates = _Reader(facts), []
        for number, entry in enumerate(content["templates"], 1):
            with _mistakes(f"{name}, template {number}"):
                templates.append(reader.template(entry))
        with _mistakes(name):
            words = {int(n): str(word) for n, word in (content.get("number_words") or {}).items()}
            plan = (content.get("plan") or {}).items()
            salience = {facts.table_number(table): reader.salience(own) for table, own in plan}
            events = facts.table_number(content["events"]) if "events" in content else None
            return cls(method, templates, words, salience, int(content.get("length", 0)), events)


def _json(value: Any) -> str:
    return _UNPRINTABLE.sub("\ufffd", json.dumps(value, ensure_ascii=False))


def _entry(template: Template, facts: SubjectFacts) -> dict[str, Any]:
    values = (
        format_parts(template.parts, facts),
        facts.tables[template.subject].name,
        [condition.text(facts) for condition in template.when],
        [
            f"{phrase} -> {facts.all[fact].name} = {mean:g} +- {deviation:g}"
            for phrase, fact, mean, deviation in template.triggers
        ],
        template.place if template.place != "anywhere" else "",
        template.weight,
        template.source,
    )
    return {key: value for key, value in zip(_FIELDS, values, strict=True) if value}


def _linear_text(model: Linear, facts: SubjectFacts) -> str:
    def name(term: Term) -> str:
        return term.text(facts) if isinstance(term, FactCondition) else facts.all[term].name

    return _json({"constant": model.constant} | {name(t): w for t, w in model.weights.items()})


@contextmanager
def _mistakes(place: str) -> Iterator[None]:
    with at(place):
        try:
            yield
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            cause = f"lacks {error}" if isinstance(error, KeyError) else f"is malformed ({error})"
            raise GroundingError(f"it {cause}; see docs/reference/generation.md") from error


def _finite(text: Any) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return number


def _listed(value: Any) -> list[Any]:
    return [value] if value and isinstance(value, str) else list(value or ())


class _Reader:
    """Reads the entries of a file, in which every value is text."""

    def __init__(self, facts: SubjectFacts) -> None:
        self.facts, self.trigger = facts, cache(self._trigger)

    def template(self, entry: Any) -> Template:
        entry = {"text": entry} if isinstance(entry, str) else entry
        if unknown := entry.keys() - _FIELDS:
            raise GroundingError(
                f"it has a field {listing(unknown)}; quote the text, and use {', '.join(_FIELDS)}"
            )
        if not isinstance(entry["text"], str):
            raise GroundingError("`text` must be a sentence in quotes")
        if (place := entry.get("place", "anywhere")) not in PLACES:
            raise GroundingError(f"`place` must be one of {', '.join(PLACES)}")
        parts = parse_parts(" ".join(entry["text"].split()), self.facts)
        return Template(
            self.facts.table_number(entry["subject"]) if "subject" in entry else self._main(parts),
            parts,
            tuple(FactCondition.parse(text, self.facts) for text in _listed(entry.get("when"))),
            tuple(map(self.trigger, _listed(entry.get("triggers")))),
            place,
            _finite(entry.get("weight", 0)),
            str(entry.get("source", "")),
        )

    def _main(self, parts: tuple) -> int:
        """The largest table that a text has a slot of."""
        tables = [self.facts.all[slot.fact].tag.table for slot in Template(0, parts).slots]
        if not tables:
            raise GroundingError("its text has no slot such as {TABLE.COLUMN}")
        return max(tables, key=lambda table: self.facts.tables[table].max_rows)

    def _trigger(self, text: str) -> Trigger:
        found = _TRIGGER.fullmatch(text)
        if not found or _finite(found[4]) <= 0:
            raise GroundingError(f"{text!r} must read PHRASE -> FACT = MEAN +- DEVIATION")
        return Trigger(found[1], self.facts.number(found[2]), _finite(found[3]), float(found[4]))

    def salience(self, entry: Mapping[str, Any]) -> Salience:
        cells = (entry.get("cells") or {}).items()
        return Salience(
            self._linear(entry["mention"]),
            self._linear(entry["order"]),
            {self.facts.number(name): self._linear(model) for name, model in cells},
        )

    def _linear(self, entry: Mapping[str, Any]) -> Linear:
        def term(name: str) -> Term:
            is_fact = name in self.facts.index
            return self.facts.index[name] if is_fact else FactCondition.parse(name, self.facts)

        weights = {term(name): _finite(w) for name, w in entry.items() if name != "constant"}
        return Linear(_finite(entry.get("constant", 0)), weights)
