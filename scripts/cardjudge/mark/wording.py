"""Describes a mark in words: the verdict, the reason, and the feedback for the student."""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardjudge.base.console import as_named, listed, printable
from cardjudge.base.errors import CompileError
from cardjudge.base.model import Result, Run
from cardjudge.compile.languages import language_of
from cardjudge.judging.scoring import Scheme, points_out_of, points_text
from cardjudge.mark.evidence import evidence_of
from cardjudge.mark.marks import BrokenSource, Mark
from cardjudge.mark.trials import Trial
from cardjudge.problem.loading import Problem

FEEDBACK_START = "Feedback for "
VERDICT_WORDS = {
    "AC": "Accepted",
    "PC": "Partly correct",
    "WA": "Wrong answer",
    "TLE": "Too slow",
    "MLE": "Too much memory",
    "OLE": "Too much output",
    "RE": "Crashed",
    "CE": "Does not compile",
    "NP": "No program to run",
    "JE": "Not marked",
}
_COMPILER_LINES = 40
_LONGEST_REMARK = 8000  # A cell of a spreadsheet holds about 32,000 characters.
# In a compiler's messages, the student's files have relative paths, and libraries absolute paths.
_OWN_PLACE = re.compile(r"([^/\s][^:]*:\d+):\d+: (?!warning: )")


