"""The contextual model: ties every word to its cell, with no labels."""

from grounding.models.contextual.model import Contextual

__all__ = ["Contextual"]
