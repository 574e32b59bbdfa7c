"""Words whose claim a cell contradicts."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.checking.findings import Fault, Findings
from grounding.claims.encoder import Encoder
from grounding.emissions.judgements import Verdicts
from grounding.emissions.rules import Rules
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.reading import Readings
from grounding.models.contextual.wording import Wording
from grounding.models.contextual.words import Words

_SCOPE = (6, 3)  # tokens before and after a yes-or-no phrase where its negation may stand
_POLARITY = 0.7
_AMONG = 0.93  # how often a correct text means a first rank among a category literally


def wrong_judgements(words: Words, wording: Wording, rate: Tensor) -> Findings:
    """Phrases that entail a condition which their row does not meet.

    Correct texts break a rule too (`one short of ...`, or a row taken wrongly), as often as
    training showed for the words around it.
    """
    verdicts = words.judge(wording)
    rules = words.judgements.rules.take(verdicts.rule)
    holds = words.expects_to_hold(wording, verdicts)
    among, first = _first_among(wording, verdicts, rules)
    holds, true = holds.masked_fill(among, _AMONG), torch.where(among, first, verdicts.holds)
    meant = ((holds - rules.base) / (1 - rules.base)).clamp(min=0).float()
    error = meant * rate[wording.corpus.tokens.document[verdicts.start]]
    probability = error / (error + (1 - holds) / 2)
    fault = torch.full_like(verdicts.tag, Fault.WORD)
    findings = Findings(
        verdicts.start, verdicts.end, verdicts.tag, verdicts.row, fault, probability
    )
    return findings.take(rules.sharp & ~true)


def wrong_places(words: Words, wording: Wording, rate: Tensor) -> Findings:
    """Ordinals that are not their row's rank."""
    ordinals, tag, row, meant = words.places(wording.ordinals(), wording.corpus.rows)
    error = meant * rate[wording.corpus.tokens.document[ordinals.start]]
    fault = torch.full_like(tag, Fault.NUMBER)
    return Findings(ordinals.start, ordinals.end, tag, row, fault, error / (error + 1 - meant))


def _first_among(wording: Wording, verdicts: Verdicts, rules: Rules) -> tuple[Tensor, Tensor]:
    """Which uses claim a first rank among the category named next, as `led the reserves` does,
    and whether no row of that category and group ranks higher.
    """
    tags, rows = wording.tags, wording.corpus.rows
    category = (tags.category[rules.tag] & verdicts.holds).nonzero()[:, 0]
    category = category[verdicts.start[category].argsort()]
    following = torch.searchsorted(verdicts.start[category], verdicts.end)
    scope = ragged.pick(category, following)
    among = ~tags.stated[rules.tag] & (scope >= 0) & (verdicts.start[scope] - verdicts.end <= 2)
    among &= verdicts.row[scope] == verdicts.row
    use = among.nonzero()[:, 0]
    at, peer = wording.reader.peers(verdicts.row[use])
    use, own = use[at], verdicts.row[use[at]]
    rival = rules.take(scope[use]).hold(rows.values[peer, tags.slot[rules.tag[scope[use]]]])
    rival &= rows.link[peer] == rows.link[own]
    slot = tags.slot[rules.tag[use]]
    beaten = rival & (rows.values[peer, slot] < rows.values[own, slot])
    return among, ragged.total(beaten.long(), use, len(among)) == 0


def wrong_polarity(
    encoder: Encoder, wording: Wording, evidence: Evidence, readings: Readings
) -> Findings:
    """Yes-or-no phrases that have a negation where the cell says yes, or none where it says no."""
    corpus, claims, tagset = evidence.reader.corpus, evidence.claims, encoder.tagset
    signs = {
        entry.tag * len(encoder.word_ids) + encoder.word_ids[word]
        for word, entries in encoder.glossary.paraphrases.items()
        for entry in entries
        if tagset.columns[entry.tag].yes_no
        and entry.value == "no"
        and (entry.tag, "yes") not in [e[:2] for e in entries]
    }
    negations = claims.start.new_tensor(sorted(signs))
    at = (
        torch.isin(readings.tag, negations // len(encoder.word_ids)) & (readings.grounded >= 0.5)
    ).nonzero()[:, 0]
    tag, row, sentence = readings.tag[at], readings.row[at], evidence.contexts.sentence[at]
    first = torch.maximum(claims.start[at] - _SCOPE[0], corpus.sentence_bounds[sentence])
    phrase, token = ragged.expand(
        first, torch.minimum(claims.end[at] + _SCOPE[1], corpus.sentence_bounds[sentence + 1])
    )
    negating = (
        ragged.find(negations, tag[phrase] * len(encoder.word_ids) + corpus.tokens.word[token]) >= 0
    )
    negating &= wording.clause[token] == wording.clause[claims.start[at]][phrase]
    # One negation serves all of a text's phrases on the cell.
    cells, cell = (row * len(tagset.tags) + tag).unique(return_inverse=True)
    negated = (ragged.total(negating.long(), cell[phrase], len(cells)) > 0)[cell]
    no = at.new_tensor(
        [t.categories.index("no") if "no" in t.categories else -1 for t in tagset.tags]
    )
    wrong = negated != (corpus.rows.values[row, evidence.tags.slot[tag]] == no[tag])
    probability = torch.full_like(readings.grounded[at], _POLARITY)
    return Findings(
        claims.start[at], claims.end[at], tag, row, torch.full_like(at, Fault.WORD), probability
    ).take(wrong)
