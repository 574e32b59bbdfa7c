"""What training learns about values: those that exist, and other words for them."""

from grounding.encoding.glossary.entries import Glossary
from grounding.encoding.glossary.learning import learn_glossary

__all__ = ["Glossary", "learn_glossary"]
