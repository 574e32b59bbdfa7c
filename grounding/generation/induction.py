"""Induces the default method's templates and plan from an aligned corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import torch

from grounding import ragged
from grounding.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.generation.conditions import EMPTY, FactCondition
from grounding.generation.delexicalization import Delexicalizer, Pattern
from grounding.generation.facts import SubjectFacts
from grounding.generation.library import Library
from grounding.generation.salience import learn_salience
from grounding.generation.screening import Screen
from grounding.generation.template import Slot, Template
from grounding.models.base import Kind, Phrase
from grounding.phrases.significance import LIKELY

_EDGE = 1 << 30  # the symbol before and after a sentence
_LARGE = 2000  # from so many sentences on, each run of three symbols must be in two documents
_EITHER_WAY, _AGREED = 4, 0.75  # uses that can show a comparison to be idle, and the share that not
_MOST_TEMPLATES = 2000
_NEAR, _INSEPARABLE = 3, 0.75  # tokens between a qualifier and its value, and how often so few
_LONGEST = 80  # tokens
_CLOSED = 0.25  # where this share of sentences end in punctuation, all must

_Run = tuple[int, int, int]


class _Use(NamedTuple):
    pattern: Pattern
    sides: frozenset[FactCondition]


def induce(aligned: Aligned, delexicalizer: Delexicalizer, lexicon: Iterable[Phrase]) -> Library:
    """Templates whose every claim is grounded, and what to say with them."""
    screen, bounds = Screen(aligned, delexicalizer, lexicon), aligned.corpus.sentence_bounds
    closed = aligned.corpus.tokens.has(Trait.PUNCTUATION)[bounds[1:] - 1]
    usable = aligned.informative & (aligned.subject >= 0) & (bounds.diff() <= _LONGEST)
    usable &= closed | (closed.float().mean() < _CLOSED)
    patterns = list(delexicalizer.patterns(usable.nonzero()[:, 0]))
    witnesses, collocations = _witnesses(patterns), _Collocations(patterns, aligned.facts)
    qualifiers = _Qualifiers(aligned)
    needed = 2 if len(patterns) >= _LARGE else 1
    groups: dict[tuple, list[_Use]] = defaultdict(list)
    for pattern in patterns:
        if (
            pattern.faithful
            and min(map(witnesses.__getitem__, _runs(pattern))) >= needed
            and _is_clear(pattern, aligned.facts)
            and (demands := screen.demands(pattern))
        ):
            when = demands.words | collocations.misfits(pattern) | qualifiers.kept(pattern)
            groups[pattern.table, tuple(pattern.parts), when].append(_Use(pattern, demands.sides))
    templates = [
        _template(own, when | sides, aligned, witnesses)
        for (_, _, when), uses in groups.items()
        for sides, own in _by_sides(uses).items()
    ]
    templates, tables = _best(templates), range(len(aligned.facts.tables))
    said = {int(aligned.facts.column[slot.fact]) for own in templates for slot in own.slots}
    salience = {table: learn_salience(aligned, table, screen.outcome, said) for table in tables}
    words, length = delexicalizer.number_words, aligned.mean_length
    return Library("grounded", templates, words, salience, length, aligned.event_table)


def _by_sides(uses: Sequence[_Use]) -> dict[frozenset[FactCondition], list[Pattern]]:
    """One wording's uses, by what they demand of two rows. What went either way is no demand."""
    if len(uses) >= _EITHER_WAY:
        counts = Counter(condition for use in uses for condition in use.sides)
        agreed = frozenset(c for c, count in counts.items() if count >= _AGREED * len(uses))
        return {agreed: [use.pattern for use in uses]}
    found = defaultdict(list)
    for pattern, sides in uses:
        found[sides].append(pattern)
    return found


def _template(
    patterns: Sequence[Pattern],
    when: frozenset[FactCondition],
    aligned: Aligned,
    witnesses: Counter[_Run],
) -> Template:
    firsts = {pattern.opens for pattern in patterns}
    shares = (witnesses[run] / len(aligned.data.documents) for run in _runs(patterns[0]))
    return Template(
        patterns[0].table,
        tuple(patterns[0].parts),
        tuple(sorted(c for c in when if not any(other.implies(c) for other in when - {c}))),
        place="anywhere" if len(firsts) == 2 else "first" if True in firsts else "later",
        weight=round(fmean(map(math.log, shares)), 2),
        source=aligned.source(pattern.sentence for pattern in patterns),
    )


