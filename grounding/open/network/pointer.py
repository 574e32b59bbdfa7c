"""Scores every operand for every claim, by how the tokens around the claim match its labels.

No column is known by name.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding.open.claims import Kind
from grounding.open.inputs import Claims, Inputs, Labels, Place, Words
from grounding.open.network.layers import MEANING, WIDTH, gelu, mlp, rows
from grounding.open.network.standing import HEADS, WAYS, standing

SUMMARY = 24
ROLES = 3  # an operand may be meant alone, as the first of a pair, or as the second
_GATE, _LOOKS, _SENSE, _LABEL, _LINE, _OPERAND = 32, 4, 24, 40, 64, 48
_MATCHES = 8  # four by a label's words, three by the whole of it, and one by its context
_LINK, _TIES = (
    32,
    4,
)  # the width in which contexts are compared; ways for a token to go with a claim
_OPAQUE = 0.04  # the share of labels that match nothing in training, as a cryptic key would


class Read(NamedTuple):
    """A batch's text, before its claims are known."""

    x: Tensor  # [b, t, WIDTH]
    tags: Tensor  # [b, t, tag]: logits
    tokens: Tensor  # [b, t, MEANING]: from `Context`
    labels: Tensor  # [b, l, MEANING]


class Pointed(NamedTuple):
    """What the context makes of each claim and each operand."""

    claim: Tensor  # [b, c, WIDTH]
    scores: Tensor  # [b, o, c, ROLES]
    summary: Tensor  # [b, o, c, SUMMARY]
    taken: Tensor  # [b, o, c]: how surely a figure nearby states it
    heard: Tensor  # [b, o, c, 2]: how much of a label of its row, and of its column, is nearby
    shared: Tensor  # [b, s, s]: how many labels two lines share
    alike: Tensor  # how much their labels mean the same


