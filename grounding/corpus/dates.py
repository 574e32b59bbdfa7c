"""Names that have moved to `grounding.values`."""

from grounding.values import WEEKDAYS, locale_of

__all__ = ["WEEKDAYS", "locale_of"]
