"""A linear map of page embeddings, trained with the multiple-negatives ranking loss."""

import numpy as np
import torch
from torch import nn

from descent import batches, descend
from urls.losses import multiple_negatives


def fit(texts: np.ndarray, addresses: np.ndarray, count: int) -> np.ndarray:
    torch.manual_seed(0)
    left, right = (torch.from_numpy(vectors).view(count, -1) for vectors in (texts, addresses))
    layer = nn.Linear(left.shape[1], left.shape[1], bias=False)
    nn.init.eye_(layer.weight)
    descend(
        layer,
        torch.optim.Adam(layer.parameters(), 2e-3),
        lambda batch: multiple_negatives(layer(left[batch]), layer(right[batch])),
        batches(np.zeros(count), 128, epochs=5),
        ramped=True,
    )
    return np.asarray(layer.weight.detach())
