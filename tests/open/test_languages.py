"""Cue words in other languages."""

import zlib

import numpy as np

from grounding.claims.cues import Cue
from grounding.claims.passage import Analyser

MEANING = {"höchste": "highest"}


def crowded(words):
    """Like a multilingual encoder: all words lie close together, and translations coincide."""
    seeds = [zlib.crc32(MEANING.get(word, word).encode()) for word in words]
    found = np.array([3 + np.random.default_rng(seed).normal(size=256) for seed in seeds])
    return found / np.linalg.norm(found, axis=1, keepdims=True)


def test_only_a_translation_takes_an_english_words_cue():
    analyser = Analyser("de", crowded)
    cues = analyser.cues(analyser.phrase("der höchste Umsatz"))
    assert cues.tolist() == [-1, Cue.GREATEST, -1]
