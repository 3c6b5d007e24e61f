"""Times `sesamoid score --model features` beside a NumPy version on 100,000 arguments, and weighs the table.

    python bench/score/features.py target/release/sesamoid

Needs NumPy, pandas and GNU time. Each figure is the best of three runs of the whole process.
"""

import gzip
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from compare import measure, write_arguments
from numpy_features import FEATURES, KINDS

COUNT = 100_000


def main(program: str, folder: Path) -> None:
    arguments, ours, theirs = (folder / name for name in ["arguments.csv", "ours.csv", "theirs.csv"])
    print(f"features.json: {len(gzip.compress(FEATURES.read_bytes())) / 1000:.0f} kB gzipped")
    write_arguments(arguments, COUNT)
    kinds = np.random.default_rng(1994).choice(KINDS, COUNT)
    pd.read_csv(arguments).assign(kind=kinds).to_csv(arguments, index=False)
    peer = measure([sys.executable, Path(__file__).with_name("numpy_features.py"), arguments], theirs)
    print(f"NumPy, on leuven: {peer}")
    # The peer has only the ratings, so the two are checked against each other on those.
    for source in ["everyday", "leuven"]:
        cost = measure([program, "score", arguments, "--model", "features", "--similarity", source], ours)
        print(f"sesamoid, on {source}: {cost}; {peer.seconds / cost.seconds:.1f} times as fast")
    np.testing.assert_allclose(pd.read_csv(ours)["strength"], pd.read_csv(theirs)["strength"], rtol=0, atol=1.01e-6)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(temporary))
