"""The peer: a vectorised SCM (α = 0.5) on the Leuven norms, which prints what `sesamoid score` prints.

It takes arguments of up to three species from one class, with a species or that class as the conclusion.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd

NORMS = Path(__file__).parents[2] / "crates/induction/data/leuven.json"


class Norms(NamedTuple):
    names: list[str]
    classes: list[str]
    similarity: npt.NDArray[np.float64]


def read_norms() -> Norms:
    table = json.loads(NORMS.read_text())["table"]
    items = table["taxonomy"][: len(table["rows"])]
    similarity = np.eye(len(items))
    for item, row in enumerate(table["rows"]):
        earlier = slice(item - len(row), item)
        similarity[item, earlier] = similarity[earlier, item] = np.array(row, dtype=float)
    return Norms([item["name"] for item in items], [item["class"] for item in items], similarity)


def strengths(norms: Norms, arguments: pd.DataFrame) -> npt.NDArray[np.float64]:
    numbers = {name: item for item, name in enumerate(norms.names)}
    # Each distinct list of premises is split and covered once. Repeating a premise changes no maximum.
    list_of_row, lists = pd.factorize(arguments["premises"])
    premises = np.array([([numbers[name] for name in text.split(" + ")] * 3)[:3] for text in lists])
    classes = np.array(norms.classes)
    class_numbers = pd.factorize(classes)[0][premises[:, 0]]
    coverage = np.empty(len(lists))
    for number, name in enumerate(pd.unique(classes)):
        to_members = norms.similarity[:, classes == name]
        coverage[class_numbers == number] = to_members[premises[class_numbers == number]].max(axis=1).mean(axis=1)
    conclusion = arguments["conclusion"].map(numbers).fillna(-1).to_numpy(dtype=int)
    nearest = norms.similarity[premises[list_of_row], conclusion[:, None]].max(axis=1)
    covered = coverage[list_of_row]
    return np.where(conclusion < 0, covered, (nearest + covered) / 2)


if __name__ == "__main__":
    frame = pd.read_csv(sys.argv[1])
    frame.assign(strength=strengths(read_norms(), frame), note="").to_csv(sys.stdout, index=False, float_format="%.6f")
