"""Spans for the words that name or judge a cell without stating it."""

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.corpus.encoded import Inventory, Trait
from grounding.emissions.judgements import PAIR, Judgements, Verdicts
from grounding.emissions.topic import Topic
from grounding.emissions.units import UnitWords
from grounding.models.base import Kind, Phrase, Spans
from grounding.models.contextual.context import count_symbols
from grounding.models.contextual.wording import Wording

_LEANS_ON_NUMBERS = 0.45  # a word so often tied to a number says nothing of a cell by itself
_STANDS_ALONE = 0.3  # a word that so often names a number's tag still names it with no number


class Words(nn.Module):
    """The word families of the contextual model. They learn from its grounded claims."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.inventory = inventory
        self.topic = Topic(count_symbols(inventory))
        self.units = UnitWords(len(inventory.tags))
        self.judgements = Judgements(inventory.tags)

    def learn(self, wording: Wording) -> None:
        """Fit every family."""
        reader, tags = wording.reader, self.inventory.tags
        self.topic.learn(reader.symbols, reader.sentence, wording.claims_meant, wording.claims_made)
        tied = self.units.learn(
            wording.neighbours()[0],
            wording.content[wording.token],
            (wording.number_tag, wording.number_place),
        )
        uses = wording.uses()
        first, second = uses.phrase // PAIR, uses.phrase % PAIR
        alone = (tied[second] < _LEANS_ON_NUMBERS) | (
            (first > 0) & (tied[first] < _LEANS_ON_NUMBERS)
        )
        uses = uses.take(alone & (self.on_topic(wording)[uses.sentence] >= 0.5))
        # Categories of a row that needs no naming are the glossary's.
        eligible = [
            i
            for i, t in enumerate(tags)
            if t.kind == "number" or (t.kind == "category" and self.inventory.named_rows[t.table])
        ]
        self.judgements.learn(uses, wording.corpus.rows, eligible)

    def on_topic(self, wording: Wording) -> Tensor:
        """P(each sentence is about its tables), by its words and by its own claims."""
        reader = wording.reader
        prior = self.topic(reader.symbols, reader.sentence, len(wording.claims_made))
        return (prior + wording.claims_meant) / (1 + wording.claims_made)

    def judge(self, wording: Wording) -> Verdicts:
        """Every phrase with a rule, judged. A word gives way to a phrase that holds it."""
        verdicts = self.judgements(wording.uses(self.judgements.rules.phrase), wording.corpus.rows)
        long = verdicts.end - verdicts.start > 1
        inside = torch.isin(
            verdicts.start, torch.cat([verdicts.start[long], verdicts.end[long] - 1])
        )
        return verdicts.take(long | ~inside)

    def forward(self, wording: Wording) -> Spans:
        """All that the words may be; the spans can overlap."""
        on_topic = self.on_topic(wording)
        judged = self._judgements(wording, on_topic)
        units = self._units(wording, on_topic)
        stated = judged.take((judged.kind == Kind.CATEGORY) & (judged.probability >= 0.5))
        return Spans.cat([units.take(~torch.isin(units.start, stated.start)), judged])

    def _units(self, wording: Wording, on_topic: Tensor) -> Spans:
        seen, number = wording.neighbours()
        entry, names, free = self.units(seen)
        known = (entry >= 0) & wording.content[wording.token]
        token, number, entry, names, free = (
            part[known] for part in (wording.token, number, entry, names, free)
        )
        sentence = wording.corpus.tokens.sentence[token]
        tied, side = (names * ragged.pick(wording.number_probability, number, 0)).max(1)
        number = number.gather(1, side[:, None])[:, 0]

        # With no number, a word takes its commonest tag in the table last spoken of.
        uses = self.units.uses[:, :-1]
        steady = (uses.sum(1) / self.units.frequency >= _STANDS_ALONE)[entry]
        rows = wording.focus(token)[:, 0][:, wording.tags.table]
        fit = (
            uses[entry]
            * (rows >= 0)
            * (1 + 20 * (wording.tags.table == wording.last_table(token)[:, None]))
        )
        best, tag = fit.max(1)
        loose = free * on_topic[sentence] * (steady & (best > 0)) * self.units.constancy[entry]
        row = rows.gather(1, tag[:, None])[:, 0]
        tag = torch.where(tied >= loose, ragged.pick(wording.number_tag, number), tag)
        row = torch.where(tied >= loose, ragged.pick(wording.number_row, number), row)

        # `hauled in 12`: the particle between a verb and its number goes with the verb.
        tokens = wording.corpus.tokens
        particle = (tokens.has(Trait.STOP) & ~tokens.has(Trait.GLUE) & wording.free).roll(-1)[token]
        particle &= (tied >= loose) & (ragged.pick(wording.numbers.start, number) == token + 2)
        particle &= tokens.word.roll(-1)[token] == self.units.particle[entry]
        kind = torch.full_like(tag, Kind.WORD)
        return Spans(token, token + 1 + particle, tag, row, kind, (tied + loose).clamp(max=1)).take(
            (row >= 0) & (tied + loose > 0.01)
        )

    def _judgements(self, wording: Wording, on_topic: Tensor) -> Spans:
        verdicts, tags = self.judge(wording), wording.tags
        rules = self.judgements.rules.take(verdicts.rule)
        meant = rules.reliability / (rules.reliability + (1 - rules.reliability) * rules.base)
        meant = torch.where(tags.stated[rules.tag], meant, rules.reliability**2).float()

        # What is false of one row of a pair may be true of the other: the word was about that one.
        other = wording.reader.other[verdicts.row]
        value = ragged.pick(wording.corpus.rows.values, other, torch.nan).gather(
            1, tags.slot[rules.tag, None]
        )[:, 0]
        swapped = ~verdicts.holds & tags.derived[rules.tag] & rules.hold(value)
        meant = torch.where(tags.derived[rules.tag] & (other >= 0), meant.sqrt(), meant)
        meant *= torch.where(verdicts.holds | swapped, 1.0, 0.3)

        # `a record high 12 metres`: of several columns, the number right after says which.
        number = torch.searchsorted(wording.numbers.start, verdicts.end)
        number = number.masked_fill(
            ragged.pick(wording.numbers.start, number, -9) != verdicts.end, -1
        )
        column = ragged.pick(tags.column, ragged.pick(wording.number_tag, number))
        fitting = verdicts.met & (tags.column == column[:, None])
        tag = torch.where(
            fitting.any(1),
            fitting.byte().argmax(1),
            torch.where(verdicts.holds, verdicts.tag, rules.tag),
        )

        probability = (
            meant
            * on_topic[verdicts.sentence].sqrt()
            * ~wording.beside_off_table(verdicts.start, verdicts.end)
        )
        kind = torch.where(tags.category[tag], Kind.CATEGORY, Kind.WORD)
        return Spans(
            verdicts.start,
            verdicts.end,
            tag,
            torch.where(swapped, other, verdicts.row),
            kind,
            probability,
        )

    def lexicon(self) -> list[Phrase]:
        """Unit words by the share of their uses that name the tag, and judgements by reliability."""
        words, tags, units = self.inventory.words, self.inventory.tags, self.units
        found = [
            Phrase(
                tags[tag].name,
                words[units.words[entry]],
                float(units.uses[entry, tag] / units.frequency[entry]),
                float(units.uses[entry, tag]),
            )
            for entry, tag in units.uses.nonzero().tolist()
        ]
        rules = self.judgements.rules
        for rule in (rules.take(slice(at, at + 1)) for at in range(len(rules.tag))):
            phrase = " ".join(words[word] for word in divmod(int(rule.phrase), PAIR) if word)
            for tag in (
                tags[index] for index in (rule.either | rule.also)[0].nonzero()[:, 0].tolist()
            ):
                claim: dict = {}
                if tag.kind == "category":
                    holds = rule.hold(
                        torch.arange(len(tag.categories), device=rule.low.device)
                    ).tolist()
                    claim["categories"] = tuple(
                        c for c, ok in zip(tag.categories, holds, strict=True) if ok
                    )
                else:
                    high = (rule.high / tag.step - 1e-6).floor() * tag.step
                    bounds = {"low": rule.low, "high": high}
                    if tag is tags[int(rule.tag)]:
                        bounds |= {"mean": rule.mean, "deviation": rule.deviation}
                    claim = {
                        name: round(float(value), 6)
                        for name, value in bounds.items()
                        if value.isfinite()
                    }
                found.append(
                    Phrase(tag.name, phrase, float(rule.reliability), float(rule.count), **claim)
                )
        return found
