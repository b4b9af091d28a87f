"""Random multimodel deep learning: networks of random shape, trained apart, that vote."""

from itertools import pairwise

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import nn
from torch.nn.utils import vector_to_parameters

from acoa.searches import SEARCHES
from fitted import Fitted, fitted

#: The passes over the training set that each network gets. One with a gradient counts as three.
BUDGET = 600
BOUND = 1
#: The recurrent and convolutional networks read the features as this many steps.
STEPS = 4


class Stepped(nn.Module):
    def __init__(self, body: nn.Module) -> None:
        super().__init__()
        self.body = body

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        steps = features.view(len(features), STEPS, -1)
        if isinstance(self.body, nn.RNNBase):
            return self.body(steps)[0][:, -1]
        return self.body(steps.transpose(1, 2)).flatten(1)


def random_networks(inputs: int, classes: int, random: np.random.Generator) -> list[nn.Module]:
    def shape(first: int) -> list[int]:
        return [first] + [int(random.integers(10, 21))] * int(random.integers(1, 4))

    dense, recurrent, convolved = shape(inputs), shape(inputs // STEPS), shape(inputs // STEPS)
    cell = nn.LSTM if random.random() < 0.5 else nn.GRU
    linear = [nn.Sequential(nn.Linear(a, b), nn.ReLU()) for a, b in pairwise(dense)]
    filters = [
        nn.Sequential(nn.Conv1d(a, b, 3, padding=1), nn.ReLU()) for a, b in pairwise(convolved)
    ]
    bodies = [
        (nn.Sequential(*linear), dense[-1]),
        (Stepped(cell(*recurrent[:2], len(recurrent) - 1, batch_first=True)), recurrent[-1]),
        (Stepped(nn.Sequential(*filters)), STEPS * convolved[-1]),
    ]
    return [nn.Sequential(body, nn.Linear(width, classes), nn.Softmax(1)) for body, width in bodies]


def train(
    network: nn.Module,
    optimiser: str,
    inputs: torch.Tensor,
    targets: torch.Tensor,
    random: np.random.Generator,
) -> None:
    """Every optimiser lowers the paper's fitness: the mean squared error."""
    if optimiser == "adam":
        adam = torch.optim.Adam(network.parameters(), 0.01)
        for _ in range(BUDGET // 3):
            adam.zero_grad()
            nn.functional.mse_loss(network(inputs), targets).backward()
            adam.step()
        return

    @torch.no_grad()
    def cost(weights: np.ndarray) -> float:
        vector_to_parameters(torch.from_numpy(weights).float(), network.parameters())
        return float(nn.functional.mse_loss(network(inputs), targets))

    size = sum(parameter.numel() for parameter in network.parameters())
    cost(SEARCHES[optimiser](cost, size, BOUND, BUDGET, random))


def fit(optimiser: str, features: csr_array, labels: np.ndarray, classes: int, seed: int) -> Fitted:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    rows = nn.functional.pad(torch.from_numpy(features.toarray()), (0, -features.shape[1] % STEPS))
    networks = random_networks(rows.shape[1], classes, random)
    for network in networks:
        train(network, optimiser, rows[: len(labels)], torch.eye(classes)[labels], random)

    @torch.no_grad()
    def votes(indices: np.ndarray) -> np.ndarray:
        chances = torch.stack([network(rows[indices]) for network in networks])
        # The mean chance is under one vote, so it only breaks ties.
        return np.asarray(torch.eye(classes)[chances.argmax(2)].sum(0) + chances.mean(0))

    weights = sum(each.numel() for network in networks for each in network.parameters())
    return fitted(votes, np.arange(len(labels), len(rows)), weights)
