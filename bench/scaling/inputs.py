"""Invented files of any size. Each function writes one into the working folder, and gives its name."""

import itertools
import json
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy_features import KINDS
from numpy_scm import read_norms

EVERYDAY = Path(__file__).parents[2] / "public/data/everyday.json"
ANIMAL_CLASSES = ["mammal", "bird", "fish", "insect", "reptile"]
FEATURES, TRIALS_OF_A_PERSON = 50, 50


class Inputs:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        for name in ["arguments", "trials", "survey", "pairs", "features", "square"]:
            setattr(self, name, cache(getattr(self, name)))

    def rng(self, *streams: int) -> np.random.Generator:
        """A file does not depend on which others were asked for."""
        return np.random.default_rng([self.seed, *streams])

    def items(self, count: int) -> list[str]:
        names = ["z" + "".join(letters) for letters in itertools.product(*["aeiou", "bdgkmnp"] * 2, "o", "bdk")]
        return list(self.rng(0).permutation(names)[:count])

    def classes(self, words: str | int) -> dict[str, list[str]]:
        """`words` is leuven, everyday, or a number of invented items."""
        if words == "leuven":
            norms = read_norms()
            return {of: list(np.array(norms.names)[np.array(norms.classes) == of]) for of in ANIMAL_CLASSES}
        if words == "everyday":
            table, members = json.loads(EVERYDAY.read_text()), {}
            for names, of, *_ in table["words"]:
                members.setdefault(table["classes"][of]["names"].split("/")[0], []).append(names.split("/")[0])
            return {f"all {of}": names for of, names in members.items() if len(set(names)) > 3}
        return {"thing": self.items(int(words))}

    def drawn(self, count: int, words: str | int) -> pd.DataFrame:
        """One to three premises from a class. A quarter of the conclusions are that class."""
        rng, classes, parts = self.rng(1, count), self.classes(words), []
        for of, members in classes.items():
            names, size = np.array(sorted(set(members)), dtype=object), -(-count // len(classes))
            steps = rng.integers(1, max(2, len(names) // 3), (4, size))
            first, second, third, other = names[(rng.integers(len(names), size=size) + steps.cumsum(0)) % len(names)]
            choices = [first, first + " + " + second, first + " + " + second + " + " + third]
            premises, conclusion = np.choose(rng.integers(3, size=size), choices), other
            conclusion[rng.random(size) < 0.25] = of
            parts.append(pd.DataFrame({"premises": premises, "conclusion": conclusion}))
        return pd.concat(parts).sample(count, random_state=rng)

    def distinct(self, count: int, words: str | int = "leuven") -> pd.DataFrame:
        drawn = self.drawn(4 * count, words)
        in_any_order = drawn.assign(premises=[str(sorted(text.split(" + "))) for text in drawn.premises])
        return drawn[~in_any_order.duplicated().to_numpy()][:count]

    def write(self, table: pd.DataFrame, *name: object) -> str:
        path = "-".join(map(str, name)) + ".csv"
        table.to_csv(path, index=False, float_format="%.4f")
        return path

    def arguments(self, count: int, words: str | int = "leuven", column: str = "") -> str:
        """`column` is kind, rating or nothing."""
        table = self.distinct(count, words) if column == "rating" else self.drawn(count, words)
        if column:
            table[column] = self.rng(2).choice(KINDS if column == "kind" else range(1, 8), len(table))
        return self.write(table, column or "arguments", words, count)

    def trials(self, count: int) -> str:
        """Two conditions, on up to 2,000 arguments."""
        arguments, person = self.distinct(min(2_000, count // 10)), np.arange(count) // TRIALS_OF_A_PERSON
        table = arguments.iloc[np.arange(count) % len(arguments)]
        condition, rating = self.rng(3).choice(["a", "b"], count)[person], self.rng(4).integers(1, 8, count)
        return self.write(table.assign(participant=person, condition=condition, rating=rating), "trials", count)

    def survey(self, people: int, questions: int) -> str:
        asked = self.distinct(questions)
        answers = self.rng(5).integers(1, 8, (people, questions))
        table = pd.DataFrame(answers, columns=asked.premises + " -> " + asked.conclusion)
        return self.write(table.reset_index(names="participant"), "survey", people, questions)

    def pairs(self, count: int) -> str:
        both = self.distinct(2 * count).reset_index(drop=True)
        sides = [both[:count].add_prefix("stronger_"), both[count:].reset_index(drop=True).add_prefix("weaker_")]
        return self.write(pd.concat(sides, axis=1), "pairs", count)

    def vectors(self, count: int) -> pd.DataFrame:
        """Items in families, so that their tree has some depth."""
        rng = self.rng(6, count)
        levels = [rng.random((size, FEATURES))[rng.integers(size, size=count)] for size in [3, 10, count // 5, count]]
        return pd.DataFrame(np.mean(levels, axis=0) ** 2, index=self.items(count)).add_prefix("f")

    def features(self, count: int) -> str:
        return self.write(self.vectors(count).reset_index(names="item"), "features", count)

    def taxonomy(self, count: int) -> str:
        return self.write(pd.DataFrame({"item": self.items(count), "class": "thing"}), "taxonomy", count)

    def square(self, count: int) -> str:
        vectors = self.vectors(count)
        unit = vectors.div(np.linalg.norm(vectors, axis=1), axis=0)
        return self.write((unit @ unit.T).reset_index(names="item"), "square", count)
