"""Templates and their plan, and the YAML file that holds them. docs/generation.md describes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from grounding.corpus.limits import listing
from grounding.corpus.readers.sources import at
from grounding.errors import GroundingError
from grounding.generation.conditions import Condition
from grounding.generation.facts import Facts
from grounding.generation.salience import Linear, Salience, Term
from grounding.generation.template import PLACES, Template, Trigger, format_parts, parse_parts

_HEADER = (
    "# Templates for python -m grounding.generate. Edit freely: docs/generation.md explains.\n"
)
_FIELDS = {"subject", "text", "when", "triggers", "place", "weight", "source"}
_LOADER, _DUMPER = (getattr(yaml, f"C{n}", getattr(yaml, n)) for n in ("SafeLoader", "SafeDumper"))


@dataclass(frozen=True)
class Library:
    """All that generating needs besides the schema."""

    templates: Sequence[Template]
    number_words: Mapping[int, str] = field(default_factory=dict)
    salience: Mapping[int, Salience] = field(default_factory=dict)  # by table
    length: int = 0  # the mean tokens of a text

    def to_yaml(self, facts: Facts) -> str:
        """The file's text."""
        plan = {
            facts.tables[table].name: {
                "mention": _linear_entry(own.mention, facts),
                "order": _linear_entry(own.order, facts),
                "cells": {facts.all[f].name: _linear_entry(m, facts) for f, m in own.cells.items()},
            }
            for table, own in self.salience.items()
        }
        content = {
            "templates": [_template_entry(template, facts) for template in self.templates],
            "number_words": dict(self.number_words),
            **({"length": self.length, "plan": plan} if plan else {}),
        }
        options = {"allow_unicode": True, "sort_keys": False, "width": 1 << 20}
        return _HEADER + yaml.dump(content, Dumper=_DUMPER, default_flow_style=None, **options)

    @classmethod
    def from_yaml(cls, text: str, facts: Facts, name: str) -> "Library":
        """Read the text of the file `name`."""
        try:
            content = yaml.load(text, _LOADER)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise GroundingError(
                f"{name}{f', line {mark.line + 1}' if mark else ''} is not YAML; "
                "put each template's text in quotes"
            ) from error
        if not isinstance(content, dict) or not isinstance(content.get("templates"), list):
            raise GroundingError(f"{name} must have a list under `templates`")
        templates = []
        for number, entry in enumerate(content["templates"], 1):
            with at(f"{name}, template {number}"):
                templates.append(_read(_template, entry, facts))
        with at(name):
            return cls(templates, *_read(_settings, content, facts))


def _read(reader: Any, entry: Any, facts: Facts) -> Any:
    try:
        return reader(entry, facts)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else f"it is malformed ({error})"
        raise GroundingError(f"{cause}; docs/generation.md gives the format") from error


def _template_entry(template: Template, facts: Facts) -> dict[str, Any]:
    entry = {
        "text": format_parts(template.parts, facts),
        "subject": facts.tables[template.subject].name,
        "when": [condition.text(facts) for condition in template.when],
        "triggers": [[t.phrase, facts.all[t.fact].name, *t[2:]] for t in template.triggers],
        "place": template.place if template.place != "anywhere" else "",
        "weight": template.weight,
        "source": template.source,
    }
    return {key: value for key, value in entry.items() if value or key == "when"}


def _template(entry: Any, facts: Facts) -> Template:
    entry = {"text": entry} if isinstance(entry, str) else entry
    if unknown := entry.keys() - _FIELDS:
        raise GroundingError(
            f"there is no field {listing(unknown)}; put a text in quotes, and use "
            + ", ".join(sorted(_FIELDS))
        )
    if not isinstance(entry["text"], str) or not entry["text"].strip():
        raise GroundingError("`text` must be a sentence in quotes")
    if entry.get("place", "anywhere") not in PLACES:
        raise GroundingError(f"`place` must be one of {', '.join(PLACES)}")
    when = entry.get("when") or []
    parts = parse_parts(" ".join(entry["text"].split()), facts)
    template = Template(
        0,
        parts,
        tuple(Condition.parse(text, facts) for text in ([when] if isinstance(when, str) else when)),
        tuple(
            Trigger(str(phrase), facts.number(name), float(mean), float(deviation))
            for phrase, name, mean, deviation in entry.get("triggers", ())
        ),
        entry.get("place", "anywhere"),
        float(entry.get("weight", 0)),
        str(entry.get("source", "")),
    )
    if "subject" in entry:
        return replace(template, subject=facts.table_number(entry["subject"]))
    tables = [facts.all[slot.fact].tag.table for slot in template.slots]
    if not tables:
        raise GroundingError("its text has no slot such as {TABLE.COLUMN}")
    return replace(template, subject=max(tables, key=lambda table: facts.tables[table].max_rows))


def _settings(content: Any, facts: Facts) -> tuple[dict[int, str], dict[int, Salience], int]:
    words = {int(value): str(word) for value, word in (content.get("number_words") or {}).items()}
    salience = {
        facts.table_number(table): Salience(
            _linear(own["mention"], facts),
            _linear(own["order"], facts),
            {facts.number(name): _linear(model, facts) for name, model in own["cells"].items()},
        )
        for table, own in (content.get("plan") or {}).items()
    }
    return words, salience, int(content.get("length", 0))


def _linear_entry(model: Linear, facts: Facts) -> dict[str, float]:
    def name(term: Term) -> str:
        return term.text(facts) if isinstance(term, Condition) else facts.all[term].name

    return {"constant": model.constant} | {name(t): weight for t, weight in model.weights.items()}


def _linear(entry: Mapping[str, Any], facts: Facts) -> Linear:
    weights = {
        facts.index[term] if term in facts.index else Condition.parse(term, facts): float(weight)
        for term, weight in entry.items()
        if term != "constant"
    }
    return Linear(float(entry.get("constant", 0)), weights)
