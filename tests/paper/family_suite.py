"""What every emission family must do. Subclass `FamilySuite` and name the family."""

import copy

import pytest
import torch
from torch.testing import assert_close

from grounding.emissions.learning import lesson_of
from grounding.models.base import Kind
from grounding.models.generative.reading import Reading
from grounding.models.semi_hmm import SemiHMM
from grounding.models.workers import Workers


class FamilySuite:
    target: str  # its `_target_`
    exact = True  # whether its M-step maximises the expected log-likelihood plus the prior

    def build(self, inventory):
        model = SemiHMM(inventory, families={"tested": {"_target_": self.target}})
        return model, model.emissions["tested"]

    @pytest.fixture
    def linked(self, small_league):
        """The started family, a batch, its links, and a random posterior for each."""
        inventory, corpus = small_league
        (model, family), reading = self.build(inventory), Reading.of(corpus, inventory)
        sentences = reading.for_training()[0]
        model.start(reading, sentences)
        _, batch, links = max(model.link(reading, sentences), key=lambda b: len(b[2][-1].span))
        chance = torch.rand(len(links[-1].span), generator=torch.Generator().manual_seed(0))
        return family, batch, links[-1], chance**4

    def learn(self, family, *parts):
        if lesson := lesson_of(family):
            for features, posterior in parts:
                lesson.add(features, posterior)
            lesson.learn(Workers().add_up)
        return family

    def test_it_links_spans_to_cells_of_their_own_sentence(self, linked):
        family, batch, links, _ = linked
        assert len(links.span) == len(links.cell) == len(links.share) == len(links.features) > 0
        assert torch.equal(batch.spans.sentence[links.span], batch.cells.sentence[links.cell])
        assert set(family.kinds(links.features).tolist()) <= set(Kind)
        assert set(family.matches(links).tolist()) <= set(links.span.tolist())

    def test_it_gives_probabilities_whatever_it_has_seen(self, linked):
        family, _, links, posterior = linked
        for weights in (posterior, posterior * 0):
            probability = self.learn(family, (links.features, weights))(links.features)
            assert probability.shape == links.span.shape
            assert ((probability >= 0) & (probability <= 1)).all()
            assert torch.as_tensor(family.log_prior()).isfinite()

    def test_only_update_changes_it(self, linked):
        family, _, links, posterior = linked
        before, first = copy.deepcopy(family.state_dict()), family(links.features).clone()
        if lesson := lesson_of(family):
            lesson.add(links.features, posterior)
        assert_close(family.state_dict(), before, rtol=0, atol=0)
        assert torch.equal(family(links.features[::2]), first[::2])

    def test_learning_leaves_its_links_alone(self, linked):
        family, batch, links, posterior = linked
        again = self.learn(family, (links.features, posterior)).link(batch)
        assert_close(again.parts(), links.parts())

    def test_statistics_add_up_over_batches(self, linked):
        family, _, links, posterior = linked
        halves = [(links.features[half::2], posterior[half::2]) for half in (0, 1)]
        in_halves = self.learn(copy.deepcopy(family), *halves)(links.features)
        at_once = self.learn(family, (links.features, posterior))(links.features)
        assert_close(in_halves, at_once, rtol=1e-3, atol=1e-7)

    def test_the_m_step_raises_the_expected_log_likelihood(self, linked):
        family, _, links, posterior = linked
        posterior = posterior * (family(links.features) > 1e-20)

        def expected():
            terms = torch.xlogy(posterior.double(), family(links.features).double())
            return terms.sum() + family.log_prior()

        for _ in range(3 if self.exact else 1):
            before = expected()
            self.learn(family, (links.features, posterior))
            assert expected() >= before - 1e-6 * abs(before)

    def test_saved_weights_restore_it(self, linked, small_league):
        family, _, links, posterior = linked
        self.learn(family, (links.features, posterior))
        model, fresh = self.build(small_league[0])
        saved = {f"emissions.tested.{key}": value for key, value in family.state_dict().items()}
        model.restore(model.state_dict() | saved)
        assert torch.equal(fresh(links.features), family(links.features))

    def test_it_makes_no_tensor_on_the_default_device(self, linked):
        family, batch, _, posterior = linked
        with torch.device("meta"):
            links = family.link(batch)
            probability = self.learn(family, (links.features, posterior))(links.features)
        assert all(tensor.is_cpu for tensor in (probability, *family.buffers()))
