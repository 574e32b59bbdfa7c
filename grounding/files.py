"""Files that are written whole or not at all."""

import os
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grounding.errors import GroundingError


@contextmanager
def replacing(path: str | Path, like: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has ended well.

    It gets the permissions of the file that it replaces, or of `like`, and is private till then.
    """
    path = Path(path)
    scratch = path.with_name(f".{threading.get_native_id()}.partial.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        old = (like or path).stat() if os.path.isfile(like or path) else None
        if old:
            scratch.touch(0o600)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        if old:
            _permit(scratch, old)
        scratch.replace(path)
    except OSError as error:
        raise GroundingError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if os.path.exists(scratch):
            scratch.unlink()


def _permit(file: Path, old: os.stat_result) -> None:
    """Give the file the old one's mode, and its group. Another group gets no access."""
    if file.stat().st_gid != old.st_gid:
        with suppress(OSError):
            os.chown(file, -1, old.st_gid)
    barred = stat.S_IRWXG if file.stat().st_gid != old.st_gid else 0
    with suppress(PermissionError):  # some file systems keep no modes
        file.chmod(stat.S_IMODE(old.st_mode) & ~barred)
