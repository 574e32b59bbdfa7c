"""Reads JSON-stat, the cubes that statistical offices publish."""

from collections.abc import Iterator
from math import prod
from typing import Any, NamedTuple

from grounding.corpus.pointers import step
from grounding.corpus.shapes.frame import Frame, Path, Placed

STRUCTURE = frozenset({"id", "size", "dimension", "value", "role", "class", "version"})
"""The keys of a dataset that its table accounts for."""


class _Category(NamedTuple):
    label: Placed
    code: str
    unit: str


def cube_frame(node: dict[str, Any], path: Path, pointer: str) -> Frame | None:
    """A row for each combination of categories, and a column for each metric. None if no cube."""
    described, values = node.get("dimension"), node.get("value")
    if type(described) is not dict or type(values) not in (dict, list):
        return None
    layout = described if "size" in described else node  # version 1 keeps these with the dimensions
    try:
        names = [str(described.get(name, {}).get("label") or name) for name in layout["id"]]
        axes = [
            list(_categories(described[name], f"{pointer}/dimension{step(name)}"))
            if name in described
            else [_Category(("", None), "", "")] * size  # it was ignored
            for name, size in zip(layout["id"], layout["size"], strict=True)
        ]
        cells = sorted((int(at), cell) for at, cell in _entries(values))
        metrics = [layout["id"].index(name) for name in layout.get("role", {}).get("metric", [])]
        if list(map(len, axes)) != layout["size"] or any(
            not 0 <= at < prod(layout["size"]) for at, _ in cells[:1] + cells[-1:]
        ):
            return None
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        return None
    metric = next(iter(metrics or [at for at, own in enumerate(axes) if own and own[0].unit]), None)
    frame, rows = Frame(path), dict[tuple[int, ...], int]()
    strides = [prod(layout["size"][at + 1 :]) for at in range(len(axes))]
    for position, cell in cells:
        chosen = [
            position // stride % len(axis) for stride, axis in zip(strides, axes, strict=True)
        ]
        measure = None if metric is None else axes[metric][chosen[metric]]
        key = tuple(-1 if at == metric else own for at, own in enumerate(chosen))
        if key not in rows:
            rows[key] = frame.new_row()
            for at, own in enumerate(key):
                if at != metric and axes[at][own].code:
                    column = frame.column((names[at],), at)
                    column.aliases = frozenset([layout["id"][at]])
                    column.add(rows[key], *axes[at][own].label)
        header = measure and measure.label[1] or node.get("label") or "value"
        column = frame.column((str(header),))
        column.aliases = frozenset([measure.code] if measure else [])
        column.add(rows[key], f"{pointer}/value/{position}", cell)
        if unit := measure.unit if measure else _unit_among(names, axes, chosen):
            column.units[rows[key]] = unit
    return frame


def _entries(values: Any) -> Any:
    return values.items() if type(values) is dict else enumerate(values)


def _unit_among(names: list[str], axes: list[list[_Category]], chosen: list[int]) -> str:
    """The category of a dimension that is called `Unit of measure`, or the like."""
    units = (at for at, name in enumerate(names) if name.lower().startswith("unit"))
    return next((str(axes[at][chosen[at]].label[1]) for at in units), "")


def _categories(dimension: dict[str, Any], pointer: str) -> Iterator[_Category]:
    category, pointer = dimension["category"], f"{pointer}/category"
    labels, index = category.get("label", {}), category.get("index")
    if index is None:
        index = dict.fromkeys(labels, 0)
    for at, code in enumerate(
        sorted(index, key=index.__getitem__) if type(index) is dict else index
    ):
        if code in labels:
            label = f"{pointer}/label{step(code)}", labels[code]
        else:
            label = f"{pointer}/index{step(code if type(index) is dict else at)}", code
        unit = category.get("unit", {}).get(code, {})
        yield _Category(
            label, str(code), str(unit.get("label") or unit.get("base") or unit.get("symbol") or "")
        )
