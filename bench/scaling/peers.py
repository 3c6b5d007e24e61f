"""The same work in NumPy, pandas and SciPy: `peers.py WORK FILE...`."""

import sys
from functools import cache

import numpy as np
import numpy.typing as npt
import pandas as pd

Array = npt.NDArray[np.float64]


def cosines(path: str) -> tuple[pd.Index, Array]:
    table = pd.read_csv(path, index_col=0)
    unit = table.to_numpy(np.float32).astype(float)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    return table.index, unit @ unit.T


def square(path: str) -> None:
    print(pd.read_csv(path, index_col=0).to_numpy().shape)


def typicality(path: str) -> None:
    names, similarity = cosines(path)
    coverage = similarity.mean(axis=1)
    drawn = np.random.default_rng(2022).integers(len(names), size=(2_000, 2))
    drawn = np.take_along_axis(drawn, np.argsort(-coverage[drawn], axis=1), axis=1)
    best = drawn[np.argsort(np.diff(coverage[drawn]).ravel())[:100]]
    pd.DataFrame({"stronger": names[best[:, 0]], "weaker": names[best[:, 1]]}).to_csv(sys.stdout, index=False)


def correlations(trials: str, scores: str) -> None:
    """It is given the model's scores."""
    items = pd.read_csv(trials).groupby(["condition", "premises", "conclusion"]).rating.mean().reset_index()
    items = items.merge(pd.read_csv(scores).drop_duplicates(["premises", "conclusion"]))
    print(items.groupby("condition").apply(lambda one: one.rating.corr(one.strength)))


def strengths(path: str, arguments: pd.DataFrame, lambdas: list[float], thetas: list[float]) -> Array:
    """`bayes` by exact polynomials in the number of holders, with only the paths from an argument's leaves redone."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    names, similarity = cosines(path)
    size, merges = len(names), linkage(squareform(1 - similarity, checks=False), "average")
    children, heights = merges[:, :2].astype(int), np.r_[np.zeros(size), merges[:, 2] / merges[-1, 2]]
    root, parents = 2 * size - 2, np.full(2 * size - 1, 2 * size - 2)
    parents[children] = np.arange(size, root + 1)[:, None]
    picked = np.array(thetas)[:, None] / np.arange(1, size + 1) + (1 - np.array(thetas)[:, None]) / size

    def at_lambda(rate: float) -> list[Array]:
        flips = -np.expm1(-2 * rate * (heights[parents] - heights)) / 2
        branches = np.array([[1 - flips, flips], [flips, 1 - flips]]).transpose(2, 0, 1)
        unobserved: dict[int, tuple[Array, float]] = {}

        def prune(leaves: frozenset[int], leaf: Array) -> dict[int, tuple[Array, float]]:
            below, path = {node: (branches[node] @ leaf, 0.0) for node in leaves}, set()
            for node in leaves:
                while node != root and (node := parents[node]) not in path:
                    path.add(node)
            for node in sorted(path):
                (a, of_a), (b, of_b) = (below.get(child) or unobserved[child] for child in children[node - size])
                joined = np.array([np.convolve(a[0], b[0]), np.convolve(a[1], b[1])])
                scale = joined.max()
                below[node] = branches[node] @ joined / scale, of_a + of_b + np.log(scale)
            return below

        unobserved.update(prune(frozenset(range(size)), np.eye(2)))

        @cache
        def counts(leaves: frozenset[int]) -> tuple[Array, float]:
            by_state, log_scale = prune(leaves, np.diag([0.0, 1.0]))[root]
            return by_state.sum(axis=0)[1:], log_scale

        found, everything = [], frozenset(range(size))
        for premises, conclusion in zip(arguments.premises, arguments.conclusion, strict=True):
            having = frozenset(map(names.get_loc, premises.split(" + ")))
            both = having | {names.get_loc(conclusion)} if conclusion in names else everything
            (given, given_scale), (joint, joint_scale) = counts(having), counts(both)
            likelihood = picked ** len(having)
            found.append(likelihood @ joint / (likelihood @ given) * np.exp(joint_scale - given_scale))
        return found

    return np.hstack([at_lambda(rate) for rate in lambdas])


def bayes(path: str, arguments: str) -> None:
    table = pd.read_csv(arguments)
    table.assign(strength=strengths(path, table, [0.5], [0.5])[:, 0]).to_csv(sys.stdout, index=False)


def grid(path: str, arguments: str) -> None:
    """The grid of λ and θ alone, with no other model and no fit."""
    print(strengths(path, pd.read_csv(arguments), [0.1, 0.25, 0.5, 1, 2], [0, 0.1, 0.25, 0.5, 0.75, 1]).mean())


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
