"""Tunes a sentence model on pairs of a text and its address, and embeds some others."""

import numpy as np
import torch

from descent import batches, descend, outputs
from urls.encoder import Encoder
from urls.losses import multiple_negatives, triplet


def fit(
    loss: str, texts: list[str], addresses: list[str], labels: np.ndarray, wanted: list[str]
) -> np.ndarray:
    torch.manual_seed(0)
    encoder = Encoder(texts + addresses + wanted)

    def cost(batch: np.ndarray) -> torch.Tensor:
        pairs = encoder(batch), encoder(batch + len(texts))
        if loss == "triplet":
            return triplet(*pairs, torch.from_numpy(labels[batch]))
        return multiple_negatives(*pairs)

    if texts:
        served = batches(encoder.lengths[len(texts) : 2 * len(texts)], 32, epochs=1)
        optimizer = torch.optim.AdamW(encoder.parameters(), 5e-5, fused=True)
        descend(encoder, optimizer, cost, served, ramped=True)
    return np.asarray(outputs(encoder.eval(), 2 * len(texts) + np.arange(len(wanted))))
