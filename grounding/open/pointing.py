"""Whether a claim's words point to a fact at all. If not, it is unsupported, and no error."""

from grounding.claims.conditions import family_of
from grounding.claims.cues import Cue
from grounding.claims.proposals import Kind
from grounding.claims.scene import Stage
from grounding.encoded import Trait
from grounding.open.explanation import Picked
from grounding.queries.factbase import FactBase
from grounding.scenes import OF_MEASURE, OF_SELECTION, Op
from grounding.values import Quantity
from grounding.values.units import dimension

_PROSE = 16  # words of a cell
_SPOKEN = 0.15  # of a header, in meaning


def contradictable(stage: Stage, at: int, against: Picked) -> bool:
    """Whether the sentence says enough of a claim for this fact to make it false."""
    claim, facts = stage.claims[at], stage.facts
    if against.op == Op.CELL and str(facts.entries[against.fact].raw).count(" ") >= _PROSE:
        return claim.negated  # a sentence in a cell may have any figure, and rules out none
    if claim.kind == Kind.QUANTITY:
        return _counts_rows(stage, at) if against.op == Op.COUNT else _measures(stage, at, against)
    if claim.kind == Kind.SIGN and against.op == Op.DIFFERENCE:
        trend = stage.passage.cue[claim.start] in (Cue.RISE, Cue.FALL)
        return not trend or _apart_in_time(facts, against.fact, against.second)
    if claim.kind == Kind.TIME and against.op in OF_SELECTION:  # a header's time says what is meant
        return stage.selections[against.fact].axis.members[0] >= len(facts.columns)
    return claim.kind != Kind.TEXT or claim.negated or _places(stage, at, against.op)


def _noun(stage: Stage, at: int) -> int | None:
    """The word that a figure counts, if one follows it."""
    passage, after = stage.passage, stage.claims[at].core[1]
    plain = after < len(passage.words) and passage.content[after] and passage.cue[after] < 0
    return after if plain else None


def _counts_rows(stage: Stage, at: int) -> bool:
    """`three` may count rows, but not in `three novels` where the data has no such word."""
    noun = _noun(stage, at)
    return noun is None or stage.known(noun) >= 2 * _SPOKEN


def _measures(stage: Stage, at: int, against: Picked) -> bool:
    """A figure needs a word for what it measures, or its unit, unless nothing else is measured."""
    facts, said = stage.facts, stage.claims[at].value
    if against.op in OF_MEASURE:
        line = int(stage.queries.measures[against.fact, 0])
        cell = int(((facts.column == line) | (facts.row == line)).argmax())
        lines = [line]
    else:
        cell, lines = against.fact, [facts.column[against.fact]]
    table = facts.tables[facts.table[cell]]
    if table.frame.printed:  # its rows may be its measures
        lines.append(facts.row[cell])
    assert isinstance(said, Quantity)
    kind = dimension(said.unit)
    # `five days` and `the second half` are about what follows them, whatever else is said.
    after = (
        stage.passage.words[stage.claims[at].core[0]].lower.isalpha()
        and _noun(stage, at) is not None
    )
    return (
        any(stage.spoken(at, line, after) >= _SPOKEN for line in lines)
        or (kind is not None and kind == dimension(facts.terms[facts.terms_of[cell]].unit))
        or not after
        and any(
            own.table == facts.table[cell] and len(own.across) == 1 for own in stage.setting.axes
        )
    )


def _places(stage: Stage, at: int, op: Op) -> bool:
    """A text that the data holds is false only in a table, where other words pick other rows."""
    claim, facts = stage.claims[at], stage.facts
    tables = [table for table in set(facts.table[claim.cells].tolist()) if facts.is_table(table)]
    if not tables:
        return False
    printed = facts.tables[tables[0]].frame.printed
    if printed and claim.share < 1 and facts.columns[facts.column[claim.cells[0]]].section:
        return False
    if op in (Op.LEAST, Op.GREATEST):  # a name has an extreme, and a category has not
        return printed or bool(stage.passage.traits[claim.start] & Trait.CAPITAL)
    family = family_of(facts, claim)
    return op not in (Op.CELL, Op.ANY) or any(
        visible and one.family.isdisjoint(family)
        for one, visible in zip(stage.conditions, stage.visible[at], strict=True)
        if stage.passage.sentence[one.start] == stage.sentence[at]
    )


def _apart_in_time(facts: FactBase, first: int, second: int) -> bool:
    if facts.row[first] != facts.row[second]:
        return facts.clock(facts.table[first]) is not None
    times = {facts.columns[facts.column[cell]].time for cell in (first, second)}
    return len(times - {None}) == 2
