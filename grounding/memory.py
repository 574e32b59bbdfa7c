"""Keeps Python's cycle collector out of bulk work, and tells when memory has run out."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def bulk() -> Iterator[None]:
    """Pause the collector, which would rescan a large corpus for every few thousand new records."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def is_out_of_memory(error: BaseException) -> bool:
    """Whether Python, CUDA or torch's own allocator says so. torch has no one class for it."""
    said = any(words in str(error) for words in ("out of memory", "can't allocate memory"))
    named = type(error).__name__ == "OutOfMemoryError"
    return isinstance(error, MemoryError) or isinstance(error, RuntimeError) and (said or named)
