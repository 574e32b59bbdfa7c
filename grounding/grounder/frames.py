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
    return _typed(columns, backend)


def _with_correction(document: Document, verdict: Mapping[str, Any]) -> dict[str, Any]:
    if document.text is None:
        return {**verdict, "corrected": " ".join(correct(list(document.tokens), verdict))}
    return {**verdict, "corrected": correct(document.text, verdict)}


def _typed(columns: Mapping[str, Sequence[Any]], backend: Any) -> Any:
    """A frame with the same types whatever was found. A claim's value becomes a string."""
    import narwhals as nw

    text, texts = nw.String(), nw.List(nw.String())
    place: dict[str, Any] = dict.fromkeys(
        ("start", "end", "char_start", "char_end"), nw.Int64()
    ) | {"text": text}
    fact = place | {"tag": text, "row": text, "cells": texts, "query": text}
    fact["probability"] = nw.Float64()

    def claims(fields: dict[str, Any], *more: str) -> Any:
        return nw.List(nw.Struct(fields | dict.fromkeys(more, text)))

    types = {
        "score": nw.Float64(),
        "tokens": texts,
        "spans": claims(fact, "kind", "value"),
        "errors": claims(fact, "type", "expected", "reason", "replacement"),
        "unsupported": claims(place, "type"),
        "supported": claims(fact, "type", "value"),
    }
    plain = {}
    for name, cells in columns.items():
        if name in ("spans", "errors", "supported"):
            key = "expected" if name == "errors" else "value"
            cells = [
                [claim | {key: None if claim[key] is None else shown(claim[key])} for claim in own]
                for own in cells
            ]
        plain[name] = cells
    schema = {name: types.get(name, text) for name in plain}
    return nw.from_dict(plain, schema, backend=backend).to_native()
