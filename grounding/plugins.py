"""Classes named by `_target_`: models, emission families, operators and constraints."""

import inspect
import sys
from collections.abc import Collection, Iterator, Mapping
from importlib import import_module
from typing import Any

from grounding.errors import GroundingError

Spec = Mapping[str, Any]
"""`{"_target_": "package.module.Class", "option": value, ...}`, as saved with a run."""


def resolve(spec: Spec, base: type) -> type:
    """The class that `spec` names. It must be a subclass of `base`: a run calls nothing else."""
    name = spec.get("_target_", "")
    module, attribute = _parts(name)
    try:
        target = getattr(import_module(module), attribute)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise GroundingError(
            f"cannot import _target_ {name!r} ({error}); put its module on PYTHONPATH"
        ) from error
    if not (isinstance(target, type) and issubclass(target, base)):
        raise GroundingError(f"_target_ {name!r} must be a subclass of {base.__name__}")
    return target


def instantiate(spec: Spec, base: type, *arguments: Any) -> Any:
    """Build the class that `spec` names from `arguments` and the spec's options."""
    target = resolve(spec, base)
    options = {key: value for key, value in spec.items() if key != "_target_"}
    try:
        inspect.signature(target).bind(*arguments, **options)
    except TypeError as error:
        raise GroundingError(f"wrong options for {spec['_target_']}: {error}") from error
    return target(*arguments, **options)


def outside_classes(saved: Any) -> list[str]:
    """Every `_target_` within saved settings, at any depth, that is not the package's own."""
    names = dict.fromkeys(_targets(saved))
    return [name for name in names if _parts(name)[0].partition(".")[0] != __package__]


def require_trusted(saved: Any, trust: Collection[str]) -> None:
    """Refuse saved settings that would import a module which the user has not named.

    Importing runs a module, and Python also looks for one in the current folder. A class that
    the program has loaded already needs no import.
    """
    modules = {
        module: None
        for module, attribute in map(_parts, outside_classes(saved))
        if not isinstance(getattr(sys.modules.get(module), "__dict__", {}).get(attribute), type)
        and not any(f"{module}.{attribute}.".startswith(f"{name}.") for name in trust)
    }
    if modules:
        names = ",".join(modules)
        raise GroundingError(
            f"the run needs code from outside the package, which opening it would run: {names!r}\n"
            f"if you know that code, give trust={names} (in Python, trust={list(modules)})"
        )


def _parts(name: Any) -> tuple[str, str]:
    """A class's module and its name there. No path leads on through a module's own imports."""
    module, _, attribute = str(name).replace(":", ".").rpartition(".")
    return module, attribute


def _targets(saved: Any) -> Iterator[str]:
    if isinstance(saved, Mapping):
        if "_target_" in saved:
            yield str(saved["_target_"])
        saved = list(saved.values())
    for part in saved if isinstance(saved, list | tuple) else ():
        yield from _targets(part)
