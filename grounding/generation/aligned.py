"""An aligned corpus, sentence by sentence: whom each is about, and which facts it states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.document import Document
from grounding.encoded import Encoded, Inventory, Match, Numeral, Trait
from grounding.generation.facts import Facts, World
from grounding.models.base import Kind, Spans

_RETELLINGS = 5  # so many texts may report one event
_USUAL_PRONOUN = 0.8  # of all; where `he` and `she` both occur, the choice is a claim


@dataclass(frozen=True)
class Aligned:
    """Documents with their spans, and what follows for each span, token and sentence."""

    world: World
    corpus: Encoded
    words: Sequence[str]  # lemmas by id
    spans: Spans
    fact: Tensor  # [span]: -1 if its row is none that the subject offers
    sentence: Tensor  # [span]
    span_at: Tensor  # [token]: -1 outside spans
    free: Tensor  # [token]: whether it states no value
    subject: Tensor  # [sentence]: a row; -1 without spans, or with rows that it does not offer
    values: Tensor  # [sentence, fact]: of the subject
    stated: Tensor  # [sentence, fact]
    loose: Tensor  # [sentence]: whether it has a number or a known value that states no cell

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        corpus: Encoded,
        inventory: Inventory,
        spans: Spans,
        facts: Facts,
    ) -> "Aligned":
        """Read the spans that a model with this inventory found."""
        world, sentences = World(facts, documents), len(corpus.sentence_bounds) - 1
        spans = spans.take(~_plain_pronouns(corpus, spans))
        sentence, states = corpus.tokens.sentence[spans.start], spans.kind != Kind.WORD
        subject = _subjects(world, spans.take(states), sentence[states], sentences)
        fact = _facts(world, inventory, spans, subject[sentence])
        subject[sentence[states & (fact < 0)]] = -1
        values = world.values(subject)
        stated = torch.zeros_like(values, dtype=torch.bool)
        known = states & (subject[sentence] >= 0)
        stated[sentence[known], fact[known]] = True

        span_at = torch.full_like(corpus.tokens.word, -1)
        owner, token = ragged.expand(spans.start, spans.end)
        span_at[token] = owner
        free = ~ragged.pick(states, span_at, False)
        figures = corpus.numbers.start[corpus.numbers.numeral <= Numeral.WORD]
        claims = torch.cat([figures, corpus.mentions.start[corpus.mentions.known >= 0]])
        loose = torch.zeros(sentences, dtype=torch.bool)
        loose[corpus.tokens.sentence[claims[span_at[claims] < 0]]] = True
        return cls(
            world,
            corpus,
            inventory.words,
            spans,
            fact,
            sentence,
            span_at,
            free,
            subject,
            values,
            stated,
            loose,
        )

    @property
    def facts(self) -> Facts:
        """The facts that `fact`, `values` and `stated` count."""
        return self.world.facts

    @cached_property
    def informative(self) -> Tensor:
        """[sentence]: whether it gives more of its subject than a name, and nothing loose."""
        beyond_names = torch.tensor(
            [not (f.tag.names_row or f.tag.redundant) for f in self.facts.all]
        )
        spans = (self.spans.kind != Kind.WORD) & ragged.pick(beyond_names, self.fact, False)
        table = self.table[self.sentence]
        spans &= (table == self.world.rows.table[self.spans.row]) | (table < 0)
        return (self.sentence[spans].bincount(minlength=len(self.loose)) > 0) & ~self.loose

    @cached_property
    def free_words(self) -> Tensor:
        """The tokens that are neither values nor punctuation."""
        return (self.free & ~self.corpus.tokens.has(Trait.PUNCTUATION)).nonzero()[:, 0]

    @cached_property
    def table(self) -> Tensor:
        """[sentence]: the subject's table, or -1."""
        return ragged.pick(self.world.rows.table, self.subject)

    @cached_property
    def document(self) -> Tensor:
        """[sentence]: its document."""
        return self.corpus.tokens.document[self.corpus.sentence_bounds[:-1]]

    @property
    def mean_length(self) -> int:
        """The tokens of a text that is not empty."""
        return round(len(self.free) / max(len(self.document.unique()), 1))

    @cached_property
    def _events(self) -> list[str]:
        """[sentence]: its document's fingerprint, unless too many share that for it to tell."""
        marks = self.world.fingerprints
        counts, most = Counter(marks), max(_RETELLINGS, len(marks) // 10)
        return [marks[at] if counts[marks[at]] <= most else "" for at in self.document.tolist()]

    def source(self, sentences: Iterable[int]) -> str:
        """The fingerprint of the event that all these sentences report, if there is one."""
        events = {self._events[sentence] for sentence in sentences}
        return events.pop() if len(events) == 1 else ""


def _plain_pronouns(corpus: Encoded, spans: Spans) -> Tensor:
    """[span]: a pronoun that is tagged as the name, but suits any name and so stays a word."""
    candidates, word = corpus.candidates, corpus.tokens.word[spans.start]
    learnt = corpus.mentions.start[candidates.mention[candidates.match == Match.LEARNT]]
    pronoun = corpus.tokens.has(Trait.STOP)[spans.start] & torch.isin(spans.start, learnt)
    pronoun &= spans.kind == Kind.STRING
    uses = word[pronoun].bincount(minlength=len(word) and int(word.max()) + 1)
    return pronoun & (uses[word] >= _USUAL_PRONOUN * uses.sum())


def _subjects(world: World, spans: Spans, sentence: Tensor, sentences: int) -> Tensor:
    """The first row stated of the largest table; where rows have no names, the first number's."""
    tables, table = world.facts.tables, world.rows.table[spans.row]
    size = torch.tensor([t.max_rows for t in tables], dtype=torch.long)[table]
    named = torch.tensor([t.named_rows for t in tables], dtype=torch.bool)[table]
    preference = 2 * size + (~named & (spans.kind == Kind.NUMBER))
    return ragged.pick(spans.row, ragged.best(preference, sentence, sentences))


def _facts(world: World, inventory: Inventory, spans: Spans, subject: Tensor) -> Tensor:
    facts, table = world.facts, world.rows.table[spans.row]
    by_tag = [
        [facts.index.get(side + t.name, -1) for side in ("", "other ")] for t in inventory.tags
    ]
    own, other = torch.tensor(by_tag, dtype=torch.long)[spans.tag].T
    offered = ragged.pick(world.offered, subject)[torch.arange(len(table)), :, table]
    # Rows without names repeat each other's cells, so the subject may hold this value as well.
    named = torch.tensor([t.named_rows for t in facts.tables], dtype=torch.bool)[table]
    is_own = (offered[:, 0] == spans.row) | (~named & (offered[:, 0] >= 0))
    return torch.where(offered[:, 1] == spans.row, other, torch.where(is_own, own, -1))
