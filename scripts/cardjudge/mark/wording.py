"""A mark in words: its verdict, its reason, and the feedback for the student."""

import itertools
import re
from collections.abc import Sequence

from cardjudge.base.console import as_named, printable
from cardjudge.base.errors import CompileError
from cardjudge.base.model import Result
from cardjudge.judging.scoring import Scheme, points_text
from cardjudge.mark.marks import Mark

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
# The student's files have relative paths in a compiler's messages, and the library's do not.
_OWN_PLACE = re.compile(r"([^/\s][^:]*:\d+):\d+: (?!warning: )")


def shortened(text: str, most: int) -> str:
    """Some messages name their cause first and others last, so the middle goes."""
    if len(text) <= most:
        return text
    gap = f"[... {len(text) - most:,} characters left out ...]"
    around = "\n" if "\n" in text else " "
    return around.join((text[: most // 2], gap, text[most // 2 - most :]))


def score_text(mark: Mark) -> str:
    return "" if mark.scores is None else points_text(sum(mark.scores))


def result_words(result: Result, scheme: Scheme) -> str:
    if result.verdict == "PC" and result.points is not None and scheme.full_points:
        share = f"{points_text(result.points)} of {points_text(scheme.full_points)}"
        return f"{VERDICT_WORDS['PC']} ({share})"
    return VERDICT_WORDS[result.verdict]


def leading_failure(mark: Mark, scheme: Scheme) -> str | None:
    """The name of the first failed test that cost points, or else of the first that failed."""
    failed = [name for name, result in mark.run.results.items() if result.verdict != "AC"]
    paid = {name for group, names in scheme.members.items() if group.points for name in names}
    return next(iter([name for name in failed if name in paid] or failed), None)


def verdict_of(mark: Mark, scheme: Scheme) -> str:
    if mark.no_program:
        return "NP"
    name = leading_failure(mark, scheme)
    return mark.run.results[name].verdict if name and not mark.run.obstacle else mark.run.verdict


def _error_places(error: CompileError) -> tuple[int, int]:
    """Among its lines: the first error, and the student's line that led to it in a library."""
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


def reason_of(mark: Mark, scheme: Scheme) -> str:
    run = mark.run
    if mark.no_program:
        return as_named(mark.no_program)
    if run.obstacle:
        return f"{VERDICT_WORDS['JE']}: {as_named(shortened(run.obstacle, 600))}"
    if run.compile_error:
        return f"{VERDICT_WORDS['CE']}: {_first_error(run.compile_error)}"
    if not (name := leading_failure(mark, scheme)):
        return ""
    result = run.results[name]
    cause = printable(shortened(result.ending(), 300)).removesuffix(".")
    passed = f"Passed {run.total - len(run.failures)} of {run.total} tests."
    return f"{result_words(result, scheme)} on test {as_named(name)}: {cause}. {passed}"


def compiler_words(error: CompileError) -> str:
    """Warnings must not push the first error out of sight, nor templates the student's line."""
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
    lines = [f"Score: {score_text(mark)} of {points_text(scheme.most)}"]
    if len(scheme.members) > 1:
        for group, score in zip(scheme.members, mark.scores, strict=True):
            rule = " (every test must pass)" if group.scoring == "all" else ""
            share = f"{points_text(score)} of {points_text(group.points)}"
            lines.append(f"  {as_named(group.name)}: {share}{rule}")
    return lines


def summary_of(mark: Mark, scheme: Scheme) -> str:
    lines = score_lines(mark, scheme)
    if mark.program:
        lines.append(f"Program: {mark.program}")
    if mark.compiler:
        lines.append(f"Built with: {printable(mark.compiler)}")
    lines += ["", reason_of(mark, scheme) or "Every test passed."]
    if mark.run.compile_error:
        lines += ["", "The compiler says:", compiler_words(mark.run.compile_error)]
    if name := leading_failure(mark, scheme):
        lines += ["", f"Test {as_named(name)}:", mark.run.results[name].evidence.rstrip()]
    return "\n".join(lines).lstrip("\n")


def compile_errors_text(marks: Sequence[Mark]) -> str:
    """A slip and a feature of a newer language look alike, so the teacher hears of them all."""
    failed = [mark for mark in marks if mark.run.verdict == "CE"]
    compilers = " or ".join(sorted({mark.compiler for mark in failed}))
    return f"{len(failed)} did not compile with {compilers}." if failed else ""


def _without(text: str, parts: Sequence[str]) -> str:
    for part in parts:
        text = text.replace(part, "")
    return text


def _for_the_student(mark: Mark) -> Mark:
    """Without what only the teacher can act on."""
    results = {
        name: each._replace(
            cause=_without(each.cause, each.advice), evidence=_without(each.evidence, each.advice)
        )
        for name, each in mark.run.results.items()
    }
    obstacle = mark.run.obstacle and "it is left to your teacher."
    return mark._replace(run=mark.run._replace(results=results, obstacle=obstacle))


def feedback(mark: Mark, scheme: Scheme, title: str) -> bytes:
    mark = _for_the_student(mark)
    lines = [f"{FEEDBACK_START}{as_named(mark.student.name)}: {as_named(title)}", ""]
    lines.append(summary_of(mark, scheme))
    if mark.run.results:
        lines += ["", "Tests:"]
    for name, result in mark.run.results.items():
        lines.append(f"  {result_words(result, scheme):16} {as_named(name)}")
    text = "\n".join([*lines, ""])
    # A web server may not name the encoding. A byte order mark then tells the browser.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
