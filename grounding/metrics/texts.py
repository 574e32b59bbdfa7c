"""Scores for generated texts: BLEU, and RG, CS and CO (Wiseman, Shieber and Rush 2017)."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from rapidfuzz.distance import DamerauLevenshtein

from grounding.corpus.document import Document
from grounding.errors import GroundingError, extra
from grounding.metrics.labels import Scores, share

if TYPE_CHECKING:
    from grounding.grounder import Grounder

Records = dict[tuple[str, str, float], bool]
"""A text's distinct (tag, row, number said), in order, each with whether its cell agrees."""


def score_texts(
    texts: Sequence[Document], references: Sequence[Document], extractor: "Grounder | None" = None
) -> Scores:
    """BLEU, and with a contextual model as the `extractor`, the scores of the texts' records."""
    if len(texts) != len(references) or not texts:
        raise GroundingError(
            f"there are {len(texts):,} texts for {len(references):,} references; give one for each"
        )
    written = any(reference.tokens for reference in references)  # only RG needs no human text
    scores: Scores = {"bleu": bleu(texts, references)} if written else {}
    if extractor:
        scores |= score_records(extract(extractor, texts), extract(extractor, references))
    return {name: value for name, value in scores.items() if written or name == "rg"}


def bleu(texts: Iterable[Document], references: Iterable[Document]) -> float:
    """Corpus BLEU, from 0 to 100, on the documents' own tokens."""
    with extra("bleu", "BLEU"):
        from sacrebleu.metrics import BLEU

    said, wanted = ([" ".join(d.tokens) for d in side] for side in (texts, references))
    return BLEU(tokenize="none", force=True).corpus_score(said, [wanted]).score


def extract(extractor: "Grounder", documents: Iterable[Document]) -> list[Records]:
    """What each text's numbers claim, judged by their context and not by their truth."""
    return [
        {(claim["tag"], claim["row"], claim["said"]): claim["agrees"] for claim in claims}
        for _, claims in extractor.claims(documents)
    ]


def score_records(texts: Sequence[Records], references: Sequence[Records]) -> Scores:
    """Relation generation, pooled; content selection and ordering, as means over documents."""
    true = sum(sum(records.values()) for records in texts)
    pairs = list(zip(texts, references, strict=True))
    common = [len(said.keys() & wanted.keys()) for said, wanted in pairs]
    return {
        "rg": {"p": share(true, sum(map(len, texts))), "count": true / len(texts)},
        "cs": {"p": _mean_share(common, texts), "r": _mean_share(common, references)},
        "co": fmean(_ordering(*pair) for pair in pairs),
    }


def _mean_share(common: Sequence[int], side: Sequence[Records]) -> float:
    shares = [n / len(records) for n, records in zip(common, side, strict=True) if records]
    return fmean(shares) if shares else 0.0


def _ordering(said: Records, wanted: Records) -> float:
    code = {record: number for number, record in enumerate({**said, **wanted})}
    first, second = ([code[record] for record in records] for records in (said, wanted))
    return DamerauLevenshtein.normalized_similarity(first, second)
