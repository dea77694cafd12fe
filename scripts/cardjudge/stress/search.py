"""Trying one seed after another, in batches that grow while they stay quick."""

import time
from collections.abc import Callable, Sequence

from cardjudge.base.console import note
from cardjudge.base.errors import UserError
from cardjudge.stress.trial import Difference, Trial

_LARGEST_BATCH = 500
_BATCH_SECONDS = 1.0
_BATCH_BYTES = 32 << 20
_MOST_REMEMBERED = 10_000  # Different inputs, which are counted to notice a poor generator.


class Search:
    def __init__(self, trial: Trial, first_seed: int) -> None:
        self.trial = trial
        self.first_seed = first_seed
        self.count = 0  # Of the inputs that agree.
        self.seen: set[int] = set()
        self.batch_bytes = 0

    @property
    def seed(self) -> int:
        """The first seed of the latest batch."""
        return self.first_seed + self.count

    def _try(self, seeds: Sequence[int]) -> Difference | None:
        inputs, failure = self.trial.generate(seeds)
        self.batch_bytes = 0
        for path in inputs:
            self.batch_bytes += len(text := path.read_bytes())
            if len(self.seen) < _MOST_REMEMBERED:
                self.seen.add(hash(text))
        generator = self.trial.generator
        if generator.is_warm and len(self.seen) <= min(generator.jobs, len(inputs) // 2):
            # One input for each server: the order of a set may be the generator's only randomness.
            generator.stop_warm_runs()
            return self._try(seeds)
        if difference := self.trial.first_difference(inputs):
            return difference if self.trial.is_confirmed(difference) else self._try(seeds)
        if failure:
            raise failure
        return None

    def _require_variety(self) -> None:
        """Distant seeds and fresh processes get a chance too, before the generator is blamed."""
        if len(self.seen) == 1 and self.count > 1:
            self.trial.generator.stop_warm_runs()
            distant = [abs(self.first_seed + 7919 * step**3) % 10**9 for step in range(1, 17)]
            if self.seen >= {hash(path.read_bytes()) for path in self.trial.generate(distant)[0]}:
                raise UserError(
                    "the generator gave the same input for every seed; it must take its seed from "
                    "its first argument"
                )

    def run(self, runs: int | None, on_batch: Callable[[int], None]) -> Difference | None:
        """`on_batch` is told the size of each batch that agrees, once it is counted."""
        size = 1
        while runs is None or self.count < runs:
            size = min(size, runs - self.count) if runs else size
            start = time.monotonic()
            if difference := self._try(range(self.seed, self.seed + size)):
                return difference
            took = time.monotonic() - start
            self.count += size
            on_batch(size)
            self._require_variety()
            growth = min(16, _BATCH_SECONDS / took, _BATCH_BYTES / (self.batch_bytes + 1))
            size = max(1, min(int(size * growth), _LARGEST_BATCH))
        if self.trial.reference_ignored_input:
            note("the reference read none of its standard input, so this may show nothing")
        if len(self.seen) < _MOST_REMEMBERED and 2 * len(self.seen) <= self.count:
            note(f"the generator often gave the same input: only {len(self.seen)} were different")
        return None