class Pointer(nn.Module):
    """From tokens to labels, from labels to lines, and from lines to operands."""

    def __init__(self, sizes: Mapping[str, int], dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.standing = nn.Linear(sum(WAYS.values()), _GATE + _LOOKS)
        self.look, self.own = nn.Linear(WIDTH, _LOOKS), nn.Linear(sizes["claim"], WIDTH)
        self.mix = mlp((2 + _LOOKS) * WIDTH, 2 * WIDTH, WIDTH)
        self.asking, self.answering = nn.Linear(WIDTH, _GATE), nn.Linear(WIDTH, _GATE)
        self.gate = nn.Linear(_GATE, HEADS)
        self.ties = nn.Linear(MEANING, 2 * _TIES * _LINK, bias=False)
        self.tied = nn.Linear(_TIES, _GATE + _LOOKS, bias=False)
        self.token_links = nn.Linear(MEANING, 2 * _LINK, bias=False)
        self.label_links = nn.Linear(MEANING, 2 * _LINK, bias=False)
        self.claim_link = nn.Linear(WIDTH, _LINK)

        self.label_meaning, self.wanted = nn.Linear(MEANING, _SENSE), nn.Linear(WIDTH, _SENSE)
        self.label_matches = nn.Linear(2 * _MATCHES * HEADS + _SENSE + _LINK, _LINE)
        self.label_features = nn.Linear(sizes["label"], _LINE)
        self.label_own, self.label_claim = nn.Linear(MEANING, _LINE), nn.Linear(WIDTH, _LINE)
        self.label = nn.Linear(_LINE, _LABEL)

        self.line_labels = nn.Linear(2 * _LABEL + 2 * HEADS, _LINE)
        self.line_features = nn.Linear(sizes["line"], _LINE)
        self.line_claim, self.line = nn.Linear(WIDTH, _LINE), nn.Linear(_LINE, _OPERAND)

        self.operand_label = nn.Linear(_LABEL, _OPERAND)
        self.operand_claim = nn.Linear(WIDTH, _OPERAND)
        self.operand_features = nn.Linear(sizes["operand"], _OPERAND)
        self.operand_matches = nn.Linear(HEADS + sizes["unit"] + 1, _OPERAND)
        self.operand = nn.Linear(_OPERAND, ROLES + SUMMARY)
        self.preferred = nn.Linear(WIDTH, (sizes["operand"] + sizes["telling"]) * ROLES)

    def forward(self, read: Read, inputs: Inputs) -> Pointed:
        """Score a batch."""
        lines, operands, claims = inputs.lines, inputs.operands, inputs.claims
        claim, gates = self._claims(read, inputs.words, claims)
        label, heard = self._labels(claim, claims, gates, inputs.labels, read)
        at_figures = rows(gates, operands.figures).flatten(2)
        near, taken = (
            (own.stated @ at_figures).unflatten(2, (-1, HEADS)).clamp(max=1)
            for own in (lines, operands)
        )
        has, besides = (_incidence(own, label.shape[1]) for own in (lines.labels, lines.others))
        pooled = [_pooled(own, label) for own in (has, besides)]
        line = self.line_labels(torch.cat([*pooled, 2 * near, 2 - 2 * (-4 * near).exp()], 3))
        line = (
            line + self.line_claim(claim)[:, None] + self.line_features(lines.features)[:, :, None]
        )
        line = self.line(gelu(line)) + self.operand_claim(claim)[:, None] / 2

        units = rows(claims.units.transpose(1, 2), operands.terms)
        hidden = self.operand_matches(torch.cat([2 * taken, units, claims.kin.mT[..., None]], 3))
        hidden += rows(F.pad(self.operand_label(label), (0, 0, 0, 0, 1, 0)), operands.label)
        hidden += rows(line, operands.row)
        hidden += rows(line, operands.column)
        hidden += self.operand_features(operands.features)[:, :, None]
        scores, summary = self.operand(gelu(hidden)).split([ROLES, SUMMARY], 3)

        best = rows(F.pad(heard, (0, 0, 1, 0)), lines.labels).amax(2)
        heard = torch.stack([rows(best, operands.row), rows(best, operands.column)], 3)
        meanings = F.normalize(has @ inputs.labels.vector, dim=2)
        scores = 2 * scores + self._preferences(claim, inputs) / 2
        return Pointed(
            claim, scores, summary, taken.mean(3), heard, has @ has.mT, meanings @ meanings.mT
        )

    def _claims(self, read: Read, words: Words, claims: Claims) -> tuple[Tensor, Tensor]:
        """[b, c, WIDTH]; and [b, t, c, h], how much each token counts for each claim."""
        inside, ways, distance, windows = standing(words.place, claims.span)
        x, mean = read.x, (inside / inside.sum(1, keepdim=True).clamp(min=1)).mT
        keys, queries = self.ties(self.dropout(read.tokens)).chunk(2, 2)
        ends = (own.unflatten(2, (_TIES, _LINK)) for own in (keys, mean @ queries))
        ties = torch.einsum("btkw,bckw->btck", *ends) / _LINK**0.5
        # A name would find its other uses, and so itself.
        family = words.place[..., Place.FAMILY]
        kin = (family[..., None] == rows(family, claims.span[..., 0])[:, None]) & _naming(claims)
        ties = ties * ~(kin & (family > 0)[..., None])[..., None]
        placed, looks = (self.standing(ways) + self.tied(ties)).split([_GATE, _LOOKS], 3)
        looks = looks + self.look(x)[:, :, None] - 0.4 * distance[..., None]
        looks = looks.masked_fill(~words.real[..., None, None], -torch.inf).softmax(1)
        seen = (looks.flatten(2).mT @ x).view(*claims.kind.shape, -1)
        own = mean @ x + self.own(claims.features)
        claim = own + self.mix(
            self.dropout(torch.cat([own, rows(x, claims.span[..., 0]), seen], 2))
        )
        hidden = placed + self.asking(claim)[:, None] + self.answering(x)[:, :, None]
        gates = (2 * self.gate(gelu(hidden)) + windows).sigmoid()
        # The words of a value or a name are what is to be predicted; other claims' are read.
        masked = inside & (claims.kind <= Kind.NAME)[:, None]
        return claim, gates * (words.real[..., None] & ~masked)[..., None]

    def _labels(
        self, claim: Tensor, claims: Claims, gates: Tensor, labels: Labels, read: Read
    ) -> tuple[Tensor, Tensor]:
        """[b, l, c, _LABEL]; and [b, l, c], how much of each stands near the claim."""
        keys, senses = self.label_links(self.dropout(read.labels)).chunk(2, 2)
        queries, asked = self.token_links(self.dropout(read.tokens)).chunk(2, 2)
        was_read = read.labels.any(2, keepdim=True)
        linked = (keys @ queries.mT / _LINK**0.5 - 4).sigmoid() * was_read
        seen = ~claims.rival.mT[..., None]  # a label that was read with the text knows its name
        asked = rows(asked, claims.span[..., 0]) + self.claim_link(claim)
        linked_sense = senses[:, :, None] * asked[:, None] * seen
        matches = _matches(gates, labels, linked, seen)
        if self.training:
            matches = matches * (torch.rand_like(matches[..., :1, :1]) > _OPAQUE)
        rivals, power = (labels.family[:, :, None] == labels.family[:, None]).float(), matches**2
        share = power / (0.1 + (rivals @ power.flatten(2)).view_as(power))
        matches, share = (own.view(*own.shape[:2], claim.shape[1], -1) for own in (matches, share))
        wanted = (
            self.wanted(claim) * (claims.kind != Kind.NAME)[..., None]
        )  # a name would find itself
        sense = self.label_meaning(self.dropout(4 * labels.vector))[:, :, None] * wanted[:, None]
        hidden = self.label_matches(
            torch.cat([2 * matches, 2 * share, 0.3 * sense, 0.5 * linked_sense], 3)
        )
        own = self.label_features(labels.features) + self.label_own(self.dropout(2 * labels.vector))
        hidden += own[:, :, None]
        hidden += self.label_claim(claim)[:, None]
        heard = matches.detach().unflatten(3, (HEADS, _MATCHES)).mean(3).amax(3)
        return self.label(gelu(hidden)), heard

    def _preferences(self, claim: Tensor, inputs: Inputs) -> Tensor:
        """[b, o, c, ROLES]: the kinds of operand that a claim's context calls for."""
        operands = inputs.operands
        known = torch.cat([operands.features, operands.telling], 2)
        telling = torch.arange(known.shape[2], device=known.device) >= operands.features.shape[2]
        blind = (inputs.claims.kind == Kind.RELATION)[..., None, None] & telling
        preferred = self.preferred(claim).unflatten(2, (ROLES, -1)).masked_fill(blind, 0)
        return (known @ preferred.flatten(1, 2).mT).unflatten(2, (-1, ROLES))


def _naming(claims: Claims) -> Tensor:
    """[b, 1, c]."""
    return ((claims.kind == Kind.NAME) | (claims.kind == Kind.TIME))[:, None]


def _matches(gates: Tensor, labels: Labels, linked: Tensor, seen: Tensor) -> Tensor:
    """[b, l, c * h, _MATCHES]: how much of each label passes each head's gates."""

    def passed(matches: Tensor) -> tuple[Tensor, ...]:
        found = matches.flatten(1, 2) @ gates.flatten(2)
        return (1 - (-1.5 * found).exp()).unflatten(1, matches.shape[1:3]).unbind(1)

    same, alike = passed(labels.by_word)
    weights = labels.weights.new_zeros(*labels.family.shape, same.shape[1], 2)
    weights.scatter_add_(2, labels.words[..., None].expand(-1, -1, -1, 2), labels.weights)
    weight, rarity = (weights / weights.sum(2, keepdim=True).clamp(min=1e-3)).unbind(3)
    any_rare = (weights[..., 1] @ same).clamp(max=1)
    by_words = weight @ same, rarity @ same, rarity @ alike, any_rare
    by_context = (passed(linked[:, None])[0].unflatten(2, (-1, HEADS)) * seen).flatten(2)
    return torch.stack([*by_words, *passed(labels.by_label), by_context], 3)


def _incidence(slots: Tensor, labels: int) -> Tensor:
    """[b, s, l], from labels that are counted from 1."""
    found = torch.zeros(*slots.shape[:2], labels + 1, device=slots.device)
    return found.scatter_(2, slots, 1.0)[..., 1:]


def _pooled(incidence: Tensor, label: Tensor) -> Tensor:
    weights = incidence * incidence.sum(2, keepdim=True).clamp(min=1).rsqrt()
    return (weights @ label.flatten(2)).unflatten(2, label.shape[2:])