def shortened(text: str, most: int) -> str:
    """Cuts out the middle, because a message may name its cause at the start or at the end."""
    if len(text) <= most:
        return text
    gap = f"[... {len(text) - most:,} characters left out ...]"
    around = "\n" if "\n" in text else " "
    return around.join((text[: most // 2], gap, text[most // 2 - most :]))


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def score_text(mark: Mark, scheme: Scheme) -> str:
    return "" if mark.scores is None else points_text(sum(mark.scores), scheme.most)


def group_score_texts(mark: Mark, scheme: Scheme) -> list[str]:
    """One text for each group, or no texts if the problem has only one group."""
    groups = list(scheme.members) if len(scheme.members) > 1 else []
    return [
        points_text(mark.scores[number], group.points) if mark.scores else ""
        for number, group in enumerate(groups)
    ]


def result_words(result: Result, scheme: Scheme) -> str:
    if result.verdict == "PC" and result.points is not None and scheme.full_points:
        return f"{VERDICT_WORDS['PC']} ({points_out_of(result.points, scheme.full_points)})"
    return VERDICT_WORDS[result.verdict]


def leading_failure(run: Run, scheme: Scheme) -> str | None:
    """The name of the first failed test that cost points, or else of the first failed test."""
    failed = [name for name, result in run.results.items() if result.verdict != "AC"]
    paid = {name for group, names in scheme.members.items() if group.points for name in names}
    return next(iter([name for name in failed if name in paid] or failed), None)


def verdict_of(mark: Mark, scheme: Scheme) -> str:
    if mark.no_program:
        return "NP"
    name = leading_failure(mark.run, scheme)
    return mark.run.results[name].verdict if name and not mark.run.obstacle else mark.run.verdict


def _error_places(error: CompileError) -> tuple[int, int]:
    """Two indexes into `error.lines()`: the first error, and the student's line that caused it.

    The indexes differ only if the error is inside a library, as with a C++ template.
    """
    lines, cause = error.lines(), error.first_error()
    at = next((number for number, line in enumerate(lines) if cause in line), 0)
    own = [number for number, line in enumerate(lines) if _OWN_PLACE.match(line)]
    if not own or not cause.startswith("/"):
        return at, at
    return at, min(own, key=lambda number: abs(number - at))


def _first_error(error: CompileError) -> str:
    text, (at, own) = error.first_error().strip(), _error_places(error)
    if own != at and (place := _OWN_PLACE.match(error.lines()[own])):
        text = f"{place[1]}: {text.partition(': ')[2]}"
    return printable(shortened(text, 300))


def _error_in(source: BrokenSource) -> str:
    """The source's first error, with the source's name in front unless the error starts with it."""
    name, error = printable(source.name), _first_error(source.error)
    place, _, rest = error.partition(":")
    if f"/{name}".endswith(f"/{place.removeprefix('./')}"):
        return f"{name}:{rest}"
    return f"{name}: {error}"


def cause_of(result: Result) -> str:
    """The judge's notes are left to the evidence, since a note on CRLF would be in every reason."""
    parts = [printable(shortened(result.ending(), 300)).removesuffix(".")]
    if result.printed_instead_of_file:
        parts.append("it printed on standard output, which is not judged")
    return "; ".join([*parts, *result.advice])


def _failure_words(run: Run, scheme: Scheme) -> str:
    if not (name := leading_failure(run, scheme)):
        return ""
    result = run.results[name]
    passed = f"Passed {run.total - len(run.failures)} of {run.total} tests."
    return f"{result_words(result, scheme)} on test {as_named(name)}: {cause_of(result)}. {passed}"


def crashing_programs(mark: Mark) -> list[Trial]:
    """The programs that crashed on every test, except for the lack of a library."""
    return [each for each in mark.trials if each.always_crashes and not each.run.obstacle]


def _right_output_words(trial: Trial) -> str:
    """For a program that crashed after a right output: how often it was right, and what to do."""
    run, language = trial.run, language_of(Path(trial.parts[0]))
    if not (crashes := [each for each in run.failures if each.output_was_right]):
        return ""
    right = run.total - len(run.failures) + len(crashes)
    text = f"The output of {as_named(trial.parts[0])} was right on {right} of {run.total} tests, "
    text += "but a program must also end with exit code 0"
    if language and language.family == "native" and any(each.signal is None for each in crashes):
        text += ", as by `return 0` from `int main`"
    return f"{text}."


def _remarks(mark: Mark, scheme: Scheme) -> Iterator[str]:
    """The facts about the student's files that the score alone would hide."""
    obstacle = mark.run.obstacle
    errors = [each for each in mark.broken if each.error.first_error() not in mark.missing]
    if errors:
        yield f"{VERDICT_WORDS['CE']}: {'; '.join(map(_error_in, errors))}"
    for trial in crashing_programs(mark):
        if obstacle or trial is not mark.trials[0]:
            cause = cause_of(trial.run.failures[0])
            yield f"{as_named(trial.parts[0])} crashed on every test: {cause}."
    yield from filter(None, map(_right_output_words, mark.trials))
    if mark.student.attempts > 1 and (mark.scores is None or sum(mark.scores) < scheme.most):
        yield f"Only the last of {mark.student.attempts} attempts was looked at."
    if mark.scores is None:
        return
    score = sum(mark.scores)
    for trial in mark.trials:
        if trial.score > score:
            points = points_text(trial.score, scheme.most)
            yield f"Not counted: {as_named(trial.parts[0])} earns {points}, but {trial.idleness}."
    if mark.not_run:
        yield f"Not run: {as_named(listed(mark.not_run))}."


def reason_parts(mark: Mark, scheme: Scheme) -> list[str]:
    """The cause of the verdict, followed by any remarks. Empty if every test passed."""
    if mark.no_program:
        cause = as_named(mark.no_program)
    elif mark.run.obstacle:
        cause = f"{VERDICT_WORDS['JE']}: {as_named(shortened(mark.run.obstacle, 600))}"
    elif mark.run.compile_error and not mark.broken:
        cause = f"{VERDICT_WORDS['CE']}: {_first_error(mark.run.compile_error)}"
    else:
        cause = _failure_words(mark.run, scheme)
    return list(filter(None, [cause, *_remarks(mark, scheme)]))


def reason_of(mark: Mark, scheme: Scheme) -> str:
    """The reason on one line, for marks.csv."""
    parts = [shortened(part, _LONGEST_REMARK) for part in reason_parts(mark, scheme)]
    sentences = [part if part.endswith(".") else f"{part}." for part in parts[:-1]]
    return " ".join([*sentences, *parts[-1:]])


def compiler_words(error: CompileError) -> str:
    """A shortened compiler message that always keeps the first error and the student's line."""
    lines, (at, own) = error.lines(), _error_places(error)
    first = at - 3 if at > _COMPILER_LINES // 2 else 0
    numbers = {*range(first, first + _COMPILER_LINES), own}
    kept = []
    for is_kept, stretch in itertools.groupby(range(len(lines)), numbers.__contains__):
        texts = [lines[number] for number in stretch]
        kept += texts if is_kept else [f"[... {len(texts)} lines left out ...]"]
    return "\n".join(printable(shortened(line.expandtabs(), 300)) for line in kept).rstrip()


def score_lines(mark: Mark, scheme: Scheme) -> list[str]:
    if mark.scores is None:
        return []
    lines = [f"Score: {points_out_of(sum(mark.scores), scheme.most)}"]
    if len(scheme.members) > 1:
        for group, score in zip(scheme.members, mark.scores, strict=True):
            rule = " (every test must pass)" if group.scoring == "all" else ""
            lines.append(f"  {as_named(group.name)}: {points_out_of(score, group.points)}{rule}")
    return lines


def summary_of(mark: Mark, scheme: Scheme) -> str:
    """The score, the reason and the compiler's message, for the feedback and the page."""
    lines = score_lines(mark, scheme)
    if mark.program:
        lines.append(f"Program: {mark.program}")
    if mark.compiler:
        lines.append(f"Built with: {printable(mark.compiler)}")
    for trial in mark.trials[1:]:
        if trial.run.results:
            outcome = trial.idleness or f"earns {points_text(trial.score, scheme.most)}"
            lines.append(f"Also tried: {as_named(trial.parts[0])}, which {outcome}")
    lines += ["", *(reason_parts(mark, scheme) or ["Every test passed."])]
    if mark.run.compile_error:
        lines += ["", "The compiler says:", compiler_words(mark.run.compile_error)]
    return "\n".join(lines).lstrip("\n")


def _count_sentence(number: int, finding: str, by_another: int) -> str:
    including = f", including {by_another} whose score is from another file" if by_another else ""
    return f"{number} {finding}{including}." if number else ""


def findings_text(marks: Sequence[Mark]) -> str:
    """Counts the compile errors and the crashes, whose cause may be this machine's compiler."""
    broken = [mark for mark in marks if mark.broken]
    compilers = " or ".join(sorted({each.compiler for mark in broken for each in mark.broken}))
    crashed = [mark for mark in marks if crashing_programs(mark)]
    sentences = [
        _count_sentence(
            len(broken),
            f"did not compile with {compilers}",
            sum(mark.run.verdict not in ("CE", "JE") for mark in broken),
        ),
        _count_sentence(
            len(crashed),
            "crashed on every test",
            sum(not (mark.run.obstacle or mark.trials[0].always_crashes) for mark in crashed),
        ),
    ]
    return " ".join(filter(None, sentences))


def _without_advice(run: Run) -> Run:
    results = {name: each._replace(advice=()) for name, each in run.results.items()}
    return run._replace(results=results)


def _for_the_student(mark: Mark) -> Mark:
    """Removes the advice on options and the obstacle, which only the teacher can act on."""
    trials = [each._replace(run=_without_advice(each.run)) for each in mark.trials]
    obstacle = mark.run.obstacle and "it is left to your teacher."
    run = _without_advice(mark.run)._replace(obstacle=obstacle)
    return mark._replace(run=run, trials=trials, missing="")


def _what_was_run(mark: Mark) -> list[str]:
    """For work that is not marked, since the student does not see the teacher's reason."""
    unbuilt = [each for each in mark.trials if not (each.run.results or each.run.compile_error)]
    not_run = [*(name for each in unbuilt for name in each.parts), *mark.not_run]
    lines = [f"Not run: {as_named(listed(not_run))}."] if not_run else []
    if mark.run.results:
        lines.append(f"The results below are those of {mark.program} alone, and are not your mark.")
    return ["", *lines] if lines else []


def feedback(mark: Mark, problem: Problem, scheme: Scheme) -> bytes:
    mark = _for_the_student(mark)
    lines = [f"{FEEDBACK_START}{as_named(mark.student.label)}: {as_named(problem.title)}", ""]
    lines.append(summary_of(mark, scheme))
    if mark.scores is None:
        lines += _what_was_run(mark)
    if failure := leading_failure(mark.run, scheme):
        test = next(each for each in problem.tests if each.name == failure)
        evidence = "".join(evidence_of(mark.run.results[failure], test))
        lines += ["", f"Test {as_named(failure)}:", evidence.rstrip()]
    if mark.run.results:
        lines += ["", "Tests:"]
    for name, result in mark.run.results.items():
        lines.append(f"  {result_words(result, scheme):16} {as_named(name)}")
    text = "\n".join([*lines, ""])
    # A byte order mark tells the browser the encoding if the web server does not.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
