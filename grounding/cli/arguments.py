"""From arguments as people type them to overrides in hydra's grammar."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException

from grounding.errors import GroundingError

_FLAGS_WITH_VALUE = ("--cfg", "-c", "--config-dir", "-cd", "--package", "-p")
_KEY = re.compile(r"(?:\+{1,2}|~)?[A-Za-z_][\w./@-]*", re.ASCII)
_TEXT_OPTIONS = {
    *("run", "out", "output", "labels", "templates", "trust", "encoder", "model.encoder"),
    *(
        "documents",
        "fragments",
        "sweep",
        "associations",
        "pairs",
        "name",
        "title",
        "glossary",
        "by",
    ),
    *(f"logger.{key}" for key in ("labels", "data", "name", "project", "entity", "group")),
}
_SWEEP_FLAGS = ("--multirun", "-m")


@dataclass
class Arguments:
    """A command line. `typed` holds each override's value as the user wrote it."""

    overrides: list[str] = field(default_factory=list)
    typed: dict[str, str] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    sweep: bool = False


def parse_arguments(words: Sequence[str]) -> Arguments:
    """Sort flags from overrides, and quote the values that hydra would reject or split."""
    arguments = Arguments(sweep=any(word in _SWEEP_FLAGS for word in words))
    remaining = iter(word for word in words if word not in _SWEEP_FLAGS)
    for word in remaining:
        key, equals, value = word.partition("=")
        if key in _FLAGS_WITH_VALUE:
            arguments.flags += [key, value or next(remaining, "")]
        elif word == "--resolve":
            arguments.flags.append(word)
        elif word.startswith("-"):
            raise GroundingError(f"no flag {key}; write options as NAME=VALUE, or see --help")
        elif word.startswith("~") and _KEY.fullmatch(word):
            arguments.overrides.append(word)
        elif not equals or not _KEY.fullmatch(key):
            raise GroundingError(
                f"{word!r} is not NAME=VALUE; name a file as data.path=FILE, "
                "in quotes if it has spaces, or see --help"
            )
        else:
            arguments.typed[key.lstrip("+")] = value
            arguments.overrides.append(f"{_signed(key)}={_value(key, value, arguments.sweep)}")
    return arguments


def quoted(text: str) -> str:
    """`text` as one string in hydra's grammar."""
    return QuotedString(text, Quote.single).with_quotes()


def _signed(key: str) -> str:
    """The key with the `+` that hydra wants, and none that would let a mistyped option pass."""
    bare = key.lstrip("+")
    if bare == "exp":
        return "+exp"
    nested = "." in bare and not (bare.startswith("data.") and bare.count(".") == 1)
    return key if nested or "/" in bare else bare


def _value(key: str, value: str, sweep: bool) -> str:
    if os.path.lexists(value) and _names_text(key):
        return quoted(value.replace("${", "\\${"))
    if value == "null" or len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return value
    structured = (
        key.endswith(("schema", "glossary"))
        and value[:1] == "{"
        or key == "trust"
        and value[:1] == "["
    )
    if _names_text(key) and not structured:
        swept = sweep and key != "data.columns"
        return ",".join(map(quoted, value.split(",") if swept else [value]))
    try:
        [parsed] = OverridesParser.create().parse_overrides([f"key={value}"])
    except HydraException:
        return quoted(value)
    # Outside a sweep, `a,b.csv` is a name. `0,1` does mean a sweep, and hydra says so.
    is_name = parsed.is_sweep_override() and not sweep and not value.replace(",", "").isdigit()
    return quoted(value) if is_name else value


def _names_text(key: str) -> bool:
    """Whether the value is a path or a column's name, even if it looks like a number or a list."""
    key = key.lstrip("+")
    return key in _TEXT_OPTIONS or bool(re.fullmatch(r"data\.(?!whole$)[^.]+", key))
