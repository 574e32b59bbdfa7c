"""Joining the other processes that torchrun started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import torch
import torch.distributed as dist

from grounding.errors import GroundingError
from grounding.models.devices import choose_device
from grounding.models.workers import Workers


@contextmanager
def joined(device_name: str, timeout: float) -> Iterator[tuple[Workers, str]]:
    """This process's place and device. Under torchrun, each rank of a machine has its own GPU."""
    device = choose_device(device_name)
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield Workers(), str(device)
        return
    if device.type == "cuda":
        device = choose_device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}")
        torch.cuda.set_device(device)
    # Statistics that stay on the host travel by gloo even when the model is on a GPU.
    backend = "cpu:gloo,cuda:nccl" if device.type == "cuda" else "gloo"
    try:
        dist.init_process_group(backend, timeout=timedelta(seconds=timeout))
    except (RuntimeError, ValueError) as error:
        raise GroundingError(
            f"cannot join the other ranks: {str(error).splitlines()[0]}\n"
            "start every machine's torchrun with the same endpoint, or raise timeout=SECONDS"
        ) from error
    try:
        yield Workers(dist.get_rank(), dist.get_world_size()), str(device)
    finally:
        dist.destroy_process_group()
