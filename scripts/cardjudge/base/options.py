"""How a program is run and judged: the judge's options, with their types and defaults."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

# New values for some fields of Options, by field name, such as {"time_limit": 5}.
Changes = Mapping[str, Any]

TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")
COMPARISON = ("compare", "ignore_case", *TOLERANCES)
JURY = ("checker", "interactor", "protocol", "checker_arg", "full_points")
DEBUG_SLOWDOWN = 30  # --debug multiplies the time limits by this.
_LONGEST_LIMIT = 1_000_000  # Seconds. The judge takes no more.


class Checker(NamedTuple):
    """A checker or an interactor. If it has a `source`, `command` is empty until it is built."""

    source: Path | None = None
    command: str = ""  # The judge splits it as a shell would.


class Options(NamedTuple):
    """The judge's options: `time_limit` is --time-limit, and so on. None is the judge's default."""

    time_limit: float = 2
    wall_limit: float | None = None
    memory_limit: float = 256
    output_limit: float = 64

    jobs: float | None = None
    fail_fast: bool = False
    quiet: bool = False
    verbose: bool = False
    save_output: Path | None = None

    fresh_dir: bool = True
    copy: tuple[Path, ...] = ()
    input_file: str | None = None
    output_file: str | None = None

    compare: str | None = None
    ignore_case: bool = False
    # The next two fields override this one, because they follow it on the command line.
    float_tolerance: float | None = None
    float_absolute_tolerance: float | None = None
    float_relative_tolerance: float | None = None

    checker: Checker | None = None
    interactor: Checker | None = None
    protocol: str | None = None
    checker_arg: tuple[str, ...] = ()
    checker_time_limit: float | None = None
    full_points: float | None = None

    out_of_memory_text: tuple[str, ...] = ()
    keep_words: bool = True
    strip_prefix: str | None = None
    input_as_arguments: bool = False
    own_streams: bool = False
    relayed_end: bool = False
    scratch_tests: bool = False
    columns: int | None = None
    # If set, the judge prints each verdict as its test ends. Otherwise we ask it only for JSON.
    verdicts_only: bool = False

    @property
    def has_jury(self) -> bool:
        """Whether there is a checker or an interactor."""
        return bool(self.checker or self.interactor)

    def changed(self, changes: Changes) -> "Options":
        """Return these options with `changes` applied, and with conflicting old values removed.

        For example, a new `compare` removes the problem's checker, and a new checker removes the
        problem's `compare`, `ignore_case` and `float_tolerance`.
        """
        kept = self
        if "compare" in changes or "checker" in changes:
            kept = kept._replace(checker=None)
        if "interactor" in changes:
            kept = kept._replace(interactor=None)
        if self.has_jury and not kept.has_jury:
            kept = kept._replace(protocol=None, full_points=None)
        if "checker" in changes or "interactor" in changes:
            kept = kept._replace(compare=None, ignore_case=False, float_tolerance=None)
        if not changes.keys().isdisjoint(TOLERANCES):
            kept = kept._replace(float_tolerance=None)
        return kept._replace(**changes)

    def for_debugging(self) -> "Options":
        """Return higher limits for --debug, whose checks take time and pad every allocation."""
        return self._replace(
            time_limit=min(DEBUG_SLOWDOWN * self.time_limit, _LONGEST_LIMIT),
            wall_limit=self.wall_limit and min(DEBUG_SLOWDOWN * self.wall_limit, _LONGEST_LIMIT),
            memory_limit=3 * self.memory_limit + 256,
        )

    def for_helper(self) -> "Options":
        """Return generous limits for a helper such as a generator, which is allowed to be slow."""
        return Options(time_limit=60, memory_limit=4096, output_limit=1024, jobs=self.jobs)

    def with_helper_limits(self) -> "Options":
        """Return these options with a helper's limits, to judge a reference as a solution is."""
        helper = self.for_helper()
        return self._replace(
            time_limit=helper.time_limit,
            wall_limit=None,
            memory_limit=helper.memory_limit,
            output_limit=helper.output_limit,
        )

    def for_reference(self) -> "Options":
        """Return a helper's limits, with the same copied, input and output files as a solution."""
        return self.for_helper()._replace(
            copy=self.copy,
            input_file=self.input_file,
            output_file=self.output_file,
        )

    def arguments(self) -> list[str]:
        """Return the options as command-line arguments for the judge."""
        words = []
        for field, value in self._asdict().items():
            if value is True:
                words.append(flag_of(field))
            elif isinstance(value, Checker):
                words.append(f"{flag_of(field)}={value.command}")
            elif isinstance(value, tuple):
                words += [f"{flag_of(field)}={item}" for item in value]
            elif isinstance(value, float):
                words.append(f"{flag_of(field)}={value:.15g}")
            elif value is not None and value is not False:
                words.append(f"{flag_of(field)}={value}")
        return words


def flag_of(field: str) -> str:
    return f"--{field.replace('_', '-')}"
