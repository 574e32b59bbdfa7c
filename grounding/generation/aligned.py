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
from grounding.generation.facts import FactValues, SubjectFacts
from grounding.models.base import Kind, Spans

_RETELLINGS = 5  # so many texts may report one event
_USUAL_PRONOUN = 0.8  # of all; where `he` and `she` both occur, the choice is a claim


@dataclass(frozen=True)
class Aligned:
    """Documents with their spans, and what follows for each span, token and sentence."""

    data: FactValues
    corpus: Encoded
    words: Sequence[str]  # lemmas by id
    spans: Spans
    fact: Tensor  # [span]: -1 if its row is none that the subject offers
    tag_fact: Tensor  # [span]: its tag as a fact of its own row
    sentence: Tensor  # [span]
    span_at: Tensor  # [token]: -1 outside spans
    free: Tensor  # [token]: whether it states no value
    subject: Tensor  # [sentence]: a row; -1 without spans, or with rows that it does not offer
    values: Tensor  # [sentence, fact]: of the subject
    stated: Tensor  # [sentence, fact]
    loose: Tensor  # [sentence]: it has a value that is hedged, contradicted, or in no cell

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        corpus: Encoded,
        inventory: Inventory,
        spans: Spans,
        false: Tensor,
        facts: SubjectFacts,
    ) -> "Aligned":
        """Read the spans that a model found. At the `false` tokens it found a contradiction."""
        data, sentences = FactValues(facts, documents), len(corpus.sentence_bounds) - 1
        spans = spans.take(~_plain_pronouns(corpus, spans))
        sentence, states = corpus.tokens.sentence[spans.start], spans.kind != Kind.WORD
        subject = _subjects(data, spans.take(states), sentence[states], sentences)
        fact = _facts(data, inventory, spans, subject[sentence])
        subject[sentence[states & (fact < 0)]] = -1
        values = data.values(subject)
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
        hedged = corpus.numbers.start[corpus.numbers.wide]
        hedged = hedged[ragged.pick(spans.kind, span_at[hedged]) == Kind.NUMBER]
        doubtful = claims[span_at[claims] < 0], hedged, false
        loose[corpus.tokens.sentence[torch.cat(doubtful)]] = True
        return cls(
            data,
            corpus,
            inventory.words,
            spans,
            fact,
            torch.tensor([facts.index[tag.name] for tag in inventory.tags])[spans.tag],
            sentence,
            span_at,
            free,
            subject,
            values,
            stated,
            loose,
        )

    @property
    def facts(self) -> SubjectFacts:
        """The facts that `fact`, `values` and `stated` count."""
        return self.data.facts

    @cached_property
    def informative(self) -> Tensor:
        """[sentence]: whether it gives more of its subject than a name, and nothing loose."""
        beyond_names = torch.tensor(
            [not (f.tag.names_row or f.tag.redundant) for f in self.facts.all]
        )
        spans = (self.spans.kind != Kind.WORD) & ragged.pick(beyond_names, self.fact, False)
        table = self.table[self.sentence]
        spans &= (table == self.data.rows.table[self.spans.row]) | (table < 0)
        return (self.sentence[spans].bincount(minlength=len(self.loose)) > 0) & ~self.loose

    @cached_property
    def free_words(self) -> Tensor:
        """The tokens that are neither values nor punctuation."""
        return (self.free & ~self.corpus.tokens.has(Trait.PUNCTUATION)).nonzero()[:, 0]

    @cached_property
    def table(self) -> Tensor:
        """[sentence]: the subject's table, or -1."""
        return ragged.pick(self.data.rows.table, self.subject)

    @cached_property
    def document(self) -> Tensor:
        """[sentence]: its document."""
        return self.corpus.tokens.document[self.corpus.sentence_bounds[:-1]]

    @property
    def mean_length(self) -> int:
        """The tokens of a text that is not empty."""
        return round(len(self.free) / max(len(self.document.unique()), 1))

    @cached_property
    def event_table(self) -> int:
        """The smallest table that tells events apart. Sources correct a cell here and there."""
        tables = self.facts.tables
        order = sorted(
            range(len(tables)), key=lambda t: tables[t].max_rows * len(tables[t].columns)
        )
        least = len(self.data.documents) / _RETELLINGS
        return next((t for t in order if len(set(self.data.fingerprints(t))) >= least), order[-1])

    @cached_property
    def _events(self) -> list[str]:
        """[sentence]: its document's fingerprint, unless too many share that for it to tell."""
        marks = self.data.fingerprints(self.event_table)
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


def _subjects(data: FactValues, spans: Spans, sentence: Tensor, sentences: int) -> Tensor:
    """The first row stated of the largest table; where rows have no names, the first number's."""
    tables, table = data.facts.tables, data.rows.table[spans.row]
    size = torch.tensor([t.max_rows for t in tables], dtype=torch.long)[table]
    named = torch.tensor([t.named_rows for t in tables], dtype=torch.bool)[table]
    preference = 2 * size + (~named & (spans.kind == Kind.NUMBER))
    return ragged.pick(spans.row, ragged.best(preference, sentence, sentences))


def _facts(data: FactValues, inventory: Inventory, spans: Spans, subject: Tensor) -> Tensor:
    facts, table = data.facts, data.rows.table[spans.row]
    by_tag = [
        [facts.index.get(side + t.name, -1) for side in ("", "other ")] for t in inventory.tags
    ]
    own, other = torch.tensor(by_tag, dtype=torch.long)[spans.tag].T
    offered = ragged.pick(data.offered, subject)[torch.arange(len(table)), :, table]
    # Rows without names repeat each other's cells, so the subject may hold this value as well.
    named = torch.tensor([t.named_rows for t in facts.tables], dtype=torch.bool)[table]
    slot = facts.slot[own]
    same = data.rows.cell(offered[:, 0], slot) == data.rows.cell(spans.row, slot)
    is_own = (offered[:, 0] == spans.row) | (~named & same)
    return torch.where(offered[:, 1] == spans.row, other, torch.where(is_own, own, -1))
