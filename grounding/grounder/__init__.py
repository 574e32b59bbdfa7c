"""The Python interface: fit, align, check, save and load."""

from grounding.grounder.core import MODELS, Grounder

__all__ = ["MODELS", "Grounder"]
