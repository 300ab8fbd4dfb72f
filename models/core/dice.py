"""Chance, as an argument. The log keeps the seed, so an imported game's rolls can be checked."""

import random
import secrets
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self._random: random.Random | None = None

    @property
    def used_seed(self) -> int | None:
        return self._seed if self._random else None

    def choose(self, options: Sequence[T]) -> T:
        return options[int(self._draw() * len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._draw())

    def _draw(self) -> float:
        if self._random is None:
            if self._seed is None:
                self._seed = secrets.randbits(48)  # small enough to survive any JSON tool
            self._random = random.Random(self._seed)
        # Of Random's methods, only this one is promised to stay the same across Python versions.
        return self._random.random()
