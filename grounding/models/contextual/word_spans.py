"""Spans for the words that name or judge a cell without stating it."""

from dataclasses import replace

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Trait
from grounding.models.base import Kind, Spans
from grounding.models.contextual.phrase_claims import Judgements
from grounding.models.contextual.wording import Wording
from grounding.models.contextual.words import Words
from grounding.phrases.meanings import Meanings

_MOVED = 0.7  # trust in a claim that holds only of another row nearby
_LAST_TABLE = 20  # the odds that a word with no figure is about the table last spoken of


def word_spans(words: Words, wording: Wording) -> Spans:
    """All that the words may be. The spans can overlap."""
    units = _units(words, wording)
    return Spans.cat([units, _compounds(wording, units), _judgements(words, wording)])


def _units(words: Words, wording: Wording) -> Spans:
    figures, tokens, tables = wording.figures, wording.corpus.tokens, wording.tags.table
    units = words.units
    token = (wording.content & (ragged.find(units.words, tokens.word) >= 0)).nonzero()[:, 0]
    seen = wording.neighbours(token)
    entry, names, free = units(seen)
    tied, side = (names * ragged.pick(figures.probability, seen.figure, 0)).max(1)
    figure = seen.figure.gather(1, side[:, None])[:, 0]

    # With no figure, a word takes its commonest tag in the table last spoken of.
    place, tag, uses = units.commonest(seen.word, tables)
    row = wording.focus.views(token)[place, 0, tables[tag]]
    last = tables[tag] == wording.focus.last_table(token)[place]
    best = ragged.best(uses * (1 + _LAST_TABLE * last) * (row >= 0), place, len(token))
    tag, row = ragged.pick(tag, best), ragged.pick(row, best)
    loose = free * words.on_topic(wording)[tokens.sentence[token]] * (row >= 0)
    row = torch.where(tied >= loose, ragged.pick(figures.row, figure), row)
    tag = torch.where(tied >= loose, ragged.pick(figures.tag, figure), tag)

    # `picked up 12`: the particle between a verb and its number goes with the verb.
    particle = (tokens.has(Trait.STOP) & ~tokens.has(Trait.GLUE) & wording.free).roll(-1)[token]
    particle &= (tied >= loose) & (ragged.pick(figures.start, figure) == token + 2)
    particle &= tokens.word.roll(-1)[token] == units.particle[entry]
    kind, probability = torch.full_like(tag, Kind.WORD), (tied + loose).clamp(max=1)
    spans = Spans(token, token + 1 + particle, tag, row, kind, probability)
    return spans.take((row >= 0) & (probability > 0))


def _compounds(wording: Wording, units: Spans) -> Spans:
    """The first part of a compound goes with the unit word that ends it: `out - sold`."""
    units = units.take(units.start >= 2)
    first = units.start - 2
    joined = wording.free[first] & wording.corpus.tokens.has(Trait.HYPHEN)[first + 1]
    joined &= wording.clause[first] == wording.clause[units.start]
    return replace(units, start=first, end=first + 1).take(joined)


def _judgements(words: Words, wording: Wording) -> Spans:
    found, tags, figures = words.judge(wording), wording.tags, wording.figures
    found = found.take(~found.figure & (found.holds | ~found.paraphrase))
    own = words.lexicon.meanings.take(found.meaning)
    main = own.tag[:, 0]
    row = _row_meant(wording, found, own)
    # That a claim holds is most of the evidence, so the sentence's topic counts for little.
    probability = _trust(wording, found, own) * words.on_topic(wording)[found.sentence] ** 0.25
    probability *= torch.where(found.holds, 1, _MOVED)

    # `a record high 12 metres`: of several columns, the figure right after says which.
    figure = ragged.find(figures.start, found.end)
    column = ragged.pick(
        tags.column, ragged.pick(figures.tag.masked_fill(figures.row < 0, -1), figure)
    )
    fitting = (ragged.pick(tags.column, found.met, -2) == column[:, None]) & ~own.required
    tag = torch.where(found.holds, found.tag, main)
    tag = torch.where(fitting.any(1), found.met.masked_fill(~fitting, -1).amax(1), tag)
    kind = torch.where(tags.category[tag], Kind.CATEGORY, Kind.WORD)
    start = torch.where(
        found.paraphrase & found.negated, wording.negation(found.start), found.start
    )
    return Spans(start, found.end, tag, row, kind, probability).take(row >= 0)


def _trust(wording: Wording, found: Judgements, own: Meanings) -> Tensor:
    """P(the phrase makes its claim here), given that the claim is true."""
    tags, reliability, main = wording.tags, own.reliability, own.tag[:, 0]
    trust = reliability / (reliability + (1 - reliability) * own.chance)
    # Training counts it against a phrase when the row in focus is not the one meant. That
    # understates a category, often said of several rows, and a difference, which is about both.
    several = (tags.category | tags.derived)[main] & ~found.paraphrase
    trust = torch.where(several, trust.sqrt(), trust)
    return torch.where(tags.stated[main], trust, reliability**2)  # much only implies a rank


def _row_meant(wording: Wording, found: Judgements, own: Meanings) -> Tensor:
    """What is false of the row in focus may be true of one near it: the word was about that one."""
    rows, tags = wording.corpus.rows, wording.tags
    false = (~found.holds & ~found.negated).nonzero()[:, 0]
    near = wording.focus.near(found.start[false])
    use, at = (ragged.pick(rows.table, near) == tags.table[own.tag[false, :1]]).nonzero().T
    use, row, claims = false[use], near[use, at], own.take(false[use])
    fits = (claims.judge(claims.values(row, rows, tags.slot))[2] & ~claims.required).any(1)
    moved = ragged.pick(row[fits], ragged.best(-at[fits], use[fits], len(found.row)))
    return torch.where(found.holds | found.negated, found.row, moved)
