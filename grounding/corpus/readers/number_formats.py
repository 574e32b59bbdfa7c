"""What a workbook's number format adds to a number: a percent sign, zeros, a currency or a unit."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from grounding.values import Quantity, reader
from grounding.values.cells import float_quantity
from grounding.values.writing import write_figure

# Quoted or escaped text, a currency such as [$€-407], a gap, a filler, [Red], or one character.
_PART = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|[_*].|\[[^]]*\]|(General|.)')
_DIGITS = frozenset(["0", "#", "?", "General"])


class Percent(float):
    """A number that its sheet shows with a percent sign."""


@dataclass(frozen=True)
class NumberFormat:
    """The codes of a format, such as `#,##0.00`, and any currency or unit around them."""

    codes: str
    before: str
    after: str
    language: str

    def shown(self, number: float) -> float | str:
        """A workbook stores 45.5% as 0.455, the code 007 as 7, and £830.50 as 830.5.

        Digits that the format hides are kept.
        """
        if "%" in self.codes:
            return Percent(round(100 * number, 10))
        if (self.before or self.after) and (size := float_quantity(float(abs(number)))):
            decimals = 0 if "," in self.codes[-1:] else self.codes.partition(".")[2].count("0")
            size = replace(size, step=min(size.step, 10.0**-decimals))
            figure = write_figure(size, self.language, grouped="#," in self.codes)
            return f"{'-' * (number < 0)}{self.before}{figure}{self.after}"
        return str(number).zfill(len(self.codes)) if re.fullmatch("000+", self.codes) else number


@lru_cache(1 << 10)
def number_format(style: str, language: str) -> NumberFormat:
    """The format's section for positive numbers. Text that is no currency or unit is left out."""
    codes, around = "", ["", ""]
    for *literals, code in _PART.findall(style):
        if code == ";":
            break
        if code in _DIGITS or code in (".", ",", "%"):
            codes += code
        else:
            around[bool(codes)] += "".join(literals) + code
    before, after = around[0].lstrip(), around[1].rstrip()
    if codes.endswith(","):  # it shows thousands, and the `k` after it is not the number's
        after = ""
    sample = reader(language).cell(f"{before}12{after}")
    if isinstance(sample, Quantity) and sample.number == 12 and (sample.unit or sample.scale != 1):
        return NumberFormat(codes, before, after, language)
    return NumberFormat(codes, "", "", language)
