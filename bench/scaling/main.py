"""Takes each command, and each analysis of the page's, through a usual input and 10 and 100 times it.

It needs NumPy, pandas, SciPy and GNU time. Times are processor seconds of a whole process, and the best of the runs.
Growth is the last time over the one before, for ten times the input.
"""

import argparse
import json
import os
import re
import secrets
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from inputs import Inputs

HERE = Path(__file__).resolve().parent


class Case(NamedTuple):
    """Each line is made from a size. `first` is not timed. The peer's strengths, if it prints any, must be ours."""

    name: str
    usual: int
    line: Callable[[int], str]
    peer: Callable[[int], str] | None = None
    first: Callable[[int], str] | None = None


def commands(files: Inputs) -> Iterator[Case]:
    arguments, trials, features, square = files.arguments, files.trials, files.features, files.square

    def rated(count: int, words: str | int = "leuven") -> str:
        return arguments(count, words, "rating") + " --scale 1:7"

    def scores(count: int, flags: str, words: str | int = "leuven", column: str = "") -> str:
        return f"sesamoid score {arguments(count, words, column)} --model {flags}"

    yield Case("score scm: rows", 10_000, lambda n: scores(n, "scm"), lambda n: f"numpy_scm.py {arguments(n)}")
    yield Case(
        "score features: rows",
        1_000,
        lambda n: scores(n, "features --similarity leuven", column="kind"),
        lambda n: f"numpy_features.py {arguments(n, 'leuven', 'kind')}",
    )
    yield Case("score bayes, θ: rows", 1_000, lambda n: scores(n, "bayes --theta 0.5"))
    for model in ["scm", "bayes", "features"]:
        flags = f"{model} --similarity everyday"
        yield Case(f"score {model} on everyday: rows", 1_000, lambda n, flags=flags: scores(n, flags, "everyday"))
    yield Case(
        "score bayes, θ, 1,000 rows: items",
        30,
        lambda n: scores(1_000, f"bayes --theta 0.5 --similarity {features(n)}", n),
        lambda n: f"peers.py bayes {features(n)} {arguments(1_000, n)}",
    )
    yield Case(
        "read a square table: items",
        30,
        lambda n: scores(1, f"scm --similarity {square(n)}", n),
        lambda n: f"peers.py square {square(n)}",
    )
    yield Case("pairs: count", 10, lambda n: f"sesamoid pairs --count {n} --seed {files.seed}")
    yield Case("pairs: items", 30, lambda n: f"sesamoid pairs --similarity {features(n)}")
    yield Case("pairs, crossed: items", 30, lambda n: f"sesamoid pairs --design crossed --similarity {features(n)}")
    yield Case(
        "pairs, typicality: items",
        30,
        lambda n: f"sesamoid pairs --phenomenon typicality --similarity {features(n)}",
        lambda n: f"peers.py typicality {features(n)}",
    )
    yield Case("inspect: trials", 10_000, lambda n: f"sesamoid inspect {trials(n)}")
    yield Case(
        "compare --by: trials",
        10_000,
        lambda n: f"sesamoid compare {trials(n)} --model scm --by condition",
        lambda n: f"peers.py correlations {trials(n)} scores.csv",
        lambda n: f"sesamoid score {trials(n)} --model scm | awk '!seen[$0]++' > scores.csv",
    )

    def report(count: int) -> str:
        return f"sesamoid compare {trials(count)} --model scm maxsim bayes --by condition --out out-{count}"

    yield Case("compare --out: trials", 10_000, report)
    yield Case("rerun: trials", 10_000, lambda n: f"sesamoid rerun out-{n}", first=report)
    yield Case("compare a survey: people", 30, lambda n: f"sesamoid compare {files.survey(n, 600)} --model scm")
    yield Case("compare a survey: questions", 49, lambda n: f"sesamoid compare {files.survey(30, n)} --model scm")
    yield Case("compare --fit theta: rows", 100, lambda n: f"sesamoid compare {rated(n)} --model bayes --fit theta")
    yield Case("explain: rows", 50, lambda n: f"sesamoid explain {rated(n)}")
    yield Case("explain on everyday: rows", 50, lambda n: f"sesamoid explain {rated(n, 'everyday')}")
    yield Case("explain --fit theta: rows", 10, lambda n: f"sesamoid explain {rated(max(n, 30))} --fit theta")
    yield Case(
        "explain --fit theta, 100 rows: items",
        30,
        lambda n: f"sesamoid explain {rated(100, n)} --fit theta --similarity {features(n)}",
        lambda n: f"peers.py grid {features(n)} {arguments(100, n, 'rating')}",
    )
    yield Case("explain --against: rows", 100, lambda n: f"sesamoid explain {rated(n)} --against scm")
    yield Case("eval: pairs", 100, lambda n: f"sesamoid eval --model scm --pairs {files.pairs(n)} --out out")
    yield Case("eval: items", 30, lambda n: f"sesamoid eval --model scm --similarity {features(n)} --out out")
    yield Case("site: trials", 10_000, lambda n: f"sesamoid site --out site-{n} {trials(n)}")
    for fixed in ["reproduce --out out", "reproduce --study 2024", "benchmark", "eval --model bayes --out out"]:
        yield Case(fixed, 0, lambda _, fixed=fixed: f"sesamoid {fixed}")


