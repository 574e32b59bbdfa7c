"""Sweeps and hydra's own flags, for which hydra has to run the command itself."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig

from grounding.cli.arguments import Arguments, quoted
from grounding.cli.configs import CONF
from grounding.errors import GroundingError


def in_sweep() -> bool:
    """Whether this job is one of several that `--multirun` started."""
    return HydraConfig.initialized() and HydraConfig.get().mode == RunMode.MULTIRUN


def run_through_hydra(name: str, job: Callable[[DictConfig], int], arguments: Arguments) -> int:
    """Run `job` for each point of the sweep. No two jobs get the same `out`."""
    out, overrides = arguments.typed.get("out", ""), list(arguments.overrides)
    shared = arguments.sweep and "${" not in out and "," not in out
    if shared and out and name == "train":
        overrides.insert(0, f"hydra.sweep.dir={quoted(os.path.expanduser(out))}")
    if not arguments.sweep:
        overrides.insert(0, "hydra.run.dir=.")

    def numbered_job(config: DictConfig) -> None:
        if shared and name == "train":
            config.out = HydraConfig.get().runtime.output_dir
        elif shared and out:
            config.out = str(Path(out).with_stem(f"{Path(out).stem}-{HydraConfig.get().job.num}"))
        if status := job(config):
            raise GroundingError(f"a job of the sweep ended with status {status}")

    with _command_line([*arguments.flags, *["--multirun"] * arguments.sweep, *overrides]):
        hydra.main(str(CONF), name, version_base="1.3")(numbered_job)()
    return 0


@contextmanager
def _command_line(words: list[str]) -> Iterator[None]:
    """hydra reads `sys.argv`, and prints tracebacks unless it is told to pass errors on.

    From Python 3.14, argparse checks help texts, and fails on a lazy one in hydra's own parser.
    """
    from unittest.mock import patch

    with (
        patch.object(sys, "argv", [sys.argv[0], *words]),
        patch.dict(os.environ, HYDRA_FULL_ERROR="1"),
        patch.object(ArgumentParser, "_check_help", lambda *_: None, create=True),
    ):
        yield
