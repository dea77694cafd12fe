"""Where an input's cases end, if its first line counts them. No format is assumed: the program is
run with a lower count and a cut input, and shows how many lines it needs.
"""

import re
from functools import cached_property

from cardjudge.judging.probes import Probe, Prober, first_where, lines_of

_COUNT_LINE = re.compile(rb"[ \t]*([0-9]{1,9})\s*")
# Each goes after a cut, and is longer than the usual buffers. A program that wants one more number,
# word or line reads all of the first. One that wants two more characters reads all of the second.
_ENDLESS_WORD = b"0" * 200_000
_CHARACTER_AND_SPACES = b"0" + b" " * 200_000
_SPACES = b" " * 200_000
_MOST_DOUBTFUL_LINES = 5
_COPIES = 4


class Cases:
    """An end is a number of lines, with the count's own: lines[:end] is the input up to there."""

    def __init__(self, prober: Prober, text: bytes) -> None:
        self.prober = prober
        self.lines = lines_of(text if text.endswith(b"\n") else text + b"\n")
        counted = _COUNT_LINE.fullmatch(self.lines[0])
        count = int(counted[1]) if counted else 0
        self.count = count if 2 <= count < len(self.lines) else 0  # 0 if it can be no count.

    def with_count(self, count: int, lines: list[bytes]) -> bytes:
        """An input of these lines, after one that counts `count` cases."""
        return b"".join([re.sub(rb"[0-9]+", b"%d" % count, self.lines[0]), *lines])

    def input_of(self, count: int, lines: list[bytes]) -> bytes:
        """The same, with whatever the program reads before the first case."""
        return self.with_count(count, self.lines[1 : self.head] + lines)

    def first(self, count: int, cut: int | None = None) -> Probe:
        """The run with a lower count, on the first `cut` lines or else on all."""
        return self.prober.run(self.with_count(count, self.lines[1:cut]))

    @cached_property
    def reads_as_it_goes(self) -> bool:
        text = self.with_count(0, [_ENDLESS_WORD])
        return 0 < self.prober.run(text).result.input_read < len(text)

    @cached_property
    def head(self) -> int:
        """Where the first case starts."""
        if self.reads_as_it_goes or not self.first(0).ended_well:
            return 1
        return self.needs(0) or 1

    def needs(self, count: int) -> int | None:
        """The fewest lines with which that many cases go as they do on the whole input."""
        guess = 1 + count * (len(self.lines) - 1) // self.count
        wanted, last = self.first(count).outcome, len(self.lines)
        if not self.reads_as_it_goes:
            return first_where(lambda cut: self.first(count, cut).outcome == wanted, 1, last, guess)
        end = first_where(lambda cut: self._stops_by(count, cut, _ENDLESS_WORD), 1, last, guess)
        return end and first_where(
            lambda cut: self._stops_by(count, cut, _CHARACTER_AND_SPACES), end, last, end
        )

    def ends_of(self, count: int) -> list[int]:
        """Where the first `count` cases may end: mostly one place, and none if runs cannot tell."""
        if count == 0:
            return [self.head]
        if count == self.count:
            return [len(self.lines)]
        if (end := self.needs(count)) is None:
            return []
        if not self.reads_as_it_goes:
            return self._ends_from(count, end)
        # Skipping the spaces after a case looks the same as reading one last character.
        after = next((at for at in range(end, len(self.lines)) if self.lines[at].strip()), end - 1)
        is_doubtful = len(self.lines[after].strip()) == 1 and not self._stops_by(
            count, end, _SPACES
        )
        return [end, after + 1] if is_doubtful and after >= end else [end]

    def holds_a_case(self, start: int, end: int) -> bool:
        """Whether a few copies of these lines are enough for as many cases."""
        probe = self._on_copies(_COPIES, start, end, _COPIES)
        with_more = self._on_copies(_COPIES, start, end, _COPIES + 1)
        return probe.ended_well and probe.outcome == with_more.outcome

    def is_one_case(self, start: int, end: int) -> bool:
        """Whether they are also enough for no more. A missing case may be answered alike."""
        return self.holds_a_case(start, end) and (
            self._on_copies(_COPIES + 1, start, end, _COPIES).outcome
            != self._on_copies(_COPIES + 1, start, end, _COPIES + 1).outcome
        )

    def is_read_to_its_end(self) -> bool:
        """False for a program that leaves part of a case unread, and so falls out of step."""
        last = max(at for at, line in enumerate(self.lines) if line.strip())
        if self.reads_as_it_goes:
            return self._stops_by(
                self.count, len(self.lines), _ENDLESS_WORD
            ) and not self._stops_by(self.count, last, _SPACES)
        return (
            not self.first(self.count + 1).ended_well
            or self.first(self.count, last).outcome != self.first(self.count).outcome
        )

    def _on_copies(self, count: int, start: int, end: int, copies: int) -> Probe:
        return self.prober.run(self.input_of(count, self.lines[start:end] * copies))

    def _stops_by(self, count: int, cut: int, padding: bytes) -> bool:
        text = self.with_count(count, [*self.lines[1:cut], padding])
        probe = self.prober.run(text)
        return probe.result.input_read < len(text) and probe.outcome == self.first(count).outcome

    def _ends_from(self, count: int, least: int) -> list[int]:
        """For a program that reads everything at once, whose last answer may be right by chance on
        a cut case. The case ends before the first line that makes a difference to the next one.
        """
        wanted, ends = self.first(count).outcome, list[int]()
        for cut in range(least, min(least + _MOST_DOUBTFUL_LINES, len(self.lines))):
            ends = [*ends, cut] if self.first(count, cut).outcome == wanted else []
            if (
                self.first(count + 1, cut).outcome != self.first(count + 1, cut + 1).outcome
                and self.first(count, cut + 1).outcome == wanted
            ):
                return ends
        return []
