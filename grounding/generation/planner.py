"""The default method: says what writers would most likely say, a sentence at a time.

In each round every text takes the row with the most that is still worth saying, and the template
that says most of it, in the most usual words, with the least repetition.
"""

import re
from typing import NamedTuple

import torch
from torch import Tensor

from grounding import ragged
from grounding.generation.facts import FactValues, SubjectFacts
from grounding.generation.library import Library
from grounding.generation.matching import Matcher, incidence
from grounding.generation.salience import Linear, Linears, Salience
from grounding.generation.template import Slot, Template

MOST_SENTENCES = 500

RARE = 1 / 32  # a cell that writers state less often than this counts against a template
DUE = 0.5  # one that they state more often is said, however long the text is already
REPEATED = -2.0  # the worth of a cell that has been said
IDLE = -1.0  # that of a zero which writers would pass over
FLUENCY, VARIETY = 1.0, 1.0  # what usual wording and fresh wording count, against cells
_OUT_OF_PLACE = 8.0  # the cost of an opening sentence later on, and the reverse
_REUSED = 4.0  # the cost of using a template again
_MORE_NAME = 0.6  # tokens that a name has beyond its first, on average
_OPENS = 0.2  # a table opens texts if this share of its templates do
_GRAIN = 1024  # sums of multiples of 1/1024 are exact, and so the same in any batch
_TOKEN = re.compile(r"\w+|[^\w\s]")
_EVEN = Linear(0.0, {})  # for what the plan leaves out


def _grained(values: Tensor) -> Tensor:
    return (values * _GRAIN).round().float() / _GRAIN


def _symbols(template: Template) -> list[str | int]:
    symbols: list[str | int] = []
    for part in template.parts:
        if isinstance(part, Slot):
            symbols.append(part.fact)
        else:
            symbols += _TOKEN.findall(part if isinstance(part, str) else part.many)
    return symbols


class _Pool:
    """The templates about one table's rows."""

    def __init__(self, library: Library, table: int, facts: SubjectFacts) -> None:
        self.table, templates = table, library.templates
        self.numbers = torch.tensor([n for n, t in enumerate(templates) if t.subject == table])
        own = [template for template in templates if template.subject == table]
        self.matcher = Matcher(own, facts, library.events)
        said, by_template = incidence([(s.fact, s.item) for s in t.slots] for t in own)
        fact, item = torch.tensor(said, dtype=torch.long).view(-1, 2).T
        states = ragged.total(by_template / (1 + (item > 0))[:, None], fact, len(facts))
        names = torch.tensor([fact.tag.names_row for fact in facts.all])
        naming = names & (facts.table == table) & (facts.other == 0)
        self.continues = (states[naming].sum(0) == 0) & facts.tables[table].named_rows
        self.states = states * ~names[:, None]  # [fact, template]
        symbols = list(map(_symbols, own))
        self.tokens = torch.tensor(list(map(len, symbols))) + states[names].sum(0) * _MORE_NAME
        pairs = incidence(zip(s, s[1:], strict=False) for s in symbols)[1]
        self.likeness = _grained(VARIETY * (pairs.T @ pairs) / pairs.sum(0).clamp(min=1))
        self.likeness.fill_diagonal_(_REUSED)
        weight = torch.tensor([template.weight for template in own])
        place = torch.tensor([[t.place == other for t in own] for other in ("later", "first")])
        self.prior = _grained(
            FLUENCY * weight - _OUT_OF_PLACE * place
        )  # [first or later, template]
        self.opens = bool((~place[0]).float().mean() >= _OPENS)


