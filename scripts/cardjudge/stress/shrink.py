"""Shrinking an input while it keeps a property: fewer cases, lines and tokens, lower numbers.

Each step lists smaller candidates in a fixed order, and adopts the first that has the property.
Candidates are tried in batches, but the result is the same as if they were tried one by one.
"""

import itertools
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import TypeVar

from cardjudge.judging.cases import Cases
from cardjudge.judging.probes import OutOfTimeError

_Item = TypeVar("_Item")
_Label = TypeVar("_Label")
Lines = list[bytes]
_INTEGER = re.compile(rb"(?<![0-9.])[0-9]{1,100}(?![0-9])")
_SIGN_OF_ZERO = re.compile(rb"(?<![\w.])-(?=0+(\.0*)?(?![\w.]))")
_NUMBER = re.compile(rb"[-+]?[0-9.]{1,100}")
_HEADINGS = 3  # A count of lines is looked for in so many, since cases have counts of their own.
_LARGEST_BATCH = 64
_BATCH_SECONDS = 0.1  # Batches grow only while they are quicker than this.


def _window_sizes(count: int) -> Iterator[int]:
    """Halving sizes, and then each small one, since a record may be a few lines long."""
    while count > 4:
        count //= 2
        if count > 4:
            yield count
    yield from (4, 3, 2, 1)


def _with_counts_lowered(before: list[bytes], by: int, count: int) -> Iterator[list[bytes]]:
    """The lines, with a number that may count the dropped items lowered to match."""
    headings = [index for index, line in enumerate(before) if len(line.split()) <= 3]
    for index in dict.fromkeys(headings[:1] + headings[-1:]):
        for number in _INTEGER.finditer(before[index]):
            if int(number[0]) == count:
                line = _replace(before[index], number, b"%d" % (count - by))
                yield [*before[:index], line, *before[index + 1 :]]


def _replace(text: bytes, match: re.Match[bytes], new: bytes) -> bytes:
    return text[: match.start()] + new + text[match.end() :]


def _without_a_window(
    items: list[_Item], size: int, first: int
) -> Iterator[tuple[int, list[_Item]]]:
    """For each window of `size` items from `first` on: its start, and the items without it."""
    for start in range(first, len(items) - size + 1, size):
        if rest := items[:start] + items[start + size :]:
            yield start, rest
        # From both ends at once too, which keeps a palindrome a palindrome of odd length.
        if inner := items[start + size : len(items) - start - size]:
            yield start, items[:start] + inner + items[len(items) - start :]


