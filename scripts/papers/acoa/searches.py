"""Optimisers that need no gradient. Each looks for a minimum within ±bound on every axis."""

from collections.abc import Callable
from functools import partial

import numpy as np

Cost = Callable[[np.ndarray], float]

POPULATION = 20
#: Hashim and others' constants for Archimedes optimisation.
EXPLORING, EXPLOITING, PULL, TURNING = 2, 6, 2, 0.5


def random_search(
    cost: Cost, size: int, bound: float, budget: int, random: np.random.Generator
) -> np.ndarray:
    return min((random.uniform(-bound, bound, size) for _ in range(budget)), key=cost)


def archimedes(
    cost: Cost, size: int, bound: float, budget: int, random: np.random.Generator, *, caviar: bool
) -> np.ndarray:
    """With `caviar`, an exploring object starts from a regression on its last two places."""
    shape = POPULATION, size
    places, accelerations = random.uniform(-bound, bound, (2, *shape))
    densities, volumes = random.random((2, *shape))
    costs = np.array([cost(place) for place in places])
    earlier = [places, places]
    rounds = budget // POPULATION - 1
    for step in range(1, rounds + 1):
        best = costs.argmin()
        densities += random.random((POPULATION, 1)) * (densities[best] - densities)
        volumes += random.random((POPULATION, 1)) * (volumes[best] - volumes)
        transfer = np.exp(step / rounds - 1)
        spread = np.exp(1 - step / rounds) - step / rounds
        exploring = transfer <= 0.5

        met = random.integers(POPULATION, size=POPULATION) if exploring else [best]
        forces = (densities[met] + volumes[met] * accelerations[met]) / (densities * volumes)
        accelerations = 0.9 * (forces - forces.min()) / np.ptp(forces) + 0.1
        strides = random.random(shape) * accelerations * spread
        if exploring:
            start = (earlier[0] + earlier[1]) / 2 if caviar else places
            moved = start + EXPLORING * strides * (random.permutation(places) - start)
        else:
            ways = np.where(2 * random.random(shape) - TURNING <= 0.5, 1, -1)
            aim = min(1, PULL * transfer) * places[best]
            moved = places[best] + ways * EXPLOITING * strides * (aim - places)

        moved = moved.clip(-bound, bound)
        moved_costs = np.array([cost(place) for place in moved])
        earlier = [places, earlier[0]]
        places = np.where((moved_costs < costs)[:, None], moved, places)
        costs = np.minimum(moved_costs, costs)
    return np.asarray(places[costs.argmin()])


SEARCHES: dict[str, Callable[..., np.ndarray]] = {
    "acoa": partial(archimedes, caviar=True),
    "aoa": partial(archimedes, caviar=False),
    "random": random_search,
}
