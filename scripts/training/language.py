"""A linear model that tells a page's language from its spelling."""

from collections import Counter

import numpy as np

from fitting import cross_entropy, random
from tables import Table, bucketed, unit_rows
from workspace import Examples

BUCKETS = 2**13
FEWEST_EXAMPLES = 250
EPOCHS = 4


def fit_languages(examples: Examples) -> tuple[list[str], np.ndarray]:
    """The languages that it knows, and a table with a column for each."""
    bags = bucketed(unit_rows(examples.bag("spelling")), BUCKETS)
    spelled = np.flatnonzero(np.diff(bags.indptr))
    spoken = np.array([row.get("lang", "")[:2] for row in examples.rows])
    counts = Counter(spoken[spelled].tolist())
    languages = sorted(name for name, count in counts.items() if name and count >= FEWEST_EXAMPLES)
    indices = spelled[np.isin(spoken[spelled], languages)]
    table = Table(np.zeros((BUCKETS, len(languages))), rate=1)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(indices), len(indices) // 64):
            targets = (spoken[batch, None] == np.array(languages)).astype(np.float32)
            cross_entropy(table(bags[batch]), targets).backward()
            table.step(1)
    return languages, table.values
