"""python -m grounding.check, and the call grounding.check(text, data).

check(text, data, *, language="en", threshold=None, glossary=None, operators=None, encoder=None,
device="auto") gives one text's supported claims, errors, unsupported claims and score, with no
training. `data` is a dict, a list, a frame, a grid or a path.

check(frame, text=COLUMN, data=[COLUMN, ...]) gives a frame with a row for each text.
"""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from grounding.calls import Call

if TYPE_CHECKING:
    from omegaconf import DictConfig


def run(config: "DictConfig") -> int:
    """Find which claims of each text its data supports, contradicts or cannot show.

    With no run, the open model reads any data by the meaning of its headers:
        data.path=corpus.jsonl                     a text and its data on each line
        data.path=sales.xlsx data.texts=report.md  one text about a whole file
    """
    from grounding.cli.results import check

    return check(config)


def main(words: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    from grounding.cli import command  # which the call does without

    return command("check", run)(words)


if __name__ == "__main__":
    raise SystemExit(main())

sys.modules[__name__].__class__ = Call
