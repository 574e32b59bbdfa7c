"""Spans for the words that name or judge a cell without stating it."""

from dataclasses import replace

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.judgements import Verdicts
from grounding.emissions.rules import Rules
from grounding.encoded import Trait
from grounding.models.base import Kind, Spans
from grounding.models.contextual.units import UnitWords
from grounding.models.contextual.wording import Wording
from grounding.models.contextual.words import Words

_LAST_TABLE = 20  # the odds that a word with no figure is about the table last spoken of
_UNBACKED = 0.6  # trust in a leaning where the sentence says nothing else of its column
_MOVED, _BROKEN = 0.7, 0.3  # trust in a rule that holds of another row nearby, or of none
_COMPOUND = 0.9


def word_spans(words: Words, wording: Wording) -> Spans:
    """All that the words may be. The spans can overlap."""
    on_topic = words.on_topic(wording)
    units = _units(words.units, wording, on_topic)
    judged = _judgements(words, wording, on_topic, units.take(units.probability >= 0.5))
    figures = wording.figures
    judges = words.modifiers(wording.word_before_numbers()) * figures.probability
    modifiers = _words(figures.start - 1, figures.start, figures.tag, figures.row, judges)
    return Spans.cat([units, _compounds(wording, units), judged, modifiers])


def _words(start: Tensor, end: Tensor, tag: Tensor, row: Tensor, probability: Tensor) -> Spans:
    spans = Spans(start, end, tag, row, torch.full_like(tag, Kind.WORD), probability.clamp(max=1))
    return spans.take((row >= 0) & (probability > 0.01))


def _units(units: UnitWords, wording: Wording, on_topic: Tensor) -> Spans:
    figures, tokens, tables = wording.figures, wording.corpus.tokens, wording.tags.table
    token = (wording.content & (ragged.find(units.words, tokens.word) >= 0)).nonzero()[:, 0]
    seen = wording.neighbours(token)
    entry, names, free = units(seen)
    tied, side = (names * ragged.pick(figures.probability, seen.figure, 0)).max(1)
    figure = seen.figure.gather(1, side[:, None])[:, 0]

    # With no figure, a word takes its commonest tag in the table last spoken of.
    rows = wording.focus.views(token)[:, 0, tables]
    last = tables == wording.focus.last_table(token)[:, None]
    fit, tag = (units.uses[entry, :-1] * (rows >= 0) * (1 + _LAST_TABLE * last)).max(1)
    loose = free * on_topic[tokens.sentence[token]] * (fit > 0)
    row = torch.where(
        tied >= loose, ragged.pick(figures.row, figure), rows.gather(1, tag[:, None])[:, 0]
    )
    tag = torch.where(tied >= loose, ragged.pick(figures.tag, figure), tag)

    # `picked up 12`: the particle between a verb and its number goes with the verb.
    particle = (tokens.has(Trait.STOP) & ~tokens.has(Trait.GLUE) & wording.free).roll(-1)[token]
    particle &= (tied >= loose) & (ragged.pick(figures.start, figure) == token + 2)
    particle &= tokens.word.roll(-1)[token] == units.particle[entry]
    return _words(token, token + 1 + particle, tag, row, tied + loose)


def _compounds(wording: Wording, units: Spans) -> Spans:
    """The first part of a compound goes with the unit word that ends it: `out - sold`."""
    units = units.take(units.start >= 2)
    first = units.start - 2
    joined = wording.free[first] & wording.corpus.tokens.has(Trait.HYPHEN)[first + 1]
    joined &= wording.clause[first] == wording.clause[units.start]
    probability = _COMPOUND * units.probability
    return replace(units, start=first, end=first + 1, probability=probability).take(joined)


def _judgements(words: Words, wording: Wording, on_topic: Tensor, units: Spans) -> Spans:
    verdicts, tags, figures = words.judge(wording), wording.tags, wording.figures
    rules = words.judgements.rules.take(verdicts.rule)
    row, fit = _row_meant(wording, verdicts, rules)
    probability = _trust(wording, verdicts, rules, units) * fit * on_topic[verdicts.sentence].sqrt()
    probability *= tags.category[rules.tag] | ~wording.beside_off_table(
        verdicts.start, verdicts.end
    )

    # A comparison of rows is seldom made in a sentence that names none.
    speaking = wording.corpus.tokens.sentence[wording.focus.start]
    probability *= torch.where(
        tags.derived[rules.tag] & ~torch.isin(verdicts.sentence, speaking), _BROKEN, 1
    )

    # `a record high 12 metres`: of several columns, the figure right after says which.
    figure = ragged.find(figures.start, verdicts.end)
    column = ragged.pick(_columns(wording), figure)
    fitting = verdicts.met & (tags.column == column[:, None])
    tag = torch.where(verdicts.holds, verdicts.tag, rules.tag)
    tag = torch.where(fitting.any(1), fitting.byte().argmax(1), tag)
    kind = torch.where(tags.category[tag], Kind.CATEGORY, Kind.WORD)
    return Spans(verdicts.start, verdicts.end, tag, row, kind, probability)


def _columns(wording: Wording) -> Tensor:
    """Each figure's column, or -1."""
    figures = wording.figures
    return ragged.pick(wording.tags.column, figures.tag.masked_fill(figures.row < 0, -1))


def _trust(wording: Wording, verdicts: Verdicts, rules: Rules, units: Spans) -> Tensor:
    """P(the phrase makes its claim here), given that the claim is true."""
    tags, reliability = wording.tags, rules.reliability.float()
    trust = reliability / (reliability + (1 - reliability) * rules.base.float())
    # Training counts it against a phrase when the row in focus is not the one meant. That
    # understates a category, often said of several rows, and a difference, which is about both.
    trust = torch.where((tags.category | tags.derived)[rules.tag], trust.sqrt(), trust)
    trust = torch.where(tags.stated[rules.tag], trust, reliability**2)  # much only implies a rank
    column, width = torch.cat([_columns(wording), tags.column[units.tag]]), len(tags.column)
    sentence = wording.corpus.tokens.sentence[torch.cat([wording.figures.start, units.start])]
    given = (sentence * width + column)[column >= 0]
    backed = rules.sharp | torch.isin(verdicts.sentence * width + tags.column[rules.tag], given)
    return torch.where(backed, trust, _UNBACKED * reliability)


def _row_meant(wording: Wording, verdicts: Verdicts, rules: Rules) -> tuple[Tensor, Tensor]:
    """What is false of the row in focus may be true of one near it: the word was about that one."""
    rows, tags, near = wording.corpus.rows, wording.tags, wording.focus.near(verdicts.start)
    value = rows.values[near.clamp(min=0), tags.slot[rules.tag, None]]
    fits = rules.hold(value.T).T & (ragged.pick(rows.table, near) == tags.table[rules.tag, None])
    moved = ~verdicts.holds & fits.any(1)
    row = torch.where(
        moved, near.gather(1, fits.byte().argmax(1, keepdim=True))[:, 0], verdicts.row
    )
    sure = verdicts.holds | (moved & (wording.reader.other[row] >= 0))
    return row, torch.where(sure, 1.0, torch.where(moved, _MOVED, _BROKEN))
