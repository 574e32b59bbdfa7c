"""`grounding.check(text, data)` and `grounding.align(text, data)`.

Importing a command's module puts it in the package under the call's name, so the module itself
takes the call.
"""

from collections.abc import Sequence
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from grounding.errors import GroundingError
from grounding.plugins import Spec


def query(query: str, data: Any, *, language: str = "en") -> Any:
    """The value of a query, or a selection's list of them, on any data that `check` takes."""
    from grounding.corpus.given import as_data
    from grounding.queries.execution import execute

    if not isinstance(query, str):
        raise GroundingError("a query must be a string, and comes before its data")
    return execute(query, as_data(data, language), language).value


class Call(ModuleType):
    """A module that stands for the method of `Grounder("open")` that has its name."""

    def __call__(
        self,
        text: str | Path,
        data: Any,
        *,
        language: str = "en",
        threshold: float | None = None,
        operators: Sequence[Spec] | None = None,
        encoder: str | Path | None = None,
        device: str = "auto",
    ) -> Any:
        if not isinstance(text, str | PathLike):
            raise GroundingError(
                "a text must be a string or a Path, and comes before its data; "
                'for many, use Grounder("open") with read_corpus'
            )
        from grounding.grounder import Grounder

        options = {"language": language, "encoder": encoder}
        grounder = Grounder("open", operators=operators, seed=0, device=device, **options)
        return getattr(grounder, self.__name__.rpartition(".")[2])(text, data, threshold=threshold)

    def __reduce__(self) -> tuple[Any, ...]:  # for pools of processes
        return import_module, (self.__name__,)