def _runs(pattern: Pattern) -> list[_Run]:
    symbols = [_EDGE, *pattern.symbols, _EDGE]
    return list(zip(symbols, symbols[1:], symbols[2:], strict=False))


def _witnesses(patterns: Sequence[Pattern]) -> Counter[_Run]:
    """How many documents have each run of three words or slots."""
    runs: dict[int, set[_Run]] = defaultdict(set)
    for pattern in patterns:
        runs[pattern.document].update(_runs(pattern))
    return Counter(run for own in runs.values() for run in own)


class _Collocations:
    """Which categories stand beside which words: `cheap food`, but not `high food`."""

    def __init__(self, patterns: Sequence[Pattern], facts: SubjectFacts) -> None:
        self.facts = facts
        self.seen: dict[tuple, Counter[float]] = defaultdict(Counter)
        for pattern in patterns:
            for context in self._contexts(pattern):
                self.seen[context][pattern.values[context[0]]] += 1
        self._misfits = {context: set(self._find(context)) for context in self.seen}

    def _contexts(self, pattern: Pattern) -> Iterator[tuple]:
        """Each category slot's fact: alone, and with the symbols before it, after it and both."""
        for (before, _, after), slot in zip(
            (run for run in _runs(pattern) if run[1] < 0), pattern.slots.values(), strict=True
        ):
            if not slot.wording and self.facts.all[slot.fact].kind == "category":
                yield from ((slot.fact, b, a) for b in (None, before) for a in (None, after))

    def _find(self, context: tuple) -> Iterator[FactCondition]:
        here, anywhere = self.seen[context], self.seen[context[0], None, None]
        for code, count in anywhere.items():
            expected = count * here.total() / anywhere.total()
            if code >= 0 and expected >= 3 and here[code] <= expected / 8:
                yield FactCondition(context[0], "!=", code)

    def misfits(self, pattern: Pattern) -> set[FactCondition]:
        """Conditions that keep out of its slots the values that writers never put there."""
        return {misfit for context in self._contexts(pattern) for misfit in self._misfits[context]}


class _Qualifiers:
    """Which cells writers give right beside another: `a very low chance of` before `snow`."""

    def __init__(self, aligned: Aligned) -> None:
        self.facts, rows, size = aligned.facts, aligned.data.rows, len(aligned.facts)
        names = torch.tensor([fact.tag.names_row for fact in self.facts.all])
        at = ((aligned.spans.kind != Kind.WORD) & ~names[aligned.tag_fact]).nonzero()[:, 0]
        spans, fact, sentence = aligned.spans.take(at), aligned.tag_fact[at], aligned.sentence[at]
        first = torch.searchsorted(spans.end, spans.start - _NEAR)
        span, beside = ragged.expand(first, torch.searchsorted(spans.start, spans.end + _NEAR + 1))
        near = (sentence[span] == sentence[beside]) & (fact[span] != fact[beside])
        near &= self.facts.table[fact[span]] == self.facts.table[fact[beside]]
        found = (span * size + fact[beside])[near].unique()
        pairs, counts = (fact[found // size] * size + found % size).unique(return_counts=True)
        uses = fact.bincount(minlength=size)
        self.of: dict[int, list[int]] = defaultdict(list)
        # It is seldom given anywhere else, and seldom left out where the row has it.
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            value, other = divmod(pair, size)
            if count >= _INSEPARABLE * uses[other]:
                filled = ~rows.values[spans.row[fact == value], self.facts.slot[other]].isnan()
                # A number that every row has is one more figure, and qualifies none.
                is_figure = (
                    self.facts.all[other].tag.kind == "number" and filled.float().mean() >= LIKELY
                )
                if count >= _INSEPARABLE * filled.sum() and not is_figure:
                    self.of[value].append(other)

    def kept(self, pattern: Pattern) -> set[FactCondition]:
        """Conditions that keep a sentence without a qualifier to rows that need none either."""
        said, when = {slot.fact for slot in pattern.slots.values()}, set()
        for other in {other for fact in said for other in self.of[fact]} - said:
            value = pattern.values[other]
            as_here = self.facts.all[other].kind == "category" and value >= 0
            when.add(FactCondition(other, "=", value if as_here else EMPTY))
        return when


def _is_clear(pattern: Pattern, known: SubjectFacts) -> bool:
    """Whether it tells something of its subject, and leaves no doubt whose each value is."""
    facts, tables, table = (
        [known.all[s.fact] for s in pattern.slots.values()],
        known.tables,
        pattern.table,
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
