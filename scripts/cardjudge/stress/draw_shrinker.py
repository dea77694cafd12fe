"""Shrinks an input by changing what its generator draws, so that every result is valid.

The idea is that of Hypothesis: shrink the random choices, and not the value.
"""

import itertools
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from cardjudge.stress.draws import Draws, Loop, halves, with_lowest, with_simpler_value, with_value

_LARGEST_BATCH = 32
_BATCH_SECONDS = 0.1  # Batches grow only while they are quicker than this.
_LONG_WORD = 6  # A generator may count on luck to keep words of this length different.
_PROBES_PER_SITE = 3  # One line may draw several counts, as in: n, m = randint(...), randint(...)
# Drawing anew gives up after judging so many inputs. It gives up sooner if few of its attempts give
# a smaller input that is new.
_MOST_JUDGED, _FIRST_ATTEMPTS, _ATTEMPTS_PER_JUDGED = 100, 40, 5


class Recipe(NamedTuple):
    seed: int
    draws: Draws


@dataclass
class Generated:
    text: bytes
    seed: int
    draws: Draws

    @cached_property
    def words(self) -> int:
        return len(self.text.split())

    def size(self) -> tuple[int, int, bytes, int]:
        return self.words, len(self.text), self.text, len(self.draws)


class DrawShrinker:
    """`best` always fails, so shrinking can stop at any moment.

    `generate` gives None for a recipe on which the generator fails. `first_that_fails` returns the
    index of the first input that fails as `best` does, or None.
    """

    def __init__(
        self,
        best: Generated,
        generate: Callable[[list[Recipe]], Sequence[Generated | None]],
        first_that_fails: Callable[[list[bytes]], int | None],
    ) -> None:
        self.best, self.generate, self.first_that_fails = best, generate, first_that_fails
        self.random = random.Random(best.seed)
        self.first_words = set(best.text.split())
        self.passed: set[int] = set()
        self.tried: set[int] = set()

    def shrink(self) -> None:
        """Shrink until no step makes progress. Fewer words come first, then simpler values."""
        before, redrawn_at = None, None
        while before != self.best.text:
            before = self.best.text
            for step in (self._cut_count, self._drop_items):
                sites, at = self._sites_of_counts(), 0
                while at < len(self.best.draws):
                    if self.best.draws[at].site in sites and self.best.draws[at].value:
                        step(at)
                    at += 1
            if redrawn_at != self.best.words:
                words = self.best.words
                if self._adopt_first(self._redrawn(), fewer_words=True):
                    continue
                redrawn_at = words
            self._lower_values()

    def try_seeds(self, seeds: Iterable[int]) -> None:
        """For a generator whose draws are unknown. Stop early if it only repeats itself."""
        seen: set[int] = set()
        for batch in _batches(Recipe(seed, []) for seed in seeds):
            made, known = list(filter(None, self.generate(batch))), len(seen)
            seen.update(hash(each.text) for each in made)
            self._adopt_smallest(made)
            if len(seen) == known and len(batch) > known:
                return

    def _repeats_a_word(self, text: bytes) -> bool:
        """Such as two random names that have both become aaaaaa."""
        long_words = (word for word in text.split() if len(word) >= _LONG_WORD)
        new = [word for word in long_words if word not in self.first_words]
        return len(set(new)) < len(new)

    def _adopt_smallest(self, made: Iterable[Generated]) -> bool:
        size = self.best.size()
        new = {each.text: each for each in made if hash(each.text) not in self.passed}
        smaller = [e for e in new.values() if e.size() < size and not self._repeats_a_word(e.text)]
        smaller.sort(key=Generated.size)
        texts = [each.text for each in smaller if each.text != self.best.text]
        index = self.first_that_fails(texts) if texts else None
        self.passed.update(map(hash, texts[:index]))
        if index is None and len(texts) == len(smaller):
            return False
        self.best = smaller[-1 if index is None else index]  # The same text, from fewer draws.
        return True

    def _adopt_first(self, recipes: Iterable[Recipe], *, fewer_words: bool = False) -> bool:
        words = self.best.words
        for batch in _batches(recipes):
            made = filter(None, self.generate(batch))
            if self._adopt_smallest(e for e in made if not fewer_words or e.words < words):
                return True
        return False

    def _try(self, candidates: Iterable[Draws]) -> bool:
        def untried() -> Iterator[Recipe]:
            for draws in candidates:
                if draws != self.best.draws and (key := hash(tuple(draws))) not in self.tried:
                    self.tried.add(key)
                    yield Recipe(self.best.seed, draws)

        return self._adopt_first(untried())

    def _with_one_less(self, places: Sequence[int]) -> Sequence[Generated | None]:
        seed, draws = self.best.seed, self.best.draws
        recipes = [Recipe(seed, with_value(draws, at, draws[at].value - 1)) for at in places]
        return self.generate(recipes) if recipes else []

    def _sites_of_counts(self) -> set[int]:
        draws, places = self.best.draws, dict[int, list[int]]()
        for at, draw in enumerate(draws):
            if draw.value and not draw.is_fraction:
                places.setdefault(draw.site, []).append(at)
        probed = [at for each in places.values() for at in each[:_PROBES_PER_SITE]]
        return {
            draws[at].site
            for at, made in zip(probed, self._with_one_less(probed), strict=True)
            if not made or len(made.draws) < len(draws) or made.words < self.best.words
        }

    def _cut_count(self, at: int) -> None:
        """Keep only the first items."""
        draws = self.best.draws
        values = sorted({0, *halves(int(draws[at].value)), int(draws[at].value) - 1})
        self._try(with_value(draws, at, value) for value in values)

    def _drop_items(self, at: int) -> None:
        most = int(self.best.draws[at].value)
        while at < len(self.best.draws) and (value := int(self.best.draws[at].value)):
            [made] = self._with_one_less([at])
            loop = Loop(self.best.draws, at, made.draws if made else self.best.draws)
            for count in halves(min(most, value)):
                firsts = range(0, len(loop.starts) - count + 1, count)
                if self._try(each for first in firsts for each in loop.without(first, count)):
                    most = count
                    break
            else:
                return

    def _redrawn(self) -> Iterator[Recipe]:
        """Change the counts, and draw much of the rest anew. This escapes from a local minimum."""
        draws, choose = self.best.draws, self.random
        sites = Counter(draw.site for draw in draws)
        counts = {site for site in self._sites_of_counts() if sites[site] <= _PROBES_PER_SITE}
        judged_before = len(self.passed)
        for attempts in itertools.count():
            judged = len(self.passed) - judged_before
            if (
                judged >= _MOST_JUDGED
                or attempts >= _FIRST_ATTEMPTS + _ATTEMPTS_PER_JUDGED * judged
            ):
                return
            # The ends of a range show many bugs, such as with weights of only 1 and 100.
            ways = {site: choose.choice(("same", "new", "ends")) for site in sites}
            kept = []
            for draw in draws:
                value, way = int(draw.value), ways[draw.site]
                if draw.site in counts:
                    kept.append(draw._replace(value=choose.randint(value // 2, value + 1)))
                elif way == "ends" and not draw.is_wide:
                    kept.append(draw._replace(value=choose.choice((0, 0, draw.bound - 1))))
                elif way == "same":
                    kept.append(draw)
            yield Recipe(choose.randrange(10**9), kept)

    def _sweep(self, step: int, changes: Callable[[Draws, int], Iterable[Draws]]) -> None:
        """Try the changes at each `step`-th draw. After a success, go on from where it was."""
        start = 0
        while True:
            draws = self.best.draws
            places = range(start - start % step, len(draws), step)
            if not self._try(each for at in places for each in changes(draws, at)):
                return
            pairs = enumerate(zip(draws, self.best.draws, strict=False))
            start = next((at for at, (old, new) in pairs if old != new), start)

    def _lower_values(self) -> None:
        for length in halves(len(self.best.draws)):
            self._sweep(length, partial(with_lowest, length))
        self._sweep(1, with_simpler_value)


def _batches(recipes: Iterable[Recipe]) -> Iterator[list[Recipe]]:
    size, recipes = 4, iter(recipes)
    while batch := list(itertools.islice(recipes, size)):
        start = time.monotonic()
        yield batch
        if time.monotonic() - start < _BATCH_SECONDS:
            size = min(2 * size, _LARGEST_BATCH)
