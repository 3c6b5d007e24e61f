#!/usr/bin/env python3
"""Checks `sesamoid compare` against SciPy on invented studies of each design, and runs the manual's pandas example.

scripts/check-statistics.py PROGRAM
"""

import io
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

ROOT = Path(__file__).resolve().parent.parent
PREMISES = {
    "near": ["lion + tiger", "horse + donkey", "mouse + hamster"],
    "far": ["lion + hamster", "horse + bat", "mouse + elephant"],
}
CONCLUSIONS = ["all mammals", "rabbit", "cow"]
MODELS = ["scm", "maxsim", "sumsim"]


def ask(command: str) -> pd.DataFrame:
    done = subprocess.run(["sesamoid", *command.split()], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return (
        pd.read_json(io.StringIO(done.stdout), precise_float=True)
        if "json" in command
        else pd.read_csv(io.StringIO(done.stdout))
    )


def table(name: str, flags: str = "--by condition --within spread") -> pd.DataFrame:
    return ask(f"compare study.csv --model {' '.join(MODELS)} --scale 1:7 {flags} --table {name} --format json")


def agree(ours: object, theirs: object) -> None:
    np.testing.assert_allclose(np.array(ours, float), np.array(theirs, float), rtol=1e-6, atol=1e-9)


def invent(conditions: list[str], between: tuple[bool, bool], rng: np.random.Generator) -> pd.DataFrame:
    """Unequal groups, with some ratings missing."""
    rows = []
    for person in range(41):
        own = rng.normal(0, 0.7)
        met = [conditions[person % len(conditions)]] if between[0] else conditions
        spreads = [list(PREMISES)[person // len(conditions) % 2]] if between[1] else PREMISES
        for condition, spread, conclusion in itertools.product(met, spreads, CONCLUSIONS):
            for premises in PREMISES[spread]:
                rating = 4 + own + 0.5 * (spread == "far") * (condition == "a") + rng.normal()
                rows.append((f"p{person}", condition, spread, premises, conclusion, int(np.clip(round(rating), 1, 7))))
    study = pd.DataFrame(rows, columns=["participant", "condition", "spread", "premises", "conclusion", "rating"])
    study = study[rng.random(len(study)) > 0.1]
    study.to_csv("study.csv", index=False)
    return study


def two(first: pd.Series, second: pd.Series, is_between: bool) -> list[float]:
    first, second = first.dropna(), second.dropna()
    if is_between:
        test = stats.ttest_ind(first, second, equal_var=False)
        squares = (len(first) - 1) * first.var() + (len(second) - 1) * second.var()
        size = (first.mean() - second.mean()) / np.sqrt(squares / (len(first) + len(second) - 2))
    else:
        test, size = stats.ttest_rel(first, second), (first - second).mean() / (first - second).std()
    return [test.statistic, test.df, test.pvalue, *test.confidence_interval(), size]


def four(cells: list[pd.Series]) -> list[float]:
    """SciPy has no contrast of four groups, so this follows Satterthwaite (1946)."""
    n, means, variances = (np.array([getattr(cell, what)() for cell in cells]) for what in ["count", "mean", "var"])
    estimate, error = means @ [1, -1, -1, 1], np.sqrt((variances / n).sum())
    freedom = error**4 / ((variances / n) ** 2 / (n - 1)).sum()
    p, interval = 2 * stats.t.sf(abs(estimate / error), freedom), stats.t.interval(0.95, freedom, estimate, error)
    return [estimate / error, freedom, p, *interval, estimate / np.sqrt(variances @ (n - 1) / (n - 1).sum())]


def expected_tests(
    means: pd.DataFrame, conditions: list[str], between: tuple[bool, bool]
) -> Iterator[list[list[float]]]:
    """Each family of tests, in the order in which the program prints them."""
    near, far = (means.xs(spread, axis=1, level="spread") for spread in PREMISES)
    pairs = list(itertools.combinations(conditions, 2))
    yield [two(near.mean(axis=1), far.mean(axis=1), between[1])]
    yield [two(near[one], far[one], between[1]) for one in conditions]
    yield [two(means[x].mean(axis=1), means[y].mean(axis=1), between[0]) for x, y in pairs]
    if all(between):
        yield [four([near[x], far[x], near[y], far[y]]) for x, y in pairs]
    elif between[1]:
        yield [two(near[x] - near[y], far[x] - far[y], True) for x, y in pairs]
    else:
        yield [two(near[x] - far[x], near[y] - far[y], between[0]) for x, y in pairs]


def holm(p: list[float]) -> np.ndarray:
    order = np.argsort(p)
    adjusted = np.minimum(np.maximum.accumulate(np.array(p)[order] * np.arange(len(p), 0, -1)), 1)
    return adjusted[np.argsort(order)] if len(p) > 1 else np.array([np.nan])


def check_design(study: pd.DataFrame, conditions: list[str], between: tuple[bool, bool]) -> None:
    means = study.pivot_table("rating", "participant", ["condition", "spread"])
    cells = table("cells")
    assert len(cells) == means.shape[1]
    for _, cell in cells.iterrows():
        values = means[cell["by"], cell["within"]].dropna()
        interval = stats.ttest_1samp(values, 0).confidence_interval()
        agree(cell[["n", "mean", "sd", "95_low", "95_high"]], [len(values), values.mean(), values.std(), *interval])
    tests, families = table("tests"), list(expected_tests(means, conditions, between))
    agree(tests[["t", "df", "p", "95_low", "95_high", "effect_size"]], np.concatenate(families))
    agree(tests["p_holm"], np.concatenate([holm([test[2] for test in family]) for family in families]))


def check_models(study: pd.DataFrame) -> None:
    scores = ask("score study.csv --keep " + " ".join(f"--model {model}" for model in MODELS))
    assert len(scores) == len(MODELS) * len(study)
    items = scores.groupby(["condition", "model", "premises", "conclusion"])[["strength", "rating"]].mean()
    for _, fit in table("fits").iterrows():
        own = items.loc[fit["by"], fit["model"].split()[0].lower()]
        found = stats.pearsonr(own["strength"], own["rating"])
        ours = fit[["pearson", "p", "pearson_low", "pearson_high"]].astype(float)
        # `score` prints six decimals.
        np.testing.assert_allclose(ours, [*found, *found.confidence_interval()], atol=1e-4)
    for _, row in table("model-tests").iterrows():
        best, other = (items.loc[row["by"], row[key].split()[0].lower()] for key in ["best", "model"])
        r = np.corrcoef([best["rating"], best["strength"], other["strength"]])
        n, a, b, ab = len(best), r[0, 1], r[0, 2], r[1, 2]
        # Steiger (1980), equation 7.
        t = (a - b) * np.sqrt(
            (n - 1) * (1 + ab) / (2 * (n - 1) / (n - 3) * np.linalg.det(r) + (a + b) ** 2 / 4 * (1 - ab) ** 3)
        )
        np.testing.assert_allclose([row["t"], row["p"]], [t, 2 * stats.t.sf(abs(t), n - 3)], atol=1e-3)


def check_choices(rng: np.random.Generator) -> None:
    rows = [
        (f"p{person}", "ab"[person % 2], far, "all mammals", near, "all mammals", int(rng.random() < 0.7))
        for person in range(30)
        for near, far in zip(*PREMISES.values(), strict=True)
    ]
    sides = [f"{side}_{part}" for side in ["stronger", "weaker"] for part in ["premises", "conclusion"]]
    study = pd.DataFrame(rows, columns=["participant", "condition", *sides, "rating"])
    study.to_csv("choices.csv", index=False)
    means = study.pivot_table("rating", "participant", "condition")
    tests = ask("compare choices.csv --by condition --format json")
    groups = [means[one].dropna() for one in "ab"]
    signs = [stats.binomtest((group > 0.5).sum(), len(group)).pvalue for group in groups]
    agree(tests["p"], [*signs, stats.ttest_ind(*groups, equal_var=False).pvalue])

    single = study.groupby("participant").head(1)
    single.to_csv("choices.csv", index=False)
    counts = pd.crosstab(single["condition"], single["rating"])
    binomials = [stats.binomtest(counts.loc[one, 1], counts.loc[one].sum()) for one in "ab"]
    tests = ask("compare choices.csv --by condition --format json")
    agree(tests["p"], [*(test.pvalue for test in binomials), stats.fisher_exact(counts).pvalue])
    agree(tests[["95_low", "95_high"]][:2] + 0.5, [test.proportion_ci() for test in binomials])


def check_benchmark() -> None:
    """Scores the manual's outside model, and the SCM, from the study's file and the formula alone."""
    example = (ROOT / "docs/benchmark.md").read_text().split("```python\n")[1].split("```")[0]
    assert len(example.splitlines()) <= 10
    subprocess.run([sys.executable, "-c", example], capture_output=True, check=True)
    outside = pd.read_csv("mine.csv")
    parts = json.loads((ROOT / "public/data/studies/2024.json").read_text())["parts"]
    sets = [part for part in parts if part["task"] == "rating"]
    ends = np.cumsum([len(part["items"]) for part in sets])
    outside.iloc[: ends[-1], :2].to_csv("scored.csv", index=False)
    for model, table in [("mine.csv", outside), ("scm", ask("score scored.csv --model scm"))]:
        rng, shares, resampled = np.random.default_rng(1), [], []
        for part, strengths in zip(sets, np.split(table["strength"].to_numpy(), ends), strict=False):
            people = np.array([item["result"] for item in part["items"]])
            ceiling = np.sqrt(2 * part["split_half"] / (1 + part["split_half"]))
            shares.append(stats.spearmanr(strengths, people).statistic / ceiling)
            drawn = rng.integers(len(people), size=(2000, len(people)))
            ranks = [stats.rankdata(values[drawn], axis=1) for values in [strengths, people]]
            resampled.append(stats.pearsonr(*ranks, axis=1).statistic / ceiling)
        command = ["sesamoid", "benchmark", "--model", model, "--format", "json"]
        ours = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        # `score` prints six decimals, which can make a tie.
        np.testing.assert_allclose(ours["score"], np.mean(shares), atol=1e-4)
        interval = np.nanquantile(np.mean(resampled, axis=0), [0.025, 0.975])
        np.testing.assert_allclose([ours["95_low"], ours["95_high"]], interval, atol=0.015)


def run_the_manuals_example() -> None:
    example = (ROOT / "docs/analysis.md").read_text().split("```python\n")[1].split("```")[0]
    shutil.copy(ROOT / "public/templates/conditions.csv", ".")
    printed = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True, check=True).stdout
    for _, fit in ask("compare conditions.csv --model scm maxsim --by condition --format json").iterrows():
        assert f"{fit['pearson']:.2f}" in printed, printed


def main(program: str) -> None:
    os.environ["PATH"] = f"{Path(program).resolve().parent}{os.pathsep}{os.environ['PATH']}"
    rng = np.random.default_rng(2022)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for conditions, between in itertools.product(
            [["a", "b"], ["a", "b", "c"]], itertools.product([True, False], repeat=2)
        ):
            study = invent(conditions, between, rng)
            check_design(study, conditions, between)
        check_models(study)
        check_choices(rng)
        check_benchmark()
        run_the_manuals_example()
    print("The statistics agree with SciPy's, and the manual's example runs.")


if __name__ == "__main__":
    main(*sys.argv[1:])
