"""What every classifier gives back: its scores, its size and its latency."""

import time
from collections.abc import Callable
from typing import TypedDict

import numpy as np

TIMED_EXAMPLES = 20


class Fitted(TypedDict):
    scores: np.ndarray
    megabytes: float
    milliseconds: float


def fitted(score: Callable[[np.ndarray], np.ndarray], test: np.ndarray, weights: int) -> Fitted:
    """`score` gives the scores of some examples, which it knows by their indices."""
    scores = score(test)
    times = []
    for index in np.resize(test, TIMED_EXAMPLES):
        start = time.process_time()
        score(np.array([index]))
        times.append(time.process_time() - start)
    return Fitted(scores=scores, megabytes=weights * 4e-6, milliseconds=1e3 * np.median(times))
