"""The verdict on every claim, calibrated on training texts whose cells were changed."""

from dataclasses import replace
from itertools import starmap

import torch
from torch import Tensor, nn

from grounding.encoded import Encoded
from grounding.models.base import Judged, Kind
from grounding.models.contextual.adam import Adam
from grounding.models.contextual.context import count_symbols
from grounding.models.contextual.corruption import corrupt, falsify
from grounding.models.contextual.cues import Cues
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.hypotheses import FEATURES, Hypotheses, asserted, outranked, stated
from grounding.models.contextual.network import ContextNetwork, uniform
from grounding.models.contextual.phrase_claims import PhraseClaims
from grounding.models.contextual.reading import Readings, read_claims
from grounding.models.contextual.relations import misnamed, misplaced, name_pairs, relation_claims
from grounding.models.contextual.wording import Wording
from grounding.models.contextual.words import Words
from grounding.models.posterior import (
    AGREES,
    CONTRADICTS,
    UNRELATED,
    Calibration,
    corruption_loss,
    error_rate,
    joint,
)

_PRIOR_RATE = 0.2  # errors in a text that someone found worth checking
_STRANGE = 0.2  # P(a mismatch is an error), at most, among words never seen with its column
_SETTLED = 1e-4  # a claim less likely to contradict is left as it is
# The network is surer of its training texts than of new ones, so the calibration is held back.
_SHRINKAGE = 0.15
_ROUNDS, _STEPS, _CASES, _LEARNING_RATE = 2, 150, 1024, 0.02  # of the calibration


class Verifier(nn.Module):
    """Gives each claim P(agrees), P(contradicts) and P(not about the data)."""

    def __init__(self) -> None:
        super().__init__()
        self.cues = Cues()
        self.calibration = Calibration(FEATURES + 1)

    def forward(self, network: ContextNetwork, words: Words, corpus: Encoded) -> Judged:
        """Judge by the first reading, which does not depend on whether any claim is true."""
        evidence, readings, wording = _read(network, words, corpus)
        phrases = words.claims(wording)
        relations = _relations(words, evidence, readings, wording)
        names, excused = misnamed(evidence, readings)
        own = stated(evidence, readings, wording, words.topical(wording))
        own = replace(
            own,
            agreeing=own.agreeing + excused,
            differing=own.differing * ~excused,
            sure=own.sure.masked_fill(excused, 1),
        )
        kept = (~outranked(evidence, readings, phrases)).nonzero()[:, 0]
        parts = (phrases, Kind.WORD), (relations, Kind.STRING), (names, Kind.STRING)
        claims = Hypotheses.join([own.take(kept), *starmap(asserted, parts)])

        scores, features, suspect = _weigh(claims, corpus)
        wrong = torch.zeros_like(claims.agreeing)
        wrong[suspect] = self.calibration(scores[suspect], features[suspect])[:, CONTRADICTS].exp()
        at = suspect[: len(kept)].nonzero()[:, 0]
        wrong[at[self.cues.lacking(evidence, readings, wording, kept[at])]] *= _STRANGE
        # Corruptions do not tell the two sound verdicts apart, so those keep their odds.
        agrees = (scores[:, AGREES] - scores[:, UNRELATED]).sigmoid() * (1 - wrong)
        agrees *= claims.sure.clamp(max=1)
        posterior = torch.stack([agrees, wrong, 1 - wrong - agrees], 1)
        place = claims.start, claims.end, claims.kind, claims.row, claims.tags
        judged = Judged(*place, posterior, claims.plain, claims.proof)
        return judged.take(claims.start.argsort(stable=True))

    def calibrate(self, network: ContextNetwork, words: Words, corpus: Encoded, seed: int) -> None:
        """Fit the calibration to copies of a training corpus with errors planted in them."""
        noise = torch.Generator(corpus.device).manual_seed(seed)
        with torch.no_grad():
            evidence, readings, wording = _read(network, words, corpus)
            phrases, names = words.claims(wording), _relations(words, evidence, readings, wording)
            cases = []
            for _ in range(_ROUNDS):
                # Most texts have few errors, and some have them in half their claims.
                rate = (uniform(corpus.document_bounds, noise) ** 2 / 2)[corpus.tokens.document]
                changed, false = corrupt(evidence, readings, rate, noise)
                again = _read(network, words, changed)
                own = stated(*again, words.topical(wording))
                parts, wrong = [own], [false[again[0].claims.start]]
                for claims, kind in ((phrases, Kind.WORD), (names, Kind.STRING)):
                    claims, false = falsify(claims, rate, network.miswritten, noise)
                    parts.append(asserted(claims, kind))
                    wrong.append(false)
                scores, features, suspect = _weigh(Hypotheses.join(parts), changed)
                cases.append((scores[suspect], features[suspect], torch.cat(wrong)[suspect]))
        scores, features, false = map(torch.cat, zip(*cases, strict=True))
        self._fit(scores, features, false, noise)

    @torch.enable_grad()
    def _fit(self, scores: Tensor, features: Tensor, wrong: Tensor, noise: torch.Generator) -> None:
        optimizer = Adam(list(self.calibration.parameters()))
        for step in range(_STEPS if len(wrong) else 0):
            at = torch.randint(len(wrong), (_CASES,), generator=noise, device=wrong.device)
            posterior = self.calibration(scores[at], features[at])
            shift = posterior - scores[at].log_softmax(1)
            loss = corruption_loss(posterior, wrong[at]).mean() + _SHRINKAGE * shift.var(1).mean()
            gradients = torch.autograd.grad(loss, optimizer.parameters)
            optimizer.step(gradients, step, _LEARNING_RATE * (1 - step / _STEPS))


def _read(
    network: ContextNetwork, words: Words, corpus: Encoded
) -> tuple[Evidence, Readings, Wording]:
    evidence = Evidence.gather(corpus, words.inventory, network.stated)
    readings = read_claims(network, evidence, second=False)
    return evidence, readings, Wording(evidence, readings)


def _relations(
    words: Words, evidence: Evidence, readings: Readings, wording: Wording
) -> PhraseClaims:
    pairs, feature, pair = name_pairs(evidence.reader, count_symbols(words.inventory))
    related = words.belonging(feature, pair, len(pairs.start))
    names = relation_claims(evidence, readings, pairs, related)
    return PhraseClaims.cat([names, misplaced(evidence, readings, wording.clause)])


def _weigh(claims: Hypotheses, corpus: Encoded) -> tuple[Tensor, Tensor, Tensor]:
    """Each claim's joint and features, and whether it may contradict.

    The rate of errors comes from the other numbers of the claim's text, by EM.
    """
    document = corpus.tokens.document[claims.start]
    alone = torch.arange(len(document), device=corpus.device)
    rate = torch.full_like(claims.agreeing, _PRIOR_RATE)
    for _ in range(3):
        scores = joint(claims.agreeing, claims.differing, claims.unrelated, rate)
        posterior = scores.softmax(1)
        rate = error_rate(posterior * claims.counts[:, None], document, alone, _PRIOR_RATE)
    features = torch.cat([claims.features, rate[:, None] / _PRIOR_RATE], 1)
    return scores, features, (claims.row >= 0) & (posterior[:, CONTRADICTS] > _SETTLED)
