"""The verdict on a claim, given how often its text is wrong and what its sentence shows."""

import numpy as np
from numpy.typing import ArrayLike

from grounding.open.verdict import AGREES, CALIBRATED_RATE, CONTRADICTS, UNRELATED

DOUBTING = 0.85
"""A claim is supported only if it would be believed of a text with this share of false claims."""

_CLAIMS = 3.5  # a sentence is first taken to make so many
_TELLING = 2  # its claims stand or fall together, so they count as so many at most
_CARELESS, _CARELESS_TEXTS = 0.25, 0.1  # a careless text's share of false claims; the odds of one


def at_rate(posterior: np.ndarray, rate: np.ndarray | float) -> np.ndarray:
    """The calibrated posterior, if claims are false at another rate."""
    return _times(posterior, _odds(rate) / _odds(CALIBRATED_RATE))


def never_wrong(posterior: np.ndarray) -> np.ndarray:
    """The posterior of claims that may not be flagged: what is in doubt stays unsupported."""
    agrees = at_rate(posterior, DOUBTING)[:, AGREES]
    return np.stack([agrees, 0 * agrees, 1 - agrees], 1)


def on_topic(posterior: np.ndarray, figure: ArrayLike) -> np.ndarray:
    """The posterior, given how many of the text's other figures are not about its data.

    Where most are not, a mismatch too is likely to be about something else.
    """
    figure = np.asarray(figure, bool)
    outside = figure * posterior[:, UNRELATED]
    share = (outside.sum() - outside) / (figure.sum() - figure + 1)
    return _times(posterior, 1 - share)


def at_own_rate(posterior: np.ndarray, sentence: ArrayLike, spelt: ArrayLike) -> np.ndarray:
    """The posterior, given the rest of the text. Figures, times and names are `spelt`.

    A careful text has few errors however long it is, so in a long one a mismatch is more likely
    misread. In a careless one it is one error more. Doubt of words, or of what is probably not
    about the data, is too often a misreading to count for more there, or to be gathered.
    """
    part = np.unique(sentence, return_inverse=True)[1]
    spelt = np.logical_and(spelt, posterior[:, UNRELATED] < 0.5)
    wrong = posterior[:, CONTRADICTS].clip(max=0.999)
    ratio = _odds(wrong) / _odds(CALIBRATED_RATE)
    careful = 1 / (1 + _CLAIMS * (part.max() + 1))  # the odds of one error in the whole text
    rates = np.array([careful, max(careful, _CARELESS)])
    rate = careful + spelt * _careless(ratio, part, rates) * (rates[1] - careful)
    odds = _odds(rate)
    return at_rate(posterior, _chance(odds + _gathered(odds * ratio * spelt, ratio, part)))


def explained_away(posterior: np.ndarray, sentence: np.ndarray, naming: ArrayLike) -> np.ndarray:
    """The posterior, given the surer errors of its sentence. Names and times are `naming`.

    A wrong figure casts doubt on the name beside it, and a wrong name on its figure. Such doubt
    gives way to the error, and the more so the weaker it is.
    """
    wrong, naming = posterior[:, CONTRADICTS].clip(max=0.999), np.asarray(naming, int)
    worst = np.zeros((sentence.max() + 1, 2))  # of a sentence's other claims, and of its names
    np.maximum.at(worst, (sentence, naming), wrong)
    surest = np.where(naming, worst[sentence].max(1), worst[sentence, 1])
    return _times(posterior, _odds(surest * (surest > wrong)).clip(1) ** (wrong - 1))


def _careless(ratio: np.ndarray, part: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """[claim]: the probability of the second rate, by the likelihood ratios of other sentences."""
    claims = np.bincount(part).clip(max=_TELLING)[:, None]
    # One error makes its sentence's other claims look wrong too, so a sentence has one at most.
    likelihood = np.log1p(np.bincount(part, ratio)[:, None] * _odds(rates))
    gain = np.diff(likelihood + claims * np.log1p(-rates))[:, 0]
    return _chance(_CARELESS_TEXTS * np.exp((gain.sum() - gain[part]).clip(-30, 30)))


def _gathered(odds: np.ndarray, ratio: np.ndarray, part: np.ndarray) -> np.ndarray:
    """What to add to prior odds, so that a sentence's likeliest error has the `odds` of them all.

    In `Ada scored 12`, when Bo did, the doubt is shared, and neither share may be enough. A claim
    takes on the others' only if its own evidence is against it.
    """
    worst, others = np.zeros(part.max() + 1), np.bincount(part, odds)[part] - odds
    np.maximum.at(worst, part, odds)
    return (odds == worst[part]) * (ratio > 1) * others / ratio.clip(1)


def _times(posterior: np.ndarray, factor: np.ndarray) -> np.ndarray:
    """The posterior, with the odds of an error multiplied."""
    found = posterior.copy()
    found[:, CONTRADICTS] *= factor
    return found / found.sum(1, keepdims=True)


def _odds(chance: ArrayLike) -> np.ndarray:
    return np.divide(chance, np.subtract(1, chance))


def _chance(odds: np.ndarray) -> np.ndarray:
    return odds / (1 + odds)
