"""Judging a package's submissions against what it declares, and the time limit that they give."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.model import Program, Result, Run, Test
from cardjudge.base.options import Changes
from cardjudge.compile.build import Build
from cardjudge.icpc.grading import Grader, grade, score_range
from cardjudge.icpc.package import Package
from cardjudge.icpc.sources import UnsupportedProgramError, build_packaged
from cardjudge.judging.evaluate import build_for, judge_program, with_own_output_folder
from cardjudge.judging.expectation import Submission, matches

_WHILE_DERIVING = {"time_limit": 60, "jobs": 1, "fail_fast": True}


class Entrant(NamedTuple):
    submission: Submission
    program: Program | CompileError


class Timing(NamedTuple):
    """A time limit that was derived from the submissions."""

    limit: float
    slowest: float
    slowest_name: str
    results: Mapping[str, Mapping[str, Result]]  # Those of the timed runs, by submission.

    @staticmethod
    def lower_bounds(submission: Submission) -> list[str]:
        """Patterns for the tests that it must finish in time."""
        expectations = (each for each in submission.expectations if each.bounds_time)
        return [each.tests for each in expectations if "TLE" not in each.permitted]

    @staticmethod
    def upper_bounds(submission: Submission) -> list[str]:
        """Patterns for tests, on some of which it must be far too slow."""
        expectations = (each for each in submission.expectations if each.bounds_time)
        return [each.tests for each in expectations if each.required == {"TLE"}]


def _is_partial(package: Package, submission: Submission) -> bool:
    """Whether it is in the folder whose rule is about the whole score."""
    in_folder = "scoring" in package.kinds and submission.name.startswith("partially_accepted/")
    return in_folder and (package.has_legacy_grading or not submission.expectations)


def build_entrant(package: Package, submission: Submission, build: Build, scratch: Path) -> Entrant:
    """Raises UnsupportedProgramError."""
    if not submission.expectations and not _is_partial(package, submission):
        raise UnsupportedProgramError("nothing declares a result for its folder")
    own = Build(build.include, language=submission.language, entry=submission.entry)
    try:
        program = build_packaged(submission.source, build_for(package.problem, own), scratch)
    except CompileError as error:
        return Entrant(submission, error)
    return Entrant(submission, program)


def _results_on(
    package: Package,
    name: str,
    program: Program,
    tests: Sequence[Test],
    changes: Changes,
) -> Mapping[str, Result]:
    problem = with_own_output_folder(package.problem.changed(changes), Path(name))
    return judge_program(problem._replace(tests=tests), program).results


def _timed(package: Package, entrant: Entrant) -> dict[str, Result]:
    """Run it alone on the tests where it bounds the limit, up to one that never ends."""
    submission, program = entrant
    patterns = Timing.lower_bounds(submission)
    tests = [t for t in package.problem.tests if any(matches(each, t.name) for each in patterns)]
    results: dict[str, Result] = {}
    while tests and isinstance(program, Program):
        results |= _results_on(package, submission.name, program, tests, _WHILE_DERIVING)
        if any(result.verdict == "TLE" for result in results.values()):
            break
        tests = [test for test in tests if test.name not in results]
    return results


def derive_time_limit(package: Package, entrants: Sequence[Entrant]) -> Timing:
    timed = {entrant.submission.name: _timed(package, entrant) for entrant in entrants}
    times = [
        (result.cpu_seconds, name)
        for name, results in timed.items()
        for result in results.values()
        if result.verdict not in ("TLE", "JE")
    ]
    if not times:
        raise UserError("no accepted submission ran, so there is no time limit; give one with -t")
    slowest, name = max(times)
    return Timing(package.derived_time_limit(slowest), slowest, name, timed)


def _held_to(limit: float, result: Result) -> Result:
    if result.cpu_seconds <= limit or result.verdict == "JE":
        return result
    return result._replace(verdict="TLE", message=f"used more than {limit:g} s of CPU time")


def _judged(
    package: Package, submission: Submission, program: Program, timing: Timing | None
) -> tuple[dict[str, Result], str]:
    """With why it leaves no room for a derived limit, if it must be too slow and barely is."""
    known = dict(timing.results[submission.name]) if timing else {}
    tests = [test for test in package.problem.tests if test.name not in known]
    if not timing or not Timing.upper_bounds(submission):
        return known | dict(_results_on(package, submission.name, program, tests, {})), ""
    margin, fault = timing.limit * package.time_limit_to_tle, ""
    results = _results_on(package, submission.name, program, tests, {"time_limit": margin})
    too_slow = [name for name, result in results.items() if result.verdict == "TLE"]
    for pattern in Timing.upper_bounds(submission):
        if not any(matches(pattern, name) for name in too_slow):
            fault = f"no time limit fits: it must take over {margin:g} s, to leave room above "
            fault += f"{timing.limit:g} s"
    return known | {name: _held_to(timing.limit, each) for name, each in results.items()}, fault


def _partial_mismatch(package: Package, grader: Grader) -> str:
    if package.has_legacy_grading:
        lowest, highest = score_range(package.data)
        best = lowest if package.config.get("grading.objective") == "min" else highest
        if not grader.whole.accepted:
            return "expected it to be accepted with a partial score, but it is rejected"
        return "expected a partial score, got the best" if grader.whole.score == best else ""
    is_partial = grader.whole.score > 0 and not grader.passed["secret"]
    return "" if is_partial else "expected a score above 0, and a test that fails"


def verify(package: Package, entrant: Entrant, timing: Timing | None) -> tuple[Run, float | None]:
    """The run, with its mismatch, and its score if the problem has one."""
    (submission, program), tests = entrant, package.problem.tests
    if isinstance(program, CompileError):
        run = Run(submission.name, len(tests), compile_error=program, reads=program.reads)
        return run._replace(mismatch=submission.mismatch(run, {})), None
    results, no_room = _judged(package, submission, program, timing)
    in_order = {test.name: results[test.name] for test in tests}
    run = Run(submission.name, len(tests), in_order, reads=program.reads)
    has_judge_error = any(result.verdict == "JE" for result in run.failures)
    grader = None if has_judge_error else grade(package, run)
    mismatch = submission.mismatch(run, grader.scores if grader else {})
    if not mismatch and grader and _is_partial(package, submission):
        mismatch = _partial_mismatch(package, grader)
    return run._replace(mismatch=mismatch or no_room), grader.whole.score if grader else None
