"""Joining the other processes that torchrun started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import torch
import torch.distributed as dist

from grounding.errors import GroundingError
from grounding.models.devices import choose_device
from grounding.models.workers import Workers


@contextmanager
def joined(device_name: str, timeout: float) -> Iterator[tuple[Workers, str]]:
    """This process's place and device. Under torchrun, a machine's ranks take its GPUs in turn."""
    device = choose_device(device_name)
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield Workers(), str(device)
        return
    device, has_own_gpu = _place(device)
    try:
        dist.init_process_group("gloo", timeout=timedelta(seconds=timeout))
    except (RuntimeError, ValueError) as error:
        raise GroundingError(
            f"cannot join the other ranks: {str(error).splitlines()[0]}\n"
            "start every machine's torchrun with the same endpoint, or raise timeout=SECONDS"
        ) from error
    try:
        workers = Workers(dist.get_rank(), dist.get_world_size())
        # NCCL refuses two ranks on one GPU, and every machine must make the same choice.
        able = torch.tensor(int(has_own_gpu and dist.is_nccl_available()))
        workers.add_up([able])
        if able == workers.size:
            workers = replace(workers, gpus=_nccl(device, timeout))
        yield workers, str(device)
    finally:
        dist.destroy_process_group()


def _place(device: torch.device) -> tuple[torch.device, bool]:
    """This rank's device, and whether each rank of this machine has a GPU to itself."""
    if device.type != "cuda":
        return device, False
    gpus = range(torch.cuda.device_count()) if device.index is None else [device.index]
    rank, ranks = int(os.environ.get("LOCAL_RANK", 0)), int(os.environ.get("LOCAL_WORLD_SIZE", 1))
    return torch.device("cuda", gpus[rank % len(gpus)]), max(rank + 1, ranks) <= len(gpus)


def _nccl(device: torch.device, timeout: float) -> dist.ProcessGroup:
    # By default a watchdog aborts the process when a rank is lost. So set, the exchange raises.
    os.environ.update(TORCH_NCCL_BLOCKING_WAIT="1", TORCH_NCCL_ASYNC_ERROR_HANDLING="0")
    torch.cuda.set_device(device)
    return dist.new_group(backend="nccl", timeout=timedelta(seconds=timeout))
