"""Messages for the user. They go to stderr, so that stdout holds results alone."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console

from grounding.report.terminal import printable

Item = TypeVar("Item")

_QUIET_SECONDS = 15
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(text: str = "", style: str | None = None) -> None:
    """Print a message, once however many ranks torchrun started."""
    if os.environ.get("RANK", "0") == "0":
        console.print(printable(text), style=style)


def counted(count: int, thing: str) -> str:
    """`1 error`, `1,200 errors`."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


@contextmanager
def working(describe: Callable[[], str]) -> Iterator[None]:
    """Show that a long step goes on: a live line on a terminal, and now and then one in a log."""
    done, began = threading.Event(), time.monotonic()

    def line() -> str:
        return f"{describe()}, {time.monotonic() - began:.0f} s"

    def log() -> None:
        while not done.wait(_QUIET_SECONDS):
            say(line())

    if console.is_terminal and os.environ.get("RANK", "0") == "0":
        from rich.live import Live

        with Live(console=console, get_renderable=line, transient=True, redirect_stdout=False):
            yield
        return
    threading.Thread(target=log, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def tracked(documents: Iterable[Item], state: str) -> Iterator[Item]:
    """Pass documents on, showing how many are in that `state`."""
    count = 0
    with working(lambda: f"{counted(count, 'document')} {state}"):
        for document in documents:
            count += 1
            yield document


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
