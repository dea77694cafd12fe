"""Deciding which lines of an answer belong to a case. Blank lines are ignored."""

import re

from cardjudge.case.probes import Probe, filled, lines_of

_FIRST_NUMBER = re.compile(rb"([^0-9]*)([0-9]{1,9})(.*)", re.DOTALL)
_MOST_MISSING_LINES = 3


def _words(lines: list[bytes]) -> list[list[bytes]]:
    return [line.split() for line in lines]


class Answers:
    """The answer file of a test with `count` cases.

    Several methods take the program's output in three parts. If cases 1 to 4 print the lines a, b,
    c and d, then for case 3 `start` is 2, `output` is [c], and `later` is [d].
    """

    def __init__(self, answer: bytes, count: int, *, has_checker: bool) -> None:
        self.text = answer
        self.lines = filled(lines_of(answer))
        self.count = count
        self.has_checker = has_checker  # If so, a right output may differ from the answer.
        self.label = self._label()

    @property
    def has_blank_lines(self) -> bool:
        return len(lines_of(self.text.rstrip())) != len(self.lines)

    def for_checker(self, count: int) -> bytes:
        """Return the answer with which a checker judges the first `count` cases.

        Most checkers read as many answers as the count says, so they can have the whole file. Some
        read to the end of the file, so an answer with one line for each case is cut.
        """
        can_cut = len(self.lines) == self.count and not self.has_blank_lines
        return b"".join(self.lines[:count]) if can_cut else self.text

    def first_wrong_line(self, run: Probe) -> int | None:
        """Return the index of the first wrong line among the lines that are not blank.

        Return None if the index differs between the answer and the output, as it can under
        `--compare tokens`.
        """
        index = len(filled(lines_of(run.output)[: run.result.output_line - 1]))
        in_answer = len(filled(lines_of(self.text)[: run.result.answer_line - 1]))
        return index if run.result.answer_line and index == in_answer else None

    def ends_with(self, later: list[bytes]) -> bool:
        """Return whether the last lines of the answer have the same words as `later`."""
        return _words(self.lines[len(self.lines) - len(later) :]) == _words(later)

    def of_case(
        self, number: int, start: int, output: list[bytes], later: list[bytes] | None
    ) -> list[bytes] | None:
        """Return the answer lines of a case, or None if they are not certain.

        With 1000 lines for 1000 cases, case 737 has line 737. Otherwise the case has the lines
        that remain when the output of the earlier and the later cases is matched from both ends.
        """
        if self.has_checker and self.has_blank_lines:
            return None  # The checker may need them.
        size, rest = divmod(len(self.lines), self.count)
        is_even = not rest and start == (number - 1) * size
        if is_even and size == 1:
            return self.lines[start : start + 1]
        if later is None:
            return None
        own = self.lines[start : len(self.lines) - len(later)]
        if self.has_checker:
            is_certain = is_even and len(own) == size
        else:
            is_certain = self.ends_with(later) or (is_even and len(own) == len(output) == size)
        return own if own and is_certain else None

    def may_be_shifted(self, start: int, output: list[bytes], later: list[bytes]) -> bool:
        """Return whether the output may be right, and only shifted by an earlier case's fault.

        For example, if case 2 omits its last line, the first wrong line is printed by case 3.
        """
        if len(self.lines) == self.count or self.has_checker:
            return False
        end = len(self.lines) - len(later)
        if end != start + len(output):  # Some case printed too many lines or too few.
            shorter, longer = sorted((_words(self.lines[start:end]), _words(output)), key=len)
            return not self.ends_with(later) or longer[len(longer) - len(shorter) :] == shorter
        places = (self.lines[start + by : end + by] for by in range(1, _MOST_MISSING_LINES + 1))
        return not self.ends_with(later) and _words(output) in map(_words, places)

    def renumbered(self, lines: list[bytes], by: int) -> list[bytes]:
        """Return the lines with changed case numbers: by=-6 turns "Case #7:" into "Case #1:"."""

        def changed(line: bytes) -> bytes:
            found = _FIRST_NUMBER.fullmatch(line)
            if not found or found[1] != self.label:
                return line
            return b"%s%d%s" % (found[1], int(found[2]) + by, found[3])

        return list(map(changed, lines))

    def as_first_case(self, number: int, lines: list[bytes]) -> list[bytes]:
        """Return the lines as they would be in a test that starts with case `number`."""
        return self.renumbered(lines, 1 - number)

    def _label(self) -> bytes | None:
        """Return the text before the case numbers, such as "Case #", or None if there are none."""
        first = _FIRST_NUMBER.fullmatch(self.lines[0]) if self.lines else None
        if not first or first[2] != b"1" or not (first[1] + first[3]).strip():
            return None
        labelled = filter(None, map(_FIRST_NUMBER.fullmatch, self.lines))
        numbers = [int(found[2]) for found in labelled if found[1] == first[1]]
        return first[1] if numbers == list(range(1, self.count + 1)) else None