class Planner:
    """Chooses and orders the sentences of each text."""

    def __init__(self, library: Library, facts: SubjectFacts) -> None:
        self.facts, self.length = facts, library.length
        tables = sorted({template.subject for template in library.templates})
        self.pools = [_Pool(library, table, facts) for table in tables]
        slots = {facts.all[slot.fact].tag for t in library.templates for slot in t.slots}
        said = sorted(facts.index[tag.name] for tag in slots if not tag.names_row)
        self.models: dict[int, tuple[list[int], Linears]] = {}
        for table in range(len(facts.tables)):
            own = library.salience.get(table, Salience(_EVEN, _EVEN, {}))
            cells = [fact for fact in said if facts.all[fact].tag.table == table]
            models = [own.mention, own.order, *(own.cells.get(fact, _EVEN) for fact in cells)]
            self.models[table] = cells, Linears(models)

    def __call__(self, data: FactValues, length: float) -> tuple[Tensor, Tensor]:
        """Each sentence's subject and template, in the order of the texts."""
        texts = _Texts(self, data)
        # Any row may be the one that an opening sentence fits, as only the winner `defeated`.
        opening = torch.tensor([pool.table for pool in self.pools if pool.opens], dtype=torch.long)
        texts.extend(texts.likeliest(opening))
        for _ in range(MOST_SENTENCES - 1):
            subjects = texts.most_urgent(length * self.length)
            if not len(subjects):
                break
            texts.extend(subjects)
        return texts.arranged()


class _Offer(NamedTuple):
    """Each subject's best template in its pool."""

    subject: Tensor
    template: Tensor
    score: Tensor