def language_models(files: Inputs) -> Iterator[Case]:
    """Each includes loading the weights. The first run downloads them, and only one row reads the answer cache."""
    gpt2 = "--model gpt2"
    embedded = "--model scm --similarity sentence-transformers/all-MiniLM-L6-v2"

    def cached(count: int) -> str:
        return f"cached score {files.arguments(count)} {gpt2}"

    def embed(count: int) -> str:
        return f"sesamoid score {files.arguments(100, count)} {embedded} --taxonomy {files.taxonomy(count)}"

    def rate(count: int) -> str:
        items = round((1 + (1 + 8 * count) ** 0.5) / 2)
        return f"sesamoid similarities {gpt2} --taxonomy {files.taxonomy(items)} --within thing"

    check = f"sesamoid check {gpt2}"
    yield Case("gpt2, check", 0, lambda _: check, first=lambda _: check)
    yield Case("gpt2, score: rows", 5, lambda n: f"sesamoid score {files.arguments(n)} {gpt2}")
    yield Case("gpt2, score from the cache: rows", 5, cached, first=cached)
    yield Case("gpt2, serve: rows", 5, lambda n: f"serving {files.arguments(n)}")
    yield Case("gpt2, eval: pairs", 3, lambda n: f"sesamoid eval {gpt2} --pairs {files.pairs(n)} --out out")
    yield Case("gpt2, similarities: pairs", 1, rate)
    yield Case("minilm, 100 rows: items", 30, embed, first=lambda _: embed(30))


def analyses(files: Inputs) -> Iterator[Case]:
    """Each includes opening its files."""

    def page(work: str, key: str, path: str, more: str = "") -> str:
        return f"page {work} {path} {key}{path.removesuffix('.csv')} {more}"

    def draw(name: str, path: str, more: str = "") -> str:
        return page("draw", f"name={name} model=own:", path, more)

    def rated(count: int, words: str | int = "leuven") -> str:
        return files.arguments(count, words, "rating")

    def own_source(count: int) -> str:
        return f"{files.features(count)} models=all:own:features-{count}"

    def play(count: int) -> str:
        first, second, third = files.items(3)
        return page("play", "source=own:", files.features(count), f"premises={first}+{second} conclusion={third}")

    yield Case("page, open: trials", 10_000, lambda n: f"page open {files.trials(n)}")
    yield Case("page, open a square table: items", 30, lambda n: f"page open {files.square(n)}")
    yield Case("page, report: trials", 10_000, lambda n: draw("dataset", files.trials(n)))
    yield Case("page, report: rows", 100, lambda n: draw("dataset", rated(n)))
    yield Case("page, report on everyday: rows", 100, lambda n: draw("dataset", rated(n, "everyday")))
    yield Case("page, report: pairs", 100, lambda n: draw("dataset", files.pairs(n)))
    yield Case("page, report on 100 rows: items", 30, lambda n: draw("dataset", rated(100, n), own_source(n)))
    yield Case("page, explanation: rows", 50, lambda n: draw("explanation", rated(n)))
    yield Case("page, contrast: rows", 100, lambda n: draw("contrast", rated(n)))
    yield Case("page, fit: trials", 10_000, lambda n: page("draw", "name=fit other=own:", files.trials(n)))
    yield Case("page, pairs: items", 30, lambda n: draw("pairs", files.features(n)))
    yield Case("page, download: trials", 10_000, lambda n: page("download", "name=dataset model=own:", files.trials(n)))
    yield Case("page, export: trials", 10_000, lambda n: page("export", "data=", files.trials(n)))
    yield Case("page, playground: items", 30, play)
    yield Case("page, a class: students", 30, lambda n: f"page teach students={n} seed={files.seed}")
    yield Case("page, all of the site's own figures", 0, lambda _: "page site")


