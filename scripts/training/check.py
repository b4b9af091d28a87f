"""What the trainer's own networks make of pages that they never saw, before and after rounding."""

import json

import numpy as np
import torch

from export import as_shipped
from fitting import opinions
from fusion import Evidence, Fusion
from members import Meaning, Member, Text
from workspace import ROOT, Examples, read_json

TRAINER_OUTPUTS = ROOT / "test" / "classifier" / "trainer-outputs.json"


@torch.no_grad()
def consult(members: list[Member], fusion: Fusion, examples: Examples) -> list[np.ndarray]:
    """Each member's logits, and last the fused chance of each category."""
    everything = np.arange(len(examples.rows))
    logits = [opinions(member, everything) for member in members]
    evidence = Evidence(examples, everything, logits)
    return [*logits, fusion.category(*evidence.of("category", everything)).softmax(1).numpy()]


def round_off(meaning: Meaning, text: Text, bridge: np.ndarray, others: list[Member]) -> None:
    for member in (meaning, text, *others):
        member.table.values = as_shipped(member.table.values)
    text.table.values[~text.tuned] = meaning.table.values[~text.tuned] @ as_shipped(bridge).T


def check(members: list[Member], bridge: np.ndarray, fusion: Fusion) -> None:
    """Prints the cost of int8, and saves the outputs to which tests hold the product's code."""
    examples = Examples(read_json("sets")["checks"])
    for member in members:
        member.read(examples.bag)

    def report(precision: str) -> list[np.ndarray]:
        outputs: list[np.ndarray] = consult(members, fusion, examples)
        right = examples.accepted(np.arange(len(examples.rows)), outputs[-1])
        names = (name for name in examples.names if name != "probes")
        print(precision, *(f"{name} {right[examples.of(name)].mean():.3f}" for name in names))
        return outputs

    report("float32")
    meaning, wide, text, address = members
    assert isinstance(meaning, Meaning) and isinstance(text, Text)
    round_off(meaning, text, bridge, [wide, address])
    for parameter in torch.nn.ModuleList([*members, fusion]).parameters():
        if parameter.ndim == 2:
            parameter.data = torch.from_numpy(as_shipped(parameter.data.numpy()))
    outputs = np.hstack(report("int8"))[examples.of("probes")]
    TRAINER_OUTPUTS.write_text(json.dumps(outputs.astype(float).round(3).tolist()) + "\n")
