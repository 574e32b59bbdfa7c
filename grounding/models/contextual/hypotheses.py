"""Every claim with the three likelihoods that `posterior.joint` weighs."""

from dataclasses import dataclass, replace

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding import ragged
from grounding.encoded import Numeral, Tensors, Trait
from grounding.models.base import Kind
from grounding.models.contextual.context import SLOTS, closes_range
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.phrase_claims import PhraseClaims
from grounding.models.contextual.reading import Readings
from grounding.models.contextual.wording import Wording

FEATURES = 9

_COPIED = 0.2  # P(a wrong figure is a given figure of like size from a row in view)


@dataclass(frozen=True)
class Hypotheses(Tensors):
    """Claims, each with P(the claim, a verdict | its context) but for the rate of errors."""

    start: Tensor
    end: Tensor
    kind: Tensor
    row: Tensor  # with `tags`, as in `Judged`
    tags: Tensor
    proof: Tensor  # as in `Judged`
    agreeing: Tensor
    differing: Tensor
    unrelated: Tensor
    plain: Tensor  # as in `Judged`
    counts: Tensor  # it is plainly a number, and so shows how error-prone its text is
    sure: Tensor  # P(it agrees with its likeliest cell | it agrees with any)
    features: Tensor  # [claim, FEATURES]: what else the calibration may go by

    @classmethod
    def join(cls, parts: list["Hypotheses"]) -> "Hypotheses":
        """These claims end to end."""
        width = max(part.tags.shape[1] for part in parts)
        padded = (F.pad(part.tags, (0, width - part.tags.shape[1]), value=-1) for part in parts)
        return cls.cat([replace(part, tags=tags) for part, tags in zip(parts, padded, strict=True)])


def asserted(claims: PhraseClaims, kind: Kind) -> Hypotheses:
    """Claims that hold or do not: a use that makes its claim is true unless it is miswritten."""
    meant, holds = claims.meant, claims.holds
    features = meant.new_zeros(len(meant), FEATURES)
    features[:, 0], features[:, 1] = 1, kind == Kind.STRING
    return Hypotheses(
        claims.start,
        claims.end,
        torch.where(claims.figure, Kind.NUMBER, kind),
        claims.row.masked_fill(holds, -1),
        claims.tags,
        # What a name's relations show is only that it is not the wrong one.
        torch.stack([claims.row, claims.tag], 1).where(holds[:, None] & (kind == Kind.WORD), -1),
        torch.where(holds, meant / claims.chance, 0),
        torch.where(holds, 0, meant / (1 - claims.chance)),
        1 - meant,
        torch.zeros_like(holds),
        torch.zeros_like(holds),
        torch.ones_like(meant),
        features,
    )