class Shrinker:
    """`best` always has the property, so shrinking can stop at any moment.

    `first_with_property` gets candidates, and returns the index of the first that has the
    property, or None.
    """

    def __init__(
        self, text: bytes, first_with_property: Callable[[list[bytes]], int | None], seconds: float
    ) -> None:
        self.lines = text.splitlines(keepends=True)
        self.first_with_property = first_with_property
        self.deadline = time.monotonic() + seconds
        self.tried = {hash(text)}

    @property
    def best(self) -> bytes:
        return b"".join(self.lines)

    def shrink(self, cases: Cases | None = None) -> bool:
        """Return whether it came to an end before the time was up."""
        try:
            if cases and cases.count:
                with suppress(OutOfTimeError):
                    self._drop_cases(cases)
            before = None
            while before != self.best:
                before = self.best
                self._drop_lines()
                for index in range(len(self.lines)):
                    self._drop_tokens(index)
                    for position in range(len(self.lines[index].split())):
                        self._drop_characters(index, position)
                if before == self.best:  # The slowest step waits until the others are stuck.
                    for index, line in enumerate(self.lines):
                        for position in range(len(_INTEGER.findall(line))):
                            self._lower_number(index, position)
        except TimeoutError:
            return False
        return True

    def _untried(
        self, candidates: Iterable[tuple[_Label, Lines]]
    ) -> Iterator[tuple[_Label, Lines, bytes]]:
        seen = set()
        for label, lines in candidates:
            if time.monotonic() > self.deadline:
                raise TimeoutError
            text = b"".join(lines)
            if text.strip() and hash(text) not in self.tried and hash(text) not in seen:
                seen.add(hash(text))
                yield label, lines, text

    def _adopt_first(self, candidates: Iterable[tuple[_Label, Lines]]) -> _Label | None:
        """Adopt the first candidate that has the property, and return its label, or else None."""
        untried, size = self._untried(candidates), 2
        while batch := list(itertools.islice(untried, size)):
            start, texts = time.monotonic(), [text for _, _, text in batch]
            index = self.first_with_property(texts)
            self.tried.update(map(hash, texts if index is None else texts[: index + 1]))
            if index is not None:
                label, self.lines, _ = batch[index]
                return label
            if time.monotonic() - start < _BATCH_SECONDS:
                size = min(2 * size, _LARGEST_BATCH)
        return None

    def _drop_windows(
        self, items: list[_Item], inputs_with: Callable[[list[_Item]], Iterable[Lines]]
    ) -> None:
        """Drop ever smaller windows of the items. `inputs_with` makes candidates of the rest."""
        for size in _window_sizes(len(items)):
            start = 0
            while adopted := self._adopt_first(
                ((at, rest), lines)
                for at, rest in _without_a_window(items, size, start)
                for lines in inputs_with(rest)
            ):
                start, items = adopted

    def _drop_cases(self, cases: Cases) -> None:
        @cache
        def end_of(count: int) -> int:
            """0 if it is not known. Only the ends of the kept stretches are asked for."""
            return next(iter(cases.ends_of(count)), 0)

        def inputs_with(numbers: list[int]) -> list[Lines]:
            kept, lines = set(numbers), []
            starts = [end_of(number - 1) for number in numbers if number - 1 not in kept]
            ends = [end_of(number) for number in numbers if number + 1 not in kept]
            for start, end in zip(starts, ends, strict=True):
                if not 0 < start < end:
                    return []
                lines += cases.lines[start:end]
            return [cases.input_of(len(numbers), lines).splitlines(keepends=True)]

        # The length of an array, or any other first number, does not divide the lines among cases.
        if 0 < end_of(0) < end_of(1) <= end_of(cases.count - 1) < len(cases.lines):
            self._drop_windows(list(range(1, cases.count + 1)), inputs_with)

    def _without_lines(self, size: int, first: int) -> Iterator[tuple[int, Lines]]:
        for start in range(first, len(self.lines) - size + 1, size if size > 4 else 1):
            before, after = self.lines[:start], self.lines[start + size :]
            yield start, before + after
            for top in range(1, min(start, _HEADINGS) + 1):
                for headings in _with_counts_lowered(before[:top], size, len(self.lines) - top):
                    yield start, headings + before[top:] + after

    def _drop_lines(self) -> None:
        for size in _window_sizes(len(self.lines)):
            start: int | None = 0
            while start is not None:
                start = self._adopt_first(self._without_lines(size, start))

    def _drop_tokens(self, index: int) -> None:
        # A permutation stays a permutation only if its largest numbers go.
        for size in _window_sizes(len(self.lines[index].split())):
            while self._drop_largest(index, size):
                pass
        self._drop_windows(self.lines[index].split(), lambda kept: self._with_tokens(index, kept))

    def _drop_largest(self, index: int, count: int) -> bool:
        tokens = self.lines[index].split()
        largest = set(sorted(tokens, key=lambda token: (len(token), token))[-count:])
        kept = [token for token in tokens if token not in largest]
        candidates = self._with_tokens(index, kept) if kept else []
        return self._adopt_first(enumerate(candidates)) is not None

    def _with_tokens(self, index: int, kept: list[bytes]) -> list[Lines]:
        return self._shortened(index, kept, len(self.lines[index].split()), len(kept))

    def _drop_characters(self, index: int, position: int) -> None:
        def inputs_with(characters: list[str]) -> list[Lines]:
            tokens = self.lines[index].split()
            length = len(tokens[position])
            tokens[position] = "".join(characters).encode(errors="surrogateescape")
            return self._shortened(index, tokens, length, len(tokens[position]))

        if not _NUMBER.fullmatch(token := self.lines[index].split()[position]):
            self._drop_windows(list(token.decode(errors="surrogateescape")), inputs_with)

    def _shortened(
        self, index: int, tokens: list[bytes], count: int, new_count: int
    ) -> list[Lines]:
        """Inputs with these tokens in the line, also with an earlier `count` changed to match."""
        before, (line, *after) = self.lines[:index], self.lines[index:]
        shorter = b" ".join(tokens) + line[len(line.rstrip()) :]
        starts = [before, *_with_counts_lowered(before, count - new_count, count)]
        return [[*lines, shorter, *after] for lines in starts]

    def _lower_number(self, index: int, position: int) -> None:
        line = self.lines[index]
        number = list(_INTEGER.finditer(line))[position]
        value = int(number[0])

        def with_value(new: int) -> Lines:
            lowered = _SIGN_OF_ZERO.sub(b"", _replace(line, number, b"%d" % new))
            return [*self.lines[:index], lowered, *self.lines[index + 1 :]]

        # Small values first, and more of them for a large number, which may be a seed.
        small = range(min(value, 2 + value.bit_length() // 3))
        if self._adopt_first((new, with_value(new)) for new in small) is not None:
            return
        steps = [1 << bit for bit in reversed(range(value.bit_length()))]
        while step := self._adopt_first((s, with_value(value - s)) for s in steps if s <= value):
            value, steps = value - step, steps[steps.index(step) + 1 :]
