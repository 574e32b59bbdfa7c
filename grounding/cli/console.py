"""Messages for the user. They go to stderr, so that stdout holds results alone."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from grounding.report.terminal import printable

console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(text: str = "", style: str | None = None) -> None:
    """Print a message, once however many ranks torchrun started."""
    if os.environ.get("RANK", "0") == "0":
        console.print(printable(text), style=style)


def counted(count: int, thing: str) -> str:
    """`1 error`, `1,200 errors`."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"warning: {record.getMessage()}", "yellow")


@contextmanager
def warnings_shown() -> Iterator[None]:
    """Show what the package logs as warnings."""
    logger, handler = logging.getLogger("grounding"), _Warnings(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
