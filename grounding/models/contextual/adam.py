"""The optimizer of the contextual model."""

import torch
from torch import Tensor
from torch.optim.adamw import adamw

_BETAS = (0.9, 0.99)


class Adam:
    """torch's fused AdamW step, with moments that a checkpoint can hold as plain tensors.

    Building a `torch.optim.Optimizer` imports the compiler, which takes longer than a small run.
    """

    def __init__(self, parameters: list[torch.nn.Parameter]) -> None:
        self.parameters = parameters
        self.means = [torch.zeros_like(parameter) for parameter in parameters]
        self.squares = [torch.zeros_like(parameter) for parameter in parameters]

    @torch.no_grad()
    def step(self, gradients: tuple[Tensor, ...], done: int, rate: float, decay: float = 0) -> None:
        """Take the step after `done` earlier ones."""
        counts = torch.full((len(gradients),), float(done), device=gradients[0].device)
        adamw(
            list(self.parameters),
            [gradient.contiguous() for gradient in gradients],
            self.means,
            self.squares,
            [],
            list(counts),
            fused=True,
            amsgrad=False,
            beta1=_BETAS[0],
            beta2=_BETAS[1],
            lr=rate,
            weight_decay=decay,
            eps=1e-8,
            maximize=False,
        )

    def state(self) -> dict[str, Tensor]:
        """The moments by name."""
        return {str(index): moment for index, moment in enumerate([*self.means, *self.squares])}
