"""Which templates may be used for which subjects."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import torch
from torch import Tensor

from grounding.generation.conditions import Tests
from grounding.generation.facts import FactValues, SubjectFacts
from grounding.generation.template import Template

Key = TypeVar("Key", bound=Hashable)


def incidence(groups: Iterable[Iterable[Key]]) -> tuple[list[Key], Tensor]:
    """The distinct keys, and [key, group]: 1 where the group has the key."""
    numbers: dict[Key, int] = {}
    own = [[numbers.setdefault(key, len(numbers)) for key in group] for group in groups]
    pairs = [(key, group) for group, keys in enumerate(own) for key in keys]
    matrix = torch.zeros(len(numbers), len(own))
    matrix[tuple(torch.tensor(pairs, dtype=torch.long).view(-1, 2).T)] = 1.0
    return list(numbers), matrix


def _lone_names(template: Template, facts: SubjectFacts) -> list[int]:
    """The slots that have to name a row by themselves."""
    names = {slot.fact for slot in template.slots if facts.all[slot.fact].tag.names_row}
    rows = {fact: (facts.all[fact].tag.table, facts.all[fact].other) for fact in sorted(names)}
    return [fact for fact, row in rows.items() if list(rows.values()).count(row) == 1]


class Matcher:
    """Tests the conditions, the slots and the source of some templates."""

    def __init__(
        self, templates: Sequence[Template], facts: SubjectFacts, events: int | None
    ) -> None:
        self._events = range(len(facts.tables)) if events is None else [events]
        conditions, by_condition = incidence(template.when for template in templates)
        needs, by_need = incidence(
            [(slot.fact, slot.item) for slot in template.slots if not slot.wording]
            for template in templates
        )
        self._names, by_name = incidence(_lone_names(template, facts) for template in templates)
        self._tests, self._demands = Tests(conditions), torch.cat([by_condition, by_need, by_name])
        self._fact, self._item = torch.tensor(needs, dtype=torch.long).view(-1, 2).T
        self._sources = {t.source: number for number, t in enumerate(templates) if t.source}
        self._source = torch.tensor([self._sources.get(t.source, -2) for t in templates])

    def sources(self, data: FactValues) -> Tensor:
        """[document]: its number among the templates' sources, or -1."""
        found = torch.full((len(data.documents),), -1)
        for table in self._events if self._sources else ():
            own = torch.tensor([self._sources.get(mark, -1) for mark in data.fingerprints(table)])
            found = found.maximum(own)
        return found

    def __call__(self, data: FactValues, subjects: Tensor, source: Tensor) -> Tensor:
        """[subject, template], given the `sources` number of each subject's document."""
        passed = (
            self._tests(data.values(subjects)),
            data.items(subjects)[:, self._fact] > self._item,
            ~data.gather(data.namesakes, subjects, False)[:, self._names],
        )
        failures = (~torch.cat(passed, 1)).float() @ self._demands
        return (failures == 0) & (source[:, None] != self._source)
