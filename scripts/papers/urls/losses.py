"""The two losses by which a text learns to lie near its address."""

import torch
from torch.nn.functional import cross_entropy, normalize, triplet_margin_loss

#: Sentence Transformers' scale for cosines.
SCALE = 20
MARGIN = 0.5


def multiple_negatives(texts: torch.Tensor, addresses: torch.Tensor) -> torch.Tensor:
    """Every other address of the batch is a negative."""
    likeness = normalize(texts) @ normalize(addresses).T
    return cross_entropy(SCALE * likeness, torch.arange(len(texts)))


def triplet(texts: torch.Tensor, addresses: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Each address has one negative: a random text of the batch from another class."""
    others = (torch.rand(len(labels), len(labels)) * (labels[:, None] != labels)).argmax(1)
    texts = normalize(texts)
    return triplet_margin_loss(normalize(addresses), texts, texts[others], margin=MARGIN)
