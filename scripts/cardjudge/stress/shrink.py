"""Shrinking an input while it keeps a property: fewer cases, lines and tokens, lower numbers."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import TypeVar

from cardjudge.judging.cases import Cases
from cardjudge.judging.probes import OutOfTimeError

_Item = TypeVar("_Item")
_INTEGER = re.compile(rb"(?<![0-9.])[0-9]{1,100}(?![0-9])")
_SIGN_OF_ZERO = re.compile(rb"(?<![\w.])-(?=0+(\.0*)?(?![\w.]))")
_NUMBER = re.compile(rb"[-+]?[0-9.]{1,100}")
_HEADINGS = 3  # A count of lines is looked for in so many, since cases have counts of their own.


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


def _drop_windows(items: list[_Item], keep: Callable[[list[_Item]], bool]) -> None:
    """Offer `keep` ever fewer of the items, and go on from each list that it takes."""
    for size in _window_sizes(len(items)):
        start = 0
        while start + size <= len(items):
            rest = items[:start] + items[start + size :]
            # From both ends at once too, which keeps a palindrome one, and a length odd.
            inner = items[start + size : len(items) - start - size]
            mirrored = items[:start] + inner + items[len(items) - start :] if inner else []
            if kept := next((each for each in (rest, mirrored) if each and keep(each)), None):
                items = kept
            else:
                start += size


class Shrinker:
    """`best` always has the property, so shrinking can stop at any moment."""

    def __init__(self, text: bytes, has_property: Callable[[bytes], bool], seconds: float) -> None:
        self.lines = text.splitlines(keepends=True)
        self.has_property = has_property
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

    def _adopt(self, lines: list[bytes]) -> bool:
        if time.monotonic() > self.deadline:
            raise TimeoutError
        text = b"".join(lines)
        if hash(text) in self.tried or not text.strip():
            return False
        self.tried.add(hash(text))
        if not self.has_property(text):
            return False
        self.lines = lines
        return True

    def _drop_cases(self, cases: Cases) -> None:
        @cache
        def end_of(count: int) -> int:
            """0 if it is not known. Only the ends of the kept stretches are asked for."""
            return next(iter(cases.ends_of(count)), 0)

        def keep(numbers: list[int]) -> bool:
            kept, lines = set(numbers), []
            starts = [end_of(number - 1) for number in numbers if number - 1 not in kept]
            ends = [end_of(number) for number in numbers if number + 1 not in kept]
            for start, end in zip(starts, ends, strict=True):
                if not 0 < start < end:
                    return False
                lines += cases.lines[start:end]
            return self._adopt(cases.input_of(len(numbers), lines).splitlines(keepends=True))

        # The length of an array, or any other first number, does not divide the lines among cases.
        if 0 < end_of(0) < end_of(1) <= end_of(cases.count - 1) < len(cases.lines):
            _drop_windows(list(range(1, cases.count + 1)), keep)

    def _drop_lines(self) -> None:
        for size in _window_sizes(len(self.lines)):
            start = 0
            while start + size <= len(self.lines):
                before, after = self.lines[:start], self.lines[start + size :]
                candidates = [before]
                for top in range(1, min(start, _HEADINGS) + 1):
                    recounted = _with_counts_lowered(before[:top], size, len(self.lines) - top)
                    candidates += [headings + before[top:] for headings in recounted]
                if not any(self._adopt(lines + after) for lines in candidates):
                    start += size if size > 4 else 1

    def _drop_tokens(self, index: int) -> None:
        # A permutation stays one only if its largest numbers go.
        for size in _window_sizes(len(self.lines[index].split())):
            while self._drop_largest(index, size):
                pass
        _drop_windows(self.lines[index].split(), lambda kept: self._keep_tokens(index, kept))

    def _drop_largest(self, index: int, count: int) -> bool:
        tokens = self.lines[index].split()
        largest = set(sorted(tokens, key=lambda token: (len(token), token))[-count:])
        kept = [token for token in tokens if token not in largest]
        return bool(kept) and self._keep_tokens(index, kept)

    def _keep_tokens(self, index: int, kept: list[bytes]) -> bool:
        return self._shorten(index, kept, len(self.lines[index].split()), len(kept))

    def _drop_characters(self, index: int, position: int) -> None:
        def keep(characters: list[str]) -> bool:
            tokens = self.lines[index].split()
            length = len(tokens[position])
            tokens[position] = "".join(characters).encode(errors="surrogateescape")
            return self._shorten(index, tokens, length, len(tokens[position]))

        if not _NUMBER.fullmatch(token := self.lines[index].split()[position]):
            _drop_windows(list(token.decode(errors="surrogateescape")), keep)

    def _shorten(self, index: int, tokens: list[bytes], count: int, new_count: int) -> bool:
        """Try the line with these tokens, and with an earlier `count` changed to match."""
        before, (line, *after) = self.lines[:index], self.lines[index:]
        shorter = b" ".join(tokens) + line[len(line.rstrip()) :]
        candidates = [before, *_with_counts_lowered(before, count - new_count, count)]
        return any(self._adopt([*lines, shorter, *after]) for lines in candidates)

    def _lower_number(self, index: int, position: int) -> None:
        line = self.lines[index]
        number = list(_INTEGER.finditer(line))[position]
        value = int(number[0])

        def lower_to(new: int) -> bool:
            lowered = _SIGN_OF_ZERO.sub(b"", _replace(line, number, b"%d" % new))
            return self._adopt([*self.lines[:index], lowered, *self.lines[index + 1 :]])

        # Small values first, and more of them for a large number, which may be a seed.
        if any(map(lower_to, range(min(value, 2 + value.bit_length() // 3)))):
            return
        for step in (1 << bit for bit in reversed(range(value.bit_length()))):
            if step <= value and lower_to(value - step):
                value -= step
