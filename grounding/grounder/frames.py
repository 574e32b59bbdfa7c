"""A frame of texts in, and a frame of their records out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from grounding.checking import correct
from grounding.corpus.document import Document
from grounding.report.findings import shown

_VERDICT = ("score", "errors", "unsupported", "supported", "corrected", "note")
_ALIGNMENT = ("tokens", "spans")


def is_frame(source: Any) -> bool:
    """Whether it is a frame of pandas, polars or Arrow."""
    if type(source).__module__.partition(".")[0] in ("builtins", "pathlib", "grounding"):
        return False
    import narwhals as nw

    return isinstance(nw.from_native(source, pass_through=True), nw.DataFrame | nw.LazyFrame)


def frame_like(
    frame: Any, results: Iterable[tuple[Document, Mapping[str, Any]]], checking: bool
) -> Any:
    """A row for each result, in a frame of the same library and with the same index."""
    import narwhals as nw

    names = _VERDICT if checking else _ALIGNMENT
    rows = [_with_correction(*pair) if checking else pair[1] for pair in results]
    columns = {name: [row.get(name) for row in rows] for name in names}
    if nw.dependencies.is_pandas_like_dataframe(frame):
        made = nw.get_native_namespace(nw.from_native(frame.iloc[:, :0])).DataFrame(
            columns, index=frame.index, dtype=object
        )
        return made.astype({"score": float}) if checking else made
    backend = nw.from_native(frame).lazy().head(0).collect().implementation
    return nw.from_arrow(_typed(columns), backend=backend).to_native()


def _with_correction(document: Document, verdict: Mapping[str, Any]) -> dict[str, Any]:
    if document.text is None:
        return {**verdict, "corrected": " ".join(correct(list(document.tokens), verdict))}
    return {**verdict, "corrected": correct(document.text, verdict)}


def _typed(columns: Mapping[str, Sequence[Any]]) -> Any:
    """An Arrow table with the same types whatever was found. A claim's value becomes a string."""
    import pyarrow as pa

    text, texts = pa.string(), pa.list_(pa.string())
    place = dict.fromkeys(("start", "end", "char_start", "char_end"), pa.int64()) | {"text": text}
    fact = place | {"tag": text, "row": text, "cells": texts, "query": text}
    fact["probability"] = pa.float64()

    def claims(fields: dict[str, Any], *more: str) -> Any:
        return pa.list_(pa.struct(fields | dict.fromkeys(more, text)))

    types = {
        "score": pa.float64(),
        "tokens": texts,
        "spans": claims(fact, "kind", "value"),
        "errors": claims(fact, "type", "expected", "reason", "replacement"),
        "unsupported": claims(place),
        "supported": claims(fact, "type", "value"),
    }
    arrays = {}
    for name, cells in columns.items():
        if name in ("spans", "errors", "supported"):
            key = "expected" if name == "errors" else "value"
            cells = [
                [claim | {key: None if claim[key] is None else shown(claim[key])} for claim in own]
                for own in cells
            ]
        arrays[name] = pa.array(cells, types.get(name, text))
    return pa.table(arrays)
