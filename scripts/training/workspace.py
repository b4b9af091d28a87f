"""The examples that the TypeScript code wrote, as arrays."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from scipy.sparse import csr_array

ROOT = Path(__file__).parents[2]
WORKSPACE = ROOT / ".cache" / "training"
FOLDS = 5
SECOND_CATEGORY_SHARE = 0.42


def read_json(name: str) -> Any:  # noqa: ANN401
    return json.loads((WORKSPACE / f"{name}.json").read_bytes())


def write_json(name: str, value: object) -> None:
    (WORKSPACE / f"{name}.json").write_text(json.dumps(value))


class Examples:
    """Several sets, one after another. An example is known by its index."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        sets = [read_json(name) for name in names]
        self.rows: list[dict[str, Any]] = [row for rows in sets for row in rows]
        self.source = np.repeat(np.arange(len(sets)), [len(rows) for rows in sets])
        self.fold = np.array([(row["group"] >> 8) % FOLDS for row in self.rows])
        self.english = np.array([row.get("lang", "en") == "en" for row in self.rows])
        taxonomy = read_json("taxonomy")
        self.category = self.one_hot("category", taxonomy["categories"])
        self.also = self.one_hot("also", taxonomy["categories"])
        self.kind = self.one_hot("kind", taxonomy["kinds"])
        self.listed = self.one_hot("listed", taxonomy["categories"])
        self.bags: dict[str, csr_array] = {}

    @cached_property
    def targets(self) -> np.ndarray:
        """The share of each category in each example's label."""
        second = SECOND_CATEGORY_SHARE * self.also
        return self.category * (1 - second.sum(1, keepdims=True)) + second

    def of(self, *names: str) -> np.ndarray:
        return np.flatnonzero(np.isin(self.source, [self.names.index(name) for name in names]))

    def one_hot(self, field: str, ids: list[str]) -> np.ndarray:
        places = {name: place for place, name in enumerate(ids)}
        chosen = [places.get(row.get(field, ""), -1) for row in self.rows]
        return np.eye(len(ids) + 1, len(ids), dtype=np.float32)[chosen]

    def column(self, field: str, indices: np.ndarray) -> np.ndarray:
        return np.array([self.rows[index][field] for index in indices], np.float32)

    def bag(self, name: str) -> csr_array:
        """A row an example. Its columns are hashes or lexicon rows, in the order written."""
        if name not in self.bags:
            starts, ids, weights = (self.read(f"{name}.{p}") for p in ("starts", "ids", "weights"))
            ends = np.cumsum(np.concatenate([[0], *(np.diff(part) for part in starts)]))
            arrays = np.concatenate(weights), np.concatenate(ids).astype(np.int64), ends
            self.bags[name] = csr_array(arrays, shape=(len(self.rows), 2**32))
        return self.bags[name]

    def read(self, array: str) -> list[np.ndarray]:
        paths = (WORKSPACE / f"{name}.safetensors" for name in self.names)
        return [safe_open(path, "np").get_tensor(array) for path in paths]

    def accepted(self, indices: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """Whether each example's best-scored category is one of its two."""
        best = scores[:, : self.category.shape[1]].argmax(1)
        return self.category[indices, best] + self.also[indices, best] > 0
