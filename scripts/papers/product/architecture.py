"""The product's members on another task. Their log probabilities are averaged."""

import numpy as np
import torch
from safetensors.numpy import load_file
from scipy.sparse import csr_array

from descent import batches
from export import MODELS
from fitted import Fitted, fitted
from fitting import opinions
from members import Address, Meaning, Member, Text, Wide

BATCH_SIZE = 32


def shipped(file: str, name: str) -> np.ndarray:
    arrays = load_file(MODELS / f"{file}.bin")
    return np.asarray(arrays[name] * arrays[f"{name}.scales"][:, None])


def new_member(name: str, bags: dict[str, csr_array], training: int) -> Member:
    if name == "url":
        return Address()
    if name == "meaning":
        return Meaning(shipped("meaning", "table"))
    if name == "wide":
        hashes, counts = np.unique(bags["wide"][:training].indices, return_counts=True)
        return Wide(hashes[counts > 1], np.log(training / counts[counts > 1]).astype(np.float32))
    places = load_file(MODELS / "text.bin")["places"]
    vectors = shipped("meaning", "table") @ shipped("text", "bridge").T
    vectors[places > 0] = shipped("text", "glove")
    return Text(vectors, places > 0)


def train(member: Member, labels: np.ndarray, classes: int, epochs: int) -> None:
    lengths = np.diff(member.bags.indptr)[: len(labels)].clip(max=Text.TRAINING_LENGTH)
    served = batches(lengths * isinstance(member, Text), BATCH_SIZE, epochs)
    optimizer = torch.optim.AdamW(member.parameters(), fused=True)
    targets = torch.from_numpy(labels).long()
    for step, batch in enumerate(served):
        pace = min(1, 2 * (1 - step / len(served)))
        optimizer.param_groups[0]["lr"] = pace * member.rate
        loss = torch.nn.functional.cross_entropy(member(batch)[:, :classes], targets[batch])
        # A batch of empty texts has no gradient.
        if loss.requires_grad:
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            member.table.step(pace)
    member.eval()


def fit(
    members: list[str],
    bags: dict[str, csr_array],
    labels: np.ndarray,
    classes: int,
    epochs: int,
    seed: int,
) -> Fitted:
    torch.manual_seed(seed)
    trained = [new_member(name, bags, len(labels)) for name in members]
    for member in trained:
        member.read(bags.__getitem__)
        train(member, labels, classes, epochs)

    def score(indices: np.ndarray) -> np.ndarray:
        logits = np.stack([opinions(member, indices) for member in trained])
        return np.asarray(torch.from_numpy(logits[:, :, :classes]).log_softmax(2).mean(0))

    weights = sum(
        member.table.values.size + sum(each.numel() for each in member.parameters())
        for member in trained
    )
    return fitted(score, np.arange(len(labels), trained[0].bags.shape[0]), weights)
