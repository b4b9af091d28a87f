"""The training loop that the networks share. An example is known by its index."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn

from fitted import Fitted, fitted


def mixed_precision() -> torch.autocast:
    """Bfloat16 nearly halves the time on a CPU that has it, and is very slow on any other."""
    return torch.autocast("cpu", enabled=torch.cpu.get_capabilities().get("avx512_bf16", False))


def batches(lengths: np.ndarray, size: int, epochs: int) -> list[np.ndarray]:
    """Shuffled batches, each of examples of about one length, so that little goes on padding."""
    served = []
    for _ in range(epochs):
        order = torch.randperm(len(lengths)).numpy()
        order = order[np.argsort(lengths[order], kind="stable")]
        epoch = [order[start : start + size] for start in range(0, len(order), size)]
        served += [epoch[place] for place in torch.randperm(len(epoch))]
    return served


def descend(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    loss: Callable[[np.ndarray], torch.Tensor],
    served: list[np.ndarray],
    *,
    ramped: bool = False,
) -> None:
    """A `ramped` rate rises for a tenth of the steps, and then falls to zero."""
    steps = len(served)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(10 * (step + 1), steps - step) / steps if ramped else 1
    )
    network.train()
    for batch in served:
        optimizer.zero_grad()
        loss(batch).backward()
        optimizer.step()
        schedule.step()
    network.eval()


@torch.no_grad()
def outputs(network: Callable[[np.ndarray], torch.Tensor], indices: np.ndarray) -> torch.Tensor:
    return torch.cat([network(part) for part in np.array_split(indices, len(indices) // 128 + 1)])


def classification_loss(
    network: nn.Module, labels: np.ndarray
) -> Callable[[np.ndarray], torch.Tensor]:
    targets = torch.from_numpy(labels).long()
    return lambda batch: nn.functional.cross_entropy(network(batch), targets[batch])


def tested(network: nn.Module, test: np.ndarray) -> Fitted:
    weights = sum(parameter.numel() for parameter in network.parameters())
    return fitted(lambda indices: outputs(network, indices).log_softmax(1).numpy(), test, weights)
