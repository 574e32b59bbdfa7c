"""The method of Belz and Kow (2011): G-squared over documents, and nothing else."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from grounding import ragged
from grounding.mining.selection import FieldLinks, Scores
from grounding.mining.strengths import Cooccurrence, Incidence, Peaks, strengths
from grounding.mining.tokens import CorpusText, Data


def count(text: CorpusText, data: Data) -> Cooccurrence:
    """Tokens co-occur when one document and its tables hold both (section 5.1)."""
    documents = len(text.document_bounds) - 1
    return Cooccurrence(data.held(), text.document[text.sentence], text.word, documents)


def score(text: CorpusText, data: Data, rule: str, floor: float) -> Scores:
    """Score sentences (section 5.2), and cells above `floor` by the data `rule` (section 6)."""
    counts = count(text, data)
    top, peaks = strengths(counts, text.sentence, torch.inf if rule == "all" else floor)
    sentences = len(text.document)
    highest = top.new_zeros(sentences).scatter_reduce(0, text.sentence, top, "amax")
    positive = ragged.total((top > 0).float(), text.sentence, sentences)
    mean = ragged.total(top, text.sentence, sentences) / positive.clamp(min=1)
    if rule == "all":
        return Scores(text, data.fields, highest, mean, _everything(text, data))
    key, value = counts.data.entry.view(2, -1)
    holdings = [key, value] if rule == "pairwise" else [value]
    return Scores(text, data.fields, highest, mean, _links(text, data, peaks, holdings))


def _links(text: CorpusText, data: Data, peaks: Peaks, holdings: list[Tensor]) -> FieldLinks:
    """Link each field to its sentences through any of its data tokens, at the strongest word."""
    entry, peak = ragged.members(peaks.holding, torch.cat(holdings))
    field, token = data.field.repeat(len(holdings))[entry], peaks.token[peak]
    links = FieldLinks(token, token + 1, field, peaks.score[peak])
    cells = Incidence.of(text.sentence[token], field)
    links = links.take(ragged.best(links.score, cells.entry, len(cells.major)))
    return links.take(links.start.argsort(stable=True))


def _everything(text: CorpusText, data: Data) -> FieldLinks:
    """The baseline: each whole sentence with every field of its document."""
    sentence, entry = ragged.members(data.document, text.document)
    bounds = ragged.bounds(text.sentence, len(text.document))
    certain = torch.ones(len(entry), device=entry.device)
    return FieldLinks(bounds[sentence], bounds[sentence + 1], data.field[entry], certain)


def associations(text: CorpusText, data: Data, least: float) -> Iterator[dict[str, Any]]:
    """The pairs that co-occur and whose G-squared, of either sign, is at least `least`."""
    for block in count(text, data).blocks():
        signed = block.matrix.values()
        kept = signed.abs() >= least
        columns = (*block.matrix.indices(), block.both, signed.round(decimals=2))
        for token, word, both, value in zip(*(c[kept].tolist() for c in columns), strict=True):
            pair = {"data_token": data.tokens[token], "word": text.words[word]}
            yield pair | {"documents": both, "g_squared": value}
