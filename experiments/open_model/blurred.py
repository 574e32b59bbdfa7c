"""Makes data say less than its text does, as real data often has it: no claim becomes false."""

import random
from collections.abc import Iterator
from typing import Any

_OPAQUE = "item field detail kind attr misc stat metric info extra".split()


def blurred(data: Any, rng: random.Random) -> Any:
    """The data with some columns left out, some given names that mean nothing, and some added."""
    fates = {key: rng.random() for key in sorted(set(_keys(data)))}

    def renamed(key: str) -> str:
        return (
            f"{_OPAQUE[int(fates[key] * 1e4) % len(_OPAQUE)]}{'_' * list(fates).index(key)}"
            if fates[key] < 0.3
            else key
        )

    def walk(node: Any) -> Any:
        if isinstance(node, dict):
            own = {
                renamed(k) if _is_cell(v) else k: walk(v)
                for k, v in node.items()
                if not _is_cell(v) or fates[k] > 0.15
            }
            return own | ({added: rng.randrange(size)} if added else {})
        if isinstance(node, list) and node and isinstance(node[0], list):
            kept = [at for at, key in enumerate(node[0]) if not at or fates[key] > 0.15]
            return [
                [renamed(node[0][at]) for at in kept],
                *([row[at] for at in kept] for row in node[1:]),
            ]
        return list(map(walk, node)) if isinstance(node, list) else node

    added, size = rng.choice(("", "", "ref", "seq", "version")), rng.choice((5, 100, 10_000))
    return walk(data)


def _is_cell(node: Any) -> bool:
    return not isinstance(node, dict | list)


def _keys(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        yield from node
        node = list(node.values())
    elif isinstance(node, list) and node and isinstance(node[0], list):
        yield from node[0]
    for child in node if isinstance(node, list) else ():
        yield from _keys(child)
