"""Writes the trained weights to models/, as int8 in safetensors files."""

import hashlib
import json

import numpy as np
import torch
from safetensors.numpy import save

from workspace import ROOT

MODELS = ROOT / "models"

Arrays = dict[str, np.ndarray]


def quantized(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Int8 values, and a scale for each row."""
    scales = np.maximum(np.abs(matrix).max(1), 1e-12).astype(np.float32) / 127
    return np.round(matrix / scales[:, None]).astype(np.int8), scales


def as_shipped(matrix: np.ndarray) -> np.ndarray:
    values, scales = quantized(matrix)
    return values * scales[:, None]


def layers(module: torch.nn.Module) -> Arrays:
    """A module's parameters, with each LSTM's two biases added into one."""
    arrays: Arrays = {}
    for name, parameter in module.state_dict().items():
        key = name.replace("bias_ih", "bias").replace("bias_hh", "bias")
        arrays[key] = arrays.get(key, 0) + parameter.numpy()
    return arrays


def write_models(files: dict[str, Arrays], facts: dict[str, object]) -> None:
    """Every matrix is quantized. The version is a digest of all that decides a verdict."""
    digests = {}
    for name, arrays in files.items():
        stored: Arrays = {}
        for key, array in arrays.items():
            if array.ndim == 2:
                stored[key], stored[f"{key}.scales"] = quantized(array)
            else:
                stored[key] = array
        content = save({key: np.ascontiguousarray(array) for key, array in stored.items()})
        (MODELS / f"{name}.bin").write_bytes(content)
        digests[f"{name}.bin"] = hashlib.sha256(content).hexdigest()
    manifest = {**facts, "sha256": digests}
    everything = json.dumps(manifest).encode() + (MODELS / "sites.tsv").read_bytes()
    version = hashlib.sha256(everything).hexdigest()[:10]
    (MODELS / "model.json").write_text(
        json.dumps({"version": version, **manifest}, indent=2) + "\n"
    )
