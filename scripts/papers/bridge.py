"""Reads a job from standard input, hands it to a module's `fit`, and prints what that returns."""

import base64
import importlib
import json
import sys
from typing import Any

import numpy as np
from scipy.sparse import csr_array


def unpacked(value: dict[str, Any]) -> object:
    if "base64" in value:
        return np.frombuffer(bytearray(base64.b64decode(value["base64"])), value["dtype"])
    if "starts" in value:
        arrays = value["weights"], value["columns"], value["starts"]
        return csr_array(arrays, shape=(len(value["starts"]) - 1, value["width"]))
    return value


job = json.load(sys.stdin, object_hook=unpacked)
result = importlib.import_module(sys.argv[1]).fit(**job)
json.dump(result, sys.stdout, default=lambda array: array.tolist(), allow_nan=False)