class _Texts:
    """The texts of some documents, as they grow."""

    def __init__(self, planner: Planner, data: FactValues) -> None:
        self.data, self.pools, self.facts = data, planner.pools, planner.facts
        self.owner, documents = data.rows.document, len(data.documents)
        rows = len(self.owner)
        self.mention = torch.zeros(rows)  # the chance that a writer would; 0 once nothing fits
        self.order = torch.zeros(rows, dtype=torch.float64)
        self.worth = torch.full((rows, int(self.facts.slot.max()) + 1), -RARE)
        for table, (cells, models) in planner.models.items():
            row = (data.rows.table == table).nonzero()[:, 0]
            values = data.values(row)
            found, filled = models(values), ~values[:, cells].isnan()
            chance, is_subject = _grained(found.sigmoid()), table in (p.table for p in self.pools)
            self.mention[row], self.order[row] = chance[:, 0] * is_subject, found[:, 1]
            is_number = torch.tensor(
                [self.facts.all[cell].kind == "number" for cell in cells]
            ).bool()
            idle = (values[:, cells] == 0) & is_number & (chance[:, 2:] < DUE / 2)
            self.worth[row[:, None], self.facts.slot[cells]] += chance[:, 2:] * filled + IDLE * idle
        self.introduced = torch.zeros(rows, dtype=torch.bool)
        self.tokens, self.sentences = torch.zeros(documents), torch.zeros(documents).long()
        self.sources = [pool.matcher.sources(data) for pool in self.pools]
        self.repetition = [torch.zeros(documents, len(pool.numbers)) for pool in self.pools]
        self.chosen = [torch.zeros(3, 0, dtype=torch.long)]  # subject, template, sentences before

    def likeliest(self, tables: Tensor, count: int = 4) -> Tensor:
        """Of each text's rows in these tables, those most likely to be mentioned."""
        row = torch.isin(self.data.rows.table, tables).nonzero()[:, 0]
        row = row[ragged.order_by(self.owner[row], -self.mention[row])]
        return row[ragged.ordinal(self.owner[row])[0] < count]

    def most_urgent(self, length: float) -> Tensor:
        """For each text that goes on, the row to speak of next."""
        row = self.mention.nonzero()[:, 0]
        document, mention, worth = self.owner[row], self.mention[row], self.worth[row]
        due = mention * (worth.amax(1) + RARE) > DUE
        urge = mention * worth.clamp(min=0).sum(1)
        goes_on = (urge > 0) & (due | (self.tokens[document] < length))
        best = ragged.best(urge[goes_on], document[goes_on], len(self.tokens))
        return row[goes_on][best[best >= 0]]

    def extend(self, subjects: Tensor) -> None:
        """Give each text the best sentence about one of these rows, if any fits."""
        table = self.data.rows.table[subjects]
        offers = [
            self._offer(at, subjects[table == pool.table]) for at, pool in enumerate(self.pools)
        ]
        top = torch.full_like(self.tokens, -torch.inf)
        for offer in offers:
            top.scatter_reduce_(0, self.owner[offer.subject], offer.score, "amax")
        for at, offer in enumerate(offers):
            self.mention[offer.subject[offer.score.isinf()]] = 0
            best = ragged.best(offer.score, self.owner[offer.subject], len(top))
            best = best[(ragged.pick(offer.score, best, -torch.inf) == top) & top.isfinite()]
            self._say(at, offer.subject[best], offer.template[best])
            top[self.owner[offer.subject[best]]] = torch.inf

    def _offer(self, at: int, subjects: Tensor) -> _Offer:
        pool, document = self.pools[at], self.owner[subjects]
        gain = self.data.gather(self.worth, subjects, 0) @ pool.states
        fits = pool.matcher(self.data, subjects, self.sources[at][document]) & (gain > 0)
        fits &= ~pool.continues | self.introduced[subjects, None]
        style = pool.prior[self.sentences[document].clamp(max=1)] - self.repetition[at][document]
        late = _OUT_OF_PLACE * _grained(self.order[subjects]) * (self.sentences[document] == 0)
        score, template = (gain + style - late[:, None]).masked_fill(~fits, -torch.inf).max(1)
        return _Offer(subjects, template, score)

    def _say(self, at: int, subjects: Tensor, template: Tensor) -> None:
        pool, document, facts = self.pools[at], self.owner[subjects], self.facts
        self.chosen.append(
            torch.stack([subjects, pool.numbers[template], self.sentences[document]])
        )
        fact, sentence = pool.states[:, template].nonzero().T
        row = self.data.offered[subjects[sentence], facts.other[fact], facts.table[fact]]
        self.worth[row, facts.slot[fact]] = REPEATED
        if facts.tables[pool.table].max_rows > 1 and not facts.tables[pool.table].named_rows:
            self._pass_over_twins(subjects, sentence, fact)
        self.repetition[at][document] += pool.likeness[template]
        self.tokens[document] += pool.tokens[template]
        self.sentences[document] += 1
        self.introduced[subjects] = True

    def _pass_over_twins(self, subjects: Tensor, sentence: Tensor, fact: Tensor) -> None:
        """Leave out a number of another row that these sentences would not tell from their own:
        `It is 36 now. It is 15 now.` Each `sentence` states the `fact` beside it.
        """
        rows, facts, codes = self.data.rows, self.facts, self.data.codes
        own = facts.table[fact] == rows.table[subjects[sentence]]
        row, slot, fact = subjects[sentence[own]], facts.slot[fact[own]], fact[own]
        block = rows.document * len(facts.tables) + rows.table
        at, other = ragged.members(block, block[row])
        differs = codes[other, slot[at]] != codes[row[at], slot[at]]
        is_number = torch.tensor([own.tag.kind == "number" for own in facts.all])[fact[at]]
        twin = differs & is_number & (other[differs].bincount(minlength=len(block))[other] == 1)
        self.worth[other[twin], slot[at[twin]]] = REPEATED

    def arranged(self) -> tuple[Tensor, Tensor]:
        """The opening, then rows by their usual place. Rows that refer to one row stay together."""
        subject, template, before = torch.cat(self.chosen, 1)
        link, rows = self.data.rows.link[subject], len(self.order)
        group = torch.where(link >= 0, link, subject + rows)
        # The opening's subject comes next, for its further sentences may begin with a pronoun.
        order = self.order.index_fill(0, subject[before == 0], -torch.inf)[subject]
        earliest = order.new_zeros(2 * rows).scatter_reduce(
            0, group, order, "amin", include_self=False
        )
        at = ragged.order_by(self.owner[subject], earliest[group], group, order, subject, before)
        return subject[at], template[at]
