"""Which words depend on a sentence's facts, by the tests that learn the lexicon.

The lexicon keeps the claims that are proven. A template must also be wary of those that are only
likely, and of words that judge whichever number comes next.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.generation.facts import RANKS
from grounding.models.base import Kind
from grounding.phrases.significance import FEWEST_USES, LIKELY, dependences

_SUSPECT = 6.0  # the evidence, with the number of facts allowed for: one chance in twenty

NEXT, NEXT_RANK = -1, -2
"""In place of a fact: the size of the number after a word, and its rank."""

TOP = 3
"""The class of the highest quarter of a number's values. The lowest is 0."""


class Leaning(NamedTuple):
    """The fact that a word depends on most, and the classes of its values that the word favours."""

    evidence: float
    fact: int
    classes: list[float]  # the most favoured first
    reliability: float


def next_numbers(aligned: Aligned, token: Tensor) -> Tensor:
    """The fact of the next number in each token's sentence, else of the last one, else -1."""
    numbers = (aligned.spans.kind == Kind.NUMBER).nonzero()[:, 0]
    sentence = aligned.corpus.tokens.sentence[token]
    after = torch.searchsorted(aligned.spans.start[numbers], token)
    fact = torch.full_like(token, -1)
    for at in (after - 1, after):
        span = ragged.pick(numbers, at)
        within = ragged.pick(aligned.sentence, span) == sentence
        fact = torch.where(within, ragged.pick(aligned.fact, span), fact)
    return fact


def classes_of(aligned: Aligned) -> Tensor:
    """[sentence, fact]: a category, a sign from 0 to 2, a rank up to 3, or a quarter."""
    classes = torch.full_like(aligned.values, torch.nan, dtype=torch.float32)
    for number in ((~aligned.values.isnan()).sum(0) >= FEWEST_USES).nonzero()[:, 0].tolist():
        value, kind = aligned.values[:, number].contiguous(), aligned.facts.all[number].kind
        found = {"delta": value.sign() + 1, "rank": value.clamp(max=3)}.get(kind, value)
        if kind == "number":
            found = torch.searchsorted(value.nanquantile(value.new_tensor([1, 2, 3]) / 4), value)
        if kind != "string":
            classes[:, number] = found.float().masked_fill(value.isnan(), torch.nan)
    return classes


def leanings(aligned: Aligned, classes: Tensor, token: Tensor) -> dict[tuple[int, int], Leaning]:
    """By (the subject's table, word), from these uses. A function word can only judge a number."""
    tokens, facts = aligned.corpus.tokens, aligned.facts
    token = token[tokens.word[token].argsort(stable=True)]
    word, sentence, following = (
        tokens.word[token],
        tokens.sentence[token],
        next_numbers(aligned, token),
    )
    first = (word != word.roll(1)) | (sentence != sentence.roll(1))
    # Writers state high values sooner than low ones, which is no doing of the word `rebounds`.
    states = torch.zeros_like(aligned.stated).index_add_(1, facts.column, aligned.stated)
    ranks = ragged.pick(torch.tensor([facts.derived(f, RANKS[0]) for f in facts.all]), following)
    leads = aligned.data.gather(aligned.data.leaders(), aligned.subject, False)
    tested = (~classes.isnan().all(0) & (facts.other == 0)).nonzero()[:, 0].tolist()
    found: dict[tuple[int, int], Leaning] = {}
    for table in aligned.table[sentence].unique().tolist():
        own = (first & (aligned.table[sentence] == table)).nonzero()[:, 0]
        content = own[~tokens.has(Trait.STOP)[token[own]]]
        for fact in (NEXT, NEXT_RANK, *tested):
            use = own if fact == NEXT else content
            column = {NEXT: following, NEXT_RANK: ranks}[fact][use] if fact < 0 else use * 0 + fact
            value = classes[sentence[use], column]
            if fact == NEXT_RANK:  # `paced the reserves`
                value = value.masked_fill(leads[sentence[use], following[use]], 1)
            at = (~value.isnan() & (column >= 0)).nonzero()[:, 0]
            if not len(at):
                continue
            stratum = column[at] if fact < 0 else states[sentence[use[at]], facts.column[fact]]
            stratum = stratum.unique(return_inverse=True)[1]
            for one in dependences(word[use[at]], value[at], stratum, "category")[0]:
                best = found.get((table, one.phrase))
                evidence = one.evidence() - 2 * math.log(len(tested) if fact >= 0 else 2)
                if evidence >= (best.evidence if best else _SUSPECT) and (
                    one.chance <= LIKELY or fact == NEXT_RANK
                ):
                    favoured = [low for low, _ in one.ranges]
                    found[table, one.phrase] = Leaning(evidence, fact, favoured, one.reliability)
    return found
