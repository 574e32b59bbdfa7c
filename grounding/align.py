"""python -m grounding.align, and the call grounding.align(text, data).

align(text, data, *, language="en", threshold=None, operators=None, encoder=None, device="auto")
gives the spans of one text, each with the cells that it expresses, with no training.
`data` is a dict, a list, a frame, a grid or a path.
"""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from grounding.calls import Call

if TYPE_CHECKING:
    from omegaconf import DictConfig


def run(config: "DictConfig") -> int:
    """Tie the words of each text to the cells that they express.

    With no run, the open model reads any data by the meaning of its headers:
        data.path=corpus.jsonl                     a text and its data on each line
        data.path=sales.xlsx data.texts=report.md  one text about a whole file
    """
    from grounding.cli.results import align

    return align(config)


def main(words: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    from grounding.cli import command  # which the call does without

    return command("align", run)(words)


if __name__ == "__main__":
    raise SystemExit(main())

sys.modules[__name__].__class__ = Call
