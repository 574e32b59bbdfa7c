"""Values as people write them, in cells and in texts, and whether two of them agree."""

from grounding.values.agreement import Value, agree, bears_out, durations, intervals
from grounding.values.cells import MISSING, under_header
from grounding.values.locales import locale_of
from grounding.values.markup import blank_markup
from grounding.values.phrases import Found
from grounding.values.quantity import Quantity
from grounding.values.reading import Reader, find_codes, reader
from grounding.values.restating import restate
from grounding.values.restating_times import restate_time
from grounding.values.time import WEEKDAYS, Time
from grounding.values.units import Unit, comparable, convert

__all__ = [
    "MISSING",
    "WEEKDAYS",
    "Found",
    "Quantity",
    "Reader",
    "Time",
    "Unit",
    "Value",
    "agree",
    "bears_out",
    "blank_markup",
    "comparable",
    "convert",
    "durations",
    "find_codes",
    "intervals",
    "locale_of",
    "reader",
    "restate",
    "restate_time",
    "under_header",
]
