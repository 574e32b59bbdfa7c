"""Families that learn by gradient, against one whose M-step has a closed form."""

import pytest
import torch
from family_suite import FamilySuite
from torch import nn
from torch.testing import assert_close

from grounding.emissions.base import Family
from grounding.emissions.learning import lesson_of
from grounding.emissions.null import Null
from grounding.errors import GroundingError
from grounding.models.semi_hmm import SemiHMM
from grounding.models.workers import Workers


class Softmax(Family):
    """`Null` as logits, which start at random once the corpus is known."""

    gradient_steps = 10
    link = Null.link

    def __init__(self, inventory):
        super().__init__(inventory)
        self.logits, self.dropout = nn.Parameter(torch.zeros(0)), nn.Dropout(0)

    def start(self, corpus, vocabulary):
        self.logits = nn.Parameter(1e-3 * torch.randn(len(self.inventory.words)))

    def forward(self, features):
        return self.dropout(self.logits).softmax(0)[features]

    def log_prior(self):
        return 0.1 * self.logits.double().log_softmax(0).sum()


class Thorough(Softmax):
    gradient_steps = 1

    def __init__(self, inventory):
        super().__init__(inventory)
        self.dropout = nn.Dropout(0.5)

    def optimizer(self, parameters):
        return torch.optim.LBFGS(parameters, max_iter=200, line_search_fn="strong_wolfe")


class OwnStep(Softmax):
    def new_statistics(self):
        return torch.zeros(len(self.logits))

    def accumulate(self, statistics, features, posterior):
        statistics.index_add_(0, features, posterior)

    def update(self, statistics):
        (statistics @ self.logits.log_softmax(0) / statistics.sum()).backward()
        self.logits.data += 10 * self.logits.grad
        self.logits.grad = None


def trained(small_league, family, seed=0, **options):
    families = {"untagged": {"_target_": f"{family.__module__}.{family.__name__}"}}
    model = SemiHMM(small_league[0], families=families, epochs=2, **options)
    trainer = model.trainer(small_league[1], Workers(), seed)
    objectives = [trainer.run_epoch(epoch)["objective"] for epoch in range(trainer.epochs)]
    return model.families[0](torch.arange(len(small_league[0].words))).detach(), objectives


class TestSoftmax(FamilySuite):
    target = f"{__name__}.Softmax"

    def test_a_wild_learning_rate_loses_nothing(self, linked):
        family, _, links, posterior = linked
        family.optimizer = lambda parameters: torch.optim.SGD(parameters, lr=1e6)
        before = family.logits.detach().clone()
        assert torch.equal(self.learn(family, (links.features, posterior)).logits, before)

    def test_two_workers_learn_what_one_does(self, linked):
        family, _, links, posterior = linked
        before, lesson = family.logits.detach().clone(), lesson_of(family)
        lesson.add(links.features, posterior / 2)
        lesson.learn(lambda tensors: [tensor.mul_(2) for tensor in tensors])  # its twin's half
        shared, family.logits.data = family.logits.detach().clone(), before
        assert_close(self.learn(family, (links.features, posterior)).logits, shared)

    def test_parameters_that_forward_does_not_use_are_pointed_out(self, linked):
        family, _, links, posterior = linked
        family.forward = lambda features: torch.ones(len(features))
        with pytest.raises(GroundingError, match="Softmax.forward has no gradient"):
            self.learn(family, (links.features, posterior))


def test_em_by_gradient_finds_what_the_closed_form_does(small_league):
    expected, objectives = trained(small_league, Null)
    found, own = trained(small_league, Thorough, batch_megabytes=1)
    assert_close(found, expected, rtol=0.05, atol=1e-4)
    assert own == pytest.approx(objectives, abs=1e-3)


def test_the_seed_decides_the_first_parameters(small_league):
    first, again, other = (trained(small_league, Softmax, seed)[0] for seed in (1, 1, 2))
    assert torch.equal(first, again) and not torch.equal(first, other)


def test_an_update_may_call_backward(small_league):
    found, expected = trained(small_league, OwnStep)[0], trained(small_league, Null)[0]
    assert found.argmax() == expected.argmax() and found.max() > 2 * found.min()
