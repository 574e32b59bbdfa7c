"""Rows of Parquet and Arrow files."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from grounding.corpus.data import frame_rows, plain
from grounding.corpus.readers.sources import Entry, at, open_bytes, suffix_of
from grounding.errors import GroundingError

_PARQUET = (".parquet", ".pq")
ARROW_FILES = (*_PARQUET, ".feather", ".arrow")
_BATCH = 4096  # rows


def arrow_rows(path: Path) -> Iterator[Entry]:
    """The rows as dicts, read a batch at a time."""
    import pyarrow as pa
    from pyarrow import feather, parquet

    positions = count()
    with at(path), open_bytes(path) as file:
        try:
            if suffix_of(path) in _PARQUET:
                batches = parquet.ParquetFile(file).iter_batches(_BATCH)
            else:
                batches = feather.read_table(file).to_batches(_BATCH)
            for batch in batches:
                counters = [name for name in batch.column_names if name.startswith("__index_level")]
                for row in frame_rows(pa.table(batch.drop_columns(counters))) or ():
                    yield f"{path}, row {next(positions)}", plain(row)
        except (pa.ArrowException, OSError) as error:
            cause = str(error).partition("\n")[0]
            raise GroundingError(f"not a readable file ({cause}); save it again") from error
