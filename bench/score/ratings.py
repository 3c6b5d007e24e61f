"""Times `sesamoid compare` on trials in two conditions, beside pandas doing the same fits, and on the largest files.

    python bench/score/ratings.py target/release/sesamoid

Needs NumPy, pandas, GNU time and prlimit. Each figure is the best of three runs of the whole process,
ours under a cap of 1 GB.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from compare import measure, write_arguments

ARGUMENTS, EACH_PERSON = 2_000, 50
CAPPED = ["prlimit", "--as=1000000000"]
PEER = """
import sys, pandas as pd
trials, scores = pd.read_csv(sys.argv[1]), pd.read_csv(sys.argv[2]).drop_duplicates(["premises", "conclusion"])
items = trials.groupby(["condition", "premises", "conclusion"]).rating.mean().reset_index().merge(scores)
print(items.groupby("condition").apply(lambda one: one.rating.corr(one.strength)))
"""


def write_survey(path: Path, arguments: Path, people: int, questions: int) -> None:
    write_arguments(arguments, 4 * questions)
    listed = pd.read_csv(arguments)
    is_repeat = listed.assign(premises=listed.premises.map(lambda text: str(sorted(text.split(" + "))))).duplicated()
    headers = (listed.premises + " -> " + listed.conclusion)[~is_repeat][:questions]
    answers = np.random.default_rng(2022).integers(1, 8, (people, questions))
    pd.DataFrame(answers, columns=headers).to_csv(path, index_label="participant")


def main(program: str, folder: Path) -> None:
    arguments, scores, trials, output = (folder / f"{name}.csv" for name in ["arguments", "scores", "trials", "output"])
    write_arguments(arguments, ARGUMENTS)
    measure([program, "score", arguments, "--model", "scm"], scores)
    rng = np.random.default_rng(2022)
    for count in [100_000, 1_000_000, 2_000_000]:
        person = np.arange(count) // EACH_PERSON
        rows = pd.read_csv(arguments).iloc[rng.integers(ARGUMENTS, size=count)]
        rows = rows.assign(
            participant=person, condition=np.where(person % 2, "a", "b"), rating=rng.integers(1, 8, count)
        )
        rows.to_csv(trials, index=False)
        command = [*CAPPED, program, "compare", trials, "--model", "scm"]
        print(f"{count:,} rows, pooled:", measure(command, output))
        print(
            f"{count:,} rows, in pandas, given the scores:",
            measure([sys.executable, "-c", PEER, trials, scores], output),
        )
        print(f"{count:,} rows, by condition:", measure([*command, "--by", "condition"], output))
    for people, questions in [(5, 500), (5, 2_500), (5, 4_999), (3_333, 600)]:
        write_survey(trials, arguments, people, questions)
        print(f"A survey of {people:,} people by {questions:,} questions:", measure(command, output))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(temporary))
