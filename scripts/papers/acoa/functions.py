"""Standard functions, each with a minimum of 0, on which to try the optimisers."""

import numpy as np

from acoa.searches import SEARCHES, Cost

BOUND = 5
FUNCTIONS: dict[str, Cost] = {
    "Sphere": lambda x: float(x @ x),
    "Sphere, centred on 2": lambda x: float((x - 2) @ (x - 2)),
    "Rastrigin": lambda x: float(np.sum(x**2 + 10 - 10 * np.cos(2 * np.pi * x))),
    "Rosenbrock": lambda x: float(np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)),
}


def fit(optimiser: str, size: int, budget: int, seeds: list[int]) -> dict[str, list[float]]:
    search = SEARCHES[optimiser]
    return {
        name: [cost(search(cost, size, BOUND, budget, np.random.default_rng(s))) for s in seeds]
        for name, cost in FUNCTIONS.items()
    }
