"""Induces the default method's templates and plan from an aligned corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from grounding import ragged
from grounding.corpus.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.generation.conditions import Condition
from grounding.generation.drafts import Draft, Drafter
from grounding.generation.facts import Facts
from grounding.generation.library import Library
from grounding.generation.salience import learn_salience
from grounding.generation.screening import Screen
from grounding.generation.template import Template
from grounding.models.base import Phrase

_EDGE = 1 << 30  # the symbol before and after a sentence
_SENTENCES_PER_WITNESS = 2000  # a larger corpus must repeat a run of three symbols more often
_MOST_WITNESSES = 2
_MOST_TEMPLATES = 1500  # for each table
_LONGEST = 80  # tokens
_CLOSED = 0.25  # where this share of sentences end in punctuation, all must


def induce(aligned: Aligned, drafter: Drafter, lexicon: Iterable[Phrase]) -> Library:
    """Templates whose every claim is grounded, and what to say with them."""
    screen = Screen(aligned, drafter, lexicon)
    usable = aligned.informative & (aligned.subject >= 0)
    usable &= aligned.corpus.sentence_bounds.diff() <= _LONGEST
    drafts = list(drafter.drafts(usable.nonzero()[:, 0]))
    tables, documents = aligned.table.tolist(), aligned.document.tolist()
    witnesses = _witnesses(drafts, documents)
    needed = min(1 + len(drafts) // _SENTENCES_PER_WITNESS, _MOST_WITNESSES)
    closed = aligned.corpus.tokens.has(Trait.PUNCTUATION)[aligned.corpus.sentence_bounds[1:] - 1]
    complete = (closed | (closed.float().mean() < _CLOSED)).tolist()
    collocations = _Collocations(drafts, aligned.facts)
    groups: dict[tuple, list[Draft]] = defaultdict(list)
    for draft in drafts:
        table = tables[draft.sentence]
        if (
            draft.faithful
            and complete[draft.sentence]
            and min(map(witnesses.__getitem__, _runs(draft))) >= needed
            and _is_clear(draft, table, aligned)
            and (when := screen.conditions(draft, table)) is not None
        ):
            when |= collocations.misfits(draft)
            groups[table, tuple(draft.parts), _simplified(when)].append(draft)

    is_first, size = (
        (ragged.ordinal(aligned.document)[0] == 0).tolist(),
        len(aligned.world.documents),
    )
    templates = []
    for (table, parts, when), own in groups.items():
        firsts = {is_first[draft.sentence] for draft in own}
        weight = fmean(math.log(witnesses[run] / size) for run in _runs(own[0]))
        templates.append(
            Template(
                table,
                parts,
                when,
                place="anywhere" if len(firsts) == 2 else "first" if True in firsts else "later",
                weight=round(weight, 2),
                source=aligned.source(draft.sentence for draft in own),
            )
        )
    salience = {
        table: learn_salience(aligned, table, screen.outcome)
        for table in range(len(aligned.facts.tables))
    }
    return Library(
        "grounded", _best(templates), drafter.number_words, salience, aligned.mean_length
    )


def _runs(draft: Draft) -> list[tuple[int, int, int]]:
    symbols = [_EDGE, *draft.symbols, _EDGE]
    return list(zip(symbols, symbols[1:], symbols[2:], strict=False))


def _witnesses(drafts: Sequence[Draft], documents: Sequence[int]) -> Counter[tuple[int, int, int]]:
    """How many documents have each run of three words or slots."""
    runs: dict[int, set[tuple[int, int, int]]] = defaultdict(set)
    for draft in drafts:
        runs[documents[draft.sentence]].update(_runs(draft))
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


def _is_clear(draft: Draft, table: int, aligned: Aligned) -> bool:
    """Whether it tells something of its subject, and leaves no doubt whose each value is."""
    facts, tables = [aligned.facts.all[s.fact] for s in draft.slots.values()], aligned.facts.tables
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


def _simplified(when: set[Condition]) -> tuple[Condition, ...]:
    """The conditions in order, less the bounds that a tighter one implies."""

    def implied(bound: Condition) -> bool:
        others = (c for c in when if c.fact == bound.fact and c != bound)
        tighter = (c for c in others if c.test in ("=", bound.test) and bound.test in (">=", "<="))
        return any(bound.holds([c.value] * (bound.fact + 1)) for c in tighter)

    return tuple(sorted(condition for condition in when if not implied(condition)))


def _best(templates: list[Template]) -> list[Template]:
    """Table by table, the most usual wordings first."""
    seen: Counter[int] = Counter()
    kept = []
    for template in sorted(templates, key=lambda t: (t.subject, -t.weight)):
        seen[template.subject] += 1
        if seen[template.subject] <= _MOST_TEMPLATES:
            kept.append(template)
    return kept
