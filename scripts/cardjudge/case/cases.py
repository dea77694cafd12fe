"""Finding the lines at which the cases end, in an input whose first line counts the cases.

To find the end of case 7, the count is changed to 7, and the input is truncated and padded. A
program that needs more input reads all the padding, and the judge reports how much it read. If the
program reads the whole input at once, only its output shows whether the truncated input is enough.
"""

import re
from functools import cached_property

from cardjudge.case.probes import Probe, Prober, first_where, lines_of

_COUNT_LINE = re.compile(rb"[ \t]*([0-9]{1,9})\s*")
# Both paddings are longer than the usual input buffers.
_WORD = b"0" * 200_000
_SPACES = b" " * 200_000
_NOT_SPACE = bytes(range(33, 256))
_MOST_IGNORED_LINES = 6  # At the end of a case, with no effect on the output.
_REPEATED_CASES = 24
_OVERTAKEN_CASES = 20


def _last_words(lines: list[bytes]) -> list[bytes]:
    """Only these are compared when cases move, since a line may start with "Case #7:"."""
    return [line.split()[-1] for line in lines]


class Cases:
    """An input, as one program reads it.

    The end of a case is an index into `lines`. If the count is followed by cases of two lines each,
    case 1 ends at 3, since lines[:3] is the input up to there.
    """

    def __init__(self, prober: Prober, text: bytes) -> None:
        self.prober = prober
        self.lines = lines_of(text if text.endswith(b"\n") else text + b"\n")
        self.last = text.rstrip().count(b"\n") + 1  # The end of the last line that is not blank.
        counted = _COUNT_LINE.fullmatch(self.lines[0])
        count = int(counted[1]) if counted else 0
        self.count = count if 2 <= count < len(self.lines) else 0  # 0 if there is no count.
        self._ends = {0: 1}  # By count. The search for another end starts from the nearest.

    def input_of(self, count: int, lines: list[bytes]) -> bytes:
        """Return an input with this count, any lines before the first case, and these lines."""
        return self._with_count(count, self.lines[1 : self.head] + lines)

    def first(self, count: int, answer: bytes | None = None) -> Probe:
        """Return the run on the first `count` cases. Only the input's first line is changed."""
        return self.prober.run(self._with_count(count, self.lines[1:]), answer)

    def printed(self, count: int) -> list[bytes]:
        """Return the output lines of the first `count` cases."""
        return self.first(count).lines if count else []

    def output_of(self, number: int) -> list[bytes]:
        """Return the output lines that case `number` adds."""
        return self.printed(number)[len(self.printed(number - 1)) :]

    @cached_property
    def reads_as_it_goes(self) -> bool:
        """True for a program that uses cin, and false for one that calls sys.stdin.read()."""
        text = self._with_count(0, [_WORD])
        return 0 < self.prober.run(text).result.input_read < len(text)

    @cached_property
    def head(self) -> int:
        """The index at which the first case starts: 1, or 2 if a modulus follows the count."""
        if self.reads_as_it_goes or not self.first(0).ended_well:
            return 1
        return self.lines_needed(0) or 1

    def lines_needed(self, count: int) -> int | None:
        """Return the fewest lines that `count` cases need, or None if the input is too short."""
        padding = _WORD if self.reads_as_it_goes else b""
        known = min(self._ends, key=lambda other: abs(other - count))
        guess = self._ends[known] + (count - known) * (self.last - 1) // (self.count or 1)
        end = first_where(
            lambda end: self._suffices(count, self.lines[1:end], padding), 1, len(self.lines), guess
        )
        self._ends[count] = end or guess
        return end

    def end_of(self, count: int) -> int | None:
        """Return the end of case `count`, or None if the runs do not show it."""
        if count == 0:
            return self.head
        if not (least := self.lines_needed(count)):
            return None
        if self.reads_as_it_goes and self._suffices(count, self.lines[1:least], _SPACES):
            return least if self.reads_exactly(count, least) else None
        # The program reads ahead, or it may have taken the padding for single characters.
        ends = range(least, min(least + _MOST_IGNORED_LINES, self.last) + 1)
        end = next((end for end in ends if self.repeats(count, end)), None)
        return end or (least if self.is_evenly_spaced(count, least) else None)

    def alone(self, number: int) -> bytes | None:
        """Return an input of just this case, or None if its lines are not known."""
        start, end = self.end_of(max(number - 1, 0)), self.end_of(number)
        return self.input_of(1, self.lines[start:end]) if start and end and start < end else None

    def is_evenly_spaced(self, count: int, end: int) -> bool:
        """Return whether case `count` would end at `end` if all cases had equally many lines."""
        size, rest = divmod(self.last - self.head, self.count)
        return not rest and end == self.head + count * size

    def reads_exactly(self, count: int, end: int) -> bool:
        """Return whether the program stops at the last word of lines[:end] after `count` cases."""
        if not self.reads_as_it_goes:
            return self.repeats(count, end)
        lines = self.lines[1:end]
        shorter = [b"".join(lines).rstrip().rstrip(_NOT_SPACE)]  # Without the last word.
        return self._suffices(count, lines, _WORD) and not self._suffices(count, shorter, _SPACES)

    def may_stop_early(self, count: int, end: int) -> bool:
        """Return whether case `count` needs more input once its last digit is changed.

        That is so if the program returns at the first 0 of a row, and lines[:end] ends with a 0.
        """
        text = b"".join(self.lines[1:end]).rstrip()
        if not self.reads_as_it_goes or not text[-1:].isdigit():
            return False
        text = self._with_count(count, [text[:-1], b"0\n" if text[-1:] == b"1" else b"1\n", _WORD])
        return self.prober.run(text).result.input_read == len(text)

    def repeats(self, count: int, end: int) -> bool:
        """Return whether copies of the first `count` cases give copies of their output.

        They do if the cases are separate, and end at `end`. They do not for a running total.
        """
        copies = 2 + _REPEATED_CASES // count
        run = self.prober.run(self.input_of(count * copies, self.lines[self.head : end] * copies))
        once = _last_words(self.printed(count))
        return run.ended_well and _last_words(run.lines) == once * copies

    def can_move(self, number: int, end: int, reference: Prober) -> bool:
        """Return whether case `number`, which ends at `end`, can go before the cases above it.

        It can if the reference's answers only move with it. It cannot in the steps "add 3, add 4,
        remove 3", which build on each other.
        """
        count = min(number, _OVERTAKEN_CASES + 1)
        first, start = self.end_of(number - count), self.end_of(number - 1)
        if not first or not start:
            return False
        earlier, own = self.lines[first:start], self.lines[start:end]
        texts = (1, own), (count, earlier + own), (count, own + earlier)
        runs = [reference.run(self.input_of(*text)) for text in texts]
        alone, usual, moved = (_last_words(run.lines) for run in runs)
        others = moved[len(alone) :]
        is_same = usual == others + alone and moved == alone + others
        return is_same and all(run.ended_well for run in runs)

    def _with_count(self, count: int, lines: list[bytes]) -> bytes:
        return b"".join([re.sub(rb"[0-9]+", b"%d" % count, self.lines[0]), *lines])

    def _suffices(self, count: int, lines: list[bytes], padding: bytes) -> bool:
        """Return whether these lines give the usual outcome, with some padding left unread."""
        text = self._with_count(count, [*lines, padding])
        probe = self.prober.run(text)
        is_unread = not padding or probe.result.input_read < len(text)
        return is_unread and probe.outcome == self.first(count).outcome
