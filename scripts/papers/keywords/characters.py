"""A plain recurrent network that reads a word a letter at a time, and gives its class."""

import numpy as np
import torch
from torch import nn

from descent import batches, classification_loss, descend, tested
from fitted import Fitted

LETTERS = 26
HIDDEN = 128
EPOCHS = 150


class Speller(nn.Module):
    def __init__(self, words: list[str], classes: int) -> None:
        super().__init__()
        self.words = [torch.eye(LETTERS)[[ord(letter) - 97 for letter in word]] for word in words]
        self.recurrent = nn.RNN(LETTERS, HIDDEN, batch_first=True)
        self.output = nn.Linear(HIDDEN, classes)

    def forward(self, indices: np.ndarray) -> torch.Tensor:
        words = [self.words[index] for index in indices]
        states, _ = self.recurrent(nn.utils.rnn.pad_sequence(words, batch_first=True))
        return self.output(states[range(len(words)), [len(word) - 1 for word in words]])


def fit(lists: list[list[str]], words: list[str], seed: int) -> Fitted:
    torch.manual_seed(seed)
    listed = [word for each in lists for word in each]
    labels = np.repeat(np.arange(len(lists)), [len(each) for each in lists])
    network = Speller(listed + words, len(lists))
    served = batches(np.array([len(word) for word in listed]), 64, EPOCHS)
    optimizer = torch.optim.Adam(network.parameters(), 2e-3, fused=True)
    descend(network, optimizer, classification_loss(network, labels), served, ramped=True)
    return tested(network, len(listed) + np.arange(len(words)))
