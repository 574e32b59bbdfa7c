"""Each family passes the common suite, and equals its formula."""

import math

import pytest
import torch
from family_suite import FamilySuite
from torch.distributions import Normal
from torch.testing import assert_close

from grounding.emissions.batch import Cells


class TestNull(FamilySuite):
    target = "grounding.emissions.null.Null"


class TestStringMatch(FamilySuite):
    target = "grounding.emissions.string_match.StringMatch"

    def test_a_surname_is_half_a_name(self, linked):
        family, batch, links, _ = linked
        names = [tag.name for tag in family.inventory.tags]
        full = batch.cells.tag[links.cell] == names.index("player.PLAYER_NAME")
        words = (batch.spans.end - batch.spans.start)[links.span[full]]
        pairs = set(zip(words.tolist(), family(links.features[full]).tolist(), strict=True))
        assert {(1, 0.5), (2, 1.0)} <= pairs


class TestMultinomial(FamilySuite):
    target = "grounding.emissions.multinomial.Multinomial"

    def test_each_value_has_its_relative_frequencies(self, linked):
        family, batch, links, posterior = linked
        self.learn(family, (links.features, posterior))
        tag, value = batch.cells.tag[links.cell], batch.cells.value[links.cell]
        phrase, own = batch.spans.phrase[links.span], (tag == tag[0]) & (value == value[0])
        counts = torch.bincount(phrase[own], posterior[own], len(family.table)) + family.smoothing
        assert_close(family(links.features[own]), (counts / counts.sum())[phrase[own]])


class TestSoftIndicator(FamilySuite):
    target = "grounding.emissions.soft_indicator.SoftIndicator"

    def distances(self, batch, links):
        number = batch.corpus.numbers.value[batch.spans.number[links.span]]
        return (number - batch.cells.value[links.cell]).abs()

    def test_exact_matches_narrow_it_to_an_indicator_and_no_further(self, linked):
        family, batch, links, _ = linked
        exact = self.distances(batch, links) == 0
        used = torch.isin(batch.cells.tag[links.cell], batch.cells.tag[links.cell[exact]])
        probability = self.learn(family, (links.features, exact.float()))(links.features)
        assert_close(probability[used], exact[used].float(), rtol=0, atol=1e-6)

    def test_it_learns_how_often_numbers_are_one_off(self, linked):
        family, batch, links, _ = linked
        distance, tag = self.distances(batch, links), batch.cells.tag[links.cell]
        tag = tag == tag[distance == 1][0]
        exact, off = tag & (distance == 0), tag & (distance == 1)
        self.learn(family, (links.features, 0.9 * exact / exact.sum() + 0.1 * off / off.sum()))
        assert family(links.features[exact])[0].item() == pytest.approx(0.9, abs=0.005)


class TestNumericWord(FamilySuite):
    target = "grounding.emissions.numeric_word.NumericWord"
    exact = False

    def test_it_is_bayes_rule_over_weighted_gaussians(self, linked):
        family, batch, links, posterior = linked
        family.smoothing = 1e-9
        self.learn(family, (links.features, posterior))
        tags = batch.cells.tag[links.cell]
        own = tags == tags[0]
        phrase, value = batch.spans.phrase[links.span[own]], batch.cells.value[links.cell[own]]
        phrase, weight = phrase.unique(return_inverse=True)[1], posterior[own].double()
        count, first, second = (torch.bincount(phrase, weight * value**k) for k in range(3))
        centre, spread, prior = family.centre[tags[0]], family.spread[tags[0]], 5
        mean = (first + prior * centre) / (count + prior)
        square = (second + prior * (centre**2 + spread**2)) / (count + prior)
        deviation = (square - mean**2).clamp(min=1).sqrt()
        joint = Normal(mean, deviation).log_prob(value[:, None]).exp() * count
        expected = (joint / joint.sum(1, keepdim=True)).gather(1, phrase[:, None])[:, 0]
        assert_close(family(links.features[own]), expected.float(), rtol=0.02, atol=1e-5)

    def test_any_value_takes_the_nearest_level(self, linked):
        family = linked[0]
        tag, value = family.level_tag[-1].expand(200), torch.linspace(-50.3, 70.1, 200).double()
        distance = (value[:, None] - family.level_value).abs()
        nearest = distance.masked_fill(family.level_tag != tag[0], math.inf).argmin(1)
        assert torch.equal(family.levels(Cells(tag, tag, tag, value, value, tag)), nearest)


class TestNoisyNumber(FamilySuite):
    target = "grounding.emissions.noisy_number.NoisyNumber"

    def test_a_number_sums_the_ways_of_writing_it(self, linked):
        family, batch, links, _ = linked
        links = links.take(batch.spans.number[links.span] >= 0).take(slice(3000))
        said = batch.corpus.numbers.value[batch.spans.number[links.span]]
        value = batch.cells.value[links.cell]
        ways = [value, (value / 5).ceil() * 5, (value / 5).floor() * 5]
        noise = (said != value) * 0.5 * 0.5 ** (said - value).abs()
        expected = (sum((said == way).double() for way in ways) + noise) / 5
        assert_close(family(links.features), expected.float(), rtol=1e-4, atol=0)
