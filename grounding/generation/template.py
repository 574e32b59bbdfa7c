"""A template, and its text: `{player.PLAYER_NAME} had {player.STL:words} {steal|steals} .`"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grounding.errors import GroundingError
from grounding.generation.conditions import FactCondition
from grounding.generation.facts import SubjectFact, SubjectFacts

NUMBER_STYLES = ("words", "grouped", "percent")
DATE_STYLES = ("d MMMM y", "MMMM d, y", "d MMM y", "MMM d, y", "full", "long", "medium", "short")
PLACES = ("first", "later", "anywhere")

_FIELD = re.compile(r"\\(.)|\{((?:\\.|[^\\{}])*)\}|([{}])", re.DOTALL)
_SLOT_END = re.compile(r'(?:#(?P<item>[1-9]\d?))?(?::(?P<style>[^:]+)|="(?P<wording>.+)")?')


class Slot(NamedTuple):
    """Where a fact's value goes. A `wording` stands for the value that the conditions demand."""

    fact: int
    style: str = ""
    item: int = 0  # which value of a list cell
    wording: str = ""


class Agreement(NamedTuple):
    """A word that agrees with the last number before it."""

    one: str
    many: str


Part = str | Slot | Agreement


class Trigger(NamedTuple):
    """Qin et al.'s (phrase, tag, mean, deviation)."""

    phrase: str
    fact: int
    mean: float
    deviation: float


@dataclass(frozen=True)
class Template:
    """A sentence about a row of the table `subject`."""

    subject: int
    parts: tuple[Part, ...]
    when: tuple[FactCondition, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    place: Literal["first", "later", "anywhere"] = "anywhere"
    weight: float = 0.0  # how usual its wording is
    source: str = ""  # the fingerprint of the one event that it comes from

    @property
    def slots(self) -> list[Slot]:
        """The slots, in order."""
        return [part for part in self.parts if isinstance(part, Slot)]


def format_parts(parts: Iterable[Part], facts: SubjectFacts) -> str:
    """A template's text."""

    def escaped(text: str) -> str:
        return re.sub(r"[\\{}]", r"\\\g<0>", text)

    def written(part: Part) -> str:
        if isinstance(part, str):
            return escaped(part)
        if isinstance(part, Agreement):
            return f"{{{escaped('|'.join(part))}}}"
        item = f"#{part.item + 1}" if part.item else ""
        how = f'="{part.wording}"' if part.wording else f":{part.style}" if part.style else ""
        return f"{{{escaped(facts.all[part.fact].name + item + how)}}}"

    return "".join(map(written, parts))


def parse_parts(text: str, facts: SubjectFacts) -> tuple[Part, ...]:
    """The inverse of `format_parts`."""
    parts: list[Part] = []
    done = 0
    for found in _FIELD.finditer(text):
        literal, field, stray = found.groups()
        if stray:
            raise GroundingError(f"a {stray} has no partner; write \\{stray} for the sign itself")
        parts.append(text[done : found.start()])
        parts.append(literal or _parse_field(re.sub(r"\\(.)", r"\1", field), facts))
        done = found.end()
    return joined([*parts, text[done:]])


def joined(parts: Iterable[Part]) -> tuple[Part, ...]:
    """The parts, with each run of strings as one."""
    result: list[Part] = []
    for part in parts:
        if isinstance(part, str) and result and isinstance(result[-1], str):
            result[-1] += part
        elif part != "":
            result.append(part)
    return tuple(result)


def _parse_field(field: str, facts: SubjectFacts) -> Slot | Agreement:
    # A column's name may hold any sign, so try each place where the name could end.
    ends = [len(field), *(sign.start() for sign in re.finditer("[#:=]", field))]
    for end in ends:
        if field[:end] in facts.index and (rest := _SLOT_END.fullmatch(field, end)):
            _check_style(facts[field[:end]], rest["style"])
            item = int(rest["item"] or 1) - 1
            return Slot(facts.index[field[:end]], rest["style"] or "", item, rest["wording"] or "")
    if field.count("|") == 1:
        return Agreement(*field.split("|"))
    name = facts[field[: min(ends)]].name
    raise GroundingError(f'{{{field}}} must read {{{name}}}, then perhaps #2, :STYLE or ="WORDS"')


def _check_style(fact: SubjectFact, style: str | None) -> None:
    allowed = NUMBER_STYLES if fact.tag.kind == "number" else DATE_STYLES
    if style and style not in allowed:
        raise GroundingError(f"{fact.name} has no style {style!r}; use one of {'; '.join(allowed)}")
