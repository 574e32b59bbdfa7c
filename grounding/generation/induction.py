"""Induces the default method's templates and plan from an aligned corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from grounding.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.generation.conditions import Condition
from grounding.generation.drafts import Draft, Drafter
from grounding.generation.facts import Facts
from grounding.generation.library import Library
from grounding.generation.salience import learn_salience
from grounding.generation.screening import Screen
from grounding.generation.template import Slot, Template
from grounding.models.base import Phrase

_EDGE = 1 << 30  # the symbol before and after a sentence
_LARGE = 2000  # from so many sentences on, each run of three symbols must be in two documents
_EITHER_WAY, _AGREED = 4, 0.75  # uses that can show a comparison to be idle, and the share that not
_MOST_TEMPLATES = 2000
_LONGEST = 80  # tokens
_CLOSED = 0.25  # where this share of sentences end in punctuation, all must

_Run = tuple[int, int, int]


class _Use(NamedTuple):
    draft: Draft
    sides: frozenset[Condition]


def induce(aligned: Aligned, drafter: Drafter, lexicon: Iterable[Phrase]) -> Library:
    """Templates whose every claim is grounded, and what to say with them."""
    screen, bounds = Screen(aligned, drafter, lexicon), aligned.corpus.sentence_bounds
    closed = aligned.corpus.tokens.has(Trait.PUNCTUATION)[bounds[1:] - 1]
    usable = aligned.informative & (aligned.subject >= 0) & (bounds.diff() <= _LONGEST)
    usable &= closed | (closed.float().mean() < _CLOSED)
    drafts = list(drafter.drafts(usable.nonzero()[:, 0]))
    witnesses, collocations = _witnesses(drafts), _Collocations(drafts, aligned.facts)
    needed = 2 if len(drafts) >= _LARGE else 1
    groups: dict[tuple, list[_Use]] = defaultdict(list)
    for draft in drafts:
        if (
            draft.faithful
            and min(map(witnesses.__getitem__, _runs(draft))) >= needed
            and _is_clear(draft, aligned.facts)
            and (claims := screen.claims(draft))
        ):
            when = claims.words | collocations.misfits(draft)
            groups[draft.table, tuple(draft.parts), when].append(_Use(draft, claims.sides))
    templates = [
        _template(own, when | sides, aligned, witnesses)
        for (_, _, when), uses in groups.items()
        for sides, own in _by_sides(uses).items()
    ]
    tables = range(len(aligned.facts.tables))
    salience = {table: learn_salience(aligned, table, screen.outcome) for table in tables}
    words, length = drafter.number_words, aligned.mean_length
    return Library("grounded", _best(templates), words, salience, length)


def _by_sides(uses: Sequence[_Use]) -> dict[frozenset[Condition], list[Draft]]:
    """One wording's uses, by what they demand of two rows. What went either way is no demand."""
    if len(uses) >= _EITHER_WAY:
        counts = Counter(condition for use in uses for condition in use.sides)
        agreed = frozenset(c for c, count in counts.items() if count >= _AGREED * len(uses))
        return {agreed: [use.draft for use in uses]}
    found = defaultdict(list)
    for draft, sides in uses:
        found[sides].append(draft)
    return found


def _template(
    drafts: Sequence[Draft], when: frozenset[Condition], aligned: Aligned, witnesses: Counter[_Run]
) -> Template:
    firsts = {draft.opens for draft in drafts}
    shares = (witnesses[run] / len(aligned.world.documents) for run in _runs(drafts[0]))
    return Template(
        drafts[0].table,
        tuple(drafts[0].parts),
        tuple(sorted(c for c in when if not any(other.implies(c) for other in when - {c}))),
        place="anywhere" if len(firsts) == 2 else "first" if True in firsts else "later",
        weight=round(fmean(map(math.log, shares)), 2),
        source=aligned.source(draft.sentence for draft in drafts),
    )


def _runs(draft: Draft) -> list[_Run]:
    symbols = [_EDGE, *draft.symbols, _EDGE]
    return list(zip(symbols, symbols[1:], symbols[2:], strict=False))


def _witnesses(drafts: Sequence[Draft]) -> Counter[_Run]:
    """How many documents have each run of three words or slots."""
    runs: dict[int, set[_Run]] = defaultdict(set)
    for draft in drafts:
        runs[draft.document].update(_runs(draft))
    return Counter(run for own in runs.values() for run in own)


class _Collocations:
    """Which categories stand beside which words: `cheap food`, but not `high food`."""

    def __init__(self, drafts: Sequence[Draft], facts: Facts) -> None:
        self.facts = facts
        self.seen: dict[tuple, Counter[float]] = defaultdict(Counter)
        for draft in drafts:
            for context in self._contexts(draft):
                self.seen[context][draft.values[context[0]]] += 1
        self._misfits = {context: set(self._find(context)) for context in self.seen}

    def _contexts(self, draft: Draft) -> Iterator[tuple]:
        """Each category slot's fact: alone, and with the symbols before it, after it and both."""
        for (before, _, after), slot in zip(
            (run for run in _runs(draft) if run[1] < 0), draft.slots.values(), strict=True
        ):
            if not slot.wording and self.facts.all[slot.fact].kind == "category":
                yield from ((slot.fact, b, a) for b in (None, before) for a in (None, after))

    def _find(self, context: tuple) -> Iterator[Condition]:
        here, anywhere = self.seen[context], self.seen[context[0], None, None]
        for code, count in anywhere.items():
            expected = count * here.total() / anywhere.total()
            if code >= 0 and expected >= 3 and here[code] <= expected / 8:
                yield Condition(context[0], "!=", code)

    def misfits(self, draft: Draft) -> set[Condition]:
        """Conditions that keep out of the draft's slots the values that writers never put there."""
        return {misfit for context in self._contexts(draft) for misfit in self._misfits[context]}


def _is_clear(draft: Draft, known: Facts) -> bool:
    """Whether it tells something of its subject, and leaves no doubt whose each value is."""
    facts, tables, table = (
        [known.all[s.fact] for s in draft.slots.values()],
        known.tables,
        draft.table,
    )
    named = {(fact.tag.table, fact.other) for fact in facts if fact.tag.names_row}
    told = {(fact.tag.table, fact.other) for fact in facts if not fact.tag.names_row}
    # A pronoun may stand for the subject of the last sentence, unless that named two such rows.
    unnamed = {
        own
        for own, _ in told
        if tables[own].named_rows and (own, False) not in named and (own, True) not in named
    }
    is_pair = tables[table].max_rows == 2 and tables[table].named_rows
    return (
        (table, False) in told and unnamed <= {table} and (not is_pair or (table, False) in named)
    )


def _best(templates: list[Template]) -> list[Template]:
    """The most usual wordings, table by table. Each set of slots keeps one before any keeps two."""
    rivals: Counter[frozenset[Slot]] = Counter()
    ranked = []
    for template in sorted(templates, key=lambda t: -t.weight):
        rivals[slots := frozenset(template.slots)] += 1
        ranked.append((rivals[slots], template))
    kept = [template for _, template in sorted(ranked, key=lambda pair: pair[0])[:_MOST_TEMPLATES]]
    return sorted(kept, key=lambda t: (t.subject, -t.weight))