def build_page() -> str:
    command = ["cargo", "bench", "--workspace", "--bench", "page", "--no-run", "--message-format=json"]
    messages = subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return next(filter(None, (json.loads(line).get("executable") for line in messages if '"page"' in line)))


def measure(line: str, programs: dict[str, str], runs: int, output: str) -> tuple[float, float]:
    """Seconds and megabytes. It goes through `time`, because a child of this process would inherit its peak memory."""
    name, rest = line.split(" ", 1)
    program = programs.get(name, shlex.join([sys.executable, str(HERE / name)]))
    costs = []
    for _ in range(runs):
        shell = f"({{ env time -o cost -f '%U %S %M' {program} {rest}; }}) > {output}"
        done = subprocess.run(shell, shell=True, stderr=subprocess.PIPE, text=True, check=False)
        # A command ends with 1 if some row has no answer: `features` lacks some words, and GPT-2 cannot give ratings.
        if done.returncode and not re.search("of the rows could not be scored|pairs have no rating", done.stderr):
            sys.exit(f"{line}\n{done.stderr}")
        user, system, kilobytes = map(float, Path("cost").read_text().split()[-3:])
        costs.append((user + system, kilobytes / 1000))
    return min(costs)


def run(case: Case, programs: dict[str, str], runs: int) -> str:
    sizes, costs = sorted({case.usual * factor for factor in [1, 10, 100]}), []
    for size in sizes:
        if case.first:
            measure(case.first(size), programs, 1, "first")
        costs.append(measure(case.line(size), programs, runs, "ours"))
    row = f"{case.name:40}{case.usual or '':>7}" + "".join(f"{time:7.2f} s{memory:5.0f} MB" for time, memory in costs)
    if len(costs) > 1:
        row += f"{costs[-1][0] / max(costs[-2][0], 0.01):7.1f}"
    if case.peer:
        time, memory = measure(case.peer(sizes[-1]), programs, runs, "theirs")
        row += f"{time:7.2f} s{memory:5.0f} MB{time / costs[-1][0]:6.1f}"
        if Path("theirs").read_text().startswith("premises,"):
            # A sum in another order can round the sixth decimal the other way.
            np.testing.assert_allclose(*(pd.read_csv(one).strength for one in ["ours", "theirs"]), atol=1.01e-6)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=os.path.abspath)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the rows to run")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--page", type=os.path.abspath, help="page.rs, if it is already built")
    given = parser.parse_args()
    files = Inputs(given.seed)
    every_case = [*commands(files), *analyses(files), *language_models(files)]
    cases = [case for case in every_case if re.search(given.only, case.name)]
    caches = {"sesamoid": "$(mktemp -d -p .)", "cached": "kept"}
    programs = {name: f"env SESAMOID_CACHE={cache} {shlex.quote(given.program)}" for name, cache in caches.items()}
    programs["serving"] = f"{shlex.join([sys.executable, str(HERE / 'visit.py')])} {shlex.quote(given.program)}"
    if any(case.name.startswith("page") for case in cases):
        programs["page"] = shlex.quote(given.page or build_page())
    print(f"{f'Seed {given.seed}':40}{'Usual':>7}{'×1':>17}{'×10':>17}{'×100':>17} Growth{'Peer at ×100':>17} Ratio")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for case in cases:
            print(run(case, programs, given.runs), flush=True)


if __name__ == "__main__":
    main()
