"""Running a query on plain data. docs/reference/queries.md gives the language."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import compress, islice, repeat
from typing import Any

from grounding.corpus import limits
from grounding.errors import GroundingError
from grounding.queries.functions import BY_CELL, OF_SELECTION
from grounding.queries.navigation import ABSENT, ALL, Cell, Key, children, opened, picks_many
from grounding.queries.operands import Operands
from grounding.queries.syntax import key_of, parse
from grounding.values import Reader, reader

WORK = 10_000_000  # values that one query may pass through

_OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div",
    ast.Gt: "gt", ast.GtE: "ge", ast.Lt: "lt", ast.LtE: "le", ast.Eq: "eq", ast.NotEq: "ne",
    ast.BitAnd: "and", ast.And: "and", ast.BitOr: "or", ast.Or: "or",
}  # fmt: skip
_ENDS = {"first": 0, "last": -1}
_ARITIES = dict.fromkeys(_ENDS, 1) | {
    name: function.arity
    for name, function in (OF_SELECTION | BY_CELL).items()
    if name not in _OPERATORS.values()
}


@dataclass(frozen=True)
class Result:
    """What a query or a part of it gives, and how."""

    values: list[Any]
    many: bool = False  # a selection, however few values it holds
    cells: list[str] | None = None  # JSON Pointers, if the values are cells
    op: str | None = None  # an operator, a function, `list` or `constant`; None for a path
    args: tuple["Result", ...] = ()
    where: tuple["Result", ...] = ()  # the conditions of a selection

    @property
    def value(self) -> Any:
        """The one value, or a selection's list of them."""
        return self.values if self.many else self.values[0]


def execute(query: str, data: Any, language: str | Reader = "en") -> Result:
    """Run a query on data that is plain, as JSON's is. Strings are read as `language` has them."""
    execution = _Execution(
        data, Operands(reader(language) if isinstance(language, str) else language)
    )
    try:
        return _present(execution.run(parse(query)))
    except (GroundingError, OverflowError) as error:
        shown = query if len(query) <= 80 else query[:77] + "..."
        raise GroundingError(f"the query {shown!r}: {error}") from None


