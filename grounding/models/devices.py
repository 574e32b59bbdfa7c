"""The device that a run uses, and its random numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from grounding.errors import GroundingError


def choose_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        device = torch.device(name)
    except RuntimeError as error:
        raise GroundingError(
            f"there is no device {name!r}; use auto, cpu, cuda or cuda:N"
        ) from error
    if device.type not in ("cpu", "cuda") or (
        device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count()
    ):
        raise GroundingError(
            f"torch finds no usable device {name!r} here; use device=auto or device=cpu"
        )
    return device


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Draw from this seed on the CPU, and leave the caller's random numbers as they were."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield
