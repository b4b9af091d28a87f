"""The loop that trains a member, and its opinions of examples that it hasn't seen."""

import copy

import numpy as np
import torch
from scipy.sparse import csr_array

from members import CATEGORIES, OUTPUTS, Member, Text
from workspace import FOLDS, Examples, read_json

#: How many times an epoch sees each set; a fraction is a fresh sample of it.
Diet = dict[str, float]

#: The sets that look like the product's input. They are split into folds by domain.
FOLDED = ("pages", "page_titles", "page_parts", "written")
#: These have a mix of labels of their own, which the product should not inherit.
SKEWED = ("mapped", "addresses", "links")
KIND_WEIGHT = 0.5

random = np.random.default_rng(0)


def fit(
    member: Member,
    examples: Examples,
    diet: Diet,
    epochs: int,
    *,
    pace: float = 1,
    held_out: int = -1,
) -> None:
    skews = torch.zeros(len(examples.names), OUTPUTS, requires_grad=True)
    skewed = torch.tensor([[float(name in SKEWED)] for name in examples.names])
    optimizer = torch.optim.AdamW(
        [{"params": member.parameters()}, {"params": [skews]}], fused=True
    )
    batches = [batch for _ in range(epochs) for batch in epoch(member, examples, diet, held_out)]
    member.train()
    for step, batch in enumerate(batches):
        now = pace * min(1, 2 * (1 - step / len(batches)))
        optimizer.param_groups[0]["lr"] = now * member.rate
        optimizer.param_groups[1]["lr"] = 0.01
        logits = member(batch) + (skews * skewed)[examples.source[batch]]
        loss = cross_entropy(logits[:, :CATEGORIES], examples.targets[batch])
        loss += KIND_WEIGHT * cross_entropy(logits[:, CATEGORIES:], examples.kind[batch])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        member.table.step(now)
    member.eval()


def cross_entropy(logits: torch.Tensor, targets: np.ndarray) -> torch.Tensor:
    """An example without a label has a row of zeros, and so costs nothing."""
    return -(logits.log_softmax(1) * torch.from_numpy(targets)).sum(1).mean()


def epoch(member: Member, examples: Examples, diet: Diet, held_out: int) -> list[np.ndarray]:
    lengths = np.diff(member.bags.indptr)
    served = []
    for name, times in diet.items():
        indices = examples.of(name)
        if name in FOLDED:
            indices = indices[examples.fold[indices] != held_out]
        indices = random.permutation(indices[lengths[indices] > 0])
        served.append(np.resize(indices, round(times * len(indices))))
    order = random.permutation(np.concatenate(served))
    if isinstance(member, Text):
        order = order[np.argsort(lengths[order].clip(max=Text.TRAINING_LENGTH), kind="stable")]
    batches = np.array_split(order, len(order) // member.batch_size + 1)
    return [batches[place] for place in random.permutation(len(batches))]


@torch.no_grad()
def opinions(member: Member, indices: np.ndarray) -> np.ndarray:
    """The member's logits. The text model reads texts of one length at a time."""
    logits = np.zeros((len(indices), OUTPUTS), np.float32)
    groups = (member.bags.indptr[indices + 1] - member.bags.indptr[indices]) * isinstance(
        member, Text
    )
    for group in np.unique(groups):
        places = np.flatnonzero(groups == group)
        for part in np.array_split(places, len(places) // 512 + 1):
            logits[part] = member(indices[part]).numpy()
    return logits


def finish(member: Member, examples: Examples, diet: Diet, epochs: int, pace: float) -> np.ndarray:
    """Trains on the folded sets. A copy that never saw a fold gives the opinions of it."""
    indices = examples.of(*FOLDED)
    unseen = np.zeros((len(indices), OUTPUTS), np.float32)
    shared = {id(bags): bags for bags in vars(member).values() if isinstance(bags, csr_array)}
    for fold in range(FOLDS):
        twin = copy.deepcopy(member, dict(shared))
        fit(twin, examples, diet, epochs, pace=pace, held_out=fold)
        held = examples.fold[indices] == fold
        unseen[held] = opinions(twin, indices[held])
    fit(member, examples, diet, epochs, pace=pace)
    return unseen


def report(name: str, examples: Examples, logits: np.ndarray) -> None:
    """Prints the share accepted of the folded sets."""
    indices = examples.of(*FOLDED)
    right = examples.accepted(indices, logits)
    kinds = examples.kind[indices, logits[:, CATEGORIES:].argmax(1)]
    english = examples.english[indices]
    pages, titles, _, written = (np.isin(indices, examples.of(each)) for each in FOLDED)
    figures = {
        "english": right[pages & english],
        "foreign": right[pages & ~english],
        "titles": right[titles & english],
        "foreign titles": right[titles & ~english],
        "written": right[written],
        "kind": kinds[pages],
    }
    print(
        f"{name:24}", *(f"{key} {value.mean():.3f} " for key, value in figures.items()), flush=True
    )


def report_categories(examples: Examples, logits: np.ndarray) -> None:
    """Prints each category's share accepted, of the saved pages and the written examples."""
    indices = examples.of(*FOLDED)
    right = examples.accepted(indices, logits)
    whole = np.isin(indices, examples.of("pages", "written"))
    for place, name in enumerate(read_json("taxonomy")["categories"]):
        members = right[whole & (examples.category[indices, place] > 0)]
        print(f"{name:24} {members.mean():.3f} of {len(members)}")
