"""Lengths of time, as programs and stopwatches write them."""

import re
from math import isfinite

from grounding.values.phrases import Found, Text
from grounding.values.quantity import Quantity

_ISO = re.compile(
    r"P(?=.*\d)(?:(\d{1,6})W)?(?:(\d{1,6})D)?"
    r"(?:T(?=\d)(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9}(?:\.\d{1,9})?)S)?)?"
)
_PRINTED = re.compile(r"()(\d{1,6}) days?,? (\d\d?):([0-5]\d):([0-5]\d(?:\.\d{1,9})?)")
_SECONDS = (604_800, 86_400, 3600, 60, 1)
# Only what no clock shows: 26:10:05, 45:12 and 1:43.21.
_STOPWATCH = re.compile(
    r"(?:(?P<hours>2[5-9]|[3-9]\d|[1-9]\d{2,4}):(?=[0-5]\d:)|(?=(?:2[5-9]|[3-5]\d):|\d\d?:\d\d\.\d))"
    r"(?P<minutes>\d\d?):(?P<seconds>[0-5]\d(?:\.(?P<decimals>\d{1,9}))?)(?![\d:])"
)


def duration(seconds: float) -> Quantity | None:
    """So many seconds, which are taken to be exact."""
    if not isfinite(seconds):
        return None
    return Quantity(seconds, step=1e-3 if seconds % 1 else 1, unit="s")


def written_duration(cell: str) -> Quantity | None:
    """`PT1H30M`, or `2 days, 1:30:00` as Python and pandas print it."""
    match = _ISO.fullmatch(cell) or _PRINTED.fullmatch(cell)
    parts = zip(match.groups() if match else (), _SECONDS, strict=False)
    return match and duration(sum(float(count or 0) * size for count, size in parts))


def elapsed_at(text: Text, start: int) -> Found | None:
    """The stopwatch's reading that starts here, unless it could be a time of day."""
    if (match := _STOPWATCH.match(text.low, start)) is None:
        return None
    if match["hours"] is None and int(match["minutes"]) + float(match["seconds"]) == 100:
        return None  # a split such as 50:50
    minutes = 60 * int(match["hours"] or 0) + int(match["minutes"])
    seconds, decimals = 60 * minutes + float(match["seconds"]), len(match["decimals"] or "")
    value = Quantity(round(seconds, decimals), step=10.0**-decimals, unit="s")
    return Found(*match.span(), value, match.span())
