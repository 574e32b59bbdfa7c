"""Classes named by `_target_`: models, emission families, operators and constraints."""

import inspect
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from grounding.errors import GroundingError

Spec = Mapping[str, Any]
"""`{"_target_": "package.module.Class", "option": value, ...}`, as saved with a run."""


def resolve(spec: Spec, base: type) -> type:
    """The class that `spec` names. It must be a subclass of `base`: a run calls nothing else."""
    name = spec.get("_target_", "")
    try:
        target = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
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
