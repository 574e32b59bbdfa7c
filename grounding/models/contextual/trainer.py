"""Training of the contextual model: gradient steps on claims, then counts on words."""

import math
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Encoded
from grounding.models.base import Trainer
from grounding.models.contextual.adam import Adam
from grounding.models.contextual.batches import Batch
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.network import Belief
from grounding.models.workers import Workers

if TYPE_CHECKING:
    from grounding.models.contextual.model import Contextual

_CLAIMS_A_STEP, _MOST_CLAIMS = 512, 1536
_MOST_STEPS = 56  # in an epoch: a large corpus takes larger steps, which cost less for each claim
_FEWEST_STEPS = 25  # in an epoch: a small corpus takes smaller steps
_FEWEST_CLAIMS = 64
_WEIGHT_DECAY = 0.05
_MOST_DECAY = 2  # nats that an unused weight may lose in a whole training
_NULL_PRIOR = 0.005  # a Dirichlet prior's weight
_CELL_PRIOR = 0.01  # another's, in the first half of training
_NULL_PRACTICE = 0.1  # NULL learns a little from every number


class ContextualTrainer(Trainer):
    """Maximises the likelihood of each claim given its context, on random sets of sentences."""

    def __init__(self, model: "Contextual", corpus: Encoded, workers: Workers, seed: int) -> None:
        self.model, self.corpus, self.workers, self.seed = model, corpus, workers, seed
        self.epochs = model.epochs
        model.network.stated.count(corpus)
        self.evidence = Evidence.gather(corpus, model.inventory, model.network.stated)
        self.batches = self._batches()
        # A small corpus shows few wordings, and the network would learn their exact places.
        model.network.jitter = model.network.dropout * (len(self.batches) < _MOST_STEPS)
        self.optimizer = Adam(list(model.network.parameters()))

    def _batches(self) -> list[Batch]:
        """This worker's share of each step. The sets stay the same; their order is drawn anew."""
        sentence = self.evidence.contexts.sentence
        sentences, claims = sentence.unique_consecutive(), len(sentence)
        steps = max(claims // _CLAIMS_A_STEP, min(_FEWEST_STEPS, claims // _FEWEST_CLAIMS), 1)
        steps = min(steps, max(_MOST_STEPS, claims // _MOST_CLAIMS), len(sentences))
        shuffle = torch.Generator().manual_seed(hash((self.seed,)))
        order = sentences[torch.randperm(len(sentences), generator=shuffle)]
        sets = order.tensor_split(steps) if claims else ()
        shares = (own[self.workers.rank :: self.workers.size] for own in sets)
        return [Batch.of(self.evidence, ragged.members(sentence, own)[1], True) for own in shares]

    def run_epoch(self, epoch: int) -> dict[str, float]:
        corpus, network, steps = self.corpus, self.model.network, len(self.batches)
        shuffle = torch.Generator().manual_seed(hash((self.seed, epoch)))
        noise = torch.Generator(corpus.device).manual_seed(
            hash((self.seed, epoch, self.workers.rank))
        )
        totals = torch.zeros(2, dtype=torch.float64, device=corpus.device)
        claims = max(len(self.evidence.claims.start), 1)
        for done, at in enumerate(torch.randperm(steps, generator=shuffle).tolist(), epoch * steps):
            first, second = network(self.batches[at], noise)
            loss = _loss(first, second)
            if 2 * epoch < self.epochs:
                loss = loss - _CELL_PRIOR * _agreeing(first, self.batches[at].options.claim)
            loss = loss * (steps / claims)
            gradients = torch.autograd.grad(loss, self.optimizer.parameters)
            self.workers.add_up(gradients)
            self.optimizer.step(gradients, done, *self._schedule(done))
            totals += torch.stack([second.likelihood.detach().log().sum(), second.posterior.sum()])
        self.workers.add_up([totals])
        if epoch == self.epochs - 1:
            self.batches.clear()  # what follows needs their memory
            self.model.finish(self.evidence, self.seed)
        objective, grounded = totals.tolist()
        return {
            "objective": objective,
            "tokens": len(corpus.tokens.word),
            "null_share": 1 - grounded / claims,
        }

    def _schedule(self, done: int) -> tuple[float, float]:
        """The learning rate and the weight decay.

        The rate has a short warm-up, then a cosine down to nothing. Both grow with the step's size.
        """
        size = max(len(self.evidence.claims.start) / len(self.batches) / _CLAIMS_A_STEP, 1)
        peak, steps = self.model.learning_rate * size, self.epochs * len(self.batches)
        rate = peak * min((done + 1) / 10, 1) * (1 + math.cos(math.pi * done / steps)) / 2
        return rate, min(_WEIGHT_DECAY * size, 2 * _MOST_DECAY / (peak * steps))

    def state(self) -> dict[str, Tensor]:
        return self.optimizer.state()

    def restore(self, state: dict[str, Tensor]) -> None:
        for name, tensor in self.optimizer.state().items():
            tensor.copy_(state[name])


def _loss(*beliefs: Belief) -> Tensor:
    """Minus the log-likelihood, with two terms that keep NULL a live rival.

    Without them a context that took to a cell early never learns that NULL explains it better.
    """
    parts = [part for own in beliefs for part in (own.likelihood, own.tag[:, -1], own.chance)]
    totals = (torch.stack(parts) + 1e-20).log().unflatten(0, (-1, 3)).sum((0, 2))
    likelihood, null_prior, chance = totals
    return -(likelihood + _NULL_PRIOR * null_prior + _NULL_PRACTICE * chance)


def _agreeing(belief: Belief, claim: Tensor) -> Tensor:
    """Each claim's mean log prior of the cells that agree with it, which keeps them live rivals.

    Without it a column that seldom agrees may be given up early, and never win its own contexts.
    """
    cells = ragged.total(torch.ones_like(belief.meant), claim, len(belief.likelihood))
    return ((belief.meant + 1e-20).log() / cells[claim]).sum()
