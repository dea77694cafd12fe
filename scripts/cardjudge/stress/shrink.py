"""Shrinking an input while it keeps a property: fewer lines, fewer tokens, lower numbers."""

import re
import time
from collections.abc import Callable, Iterator

_INTEGER = re.compile(rb"(?<![0-9.])[0-9]{1,100}(?![0-9])")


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

    def shrink(self) -> bool:
        """Return whether it came to an end before the time was up."""
        try:
            before = None
            while before != self.best:
                before = self.best
                self._drop_lines()
                for index in range(len(self.lines)):
                    self._drop_tokens(index)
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

    def _drop_lines(self) -> None:
        for size in _window_sizes(len(self.lines)):
            start = 0
            while start + size <= len(self.lines):
                before, after = self.lines[:start], self.lines[start + size :]
                recounted = _with_counts_lowered(before[:1], size, len(self.lines) - 1)
                candidates = [before, *(heading + before[1:] for heading in recounted)]
                if not any(self._adopt(lines + after) for lines in candidates):
                    start += size if size > 4 else 1

    def _drop_tokens(self, index: int) -> None:
        for size in _window_sizes(len(self.lines[index].split())):
            # A permutation stays one only if its largest numbers go.
            while self._drop_largest(index, size):
                pass
            start = 0
            while start + size <= len(tokens := self.lines[index].split()):
                if not self._keep_tokens(index, tokens[:start] + tokens[start + size :]):
                    start += size

    def _drop_largest(self, index: int, count: int) -> bool:
        tokens = self.lines[index].split()
        largest = set(sorted(tokens, key=lambda token: (len(token), token))[-count:])
        return self._keep_tokens(index, [token for token in tokens if token not in largest])

    def _keep_tokens(self, index: int, kept: list[bytes]) -> bool:
        if not kept:
            return False
        before, (line, *after) = self.lines[:index], self.lines[index:]
        count = len(line.split())
        shorter = b" ".join(kept) + line[len(line.rstrip()) :]
        candidates = [before, *_with_counts_lowered(before, count - len(kept), count)]
        return any(self._adopt([*lines, shorter, *after]) for lines in candidates)

    def _lower_number(self, index: int, position: int) -> None:
        line = self.lines[index]
        number = list(_INTEGER.finditer(line))[position]
        value = int(number[0])

        def lower_to(new: int) -> bool:
            lowered = _replace(line, number, b"%d" % new)
            return self._adopt([*self.lines[:index], lowered, *self.lines[index + 1 :]])

        # Small values first, and more of them for a large number, which may be a seed.
        if any(map(lower_to, range(min(value, 2 + value.bit_length() // 3)))):
            return
        for step in (1 << bit for bit in reversed(range(value.bit_length()))):
            if step <= value and lower_to(value - step):
                value -= step