def stated(evidence: Evidence, readings: Readings, wording: Wording, topical: Tensor) -> Hypotheses:
    """Numbers, names and categories. `topical` is P(each sentence is about its tables)."""
    claims, options, tags = evidence.claims, evidence.options, evidence.tags
    number, counts, sentence = (
        claims.number >= 0,
        evidence.surface.counts,
        evidence.contexts.sentence,
    )
    # Whether a name that some cell holds is the right one is for its relations and its figures to
    # say. Words that only resemble a cell claim no other.
    value = (evidence.surface.known >= 0) & ~tags.named_rows[readings.tag] & ~readings.name
    numbers, denied = wording.corpus.numbers, _denied(evidence)
    suspect = (number | (readings.tag < 0) | value) & ~denied
    differing = readings.differing * suspect
    in_view = (options.slot < SLOTS) | ~tags.named_rows[options.tag]
    copied = number & (ragged.total(in_view.long(), options.claim, len(number)) > 0)
    alike = 1 / (1 + readings.distance**2)
    # A plain number can be any way off, but an `a` or a `third` is no slip for a thousand.
    miswriting = readings.chance * torch.where(counts, 1, alike**2) + _COPIED * copied * alike
    # What is left means no cell, an empty one, or one of a row that nothing points to.
    unrelated = (1 - readings.borne_out - differing).clamp(min=0) * readings.chance

    own = torch.stack([readings.grounded, 1 - readings.grounded], 1) * counts[:, None]
    others = (ragged.total(own, sentence, len(topical))[sentence] - own).clamp(min=0).log1p()
    features = [0 * unrelated, ~number, counts, topical[sentence], readings.distance.log1p()]
    width = len(tags.slot)
    given = (readings.row * width + readings.tag)[readings.grounded >= 0.5]
    given_elsewhere = torch.isin(readings.instead_row * width + readings.instead_tag, given)
    features += [*others.T, readings.chance.log() / 5, given_elsewhere]
    # A `one` that counts nothing is a pronoun: `one of a kind`, `no one`.
    one = ragged.pick(
        (numbers.numeral == Numeral.WORD) & (numbers.value == 1), claims.number, False
    )
    pronoun = one & (denied | ~ragged.pick(wording.content, claims.end, False))
    wide = ragged.pick(numbers.wide, claims.number, False)  # what is wrong may be the `under`
    end = torch.where(closes_range(numbers).roll(-1), numbers.whole_end.roll(-1), numbers.whole_end)
    return Hypotheses(
        torch.where(wide, ragged.pick(numbers.whole_start, claims.number), claims.start),
        torch.where(wide, ragged.pick(end, claims.number), claims.end),
        _kinds(evidence, readings),
        readings.instead_row.masked_fill(~suspect, -1),
        readings.instead_tag[:, None],
        torch.stack([readings.row, readings.tag], 1),
        readings.agreeing.masked_fill(readings.name, 1),
        differing * miswriting,
        unrelated,
        (wording.evident_numbers & ~pronoun) | ~number,
        counts,
        torch.where(counts, (readings.probability / readings.grounded).nan_to_num(1), 1),
        torch.stack(features, 1),
    )


def _denied(evidence: Evidence) -> Tensor:
    """The numbers that follow a negation or its verb, and so need not be true: `never costs $9`."""
    corpus = evidence.reader.corpus
    first, negation = corpus.numbers.whole_start, corpus.tokens.has(Trait.NEGATION)
    follows = negation[(first[:, None] - first.new_tensor([1, 2])).clamp(min=0)].any(1)
    denied = follows & corpus.tokens.has(Trait.NEGATED)[first]
    return ragged.pick(denied, evidence.claims.number, False)


def _kinds(evidence: Evidence, readings: Readings) -> Tensor:
    """By how each claim is written: a weekday is a name, and a date a number."""
    claims, tokens = evidence.claims, evidence.reader.corpus.tokens.take(evidence.claims.start)
    names_row = evidence.tags.names_row[readings.instead_tag] & (readings.instead_row >= 0)
    kind = torch.where(evidence.surface.proper | names_row, Kind.STRING, Kind.CATEGORY)
    kind = kind.masked_fill(~tokens.has(Trait.ALPHABETIC | Trait.CAPITAL), Kind.NUMBER)
    return kind.masked_fill(claims.number >= 0, Kind.NUMBER)


def outranked(evidence: Evidence, readings: Readings, phrases: PhraseClaims) -> Tensor:
    """The stated claims for which another speaks: a phrase, or a number or mention on its words."""
    claims = evidence.claims
    spoken = torch.zeros_like(evidence.reader.position, dtype=torch.bool)
    spoken[ragged.expand(phrases.start, phrases.end)[1]] = True
    outranked = spoken[claims.start] & ~evidence.surface.counts

    mention, number = ((part >= 0).nonzero()[:, 0] for part in (claims.mention, claims.number))
    around = ragged.pick(
        mention, torch.searchsorted(claims.start[mention], claims.start[number], right=True) - 1
    )
    inside = claims.start[number] < ragged.pick(claims.end, around)
    number, around = number[inside], around[inside]
    grounded = readings.grounded >= 0.5
    spoken_for = grounded[around] | (~grounded[number] & (readings.on_table[around] >= 0.5))
    outranked[torch.where(spoken_for, number, around)] = True
    return outranked
