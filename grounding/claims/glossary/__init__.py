"""What training learns about values: those that exist, and other words for them."""

from grounding.claims.glossary.entries import Glossary
from grounding.claims.glossary.learning import learn_glossary

__all__ = ["Glossary", "learn_glossary"]
