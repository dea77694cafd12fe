"""From a failed test to the case in it that fails. A case is named only if runs bear it out."""

import itertools
import tempfile
from pathlib import Path

from cardjudge.base.model import FailingCase, Program, Result
from cardjudge.base.options import Options
from cardjudge.judging.case_answers import Answers
from cardjudge.judging.cases import Cases
from cardjudge.judging.probes import OutOfTimeError, Probe, Prober, filled, first_where, lines_of

MOST_BYTES = 16 << 20
_FEWEST_RUNS = 4
_SHOWN_ANYWAY = 3  # The judge shows so many lines from the input's start.
_LONGEST_RECORD = 12
_CASES_SAMPLED = 4
_CASES_FOLLOWING = 10
_CASES_ALIKE = 8


def find_case(
    program: Program, options: Options, failure: Result, text: bytes, answer: bytes, seconds: float
) -> FailingCase | None:
    """For a test with this input and answer. Raises OutOfTimeError."""
    if options.has_jury or failure.verdict not in ("WA", "RE") or text.count(b"\n") < 2:
        return None
    if _FEWEST_RUNS * failure.cpu_seconds > seconds:
        raise OutOfTimeError
    with tempfile.TemporaryDirectory() as folder:
        prober = Prober(program, options, Path(folder), seconds)
        prober.expect_at_most(failure.cpu_seconds)
        cases = Cases(prober, text)
        whole = prober.run(b"".join(cases.lines), answer)
        if whole.result.cause != failure.cause:  # It does not fail the same way each time.
            return None
        if cases.count and (found := _Search(cases, answer, whole).failing_case()):
            return found
        return _shortest_start(prober, cases.lines, answer, whole)


def _filled_before(text: bytes, line: int) -> int:
    return len(filled(lines_of(text)[: line - 1]))


def _wrong_line(answer: bytes, whole: Probe) -> int | None:
    """From 0, and not counting blank lines. None if answer and output break their lines apart."""
    index = _filled_before(whole.output, whole.result.output_line)
    is_known = whole.result.answer_line and index == _filled_before(
        answer, whole.result.answer_line
    )
    return index if is_known else None


