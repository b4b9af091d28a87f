"""What each member is trained on, and for how long."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from fitting import Diet, finish, fit, opinions, report
from members import CATEGORIES, Meaning, Member, Text, Wide
from tables import Table
from word_vectors import english_rows, glove_vectors, ridge
from workspace import Examples

CLEAN: Diet = {"crawl": 1, "foreign": 1, "openings": 0.5, "links": 2, "vocabulary": 3}
LIKE_INPUT: Diet = {"pages": 3, "page_titles": 2, "page_parts": 0.5, "written": 2}
TUTORS_DIET: Diet = CLEAN | {"mapped": 0.4, "addresses": 0.08}
TUTORS_WEIGHT = 0.6

WIDE_CANDIDATES = 600_000
WIDE_FEATURES = 76_000
TUNED_WORDS = 12_000


@dataclass(frozen=True)
class Course:
    """First the large sets; then, more gently, those that look like the product's input."""

    grounding: Diet
    grounding_epochs: int
    finishing: Diet
    finishing_epochs: int
    finishing_pace: float


COURSES = {
    "meaning": Course(
        CLEAN | {"mapped": 0.5, "addresses": 0.08, "unlabelled": 1},
        6,
        CLEAN | LIKE_INPUT | {"mapped": 0.05, "addresses": 0.01},
        2,
        0.5,
    ),
    "wide": Course(
        CLEAN | {"mapped": 0.5, "addresses": 0.1, "unlabelled": 1},
        3,
        CLEAN | LIKE_INPUT | {"mapped": 0.03},
        2,
        1,
    ),
    "text": Course(
        CLEAN | {"links": 1, "vocabulary": 1, "mapped": 0.2, "unlabelled": 0.4},
        3,
        LIKE_INPUT | {"crawl": 0.3, "foreign": 0.3, "links": 0.5, "vocabulary": 1},
        1,
        0.4,
    ),
    "url": Course(
        {"addresses": 1, "crawl": 2, "foreign": 2, "links": 3, "mapped": 0.1},
        2,
        {"pages": 2, "written": 1, "crawl": 1, "foreign": 1, "links": 1, "addresses": 0.05},
        1,
        0.5,
    ),
}


def school(name: str, member: Member, examples: Examples) -> np.ndarray:
    """Trains a member, and gives its opinions of the folded sets as if it had never seen them."""
    course = COURSES[name]
    member.read(examples.bag)
    fit(member, examples, course.grounding, course.grounding_epochs)
    unseen = finish(
        member, examples, course.finishing, course.finishing_epochs, course.finishing_pace
    )
    report(name, examples, unseen)
    return unseen


def tutor(examples: Examples, meanings: np.ndarray, roomy: Wide) -> None:
    """Two tutors label the unlabelled texts, and get half the say on the noisy ones."""
    indices = examples.of("unlabelled", "mapped")
    logits = np.zeros((len(indices), CATEGORIES), np.float32)
    for member in (Meaning(meanings), roomy):
        member.read(examples.bag)
        fit(member, examples, TUTORS_DIET, 3)
        logits += TUTORS_WEIGHT * opinions(member, indices)[:, :CATEGORIES]
    own = examples.targets[indices] / 2
    examples.targets[indices] = own + softmax(logits, 1) * (1 - own.sum(1, keepdims=True))


def roomy_wide(examples: Examples) -> Wide:
    """A wide model with far more features than can ship."""
    bags = examples.bag("wide")
    times = np.array([TUTORS_DIET.get(name, 0) for name in examples.names])[examples.source]
    hashes, places = np.unique(bags.indices, return_inverse=True)
    counts = np.bincount(places, np.repeat(times, np.diff(bags.indptr)))
    common = np.sort(np.argsort(-counts, kind="stable")[:WIDE_CANDIDATES])
    return Wide(hashes[common], np.log(times.sum() / (counts[common] + 1)).astype(np.float32))


def pruned(roomy: Wide) -> Wide:
    """An untrained model of the features that were worth most: weighty, and often met."""
    rarities = roomy.rarities
    worth = np.linalg.norm(roomy.table.values, axis=1) * rarities * np.exp(-rarities / 2)
    kept = np.sort(np.argsort(-worth)[:WIDE_FEATURES])
    return Wide(roomy.hashes[kept], rarities[kept])


def new_text(meanings: Table) -> tuple[Text, np.ndarray]:
    """Common words get GloVe's vector. The rest get theirs from their meaning, over a bridge."""
    glove = glove_vectors()
    known = english_rows()[glove[english_rows()].any(1)]
    bridge = ridge(meanings.values[known[TUNED_WORDS // 4 :]], glove[known[TUNED_WORDS // 4 :]])
    tuned = np.isin(np.arange(len(glove)), known[:TUNED_WORDS])
    return Text(np.where(tuned[:, None], glove, meanings.values @ bridge), tuned), bridge.T
