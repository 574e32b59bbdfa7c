"""Goes on training the open model on a user's own texts, with no labels."""

import copy
import time
from collections.abc import Iterator, Sequence

import torch

from grounding.corpus.document import Document
from grounding.errors import GroundingError
from grounding.open.claims import Kind
from grounding.open.inputs import batch
from grounding.open.network import Network
from grounding.open.reader import OpenReader
from grounding.open.training import Example, Targets, batches, epochs, log_likelihood
from grounding.open.verdict import CONTRADICTS

_EPOCHS, _RATE, _FOLDS = 3, 3e-4, 3


def examples(reader: OpenReader, documents: Sequence[Document]) -> Iterator[list[Example]]:
    """Each document's values and names. A claim teaches only as far as it is believed."""
    for _, passages in reader.passages(documents):
        found = []
        for passage in passages:
            if weighed := [one for one in reader.weigh(passage) if one.claim.kind <= Kind.NAME]:
                inputs = weighed[0].inquiry.features.inputs([one.claim for one in weighed])
                belief = torch.tensor([1 - one.posterior[CONTRADICTS] for one in weighed]).float()
                found.append(Example(inputs, Targets.unlabelled(inputs, belief)))
        yield found


def tune(reader: OpenReader, documents: Sequence[Document], seed: int) -> list[dict[str, float]]:
    """Tune the network, if that helps in every fold on texts held out. Gives each epoch."""
    started, network = time.perf_counter(), reader.network
    texts = list(filter(None, examples(reader, documents)))
    if not texts:
        raise GroundingError("no text makes a claim to learn from; check the text column")
    # Which words make a claim, and what they hold of, is learnt from labels alone.
    network.text.requires_grad_(False)

    def trained(model: Network, some: Sequence[list[Example]]) -> Iterator[float]:
        data = [example for text in some for example in text]
        return (sum(own.values()) for own in epochs(model, [data] * _EPOCHS, _RATE, 0, seed))

    history, tokens = [], sum(len(document.tokens) for document in documents)
    devices = [reader.device] if reader.device.type == "cuda" else []
    with torch.random.fork_rng(devices=devices):
        for generator in (
            torch.default_generator,
            *(torch.cuda.default_generators[d.index or 0] for d in devices),
        ):
            generator.manual_seed(seed)
        helps, shared = len(texts) >= _FOLDS, {id(network.context): network.context}
        for fold in range(_FOLDS if helps else 0):
            trial, held_out = copy.deepcopy(network, shared.copy()), texts[fold::_FOLDS]
            list(trained(trial, [text for at, text in enumerate(texts) if at % _FOLDS != fold]))
            if not (helps := _score(trial, held_out) > _score(network, held_out)):
                break
        for objective in trained(network, texts) if helps else [_score(network, texts)]:
            seconds, started = time.perf_counter() - started, time.perf_counter()
            history.append(
                {
                    "objective": objective,
                    "tokens": tokens,
                    "seconds": seconds,
                    "tuned": float(helps),
                }
            )
    return history


@torch.no_grad()
def _score(network: Network, texts: Sequence[list[Example]]) -> float:
    device = next(network.parameters()).device
    groups = batches([example for text in texts for example in text], torch.Generator())
    found = (log_likelihood(network, batch(group).to(device)) for group in groups)
    return sum(part.item() for own in found for part in own.values())