class _Execution:
    def __init__(self, data: Any, operands: Operands) -> None:
        self.root, self.read, self.work = Result([data], cells=[""]), operands, 0

    def run(self, node: ast.expr) -> Result:
        match node:
            case ast.Constant(str() | int() | float() | None as value):
                return Result([_finite(value)], op="constant")
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return Result([_finite(-number)], op="constant")
            case ast.UnaryOp(ast.USub(), operand):
                return self._by_cell("sub", Result([0], op="constant"), self.run(operand))
            case ast.Name(name):
                return self.root if name == "d" else self._descend(self.root, name)
            case ast.Attribute(base, name):
                return self._descend(self.run(base), ALL if name == "each" else name)
            case ast.Subscript(base, index):
                return self._subscript(self.run(base), index)
            case ast.List(items):
                return self._list([_present(self.run(item)) for item in items])
            case ast.BinOp(a, op, b) | ast.Compare(a, [op], [b]) if type(op) in _OPERATORS:
                return self._by_cell(_OPERATORS[type(op)], self.run(a), self.run(b))
            case ast.BoolOp(join, parts):
                name = _OPERATORS[type(join)]
                return reduce(lambda a, b: self._by_cell(name, a, b), map(self.run, parts))
            case ast.Call(ast.Name(name), args, []):
                return self._call(name, [self.run(arg) for arg in args])
            case ast.Compare(_, [_, _, *_]):
                raise GroundingError("put each comparison in brackets, as in (a > 1) & (b < 2)")
        raise GroundingError(f"{ast.unparse(node)[:40]} is not in the language of queries")

    def _spend(self, values: int) -> None:
        self.work += values
        limits.at_most(self.work, WORK, "steps", "ask for less at once")

    def _descend(self, base: Result, key: Key) -> Result:
        found = (cell for parent in _cells(base) for cell in children(*parent, key))
        cells = list(islice(found, WORK - self.work + 1))
        self._spend(len(cells) + len(base.values))
        if isinstance(key, list) and not base.many and any(v is ABSENT for _, v in cells):
            for one in key:  # to name the one that is not there
                self._descend(base, one)
        if cells and all(value is ABSENT for _, value in cells):
            raise GroundingError(_lacks(base, key))
        return _of_cells(cells, base.many or picks_many(base.values[0], key), base.where)

    def _spread(self, result: Result) -> Result:
        """A list or an object as the selection of what it holds."""
        whole = not result.many and isinstance(opened(result.values[0]), list | dict)
        return self._descend(result, ALL) if whole and result.cells else result

    def _subscript(self, base: Result, index: ast.expr) -> Result:
        if isinstance(index, ast.Tuple):
            for part in index.elts:
                if (key := key_of(part)) is None:
                    raise GroundingError("a condition stands alone: d[1:, 2][d[1:, 0] > 5]")
                base = self._descend(base, key)
            return base
        if (key := key_of(index)) is None:
            return self._select(self._spread(base), self._spread(self.run(index)))
        named = any(isinstance(one, str) for one in (key if isinstance(key, list) else [key]))
        if named or not base.many:
            return self._descend(base, key)
        cells = list(_cells(_present(base)))
        picked = [cell for _, cell in children("", cells, key)]
        self._spend(len(cells) + len(picked))
        if ABSENT in picked:
            raise GroundingError(f"a selection of {len(cells)} has no position {key}")
        return _of_cells(picked, not isinstance(key, int), base.where)

    def _select(self, base: Result, condition: Result) -> Result:
        base, condition = _in_step([base, condition])
        if len(base.values) != len(condition.values):
            raise GroundingError(f"one condition cannot choose among {len(base.values)} values")
        self._spend(len(base.values))
        kept = (value is not ABSENT and self.read.truth(value) for value in condition.values)
        return _of_cells(compress(_cells(base), kept), True, (*base.where, _present(condition)))

    def _list(self, parts: list[Result]) -> Result:
        values = [value for part in parts for value in part.values]
        self._spend(len(values))
        if any(part.cells is None for part in parts):
            return Result(values, True, op="list", args=tuple(parts))
        cells = [pointer for part in parts for pointer in part.cells or ()]
        return Result(values, True, cells, where=tuple(c for part in parts for c in part.where))

    def _call(self, name: str, args: list[Result]) -> Result:
        if name not in _ARITIES:
            raise GroundingError(f"no function {name}; there are {', '.join(sorted(_ARITIES))}")
        if len(args) != _ARITIES[name]:
            raise GroundingError(f"{name} takes {_ARITIES[name]} arguments, not {len(args)}")
        if name in BY_CELL:
            return self._by_cell(name, *args)
        *own, among = args = [*map(_present, args[:-1]), _present(self._spread(args[-1]))]
        self._spend(len(among.values))
        if name in _ENDS:
            filled = [at for at, value in enumerate(among.values) if not self.read.missing(value)]
            if not filled:
                return Result([None], op=name, args=(among,))
            at = filled[_ENDS[name]]
            return Result(
                [among.values[at]], False, among.cells and [among.cells[at]], name, (among,)
            )
        if own and len(own[0].values) != 1:
            raise GroundingError(f"{name} takes one value first, not {len(own[0].values)}")
        value = OF_SELECTION[name].compute(self.read, *(a.values[0] for a in own), among.values)
        return Result([_finite(value)], op=name, args=tuple(args))

    def _by_cell(self, name: str, *given: Result) -> Result:
        # `has` searches a list as a whole.
        args = _in_step(given if name == "has" else [self._spread(arg) for arg in given])
        size = next((len(arg.values) for arg in args if arg.many), 1)
        self._spend(size)
        compute, values = BY_CELL[name].compute, []
        columns = (arg.values if arg.many else repeat(arg.values[0], size) for arg in args)
        for row in zip(*columns, strict=True):
            if ABSENT not in row:
                values.append(_finite(compute(self.read, *row)))
            elif name == "or" and any(v is not ABSENT and self.read.truth(v) for v in row):
                values.append(True)
            else:
                values.append(ABSENT)
        many = any(arg.many for arg in args)
        return Result(values, many, op=name, args=tuple(map(_present, args)))


def _cells(result: Result) -> Iterator[Cell]:
    if result.cells is None:
        raise GroundingError("only cells have keys and positions; select first, then compute")
    return zip(result.cells, result.values, strict=True)


def _of_cells(cells: Iterable[Cell], many: bool, where: tuple[Result, ...]) -> Result:
    found = list(cells)
    return Result([value for _, value in found], many, [at for at, _ in found], where=where)


def _present(result: Result) -> Result:
    """The result without the places that were held for rows that lack a key."""
    if ABSENT not in result.values:
        return result
    kept = [value is not ABSENT for value in result.values]
    cells = result.cells and list(compress(result.cells, kept))
    return replace(result, values=list(compress(result.values, kept)), cells=cells)


def _in_step(results: Sequence[Result]) -> Sequence[Result]:
    """The results, if their selections are of one length."""
    sizes: list[int] = []
    for attempt in (results, map(_present, results)):
        found = list(attempt)
        if len(sizes := sorted({len(one.values) for one in found if one.many})) <= 1:
            return found
    raise GroundingError(f"selections of {sizes[0]} and {sizes[1]} values do not pair up")


def _finite(value: Any) -> Any:
    """None for what is too large to be a number."""
    return None if isinstance(value, int | float) and not abs(value) < 1e308 else value


def _lacks(base: Result, key: Key) -> str:
    pointer, value = next(_cells(_present(base)))
    place, value = pointer or "the data", opened(value)
    if isinstance(value, list) and not isinstance(key, str):
        return f"{place} has {len(value)} elements, and no position {key}"
    value = opened(value[0]) if isinstance(value, list) and value else value
    keys = f"; it has {limits.listing(value)}" if isinstance(value, dict) else ""
    return f"{place} has no key {key!r}{keys}"
