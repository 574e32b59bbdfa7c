"""Running a command: its config, its mistakes and its exit status."""

import difflib
import gc
import inspect
import io
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from hydra import compose, initialize_config_dir
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from grounding.cli.arguments import Arguments, parse_arguments
from grounding.cli.configs import CONF, groups, help_text, root_config
from grounding.cli.console import warnings_shown
from grounding.cli.sweep import run_through_hydra
from grounding.errors import GroundingError
from grounding.memory import is_out_of_memory

Job = Callable[[DictConfig], int | None]

_MEMORY_CURE = "on a GPU, free it or give device=cpu; otherwise split the data"
_WANTED = {bool: "true or false", int: "a whole number", float: "a number"}


def command(name: str, job: Job) -> Callable[..., int]:
    """The `main` of a command: it composes conf/NAME.yaml, runs `job`, and returns the status."""

    def main(words: Sequence[str] | None = None) -> int:
        words = sys.argv[1:] if words is None else words
        if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a text's letters
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            if "--help" in words or "-h" in words:
                print(help_text(name, inspect.getdoc(job) or ""), flush=True)
                return 0
            with _exit_on_sigterm(), _rare_collections():
                status = _launch(name, job, words)
            sys.stdout.flush()
            return status
        except GroundingError as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print("interrupted", file=sys.stderr)
            return 128 + signal.SIGINT
        except OSError as error:
            _drop_output()
            if not isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
                place = error.filename or "the output cannot be written"
                print(f"error: {place}: {error.strerror or error}", file=sys.stderr)
            return 1
        except (MemoryError, RuntimeError) as error:
            if not is_out_of_memory(error):
                raise
            cause = str(error).partition("\n")[0][:100] or "none is left"
            print(f"error: out of memory ({cause});\n{_MEMORY_CURE}", file=sys.stderr)
            return 1

    return main


def _drop_output() -> None:
    """Python flushes standard output as it exits, and would report the same fault once more."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _launch(name: str, job: Job, words: Sequence[str]) -> int:
    def checked_job(config: DictConfig) -> int:
        _check_types(root_config(name), OmegaConf.to_container(config, resolve=True))
        with warnings_shown():
            return job(config) or 0

    arguments = parse_arguments(words)
    try:
        _check_choices(name, arguments)
        if arguments.sweep or arguments.flags:
            return run_through_hydra(name, checked_job, arguments)
        with initialize_config_dir(str(CONF), version_base="1.3"):
            config = compose(name, arguments.overrides)
        return checked_job(config)
    except (HydraException, OmegaConfBaseException) as error:
        raise GroundingError(_explain(name, error)) from error


def _check_choices(name: str, arguments: Arguments) -> None:
    if arguments.flags:  # --config-dir brings choices of the user's own
        return
    for group, choices in groups(name).items():
        for value in arguments.typed.get(group, "null").split(","):
            if value not in (*choices, "null") and "(" not in value:
                cure = f"choose from {', '.join(choices)}" if choices else "leave it out"
                path = "; a file goes in data.path=FILE" if group == "data" else ""
                raise GroundingError(f"{name} has no {group}={value}; {cure}{path}")


def _check_types(defaults: dict[str, Any], config: Any) -> None:
    """Refuse a value of another type than its option's default."""
    for key, default in defaults.items():
        kind, value = type(default), config.get(key)
        allowed = (int, float) if kind is float else (kind,)
        if kind in _WANTED and type(value) not in allowed:
            raise GroundingError(f"{key} must be {_WANTED[kind]}, not {value!r}")


def _explain(name: str, error: Exception) -> str:
    """hydra's complaint in a line, with the option that was probably meant."""
    message = str(error)
    if "To sweep over it" in message:
        return "an option has several values; add --multirun to run once for each"
    if "hydra/launcher/submitit_" in message and not find_spec("submitit"):
        return "this launcher needs its plugin; pip install hydra-submitit-launcher"
    unknown = re.search(r"Could not override '([^']+)'", message)
    if unknown is None:
        return f"{message.strip().splitlines()[0].rstrip('.')}; see --help"
    key = unknown[1]
    data = [f"data.{option}" for option in root_config("data/auto")]
    known = data if "." in key else [*root_config(name), *groups(name), *data]
    close = difflib.get_close_matches(key, known, 1, 0.7) or [k for k in data if k == f"data.{key}"]
    if close and close[0] != key:
        return f"{name} has no option {key}; did you mean {close[0]}?"
    return f"{name} has no option {key}; --help lists the options, and --cfg job the model's too"


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A corpus is millions of objects with no cycles, which the collector would scan in vain."""
    before = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """Unwind on SIGTERM as on Ctrl-C, so that no half-written file stays behind."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
