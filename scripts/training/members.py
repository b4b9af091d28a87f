"""The four models whose opinions are fused. Each gives the logits of categories, then of kinds."""

from collections.abc import Callable

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import nn
from torch.nn.functional import dropout, normalize, relu

from tables import Table, bucketed, thinned, unit_rows

#: Gives a kind of bag, by its name, for all examples.
ReadBag = Callable[[str], csr_array]

CATEGORIES = 26
OUTPUTS = CATEGORIES + 9


class Member(nn.Module):
    table: Table
    #: The examples that the member reads, in its own terms.
    bags: csr_array
    batch_size = 128
    rate = 2e-3
    thinning = 0.2

    def read(self, bag: ReadBag) -> None:
        raise NotImplementedError

    def batch(self, bags: csr_array, indices: np.ndarray) -> csr_array:
        return thinned(bags[indices], self.thinning) if self.training else bags[indices]


class Wide(Member):
    """A linear model over TF-IDF of words, stems and pairs."""

    def __init__(self, hashes: np.ndarray, rarities: np.ndarray, rate: float = 0.25) -> None:
        super().__init__()
        self.hashes = hashes
        self.rarities = rarities
        self.table = Table(np.zeros((len(hashes), OUTPUTS)), rate, inertia=1e-8)
        self.bias = nn.Parameter(torch.zeros(OUTPUTS))

    def read(self, bag: ReadBag) -> None:
        bags = bag("wide")
        rows = np.searchsorted(self.hashes, bags.indices).clip(max=len(self.hashes) - 1)
        weights = bags.data * self.rarities[rows] * (self.hashes[rows] == bags.indices)
        known = csr_array(
            (weights, rows, bags.indptr.copy()), shape=(bags.shape[0], len(self.hashes))
        )
        known.eliminate_zeros()
        self.bags = unit_rows(known)

    def forward(self, indices: np.ndarray) -> torch.Tensor:
        return self.table(self.batch(self.bags, indices)) + self.bias


class Address(Member):
    """The address's words and character n-grams, hashed, embedded and classified."""

    BUCKETS = 2**16
    DIMENSIONS = 20

    def __init__(self, rate: float = 0.1) -> None:
        super().__init__()
        self.table = Table(torch.randn(self.BUCKETS, self.DIMENSIONS).numpy() * 0.01, rate)
        self.output = nn.Linear(self.DIMENSIONS, OUTPUTS)

    def read(self, bag: ReadBag) -> None:
        self.bags = bucketed(unit_rows(bag("address")), self.BUCKETS)

    def forward(self, indices: np.ndarray) -> torch.Tensor:
        return self.output(self.table(self.batch(self.bags, indices)))


class Meaning(Member):
    """A small network over the pooled vectors of the whole page and of its headline."""

    HIDDEN = 256
    batch_size = 256
    rate = 3e-3

    def __init__(self, vectors: np.ndarray, rate: float = 0.01) -> None:
        super().__init__()
        self.table = Table(vectors, rate, inertia=1e-6)
        self.hidden = nn.Linear(2 * vectors.shape[1], self.HIDDEN)
        self.output = nn.Linear(self.HIDDEN, OUTPUTS)

    def read(self, bag: ReadBag) -> None:
        self.bags = bag("meaning")
        self.headlines = bag("headline")

    def forward(self, indices: np.ndarray) -> torch.Tensor:
        sums = [self.table(self.batch(bags, indices)) for bags in (self.bags, self.headlines)]
        pooled = torch.cat([normalize(part, eps=1e-6) for part in sums], 1)
        hidden = relu(self.hidden(dropout(pooled, 0.1, self.training)))
        return self.output(dropout(hidden, 0.3, self.training))


class Text(Member):
    """GloVe vectors into a stacked BiLSTM, pooled over its steps."""

    batch_size = 64
    rate = 3e-3
    #: Training reads less than the product does, which costs little and halves the time.
    TRAINING_LENGTH = 80

    def __init__(self, vectors: np.ndarray, tuned: np.ndarray, rate: float = 0.02) -> None:
        super().__init__()
        self.table = Table(vectors, rate, inertia=1e-6)
        self.table.squares[~tuned] = np.inf
        self.tuned = tuned
        self.first = nn.LSTM(vectors.shape[1], 64, batch_first=True, bidirectional=True)
        self.second = nn.LSTM(128, 32, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * (128 + 64), OUTPUTS)

    def read(self, bag: ReadBag) -> None:
        self.bags = bag("sequence")

    def forward(self, indices: np.ndarray) -> torch.Tensor:
        """A batch is cut to its shortest text, so nothing is ever padded."""
        starts = self.bags.indptr[indices]
        length = (self.bags.indptr[indices + 1] - starts).min()
        length = min(length, self.TRAINING_LENGTH) if self.training else length
        if length == 0:
            return torch.zeros(len(indices), OUTPUTS)
        rows = self.bags.indices[(starts[:, None] + np.arange(length)).ravel()]
        steps = csr_array((np.ones(len(rows), np.float32), rows, np.arange(len(rows) + 1)))
        vectors = self.table(thinned(steps, 0.1) if self.training else steps)
        first, _ = self.first(vectors.view(len(indices), length, -1))
        second, _ = self.second(first)
        states = torch.cat([first, second], 2)
        pooled = torch.cat([states.mean(1), states.max(1).values], 1)
        return self.output(dropout(pooled, 0.3, self.training))
