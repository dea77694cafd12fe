"""Which lines of an answer are which case's."""

import re

from cardjudge.judging.probes import filled, lines_of

_FIRST_NUMBER = re.compile(rb"([^0-9]*)([0-9]{1,9})(.*)", re.DOTALL)
_LINES_COMPARED = 30
_MOST_MISSING_LINES = 1000


def _words(lines: list[bytes]) -> list[list[bytes]]:
    return [line.split() for line in lines]


class Answers:
    def __init__(self, answer: bytes, count: int) -> None:
        self.lines = filled(lines_of(answer))
        self.count = count
        self.has_blank_lines = len(lines_of(answer.strip())) > len(self.lines)
        size, rest = divmod(len(self.lines), count)
        self.size = 0 if rest else size  # Of each case's answer, if they can all be alike.
        self.label = self._label()

    @property
    def is_line_for_case(self) -> bool:
        return self.size == 1 and not self.has_blank_lines

    def of_case(self, number: int) -> list[bytes]:
        """Precondition: they all have one size."""
        return self.lines[(number - 1) * self.size : number * self.size]

    def in_place_of(self, printed: list[bytes], start: int, end: int) -> list[bytes] | None:
        """What printed[start:end] should have been, by where the two fall into step again."""
        following = _words(printed[end : end + _LINES_COMPARED])
        near = _words(self.lines[start : end + _MOST_MISSING_LINES + _LINES_COMPARED])
        sizes = [at for at in range(len(near)) if near[at : at + len(following)] == following]
        if not following:
            sizes = [len(near)]
        if len(printed) == len(self.lines) and (end - start in sizes or not sizes):
            return self.lines[start:end]
        if len(sizes) != 1:
            return None
        expected, actual = near[: sizes[0]], _words(printed[start:end])
        shorter, longer = sorted((expected, actual), key=len)
        # Then the line that is missing, or too many, may be the previous case's.
        is_doubtful = start > 0 and longer[len(longer) - len(shorter) :] == shorter
        return None if is_doubtful else self.lines[start : start + sizes[0]]

    def renumbered(self, lines: list[bytes], first: int) -> list[bytes]:
        """As they are printed when case `first` comes first: "Case #7:" becomes "Case #1:"."""

        def changed(line: bytes) -> bytes:
            found = _FIRST_NUMBER.fullmatch(line)
            if not found or found[1] != self.label:
                return line
            return b"%s%d%s" % (found[1], int(found[2]) - first + 1, found[3])

        return list(map(changed, lines))

    def _label(self) -> bytes | None:
        """What comes before a number that runs from 1 to the count, if there is such a number."""
        first = _FIRST_NUMBER.fullmatch(self.lines[0]) if self.lines else None
        if not first or first[2] != b"1" or not (first[1] + first[3]).strip():
            return None
        labelled = filter(None, map(_FIRST_NUMBER.fullmatch, self.lines))
        numbers = [int(found[2]) for found in labelled if found[1] == first[1]]
        return first[1] if numbers == list(range(1, self.count + 1)) else None
