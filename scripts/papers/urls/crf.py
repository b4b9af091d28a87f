"""A bidirectional GRU under a conditional random field, which tags the letters of a name."""

import numpy as np
import torch
from torch import nn

from descent import descend

BEGIN, INSIDE, END, SINGLE = range(4)
HIDDEN = 128


def tags_of(words: list[str]) -> list[int]:
    spelled = ([BEGIN, *[INSIDE] * (len(w) - 2), END] if len(w) > 1 else [SINGLE] for w in words)
    return [tag for tags in spelled for tag in tags]


class Tagger(nn.Module):
    """Reads each letter alone, and in the pair and the triple that end with it."""

    BUCKETS = 2**14

    def __init__(self) -> None:
        super().__init__()
        self.grams = nn.Embedding(self.BUCKETS, 32)
        nn.init.normal_(self.grams.weight, std=0.1)
        self.recurrent = nn.GRU(3 * 32, HIDDEN, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * HIDDEN, 4)
        self.dropout = nn.Dropout(0.3)
        self.transitions = nn.Parameter(torch.zeros(4, 4))

    def forward(self, names: list[str]) -> torch.Tensor:
        """The names are all of one length."""
        letters = torch.tensor([[0, 0, *map(ord, name)] for name in names])
        pairs = 131 * letters[:, 1:-1] + letters[:, 2:]
        grams = torch.stack([letters[:, 2:], pairs, pairs + 17_167 * letters[:, :-2]], 2)
        states, _ = self.recurrent(self.dropout(self.grams(grams % self.BUCKETS).flatten(2)))
        return self.output(self.dropout(states))

    def loss(self, names: list[list[str]]) -> torch.Tensor:
        scores = self(["".join(words) for words in names])
        tags = torch.tensor([tags_of(words) for words in names])
        right = scores.gather(2, tags[:, :, None]).sum((1, 2))
        right += self.transitions[tags[:, :-1], tags[:, 1:]].sum(1)
        every = scores[:, 0]
        for step in scores.unbind(1)[1:]:
            every = (every[:, :, None] + self.transitions).logsumexp(1) + step
        return (every.logsumexp(1) - right).mean()

    @torch.no_grad()
    def split(self, name: str) -> list[str]:
        best, *steps = self([name])[0]
        trail = []
        for step in steps:
            best, before = (best[:, None] + self.transitions).max(0)
            best = best + step
            trail.append(before)
        tags = [int(best.argmax())]
        for before in reversed(trail):
            tags.insert(0, int(before[tags[0]]))
        return "".join(
            " " * (t in (BEGIN, SINGLE)) + c for c, t in zip(name, tags, strict=True)
        ).split()


def fit(train: list[list[str]], names: list[str], epochs: int) -> list[list[str]]:
    torch.manual_seed(0)
    tagger = Tagger()
    lengths = np.array([len("".join(words)) for words in train])
    served = []
    for _ in range(epochs):
        order = torch.randperm(len(train)).numpy()
        alike = [order[lengths[order] == length] for length in np.unique(lengths)]
        epoch = [part for group in alike for part in np.array_split(group, len(group) // 64 + 1)]
        served += [epoch[place] for place in torch.randperm(len(epoch))]
    optimizer = torch.optim.Adam(tagger.parameters(), 1e-2, fused=True)
    descend(tagger, optimizer, lambda at: tagger.loss([train[i] for i in at]), served, ramped=True)
    return [tagger.split(name) for name in names]