def _shortest_start(
    prober: Prober, lines: list[bytes], answer: bytes, whole: Probe
) -> FailingCase | None:
    """Where there is no count: the end of the shortest start that fails in the same way."""
    printed, expected = whole.lines, filled(lines_of(answer))
    wrong = _wrong_line(answer, whole) if whole.ended_well else len(expected) - 1
    if wrong is None or len(expected) < 2 or (whole.ended_well and wrong >= len(printed)):
        return None

    def run(cut: int) -> Probe:
        return prober.run(b"".join(lines[:cut]))

    def fails(cut: int) -> bool:
        if not whole.ended_well:
            return run(cut).outcome == whole.outcome
        return run(cut).lines[: wrong + 1] == printed[: wrong + 1]

    end = first_where(fails, 1, len(lines), (wrong + 1) * len(lines) // len(expected))
    if not end or end <= _SHOWN_ANYWAY:
        return None
    # A start that ends well before the wrong line shows that the output follows the input. If there
    # is none, as when an array is cut short, then the place means nothing.
    for start in range(end - 1, max(end - 1 - _LONGEST_RECORD, 0), -1):
        if run(start).ended_well and 0 < (before := len(run(start).lines)) <= wrong:
            break
    else:
        return None
    output = run(end).lines[before : wrong + 1]
    own_answer = expected[before : wrong + 1] if whole.ended_well else None
    case = _case_at(lines, start, end, own_answer, output)
    if len(lines) == len(lines_of(answer)) == len(expected) and (before, end) == (start, start + 1):
        return case._replace(test=(b"".join(lines[:end]), b"".join(expected[:end])))
    return case


def _without_blank_ends(lines: list[bytes], start: int, end: int) -> tuple[int, int]:
    kept = [at for at in range(start, end) if lines[at].strip()] or [start, end - 1]
    return kept[0], kept[-1] + 1


def _case_at(
    lines: list[bytes], start: int, end: int, answer: list[bytes] | None, output: list[bytes]
) -> FailingCase:
    start, end = _without_blank_ends(lines, start, end)
    joined_answer = None if answer is None else b"".join(answer)
    return FailingCase(start + 1, end, b"".join(lines[start:end]), joined_answer, b"".join(output))


def _starts_with(lines: list[bytes], start: list[bytes]) -> bool:
    return lines[: len(start)] == start


class _Search:
    """In an input whose first line may be a count."""

    def __init__(self, cases: Cases, answer: bytes, whole: Probe) -> None:
        self.cases = cases
        self.answers = Answers(answer, cases.count)
        self.whole = whole
        self.crashes = not whole.ended_well
        self.wrong_line = _wrong_line(answer, whole)

    def failing_case(self) -> FailingCase | None:
        if len(self.answers.lines) < self.cases.count:
            return None
        number = self._crashing_number() if self.crashes else self._wrong_number()
        if not number or not self._prints_case_by_case(number):
            return None
        before = len(self.cases.first(number - 1).lines) if number > 1 else 0
        if number > 1 and before == (len(self.cases.first(number - 2).lines) if number > 2 else 0):
            return None  # The previous case printed nothing, so it may be at fault.
        output = self.cases.first(number).lines[before:]
        expected = self._expected(number, before, len(output))
        if not self.crashes and expected in (None, output):
            return None
        place = self._place_of_crash(number) if self.crashes else self._place(number)
        if not place:
            return None
        start, end, is_whole = place
        if self.crashes and not is_whole and self.answers.size > 1 and number < self.cases.count:
            expected = None  # Only the following cases can show that the answers have one size.
        lines = self.cases.lines[start : end if is_whole or not self.crashes else None]
        fails_alone = self._fails_alone(number, lines, expected, output)
        if fails_alone is None or not self._others_stand_alone(number, before, start, end):
            return None
        case = _case_at(self.cases.lines, start, end, expected, output)
        case = case._replace(number=number, total=self.cases.count, fails_alone=fails_alone)
        if not is_whole:
            return case
        is_exact = self.cases.prober.options.compare == "exact"
        own_answer = None
        if expected is not None and not (is_exact and self.answers.has_blank_lines):
            own_answer = b"".join(self.answers.renumbered(expected, number))
        return case._replace(test=(self.cases.input_of(1, lines), own_answer))

    def _wrong_number(self) -> int | None:
        cases, wrong = self.cases, self.wrong_line
        if wrong is None:
            return None
        if self.answers.is_line_for_case:
            # A line that is missing or too many shows only where the next answers differ.
            last = min(wrong + 1, cases.count)
            if number := first_where(lambda n: len(cases.first(n).lines) != n, 1, last, last):
                return number
        guess = wrong * cases.count // len(self.answers.lines) + 1
        return first_where(lambda n: len(cases.first(n).lines) > wrong, 1, cases.count, guess)

    def _crashing_number(self) -> int | None:
        cases = self.cases
        guess = len(self.whole.lines) * cases.count // len(self.answers.lines) + 1
        return first_where(
            lambda n: cases.first(n).result.cause == self.whole.result.cause, 1, cases.count, guess
        )

    def _prints_case_by_case(self, number: int) -> bool:
        """Whether a lower count gives the output's start, as an array's length does not."""
        one, earlier = self.cases.first(1), self.cases.first(max(number - 1, 1))
        if not (one.ended_well and earlier.ended_well):
            return False
        if not self.crashes:
            runs = (one, earlier, self.cases.first(number))
            return len(one.lines) < len(self.whole.lines) and all(
                run.ended_well and _starts_with(self.whole.lines, run.lines) for run in runs
            )
        # With the output lost in the crash, the answer must vouch for it.
        size = self.answers.size
        count = 1 if size and len(earlier.lines) == size * (number - 1) else number - 1
        right = self.answers.lines[: len(self.cases.first(count).lines)]
        return (
            0 < len(right) < len(self.answers.lines)
            and _starts_with(earlier.lines, one.lines)
            and self._is_right(self.cases.with_count(count, self.cases.lines[1:]), right)
        )

    def _expected(self, number: int, before: int, printed: int) -> list[bytes] | None:
        answers = self.answers
        if number == answers.count and (self.crashes or answers.is_line_for_case):
            return answers.lines[before:]
        is_regular = answers.size and before == (number - 1) * answers.size
        if is_regular and (self.crashes or answers.is_line_for_case):
            return answers.of_case(number)
        if self.crashes:
            return None
        if (found := answers.in_place_of(self.whole.lines, before, before + printed)) is not None:
            return found
        # The following cases may be wrong too. Then the earlier ones must all have had one size.
        counts = range(number, number - _CASES_ALIKE, -1)
        is_alike = all(n > 0 and len(self.cases.first(n).lines) == n * answers.size for n in counts)
        return answers.of_case(number) if is_alike else None

    def _place(self, number: int) -> tuple[int, int, bool] | None:
        """The case's start and end, and whether those are sure to be the case's own."""
        cases = self.cases
        pairs = itertools.product(cases.ends_of(number - 1), cases.ends_of(number))
        places = [(start, end) for start, end in pairs if start < end]
        if len(places) > 1 or not cases.reads_as_it_goes:
            # The true one holds a case, but may not show that it holds no more.
            places = [place for place in places if cases.holds_a_case(*place)]
            shortest = min(places, key=lambda place: place[1] - place[0], default=None)
            places = [place for place in places if cases.is_one_case(*place)]
            if shortest not in places:
                return None
        if len({_without_blank_ends(cases.lines, *place) for place in places}) != 1:
            return None
        return *places[0], number == 1 or cases.is_read_to_its_end()

    def _place_of_crash(self, number: int) -> tuple[int, int, bool] | None:
        """A crash may come before the case is read to its end."""
        cases = self.cases
        starts, end = cases.ends_of(number - 1), cases.needs(number)
        if len(starts) > 1:
            earlier = cases.ends_of(number - 2)
            starts = [at for at in starts if any(cases.is_one_case(each, at) for each in earlier)]
        if len(starts) != 1 or not end or end <= starts[0]:
            return None
        if number == cases.count:
            return starts[0], end, not filled(cases.lines[end:])
        if end == len(cases.lines):
            return None
        count, size = min(cases.count - number, _CASES_FOLLOWING), self.answers.size
        following = self.answers.lines[number * size : (number + count) * size]
        is_whole = bool(size) and self._is_right(
            cases.input_of(count, cases.lines[end:]), self.answers.renumbered(following, number + 1)
        )
        return starts[0], end, is_whole

    def _fails_alone(
        self, number: int, lines: list[bytes], expected: list[bytes] | None, output: list[bytes]
    ) -> bool | None:
        """None if it gives a third thing, and so is no case of its own."""
        answer = None if expected is None else b"".join(self.answers.renumbered(expected, number))
        alone = self.cases.prober.run(self.cases.input_of(1, lines), answer)
        if alone.result.verdict in ("AC", "NA"):
            return False
        if self.crashes:
            return True if alone.result.cause == self.whole.result.cause else None
        is_same = alone.ended_well and alone.lines == self.answers.renumbered(output, number)
        return True if is_same else None

    def _others_stand_alone(self, number: int, before: int, start: int, end: int) -> bool:
        """Cases of one shape may be steps that build on each other, as in a running total."""
        cases, answers, size = self.cases, self.answers, end - start
        is_regular = (
            start == cases.head + (number - 1) * size
            and not filled(cases.lines[cases.head + cases.count * size :])
            and len(cases.lines) >= cases.head + cases.count * size
        )
        if not is_regular or not answers.size or before != (number - 1) * answers.size:
            return True

        def lines_in(other: int) -> list[bytes]:
            return cases.lines[cases.head + (other - 1) * size : cases.head + other * size]

        def answer_to(other: int) -> list[bytes]:
            return answers.renumbered(answers.of_case(other), other)

        printed = cases.first(number - 1).lines if self.crashes else self.whole.lines

        def was_right(other: int) -> bool:
            own = printed[(other - 1) * answers.size : other * answers.size]
            return b"".join(own).split() == b"".join(answers.of_case(other)).split()

        # The latest with each answer, since alone they would all be likely to get the same one.
        others = [other for other in range(2, cases.count + 1) if other != number]
        latest = {b"".join(answer_to(other)): other for other in sorted(others, key=was_right)}
        sample = sorted(latest.values(), key=lambda other: (was_right(other), other))
        is_right = {
            other: self._is_right(cases.input_of(1, lines_in(other)), answer_to(other))
            for other in sample[-_CASES_SAMPLED:]
        }
        return 2 * sum(is_right.values()) >= len(is_right) and all(
            is_right[other] for other in is_right if was_right(other)
        )

    def _is_right(self, text: bytes, answer: list[bytes]) -> bool:
        return self.cases.prober.run(text, b"".join(answer)).result.verdict == "AC"
