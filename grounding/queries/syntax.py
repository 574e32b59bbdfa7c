"""Parsing a query. Its syntax is a part of Python's, but Python never runs it."""

import ast
from functools import lru_cache

from grounding.corpus import limits
from grounding.errors import GroundingError
from grounding.queries.navigation import Key

LENGTH = 20_000  # characters
DEPTH = 200  # of expressions within each other


@lru_cache(1 << 10)
def parse(query: str) -> ast.expr:
    """The query's tree, if it is within the limits."""
    limits.at_most(len(query), LENGTH, "characters", "select cells by a slice or a condition")
    try:
        tree = ast.parse(query.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem = getattr(error, "msg", "it cannot be read")
        raise GroundingError(
            f'{problem}; write a key that is no plain name as d["a key"]'
        ) from None
    level: list[ast.AST] = [tree]
    for _ in range(DEPTH):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return tree
    raise GroundingError(f"it is nested more than {DEPTH} deep; use sum([...]) for a long sum")


def key_of(node: ast.expr) -> Key | None:
    """The key, position, slice or list of them that stands in brackets. None for a condition."""
    match node:
        case ast.Constant(str() | int() as key) if not isinstance(key, bool):
            return key
        case ast.UnaryOp(ast.USub(), ast.Constant(int() as position)):
            return -position
        case ast.Slice(lower, upper, stride):
            ends = [end and key_of(end) for end in (lower, upper, stride)]
            given = [key_of(end) for end in (lower, upper, stride) if end]
            if not all(isinstance(end, int) for end in given) or ends[2] == 0:
                raise GroundingError("a slice takes whole numbers, as in rows[1:5]")
            return slice(*ends)
        case ast.List(items):
            keys = [key for key in map(key_of, items) if isinstance(key, str | int)]
            return keys if len(keys) == len(items) else None
    return None
