"""Training of the contextual model: gradient steps on claims, then counts on words."""

import math
from typing import TYPE_CHECKING

import torch
from torch import Tensor
from torch.optim.adamw import adamw

from grounding.encoded import Encoded
from grounding.models.base import Trainer
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.network import Belief
from grounding.models.workers import Workers

if TYPE_CHECKING:
    from grounding.models.contextual.model import Contextual

_CLAIMS_A_STEP, _MOST_CLAIMS = 512, 2048
_MOST_STEPS = 400  # in an epoch: a large corpus takes larger steps, which cost less for each claim
_FEWEST_STEPS = 25  # in an epoch: a small corpus takes smaller steps
_FEWEST_CLAIMS = 64
_NULL_PRIOR = 0.005  # a Dirichlet prior's weight
_NULL_PRACTICE = 0.1  # NULL learns a little from every number
_BETAS = (0.9, 0.99)
_WEIGHT_DECAY = 0.05


class ContextualTrainer(Trainer):
    """Maximises the likelihood of each claim given its context, on random sets of sentences."""

    def __init__(self, model: "Contextual", corpus: Encoded, workers: Workers, seed: int) -> None:
        self.model, self.corpus, self.workers, self.seed = model, corpus, workers, seed
        self.epochs = model.epochs
        model.network.stated.count_forms(corpus.numbers)
        self.evidence = Evidence.gather(corpus, model.inventory, model.network.stated)
        self.sentences = self.evidence.contexts.sentence.unique_consecutive()
        claims = len(self.evidence.claims.start)
        steps = max(claims // _CLAIMS_A_STEP, min(_FEWEST_STEPS, claims // _FEWEST_CLAIMS), 1)
        self.steps = min(steps, max(_MOST_STEPS, claims // _MOST_CLAIMS), len(self.sentences))
        self.optimizer = Adam(list(model.network.parameters()))

    def run_epoch(self, epoch: int) -> dict[str, float]:
        corpus, network = self.corpus, self.model.network
        shuffle = torch.Generator().manual_seed(hash((self.seed, epoch)))
        order = self.sentences[torch.randperm(len(self.sentences), generator=shuffle)]
        noise = torch.Generator(corpus.device).manual_seed(
            hash((self.seed, epoch, self.workers.rank))
        )
        totals = torch.zeros(2, dtype=torch.float64, device=corpus.device)
        claims = max(len(self.evidence.claims.start), 1)
        for step, sentences in enumerate(order.tensor_split(self.steps) if self.steps else ()):
            own = sentences[self.workers.rank :: self.workers.size]
            first, second = network(self.evidence.of_sentences(own), noise)
            log_likelihood = second.likelihood.detach().log().sum()
            loss = (_loss(first) + _loss(second)) * self.steps / claims
            gradients = torch.autograd.grad(loss, self.optimizer.parameters)
            self.workers.add_up(gradients)
            done = epoch * self.steps + step
            self.optimizer.step(gradients, done, self._rate(done))
            totals += torch.stack([log_likelihood, second.posterior.sum()])
        self.workers.add_up([totals])
        if epoch == self.epochs - 1:
            with torch.no_grad():
                self.model.learn_words(self.evidence)
        objective, grounded = totals.tolist()
        return {
            "objective": objective,
            "tokens": len(corpus.tokens.word),
            "null_share": 1 - grounded / claims,
        }

    def _rate(self, done: int) -> float:
        """A short warm-up, then a cosine down to nothing."""
        progress = done / (self.epochs * self.steps)
        return (
            self.model.learning_rate
            * min((done + 1) / 10, 1)
            * (1 + math.cos(math.pi * progress))
            / 2
        )

    def state(self) -> dict[str, Tensor]:
        return self.optimizer.state()

    def restore(self, state: dict[str, Tensor]) -> None:
        for name, tensor in self.optimizer.state().items():
            tensor.copy_(state[name])


def _loss(belief: Belief) -> Tensor:
    """Minus the log-likelihood, with two terms that keep NULL a live rival.

    Without them a context that took to a cell early never learns that NULL explains it better.
    """
    null_prior = belief.tag[:, -1].clamp(min=1e-20).log()
    return -(
        belief.likelihood.log() + _NULL_PRIOR * null_prior + _NULL_PRACTICE * belief.chance.log()
    ).sum()


class Adam:
    """torch's fused AdamW step, with moments that a checkpoint can hold as plain tensors.

    Building a `torch.optim.Optimizer` imports the compiler, which takes longer than a small run.
    """

    def __init__(self, parameters: list[torch.nn.Parameter]) -> None:
        self.parameters = parameters
        self.means = [torch.zeros_like(parameter) for parameter in parameters]
        self.squares = [torch.zeros_like(parameter) for parameter in parameters]

    @torch.no_grad()
    def step(self, gradients: tuple[Tensor, ...], done: int, rate: float) -> None:
        """Take the step after `done` earlier ones."""
        counts = torch.full((len(gradients),), float(done), device=gradients[0].device)
        adamw(
            list(self.parameters),
            [gradient.contiguous() for gradient in gradients],
            self.means,
            self.squares,
            [],
            list(counts),
            fused=True,
            amsgrad=False,
            beta1=_BETAS[0],
            beta2=_BETAS[1],
            lr=rate,
            weight_decay=_WEIGHT_DECAY,
            eps=1e-8,
            maximize=False,
        )

    def state(self) -> dict[str, Tensor]:
        """The moments by name."""
        return {str(index): moment for index, moment in enumerate([*self.means, *self.squares])}
