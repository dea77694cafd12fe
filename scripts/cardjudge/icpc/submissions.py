"""Checks a package's submissions against their expected results, and derives a time limit."""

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


class BuiltSubmission(NamedTuple):
    submission: Submission
    program: Program | CompileError


class Timing(NamedTuple):
    """A time limit that was derived from the submissions."""

    limit: float
    slowest: float
    slowest_name: str
    results: Mapping[str, Mapping[str, Result]]  # The timed results, by submission and test.

    @staticmethod
    def lower_bounds(submission: Submission) -> list[str]:
        """Return patterns for the tests that the submission must finish within the time limit."""
        expectations = (each for each in submission.expectations if each.bounds_time)
        return [each.tests for each in expectations if "TLE" not in each.permitted]

    @staticmethod
    def upper_bounds(submission: Submission) -> list[str]:
        """Return patterns for the tests on which the submission must be too slow.

        For each pattern, at least one matching test must exceed the time limit by a margin.
        """
        expectations = (each for each in submission.expectations if each.bounds_time)
        return [each.tests for each in expectations if each.required == {"TLE"}]


def _is_partial(package: Package, submission: Submission) -> bool:
    """Return whether the submission is in partially_accepted/ and is checked by its total score."""
    in_folder = "scoring" in package.kinds and submission.name.startswith("partially_accepted/")
    return in_folder and (package.has_legacy_grading or not submission.expectations)


def build_submission(
    package: Package, submission: Submission, build: Build, scratch: Path
) -> BuiltSubmission:
    """Build a submission. A compile error is stored in the result instead of being raised.

    Raises UnsupportedProgramError if the submission cannot be run here, or has no expected result.
    """
    if not submission.expectations and not _is_partial(package, submission):
        raise UnsupportedProgramError("nothing declares a result for its folder")
    own = Build(build.include, language=submission.language, entry=submission.entry)
    try:
        program = build_packaged(submission.source, build_for(package.problem, own), scratch)
    except CompileError as error:
        return BuiltSubmission(submission, error)
    return BuiltSubmission(submission, program)


def _results_on(
    package: Package,
    name: str,
    program: Program,
    tests: Sequence[Test],
    changes: Changes,
) -> Mapping[str, Result]:
    problem = with_own_output_folder(package.problem.changed(changes), Path(name))
    return judge_program(problem._replace(tests=tests), program).results


def _measure_times(package: Package, built: BuiltSubmission) -> dict[str, Result]:
    """Time the submission on the tests that it must finish in time, one test at a time.

    Stops at the first test that exceeds even the generous limit in _WHILE_DERIVING.
    """
    submission, program = built
    patterns = Timing.lower_bounds(submission)
    tests = [t for t in package.problem.tests if any(matches(each, t.name) for each in patterns)]
    results: dict[str, Result] = {}
    while tests and isinstance(program, Program):
        results |= _results_on(package, submission.name, program, tests, _WHILE_DERIVING)
        if any(result.verdict == "TLE" for result in results.values()):
            break
        tests = [test for test in tests if test.name not in results]
    return results


def derive_time_limit(package: Package, built_submissions: Sequence[BuiltSubmission]) -> Timing:
    timed = {built.submission.name: _measure_times(package, built) for built in built_submissions}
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


def _with_limit_applied(limit: float, result: Result) -> Result:
    if result.cpu_seconds <= limit or result.verdict == "JE":
        return result
    return result._replace(verdict="TLE", message=f"used more than {limit:g} s of CPU time")


def _judge_remaining_tests(
    package: Package, submission: Submission, program: Program, timing: Timing | None
) -> tuple[dict[str, Result], str]:
    """Judge the tests that were not already timed. Return all the results, and an error or "".

    With a derived time limit, a submission that must get TLE has to exceed the limit by the factor
    time_limit_to_tle. The error says that it did not.
    """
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
    return known | {
        name: _with_limit_applied(timing.limit, each) for name, each in results.items()
    }, fault


def _partial_mismatch(package: Package, grader: Grader) -> str:
    if package.has_legacy_grading:
        lowest, highest = score_range(package.data)
        best = lowest if package.config.get("grading.objective") == "min" else highest
        if not grader.whole.accepted:
            return "expected it to be accepted with a partial score, but it is rejected"
        return "expected a partial score, got the best" if grader.whole.score == best else ""
    is_partial = grader.whole.score > 0 and not grader.passed["secret"]
    return "" if is_partial else "expected a score above 0, and a test that fails"


def verify(
    package: Package, built: BuiltSubmission, timing: Timing | None
) -> tuple[Run, float | None]:
    """Judge a submission, and return its run and its score (None if the run is not scored).

    The run's `mismatch` says how the results differ from what the package expects.
    """
    (submission, program), tests = built, package.problem.tests
    if isinstance(program, CompileError):
        run = Run(submission.name, len(tests), compile_error=program, reads=program.reads)
        return run._replace(mismatch=submission.mismatch(run, {})), None
    results, margin_error = _judge_remaining_tests(package, submission, program, timing)
    in_order = {test.name: results[test.name] for test in tests}
    run = Run(submission.name, len(tests), in_order, reads=program.reads)
    has_judge_error = any(result.verdict == "JE" for result in run.failures)
    grader = None if has_judge_error else grade(package, run)
    mismatch = submission.mismatch(run, grader.scores if grader else {})
    if not mismatch and grader and _is_partial(package, submission):
        mismatch = _partial_mismatch(package, grader)
    return run._replace(mismatch=mismatch or margin_error), grader.whole.score if grader else None
