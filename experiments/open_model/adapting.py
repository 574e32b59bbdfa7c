"""DeBERTa with its adapter apart, so that this can be learnt. It computes in bfloat16."""

from collections.abc import Iterator, Mapping

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding.open.context import Context
from grounding.open.deberta import ADAPTED, ROLES, Deberta


class Learning(Deberta):
    """It goes on from the `adapter` that it is given, or else starts one."""

    rank = 16

    def adapted(self, adapter: Mapping[str, Tensor]) -> Iterator[tuple[str, Tensor]]:
        self.frozen = {name: own for name, own in self.model.weights.items() if self.uses(name)}
        self.frozen[ROLES] = torch.zeros(2, self.model.config["hidden_size"])
        self.adapter: dict[str, Tensor] = {}
        for name, weight in self.frozen.items():
            if name.removesuffix(".weight").endswith(ADAPTED) and weight.dim() == 2:
                rows, columns = weight.shape
                self.adapter[f"{name}.up"] = torch.zeros(rows, self.rank)
                self.adapter[f"{name}.down"] = torch.randn(self.rank, columns) / columns**0.5
            elif name.startswith("classifier") or name == ROLES:
                self.adapter[name] = torch.zeros_like(weight)
        self.adapter |= {name: own.float() for name, own in adapter.items()}
        for own in self.adapter.values():
            own.requires_grad_()
        yield from self.frozen.items()

    def precision(self) -> torch.dtype:
        return torch.bfloat16

    def packed(self, weight: Tensor) -> Tensor:
        return weight

    def dense(self, name: str, x: Tensor) -> Tensor:
        plain = super().dense(name, x)
        if not name.endswith(ADAPTED):
            return plain
        up, down = (self.adapter[f"{name}.weight.{part}"].bfloat16() for part in ("up", "down"))
        return plain.addmm_(F.linear(x.bfloat16(), down), up.T)

    def encode(self, *arguments: Tensor, **options: bool) -> Tensor:
        for name in self.adapter.keys() & self.frozen.keys():
            self.weights[name] = self.frozen[name] + self.adapter[name]
        self.distances = [self.project_distances(layer) for layer in self.layers]
        return super().encode(*arguments, **options)


class LearningContext(Learning, Context):
    """For the network."""

    rank = 32
