"""The open model: a network that knows a cell by its headers, and the verdict drawn from it."""

from grounding.models.open.judgement import Judgement, judge, verdict
from grounding.models.open.network import OpenNetwork, Sizes

__all__ = ["Judgement", "OpenNetwork", "Sizes", "judge", "verdict"]
