"""Rows of Parquet and Arrow files."""

from collections.abc import Iterator
from pathlib import Path

from grounding.corpus import limits
from grounding.corpus.data import plain
from grounding.corpus.frames import arrow_rows
from grounding.corpus.readers.sources import Entry, at, open_bytes, suffix_of
from grounding.errors import GroundingError, extra

_PARQUET = (".parquet", ".pq")
ARROW_FILES = (*_PARQUET, ".feather", ".arrow", ".arrows", ".ipc")
_FILE_MARKS = (b"ARRO", b"FEA1")  # a stream has none
_BATCH = 4096  # rows


def arrow_entries(path: Path, one_table: bool = False) -> Iterator[Entry]:
    """The rows as dicts, made a batch at a time. As `one_table` their number is limited."""
    with at(path), extra("parquet", "reading Parquet and Arrow"):
        import pyarrow as pa
        from pyarrow import feather, parquet

    with at(path), open_bytes(path) as file:
        try:
            if suffix_of(path) in _PARQUET:
                opened = parquet.ParquetFile(file)
                batches, size = opened.iter_batches(_BATCH), opened.metadata.num_rows
            else:
                marked = file.peek(4).startswith(_FILE_MARKS)
                table = feather.read_table(file) if marked else pa.ipc.open_stream(file).read_all()
                batches, size = table.to_batches(_BATCH), len(table)
            if one_table:
                limits.at_most(size, limits.ROWS, "rows", "keep to those that the text is about")
            for position, row in enumerate(arrow_rows(batches, size)):
                yield f"{path}, row {position}", plain(row)
        except (pa.ArrowException, OSError, OverflowError) as error:
            cause = str(error).partition("\n")[0]
            raise GroundingError(f"not a readable file ({cause}); save it again") from error
