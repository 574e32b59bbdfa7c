"""python -m grounding: lists the commands, or runs the one named."""

import inspect
import sys
from collections.abc import Sequence
from importlib import import_module

COMMANDS = ("train", "align", "check", "mine", "generate", "evaluate", "plot")


def main(words: Sequence[str] | None = None) -> int:
    """Run `COMMAND NAME=VALUE ...`, and return its exit status."""
    name, *rest = (sys.argv[1:] if words is None else words) or ["--help"]
    if name in COMMANDS:
        return import_module(f"grounding.{name}").main(rest)
    if name not in ("--help", "-h"):
        print(f"error: no command {name!r}; choose from {', '.join(COMMANDS)}", file=sys.stderr)
        return 1
    print("usage: python -m grounding.COMMAND [NAME=VALUE ...] [--help]\n\ncommands:")
    for name in COMMANDS:
        description = inspect.getdoc(import_module(f"grounding.{name}").run) or ""
        print(f"  {name:9} {description.splitlines()[0]}")
    print("\nWith no data named, a command works on a small simulated league.")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
