"""The peer: a vectorised `features` with its default settings, on the bundled table and the Leuven norms.

It takes what numpy_scm.py takes, with a column that gives each property's kind.
"""

import json
import sys
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd

import numpy_scm

FEATURES = Path(__file__).parents[2] / "public/data/features.json"
MIXTURE, DISCOUNT, SLIP, POWER = 0.5, 0.1, 0.012, 0.5
ASPECTS = {"anatomy": {"kinship", "body"}, "behaviour": {"habitat", "movement", "feeding", "habits"}}
KINDS = ["blank", *ASPECTS]
# Enough rows to hide Python's overhead, and few enough to stay in the processor's cache.
ROWS_AT_A_TIME = 64


def strengths(norms: numpy_scm.Norms, arguments: pd.DataFrame) -> npt.NDArray[np.float64]:
    table = json.loads(FEATURES.read_text())["table"]
    features, numbers = table["features"], {thing["name"]: row for row, thing in enumerate(table["things"])}
    degrees = np.zeros((len(numbers), len(features)))
    for column, feature in enumerate(features):
        for degree, steps in feature["holders"]:
            degrees[np.cumsum(steps), column] = degree
    ratios = (SLIP + (1 - SLIP) * degrees) / (SLIP + (1 - SLIP) * degrees.mean(axis=0))
    # The last row stands for no premise.
    ratios = np.vstack([ratios, np.ones(len(features))])
    for name in set(arguments["conclusion"]) - set(numbers):
        members = [numbers[item] for item, of in zip(norms.names, norms.classes, strict=True) if of == name]
        numbers[name] = len(degrees)
        degrees = np.vstack([degrees, degrees[members].mean(axis=0)])
    suits = [[kind == "blank" or feature["aspect"] in ASPECTS[kind] for feature in features] for kind in KINDS]
    priors = np.array([feature["weight"] for feature in features]) * np.where(suits, 1, DISCOUNT)

    list_of_row, lists = pd.factorize(arguments["premises"])
    premises = np.array([([numbers[name] for name in text.split(" + ")] + [-1, -1])[:3] for text in lists])[list_of_row]
    conclusions = arguments["conclusion"].map(numbers).to_numpy()
    kinds = arguments["kind"].map(KINDS.index).to_numpy()
    shared = np.empty(len(arguments))
    for start in range(0, len(arguments), ROWS_AT_A_TIME):
        rows = slice(start, start + ROWS_AT_A_TIME)
        weights = priors[kinds[rows]]
        for premise in premises[rows].T:
            weights *= ratios[premise]
        shared[rows] = np.einsum("ij,ij->i", weights, degrees[conclusions[rows]]) / weights.sum(axis=1)
    odds = MIXTURE * np.where(kinds == 0, 1, DISCOUNT)
    scm_share = odds / (odds + 1 - MIXTURE)
    return (1 - scm_share) * shared**POWER + scm_share * numpy_scm.strengths(norms, arguments)


if __name__ == "__main__":
    frame = pd.read_csv(sys.argv[1])
    scored = frame.assign(strength=strengths(numpy_scm.read_norms(), frame), note="the features are model-labelled")
    scored.drop(columns="kind").to_csv(sys.stdout, index=False, float_format="%.6f")
