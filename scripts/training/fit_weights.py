"""Trains the four members, their fusion and the language model, and writes them to models/."""

import numpy as np
import torch
from safetensors.numpy import load_file

from check import check
from export import layers, write_models
from fitting import report, report_categories
from fusion import Fusion
from language import fit_languages
from members import Address, Meaning
from schooling import new_text, pruned, roomy_wide, school, tutor
from word_vectors import meaning_vectors
from workspace import WORKSPACE, Examples, read_json


def main() -> None:
    torch.manual_seed(0)
    examples = Examples(read_json("sets")["training"])
    vectors, roomy = meaning_vectors(examples), roomy_wide(examples)
    tutor(examples, vectors, roomy)
    meaning = Meaning(vectors)
    opinions = [school("meaning", meaning, examples)]
    wide, address = pruned(roomy), Address()
    text, bridge = new_text(meaning.table)
    for name, member in {"wide": wide, "text": text, "url": address}.items():
        opinions.append(school(name, member, examples))
    fusion = Fusion(examples, opinions)
    report("fused", examples, fusion.unseen)
    report_categories(examples, fusion.unseen)
    languages, spellings = fit_languages(examples)

    rarities = np.array([entry["rarity"] for entry in read_json("lexicon")], np.float32)
    lexicon = load_file(WORKSPACE / "lexicon.safetensors")
    files = {
        "lexicon": lexicon | {"rarities": rarities, "spellings": spellings},
        "segmenter": load_file(WORKSPACE / "segmenter.safetensors"),
        "meaning": layers(meaning) | {"table": meaning.table.values},
        "wide": layers(wide)
        | {
            "hashes": wide.hashes.astype(np.uint32),
            "rarities": wide.rarities,
            "table": wide.table.values,
        },
        "text": layers(text)
        | {
            "places": (np.cumsum(text.tuned) * text.tuned).astype(np.uint16),
            "glove": text.table.values[text.tuned],
            "bridge": bridge,
        },
        "url": layers(address) | {"table": address.table.values},
        "fusion": layers(fusion),
    }
    write_models(files, {"unsureBelow": round(fusion.threshold, 2), "languages": languages})
    check([meaning, wide, text, address], bridge, fusion)


if __name__ == "__main__":
    main()
