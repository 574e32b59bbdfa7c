"""Parallel data and text from comparable corpora: the five steps of Belz and Kow (2011).

1. pairing (names, records, retrieval)      2. tokens
3 and 4. belz_kow or combined give scores (strengths); selection and sweep apply thresholds
5. fragments. `miner.mine` runs steps 2 to 5, and results holds what it returns.
"""

from grounding.mining.miner import mine
from grounding.mining.pairing import Pair, Pairing, pair
from grounding.mining.results import Mining

__all__ = ["Mining", "Pair", "Pairing", "mine", "pair"]
