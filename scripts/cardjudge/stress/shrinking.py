"""Shrinking a difference: through the generator first, and then as text if that is wanted."""

import itertools
import marshal
import math
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from cardjudge.judging.recorder import MOST_DRAWS
from cardjudge.stress.draw_shrinker import DrawShrinker, Generated, Recipe
from cardjudge.stress.draws import Draw
from cardjudge.stress.text_shrinker import TextShrinker
from cardjudge.stress.trial import Difference, Trial

_SEEDS_BEFORE_TEXT = 50  # Other seeds are only a head start for the text shrinker.
_MOST_CONFIRMATIONS = 3


class _TimeIsUp(BaseException):
    """Not an Exception, so that nothing on its way catches it."""


def _end_stage(_number: int, _frame: object) -> NoReturn:
    raise _TimeIsUp


class Shrinking:
    """`found` holds the original and each smaller difference, so shrinking can stop at any moment.

    Create it before the generator runs again, which would remove the record of the original.
    """

    def __init__(
        self, trial: Trial, original: Difference, seed: int, on_batch: Callable[[bytes], None]
    ) -> None:
        self.trial, self.seed, self.on_batch = trial, seed, on_batch
        self.found = [original]
        self.generated_count = 1  # So many of `found` came from the generator.
        self.has_no_draws = False
        self.timed_out = False
        self._is_text = False
        self._given_seeds, _ = trial.record(original.index_in_batch)
        self._replay_limits = math.inf, 0.0  # Draws, and CPU seconds where 0 is no limit.

    def _time_limit(self) -> float:
        """For the solution, on each attempt."""
        limit, result = self.trial.options.time_limit, self.found[0].result
        if result.verdict != "TLE":
            return min(limit, 0.5 + 3 * result.cpu_seconds)
        # An endless loop shows at once. An input that is only just too slow would pass next time.
        return 1.25 * limit if self.trial.is_merely_slow else limit / 10

    @contextmanager
    def _stage(self, seconds: float) -> Iterator[None]:
        """Leave the block after so many seconds, and keep one endless run from using them all."""
        trial = self.trial
        helpers = [each for each in (trial.reference, trial.validator) if each]
        options, helper_options = trial.options, [each.options for each in helpers]
        for helper in helpers:
            helper.options = helper.options._replace(time_limit=1 + 3 * helper.slowest)
        trial.options = options._replace(time_limit=self._time_limit())
        signal.signal(signal.SIGALRM, _end_stage)
        has_ended = self.timed_out = False
        try:
            try:
                signal.setitimer(signal.ITIMER_REAL, min(max(seconds, 0.001), 1e6))
                yield
                has_ended = True
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        except _TimeIsUp:
            self.timed_out = True
        finally:
            trial.options = options
            for helper, own_options in zip(helpers, helper_options, strict=True):
                helper.options = own_options
            if not has_ended:
                trial.stop_servers()  # They may be in the middle of a batch.

    def _first_that_fails(self, texts: list[bytes]) -> int | None:
        self.on_batch(self.found[-1].input)
        if not (difference := self.trial.first_with_verdict(texts, self.found[0].result.verdict)):
            return None
        self.found.append(difference)
        self.generated_count += not self._is_text
        return difference.index_in_batch

    def _generate(self, recipes: list[Recipe], given_seeds: list[object]) -> list[Generated | None]:
        given = [
            marshal.dumps((given_seeds, list(map(tuple, recipe.draws)), *self._replay_limits))
            for recipe in (() if self.has_no_draws else recipes)
        ]
        outputs = self.trial.run_generator([recipe.seed for recipe in recipes], given)
        made: list[Generated | None] = []
        for index, (recipe, output) in enumerate(zip(recipes, outputs, strict=True)):
            draws = [] if output.fault else list(map(Draw._make, self.trial.record(index)[1]))
            text = output.path.read_bytes()
            made.append(None if output.fault else Generated(text, recipe.seed, draws))
        return made

    def _original_draws(self) -> list[Draw]:
        if not self.trial.generator.is_launched:
            return []
        start = time.monotonic()
        [made] = self._generate([Recipe(self.seed, [])], self._given_seeds)
        draws = made.draws if made else []
        most_draws = 2 * len(draws) + 1000 if len(draws) < MOST_DRAWS else math.inf
        self._replay_limits = most_draws, 0.1 + 3 * (time.monotonic() - start)
        return draws

    def through_generator(self, seconds: float, *, text_follows: bool) -> None:
        with self._stage(seconds):
            best = Generated(self.found[0].input, self.seed, self._original_draws())
            self.has_no_draws = not best.draws
            shrinker = DrawShrinker(
                best, lambda each: self._generate(each, []), self._first_that_fails
            )
            if best.draws:
                shrinker.shrink()
            else:
                seeds = itertools.count(self.seed + 1)
                shrinker.try_seeds(
                    itertools.islice(seeds, _SEEDS_BEFORE_TEXT if text_follows else None)
                )

    def as_text(self, seconds: float) -> None:
        text, self._is_text = self.found[-1].input, True
        with self._stage(seconds):
            TextShrinker(text, self._first_that_fails).shrink(
                self.trial.cases_in(text, seconds / 2)
            )

    def confirmed(self, count: int) -> Difference | None:
        """The smallest of found[:count] that fails again under the real limits.

        None if a shortcut misled us: a helper's forks, or a short time limit. Shrink again then,
        since the trial no longer takes that shortcut.
        """
        verdict = self.found[0].result.verdict
        for difference in self.found[1:count][::-1][:_MOST_CONFIRMATIONS]:
            if not self.trial.is_confirmed(difference):
                return None
            if (again := self.trial.judged_again(difference)) and again.result.verdict == verdict:
                return again
            if verdict == "TLE" and not self.trial.is_merely_slow:
                self.trial.is_merely_slow = True
                return None
        return self.found[0]
