"""How a cell's value can be recognised in a text: by runs of its words, and by near words."""

from dataclasses import dataclass
from functools import lru_cache
from os.path import commonprefix

from rapidfuzz.distance import OSA

from grounding.corpus.language import Language

LONGEST_PART = 6
"""Words in the longest run that is matched from inside a value."""

LONGEST_VALUE = 64
"""Words of a value that are looked for. A longer value is matched on its beginning."""


@dataclass(frozen=True, slots=True)
class Run:
    """Some consecutive words of a value."""

    words: int
    share: float  # of the value's words; 1 for all of them
    telling: bool  # it could stand for the value: more than function words and initials


@dataclass(frozen=True, slots=True)
class Spelling:
    """A value's runs by their joined pieces. A run's beginning is always a run too."""

    runs: dict[str, Run]
    words: tuple[str, ...]
    capital: bool
    marks: str  # the text, for the punctuation that a match may cross


def spell(value: str, language: Language) -> Spelling:
    """Index one value."""
    runs: dict[str, Run] = {}
    pieces = language.pieces(value)[:LONGEST_VALUE]
    content = [len(piece) > 1 and piece not in language.stop_words for piece in pieces]
    words = {piece: None for piece in pieces if len(piece) > 2 and piece.isalpha()}
    joints = language.joints(value)
    for first in range(len(pieces)):
        key = ""
        for last in range(first, min(len(pieces), first + LONGEST_PART) if first else len(pieces)):
            key += pieces[last]
            size = last - first + 1
            telling = size == len(pieces) or any(content[first : last + 1])
            telling &= size == len(pieces) or joints.isdisjoint((first, last + 1))
            if key not in runs or runs[key].share < size / len(pieces):
                runs[key] = Run(size, size / len(pieces), telling)
    capital = value[:1].isupper()
    if capital and 2 <= len(pieces) <= 3 and pieces[0].isalpha():  # `Z. Brontë`
        runs.setdefault(pieces[0][0], Run(1, 0, False))
        runs.setdefault(pieces[0][0] + pieces[-1], Run(2, 0.8, True))
    return Spelling(runs, tuple(words), capital, value)


@lru_cache(1 << 18)
def resembles(word: str, other: str) -> bool:
    """Whether two words differ only by an ending or by a slip of the pen."""
    short, long = sorted((len(word), len(other)))
    stem = len(commonprefix([word, other]))
    if stem >= 3 and short - stem <= (1 if stem == 3 else 2) and long - stem <= min(stem - 1, 4):
        return True
    slips = 2 if short >= 8 else 1 if short >= 5 else 0
    return OSA.distance(word, other, score_cutoff=slips) <= slips
