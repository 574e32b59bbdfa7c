"""Counts the lines of the package, and the hand-set constants of some of its parts.

    python experiments/count_constants.py [PACKAGE_DIR] [--files]

A constant is a numeric literal, named or not, that is a fraction or is above 3. Left out are one
half, powers of ten that only guard a division, and anything in an index or a slice.
"""

import ast
import sys
from pathlib import Path

_EMISSIONS = "bags judgements modifiers places rules stated thresholds units"
PARTS = {
    "default model": [
        "models/contextual/*.py",
        "models/posterior.py",
        "phrases/*.py",
        "**/glossary/*.py",
        *(f"emissions/{name}.py" for name in _EMISSIONS.split()),
    ],
    "checking": ["checking/*.py"],
    "generation": ["generation/*.py"],
}


def constants(node: ast.AST) -> int:
    """How many there are in a syntax tree."""
    if isinstance(node, ast.Subscript):
        return constants(node.value)
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        return node.value not in (0, 0.5, 1, 2, 3) and node.value > 1e-6
    return sum(map(constants, ast.iter_child_nodes(node)))


def report(title: str, paths: list[Path]) -> None:
    """Print one line for some files."""
    sources = [path.read_text("utf-8") for path in paths]
    lines, found = (
        sum(s.count("\n") for s in sources),
        sum(constants(ast.parse(s)) for s in sources),
    )
    print(f"{title}: {lines:,} lines, {found} constants")


if __name__ == "__main__":
    folders = [argument for argument in sys.argv[1:] if argument != "--files"]
    package = Path(folders[0]) if folders else Path(__file__).parents[1] / "grounding"
    for part, patterns in PARTS.items():
        paths = sorted({path for pattern in patterns for path in package.glob(pattern)})
        report(part, paths)
        for path in paths if "--files" in sys.argv else ():
            report(f"  {path.relative_to(package)}", [path])
    report("package", list(package.rglob("*.py")))
