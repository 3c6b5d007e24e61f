"""Times `sesamoid score` beside a NumPy SCM on 1,000,000 arguments, and `sesamoid pairs`.

    python bench/score/compare.py target/release/sesamoid

Needs NumPy, pandas and GNU time. Each figure is the best of three runs of the whole process.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from numpy_scm import read_norms

ANIMAL_CLASSES = ["mammal", "bird", "fish", "insect", "reptile"]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.cpu_seconds:.2f} s of CPU, {self.megabytes:.0f} MB"


def write_arguments(path: Path, count: int) -> None:
    norms, rng = read_norms(), random.Random(2022)
    items = list(zip(norms.names, norms.classes, strict=True))
    members = {wanted: [name for name, of in items if of == wanted] for wanted in ANIMAL_CLASSES}
    with path.open("w") as file:
        file.write("premises,conclusion\n")
        for general in rng.choices(ANIMAL_CLASSES, k=count):
            specific, *premises = rng.sample(members[general], rng.randint(2, 4))
            file.write(f"{' + '.join(premises)},{general if rng.random() < 0.25 else specific}\n")


def measure(command: list[str | Path], output: Path) -> Cost:
    def once() -> Cost:
        with output.open("w") as file:
            start = time.perf_counter()
            # Through `time`, because a child of this process would inherit its peak memory.
            done = subprocess.run(["time", "-f", "%U %S %M", *command], stdout=file, stderr=subprocess.PIPE, check=True)
        user, system, kilobytes = map(float, done.stderr.split()[-3:])
        return Cost(time.perf_counter() - start, user + system, kilobytes / 1000)

    return min(once() for _ in range(3))


def main(program: str, folder: Path) -> None:
    arguments, ours, theirs = (folder / name for name in ["arguments.csv", "ours.csv", "theirs.csv"])
    print("1,100 pairs:", measure([program, "pairs"], ours))
    for count in [100_000, 1_000_000]:
        write_arguments(arguments, count)
        cost = measure([program, "score", arguments, "--model", "scm"], ours)
        print(f"sesamoid, {count:,} arguments: {cost}")
    peer = measure([sys.executable, Path(__file__).with_name("numpy_scm.py"), arguments], theirs)
    print(f"NumPy, {count:,} arguments: {peer}\nsesamoid is {peer.seconds / cost.seconds:.1f} times as fast")
    left, right = pd.read_csv(ours), pd.read_csv(theirs)
    assert left.drop(columns="strength").equals(right.drop(columns="strength"))
    # A sum in another order can round the sixth decimal the other way.
    np.testing.assert_allclose(left["strength"], right["strength"], rtol=0, atol=1.01e-6)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(temporary))
