"""Shrinks an input while it keeps a property, such as making the solution fail.

The steps remove cases, lines, tokens and characters, and make numbers smaller. Each step lists
smaller candidates in a fixed order, and adopts the first that has the property. Candidates are
tried in batches, but the result is the same as if they were tried one by one.
"""

import itertools
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import TypeVar

from cardjudge.case.cases import Cases
from cardjudge.case.probes import OutOfTimeError

_Item = TypeVar("_Item")
_Label = TypeVar("_Label")
Lines = list[bytes]
_INTEGER = re.compile(rb"(?<![0-9.])[0-9]{1,100}(?![0-9])")
_SIGN_OF_ZERO = re.compile(rb"(?<![\w.])-(?=0+(\.0*)?(?![\w.]))")
_NUMBER = re.compile(rb"[-+]?[0-9.]{1,100}")
# How many lines at the top are searched for a line count. The first line is not enough, because it
# may count the cases, with the case's own count after it.
_MAX_HEADER_LINES = 3
_LARGEST_BATCH = 64
_BATCH_SECONDS = 0.1  # Batches grow only while they are quicker than this.


def _window_sizes(count: int) -> Iterator[int]:
    """Yield how many items to remove at a time: count / 2, count / 4 and so on, then 4, 3, 2, 1.

    Every small size is tried, since one record of the input may be a few lines long.
    """
    while count > 4:
        count //= 2
        if count > 4:
            yield count
    yield from (4, 3, 2, 1)


def _with_counts_lowered(before: list[bytes], by: int, count: int) -> Iterator[list[bytes]]:
    """Yield copies of the lines `before`, each with one number equal to `count` reduced by `by`.

    Such a number may count the items that were removed: if 2 of 5 items go, "5 9" becomes "3 9".
    Only the first and the last of the lines with at most three tokens are searched.
    """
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
    """Yield (start, remaining items) for each window of `size` items, from index `first` on."""
    for start in range(first, len(items) - size + 1, size):
        if rest := items[:start] + items[start + size :]:
            yield start, rest
        # Also remove the mirror-image window, so that an odd-length palindrome stays one.
        if inner := items[start + size : len(items) - start - size]:
            yield start, items[:start] + inner + items[len(items) - start :]


class TextShrinker:
    """Shrinks one input. `best` always has the property, so shrinking can stop at any moment.

    `first_with_property` takes a list of candidates, and returns the index of the first that has
    the property, or None.
    """

    def __init__(
        self, text: bytes, first_with_property: Callable[[list[bytes]], int | None]
    ) -> None:
        self.lines = text.splitlines(keepends=True)
        self.first_with_property = first_with_property
        self.tried = {hash(text)}

    @property
    def best(self) -> bytes:
        return b"".join(self.lines)

    def shrink(self, cases: Cases | None = None) -> None:
        """Shrink until no step makes progress."""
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
            # Lowering numbers is slowest, so it runs only when the other steps make no progress.
            if before == self.best:
                for index, line in enumerate(self.lines):
                    for position in range(len(_INTEGER.findall(line))):
                        self._lower_number(index, position)

    def _untried(
        self, candidates: Iterable[tuple[_Label, Lines]]
    ) -> Iterator[tuple[_Label, Lines, bytes]]:
        seen = set()
        for label, lines in candidates:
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
        """Remove runs of consecutive items, long runs first.

        `inputs_with` takes the remaining items, and returns the candidate inputs that contain them.
        """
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
            """Return the number of lines up to the end of case `count`, or 0 if it is unknown.

            This runs the program, so it is called only at the boundaries of the kept cases.
            """
            return len(cases.lines) if count == cases.count else cases.end_of(count) or 0

        def inputs_with(numbers: list[int]) -> list[Lines]:
            kept, lines = set(numbers), []
            starts = [end_of(number - 1) for number in numbers if number - 1 not in kept]
            ends = [end_of(number) for number in numbers if number + 1 not in kept]
            for start, end in zip(starts, ends, strict=True):
                if not 0 < start < end:
                    return []
                lines += cases.lines[start:end]
            return [cases.input_of(len(numbers), lines).splitlines(keepends=True)]

        # The first number may not count cases at all: it may be an array's length, for example. Go
        # on only if the case boundaries are in a plausible order.
        if 0 < end_of(0) < end_of(1) <= end_of(cases.count - 1) < len(cases.lines):
            self._drop_windows(list(range(1, cases.count + 1)), inputs_with)

    def _without_lines(self, size: int, first: int) -> Iterator[tuple[int, Lines]]:
        for start in range(first, len(self.lines) - size + 1, size if size > 4 else 1):
            before, after = self.lines[:start], self.lines[start + size :]
            yield start, before + after
            for top in range(1, min(start, _MAX_HEADER_LINES) + 1):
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
        """Return candidate inputs in which line `index` consists of `tokens`.

        The first candidate changes nothing else. The others also change a number on an earlier line
        from `count` to `new_count`, in case it is the length of this line.
        """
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

        # Try small values first. Try more of them for a large number, which may be a random seed.
        small = range(min(value, 2 + value.bit_length() // 3))
        if self._adopt_first((new, with_value(new)) for new in small) is not None:
            return
        steps = [1 << bit for bit in reversed(range(value.bit_length()))]
        while step := self._adopt_first((s, with_value(value - s)) for s in steps if s <= value):
            value, steps = value - step, steps[steps.index(step) + 1 :]
