"""A pretrained transformer, fine-tuned to classify addresses."""

import numpy as np
import torch
from torch import nn

from descent import batches, classification_loss, descend, tested
from fitted import Fitted
from urls.encoder import WIDTH, Encoder


def fit(texts: list[str], labels: np.ndarray, classes: int, seed: int) -> Fitted:
    torch.manual_seed(seed)
    encoder, head = Encoder(texts), nn.Linear(WIDTH, classes)
    network = nn.Sequential(encoder, head)
    rates = [
        {"params": encoder.parameters(), "lr": 1e-4},
        {"params": head.parameters(), "lr": 1e-2},
    ]
    served = batches(encoder.lengths[: len(labels)], 32, epochs=1)
    optimizer = torch.optim.AdamW(rates, fused=True)
    descend(network, optimizer, classification_loss(network, labels), served, ramped=True)
    return tested(network, np.arange(len(labels), len(texts)))
