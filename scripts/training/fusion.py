"""Weighs the members' opinions and the site list, and says how far to trust the result."""

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn.functional import dropout, relu, softplus

from fitting import FOLDED, cross_entropy
from members import CATEGORIES, OUTPUTS
from workspace import FOLDS, Examples

#: The share of English pages that should get a category, with a margin over the 90% promised.
ANSWERED = 0.91


class Blend(nn.Module):
    """Votes, each weighted by the circumstances, plus a correction from the page's clues."""

    def __init__(
        self, circumstances: int, voters: int, clues: int, hidden: int, outputs: int
    ) -> None:
        super().__init__()
        self.trust = nn.Linear(circumstances, voters)
        self.hidden = nn.Linear(clues, hidden)
        self.output = nn.Linear(hidden, outputs)
        nn.init.zeros_(self.trust.weight)
        nn.init.constant_(self.trust.bias, -1)
        nn.init.zeros_(self.output.weight)

    def forward(
        self, circumstances: torch.Tensor, votes: torch.Tensor, clues: torch.Tensor
    ) -> torch.Tensor:
        weighted = (softplus(self.trust(circumstances))[:, :, None] * votes).sum(1)
        hidden = relu(self.hidden(dropout(clues, 0.1, self.training)))
        return weighted + self.output(dropout(hidden, 0.2, self.training))


class Evidence:
    """What the blends read of some examples, as src/classifier/fusion.ts arranges it."""

    SITE_VOTE = 5

    def __init__(self, examples: Examples, indices: np.ndarray, opinions: list[np.ndarray]) -> None:
        logits = torch.from_numpy(np.stack(opinions, 1))
        categories = logits[:, :, :CATEGORIES].log_softmax(2)
        kinds = logits[:, :, CATEGORIES:].log_softmax(2)
        site = torch.from_numpy(examples.listed[indices])[:, None] * self.SITE_VOTE
        self.circumstances = torch.from_numpy(examples.column("circumstances", indices))
        self.votes = {"category": torch.cat([categories, site], 1), "kind": kinds}
        seen = torch.from_numpy(examples.column("clues", indices))
        agreed = [votes.mean(1).softmax(1) for votes in (categories, kinds)]
        self.clues = torch.cat([self.circumstances, seen, *agreed], 1)

    def of(self, question: str, places: np.ndarray) -> tuple[torch.Tensor, ...]:
        return self.circumstances[places], self.votes[question][places], self.clues[places]


#: How much of the training pages' own mix of categories is taken back out: people's mixes differ.
EVENING = 0.25
PENALTY = {"category": 2e-3, "kind": 1e-3}


def fit_blend(evidence: Evidence, question: str, targets: np.ndarray, places: np.ndarray) -> Blend:
    circumstances, votes, clues = evidence.of(question, places)
    blend = Blend(circumstances.shape[1], votes.shape[1], clues.shape[1], 48, votes.shape[2])
    layers = [
        {"params": blend.trust.parameters(), "lr": 0.03},
        {
            "params": [*blend.hidden.parameters(), *blend.output.parameters()],
            "weight_decay": PENALTY[question],
        },
    ]
    optimizer = torch.optim.Adam(layers, lr=0.01, fused=True)
    steps = 500
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for _ in range(steps):
        batch = places[torch.randint(len(places), (512,))]
        optimizer.zero_grad()
        cross_entropy(blend(*evidence.of(question, batch)), targets[batch]).backward()
        optimizer.step()
        schedule.step()
    if question == "category":
        blend.output.bias.data -= EVENING * torch.from_numpy(targets[places].sum(0) + 40).log()
    blend.eval()
    return blend


def certainty_clues(logits: torch.Tensor, circumstances: torch.Tensor) -> np.ndarray:
    best = logits.softmax(1).topk(3).values.cumsum(1).clamp(max=0.9999)
    return torch.cat([best.logit(), circumstances], 1).numpy()


class Fusion(nn.Module):
    def __init__(self, examples: Examples, opinions: list[np.ndarray]) -> None:
        """Fits on the members' opinions of unseen folds, and calibrates on its own."""
        super().__init__()
        indices = examples.of(*FOLDED)
        evidence = Evidence(examples, indices, opinions)
        targets = {"category": examples.targets[indices], "kind": examples.kind[indices]}
        self.unseen = np.zeros((len(indices), OUTPUTS), np.float32)
        for fold in range(FOLDS):
            held = examples.fold[indices] == fold
            blends = {q: fit_blend(evidence, q, targets[q], np.flatnonzero(~held)) for q in targets}
            with torch.no_grad():
                self.unseen[held] = torch.cat(
                    [blend(*evidence.of(q, held)) for q, blend in blends.items()], 1
                )
        self.category, self.kind = (
            fit_blend(evidence, q, targets[q], np.arange(len(indices))) for q in targets
        )

        clues = certainty_clues(
            torch.from_numpy(self.unseen[:, :CATEGORIES]), evidence.circumstances
        )
        right = examples.accepted(indices, self.unseen)
        calibration = LogisticRegression(max_iter=1000).fit(clues, right)
        self.confidence = nn.Linear(clues.shape[1], 1)
        self.confidence.weight.data = torch.tensor(calibration.coef_).float()
        self.confidence.bias.data = torch.tensor(calibration.intercept_).float()

        pages = np.isin(indices, examples.of("pages")) & examples.english[indices]
        confidences = calibration.predict_proba(clues[pages])[:, 1]
        self.threshold = float(np.quantile(confidences, 1 - ANSWERED))
        answered = right[pages][confidences >= self.threshold]
        print(f"Unsure under {self.threshold:.3f}; accepted when answered {answered.mean():.3f}")
