"""Word embeddings into LSTM layers, whose last states go through dropout to a softmax."""

import numpy as np
import torch
from torch import nn

from descent import batches, classification_loss, descend, mixed_precision, tested
from fitted import Fitted

DIMENSIONS = 100
BATCH_SIZE = 128
DROPOUT = 0.25


def keras_lstm(inputs: int, width: int, bidirectional: bool) -> nn.LSTM:
    """Keras's initial weights. PyTorch's forget gates start half shut, and lose a long page."""
    layer = nn.LSTM(inputs, width, batch_first=True, bidirectional=bidirectional)
    for name, parameter in layer.named_parameters():
        if name.startswith("weight_ih"):
            nn.init.xavier_uniform_(parameter)
        elif name.startswith("weight_hh"):
            nn.init.orthogonal_(parameter)
        else:
            nn.init.zeros_(parameter)
            nn.init.constant_(parameter[width : 2 * width], name.startswith("bias_ih"))
    return layer


class Recurrent(nn.Module):
    def __init__(
        self,
        sequences: np.ndarray,
        embeddings: np.ndarray,
        layers: list[nn.LSTM],
        output: nn.Linear,
    ) -> None:
        super().__init__()
        self.sequences = torch.from_numpy(sequences)
        table = torch.from_numpy(embeddings).view(-1, DIMENSIONS)
        absent = ~table.any(1)
        table[absent] = table[absent].uniform_(-0.05, 0.05)
        self.embedding = nn.Embedding.from_pretrained(table, freeze=False)
        self.layers = nn.ModuleList(layers)
        self.output = nn.Sequential(nn.Dropout(DROPOUT), output)

    def forward(self, indices: np.ndarray) -> torch.Tensor:
        states = self.embedding(self.sequences[indices])
        with mixed_precision():
            for layer in self.layers:
                states, (last, _) = layer(states)
        return self.output(torch.cat(list(last), 1).float())


def fit(
    sequences: np.ndarray,
    embeddings: np.ndarray,
    labels: np.ndarray,
    classes: int,
    widths: list[int],
    bidirectional: bool,
    length: int,
    epochs: int,
    seed: int,
) -> Fitted:
    torch.manual_seed(seed)
    # Gradients that fade over 200 steps reach the denormal numbers, on which a CPU crawls.
    torch.set_flush_denormal(True)
    sizes = [DIMENSIONS, *(width * (1 + bidirectional) for width in widths)]
    layers = [keras_lstm(sizes[at], width, bidirectional) for at, width in enumerate(widths)]
    texts = sequences.reshape(-1, length)
    network = Recurrent(texts, embeddings, layers, nn.Linear(sizes[-1], classes))
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    served = batches(np.zeros(len(labels)), BATCH_SIZE, epochs)
    descend(network, optimizer, classification_loss(network, labels), served)
    return tested(network, np.arange(len(labels), len(texts)))
