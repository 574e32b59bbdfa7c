"""The one exception that stands for a user's mistake."""

from collections.abc import Iterator
from contextlib import contextmanager


class GroundingError(Exception):
    """Bad input. The message names the file, the place and the cure, in one or two lines."""


@contextmanager
def extra(name: str, purpose: str) -> Iterator[None]:
    """Around the import of a library that only the extra `name` installs."""
    try:
        yield
    except ImportError as error:
        raise GroundingError(
            f'{purpose} needs the extra `{name}`: pip install ".[{name}]" in the project\'s folder'
        ) from error
