"""`grounding.check(text, data)`, `grounding.align(text, data)` and `grounding.query`.

Importing a command's module puts it in the package under the call's name, so the module itself
takes the call.
"""

from collections.abc import Sequence
from copy import deepcopy
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from grounding.errors import GroundingError
from grounding.plugins import Spec

_NOTHING: Any = object()


def query(query: str, data: Any, *, language: str = "en") -> Any:
    """The value of a query, or a selection's list of them, on any data that `check` takes."""
    from grounding.corpus.given import as_data
    from grounding.corpus.shapes import find_frames
    from grounding.corpus.shapes.cells import Cells
    from grounding.queries.execution import execute
    from grounding.values import reader

    if not isinstance(query, str):
        raise GroundingError("a query must be a string, and comes before its data")
    data, values = as_data(data, language), reader(language)
    return deepcopy(execute(query, data, Cells(find_frames(data, values), values).usual).value)


class Call(ModuleType):
    """A module that stands for the method of `Grounder("open")` that has its name."""

    def __call__(
        self,
        source: Any = _NOTHING,
        /,
        data: Any = _NOTHING,
        *,
        text: Any = None,
        language: str = "en",
        threshold: float | None = None,
        glossary: Any = None,
        operators: Sequence[Spec] | None = None,
        encoder: str | Path | None = None,
        device: str = "auto",
    ) -> Any:
        from grounding.grounder import Grounder
        from grounding.grounder.frames import is_frame

        source, text = (text, None) if source is _NOTHING else (source, text)
        if is_frame(source) and not (isinstance(data, str) or is_frame(data)):
            given, columns = [source], {"text": text, "data": None if data is _NOTHING else data}
        elif isinstance(source, str | PathLike) and data is not _NOTHING:
            given, columns = [source, data], {"text": text}
        else:
            raise GroundingError(
                "a text must be a string or a Path, and comes before its data; "
                "for many, give a frame with text=COLUMN and data=[COLUMN, ...]"
            )
        options = {"language": language, "encoder": encoder}
        grounder = Grounder("open", operators=operators, seed=0, device=device, **options)
        method = getattr(grounder, self.__name__.rpartition(".")[2])
        return method(*given, threshold=threshold, glossary=glossary, **columns)

    def __reduce__(self) -> tuple[Any, ...]:  # for pools of processes
        return import_module, (self.__name__,)
