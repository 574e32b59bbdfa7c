"""Which device each rank takes, and how the ranks' sums travel."""

import os

import pytest
import torch
import torch.distributed as dist

from grounding.cli.distributed import joined


@pytest.fixture
def place(monkeypatch):
    """Rank 1 of two on one machine. The GPUs and the other rank, which is alike, are stand-ins."""
    monkeypatch.setattr(os, "environ", {"WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2"})
    os.environ |= {"LOCAL_RANK": "1", "TORCH_NCCL_ASYNC_ERROR_HANDLING": "1"}
    answers = {"get_rank": 1, "get_world_size": 2, "is_nccl_available": True}
    for name, answer in (
        answers | dict.fromkeys(["init_process_group", "destroy_process_group"])
    ).items():
        monkeypatch.setattr(dist, name, lambda *_, answer=answer, **__: answer)
    monkeypatch.setattr(dist, "all_reduce", lambda tensor, group: tensor.mul_(2))
    monkeypatch.setattr(dist, "new_group", lambda backend, timeout: (backend, dict(os.environ)))
    monkeypatch.setattr(torch.cuda, "set_device", lambda device: None)

    def place(gpus, device):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: gpus > 0)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
        with joined(device, 5) as (workers, taken):
            return taken, workers.gpus

    return place


@pytest.mark.parametrize(
    ("gpus", "device", "taken"),
    [(0, "auto", "cpu"), (1, "auto", "cuda:0"), (2, "cuda:0", "cuda:0"), (2, "cpu", "cpu")],
)
def test_ranks_without_a_gpu_each_add_up_through_the_host(place, gpus, device, taken):
    assert place(gpus, device) == (taken, None)


def test_ranks_with_a_gpu_each_use_an_nccl_that_raises_when_one_is_lost(place):
    taken, (backend, environment) = place(2, "auto")
    assert (taken, backend) == ("cuda:1", "nccl")
    assert environment["TORCH_NCCL_BLOCKING_WAIT"] == "1"
    assert environment["TORCH_NCCL_ASYNC_ERROR_HANDLING"] == "0"
