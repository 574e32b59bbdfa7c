"""How the rest of a text bears on the verdict on a claim."""

import numpy as np
import pytest

from grounding.open.rates import at_own_rate, explained_away, on_topic

RIGHT, WRONG, DOUBTFUL, UNSURE = [1, 0, 0], [0.1, 0.9, 0], [0.3, 0.4, 0.3], [0.91, 0.09, 0]


def wrong(*sentences, spelt=True):
    """The probability that each claim of the first sentence is wrong."""
    claims = np.array([claim for sentence in sentences for claim in sentence], float)
    part = np.repeat(range(len(sentences)), [len(sentence) for sentence in sentences])
    posterior = at_own_rate(claims, part, np.full(len(part), spelt))
    assert posterior.sum(1) == pytest.approx(1)
    return posterior[part == 0, 1].tolist()


def test_a_mismatch_counts_for_more_among_other_errors():
    assert wrong([DOUBTFUL], *[[RIGHT]] * 19) < [0.2] < [0.6] < wrong([DOUBTFUL], *[[WRONG]] * 19)


def test_doubt_of_words_does_not():
    careful, careless = (wrong([DOUBTFUL], *[[own]] * 19, spelt=False) for own in (RIGHT, WRONG))
    assert careless == pytest.approx(careful)


def test_doubt_of_an_outside_figure_does_not():
    careful, careless = (wrong([[0.1, 0.25, 0.65]], *[[own]] * 5) for own in (RIGHT, WRONG))
    assert careless == pytest.approx(careful)


def test_a_texts_length_is_counted_in_sentences():
    def among(sentences, claims):
        return wrong([DOUBTFUL], *[[RIGHT] * claims] * sentences)[0]

    assert among(3, 10) == pytest.approx(among(3, 2))
    assert among(15, 2) < among(3, 2) / 2


def test_long_sentences_with_errors_show_a_text_to_be_careless():
    assert wrong([DOUBTFUL], *[[WRONG, *[RIGHT] * 14]] * 4)[0] > 0.6


def test_doubt_that_a_name_and_a_figure_share_is_gathered_on_one_of_them():
    name, figure, rest = [0.7, 0.3, 0], [0.65, 0.35, 0], [[RIGHT] * 2] * 3
    alone = [wrong([own], *rest)[0] for own in (name, figure)]
    shared = wrong([name, figure], *rest)
    assert max(alone) < 0.3 < shared[1] and shared[0] == pytest.approx(alone[0])
    assert max(wrong([name, figure], *rest, spelt=False)) < 0.3


def test_claims_with_no_evidence_against_them_are_not_flagged_in_any_text():
    assert max(wrong([UNSURE] * 30, *[[WRONG]] * 9)) < 0.3


def test_a_mismatch_counts_for_less_among_figures_about_other_things():
    def among(other, figures=True):
        return on_topic(np.array([DOUBTFUL, *[other] * 9], float), [True, *[figures] * 9])[0, 1]

    assert among([0, 0, 1]) < 0.1
    assert [among(RIGHT), among([0, 0, 1], figures=False)] == pytest.approx([0.4, 0.4])


def test_a_sure_error_explains_the_doubt_of_a_name_beside_it():
    def beside(claim, naming, sentence=0):
        claims = np.array([claim, [0.01, 0.99, 0]])
        after = explained_away(claims, np.array([sentence, 0]), naming)
        assert after[1] == pytest.approx(claims[1])
        return after[0, 1]

    assert beside(DOUBTFUL, [True, False]) == beside(DOUBTFUL, [False, True]) < 0.05
    assert beside(WRONG, [True, False]) > 0.8
    unmoved = [beside(DOUBTFUL, [False, False]), beside(DOUBTFUL, [True, False], sentence=1)]
    assert unmoved == pytest.approx([0.4, 0.4])
