"""Judging a package's submissions against what it declares, or other solutions on its tests."""

import os
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from cardjudge.archives import is_zip, unpack
from cardjudge.build import build_programs
from cardjudge.cli import UserError, printable, shown
from cardjudge.compiling.compiler import CompileError, must_compile
from cardjudge.icpc.expectations import Expectations, Rule, matches
from cardjudge.icpc.grading import Grader, ScoreError, score_range
from cardjudge.icpc.package import Package, PackageTest, read_package
from cardjudge.icpc.runner import Outcome, Runner, batches, judge_batch, with_files
from cardjudge.icpc.sources import Runnable, UnsupportedProgramError, entries_of, prepare
from cardjudge.judging import COMPARISON_OPTIONS, Settings, Suite, TestResult, number_in
from cardjudge.reporting.terminal import compile_failure, table_text
from cardjudge.running.solutions import Preparer, judge_sources, with_own_output_folder

_SECONDS_WHILE_DERIVING = 60


class Submission(NamedTuple):
    name: str
    rules: list[Rule]
    program: Runnable | CompileError
    is_partial: bool  # In the legacy folder whose rule is about the whole score.


class _Verifier:
    def __init__(self, runner: Runner, *, show: bool) -> None:
        self.runner, self.package, self.show = runner, runner.package, show
        self.skipped: Counter[str] = Counter()
        self.timed: dict[str, Outcome] = {}  # The runs from which the time limit was derived.
        self.is_derived = False

    def say(self, line: str) -> None:
        if self.show:
            print(printable(line))

    def skip(self, kind: str, path: Path, reason: object) -> None:
        self.skipped[kind] += 1
        self.say(f"skipped {path.relative_to(self.package.root)}: {reason}")

    def _refusal(self, test: PackageTest, command: list[str], settings: Settings) -> str:
        """The validator's own words, which it may print to either stream."""
        folder = Path(tempfile.mkdtemp(dir=self.runner.scratch))
        both = ["sh", "-c", 'exec "$@" 2>&1', "sh", *command]
        [result] = judge_batch([test], both, settings | {"save-output": str(folder)}).values()
        words = [path.read_text(errors="replace").split() for path in folder.rglob("*.output")]
        said = " ".join(word for each in words for word in each)[-400:]
        return f"it does not exit with 42 on {result.name}: {said or 'it printed nothing'}"

    def validate_inputs(self, program: Path) -> Suite | None:
        package, name = self.package, str(program.relative_to(self.package.root))
        try:
            with must_compile(name):
                command, files = prepare(program, self.runner.scratch)
        except UnsupportedProgramError as reason:
            self.skip("input validator", program, reason)
            return None
        limits: Settings = {"time-limit": "60", "memory-limit": "2048"}
        limits |= {
            key: self.runner.settings[key] for key in self.runner.settings.keys() & {"strip-prefix"}
        }
        results, mismatch = [], ""

        def call_for(test: PackageTest) -> tuple[tuple[str, ...], tuple[str, ...]]:
            return (*package.input_arguments(test, program.stem), *test.arguments), test.files

        for batch in batches(package.tests, call_for):
            arguments, test_files = call_for(batch[0])
            call = [*command, *arguments], with_files(limits, str(files), *test_files)
            judged = judge_batch(batch, *call)
            for test in batch:
                valid = judged[test.name].exit_code == 42
                results.append(
                    judged[test.name]._replace(verdict="AC", message="")
                    if valid
                    else judged[test.name]._replace(verdict="WA")
                )
                mismatch = mismatch or ("" if valid else self._refusal(test, *call))
        self.say(f"FAILED  {name}: {mismatch}" if mismatch else f"ok      {name}")
        return Suite(name, results, mismatch)

    def submissions(self, *, only_bounds: bool = False) -> list[Submission]:
        package, folder = self.package, self.package.root / "submissions"
        scoring = "scoring" in package.kinds
        expectations = Expectations(
            folder, [test.name for test in package.tests], legacy=package.legacy, scoring=scoring
        )
        for pattern in expectations.unused_patterns():
            self.say(f"warning: '{pattern}' in submissions.yaml matches no submission")
        found = []
        paths = [path for kind in entries_of(folder) for path in entries_of(kind)]
        for path in sorted(paths, key=lambda path: path.parent.name != "accepted"):
            name = str(path.relative_to(folder))
            rules, language, entry = expectations.of(name)
            is_partial = (
                scoring
                and path.parent.name == "partially_accepted"
                and (package.has_legacy_grading or not rules)
            )
            if only_bounds and not any(rule.bounds_from_below for rule in rules):
                continue
            try:
                if not rules and not is_partial:
                    raise UnsupportedProgramError("nothing declares a result for its folder")
                memory = number_in(self.runner.settings, "memory-limit", 2048)
                found.append(
                    Submission(
                        name,
                        rules,
                        prepare(path, self.runner.scratch, memory, language, entry),
                        is_partial,
                    )
                )
            except UnsupportedProgramError as reason:
                self.skip("submission", path, reason)
            except CompileError as error:
                found.append(Submission(name, rules, error, is_partial))
        return found

    def _run(
        self, name: str, program: Runnable, tests: list[PackageTest], changes: Settings
    ) -> Outcome:
        settings = with_own_output_folder(self.runner.settings | changes, Path(name))
        return self.runner.run(program.command, with_files(settings, str(program.files)), tests)

    def _time(self, submission: Submission) -> list[float]:
        """Run it alone on the tests where it bounds the limit, up to one that never ends."""
        patterns = [rule.tests for rule in submission.rules if rule.bounds_from_below]
        tests = [
            test
            for test in self.package.tests
            if any(matches(each, test.name) for each in patterns)
        ]
        alone: Settings = {
            "time-limit": str(_SECONDS_WHILE_DERIVING),
            "jobs": "1",
            "fail-fast": True,
        }
        results, feedback = self.timed[submission.name] = Outcome({}, {})
        while tests and isinstance(submission.program, Runnable):
            outcome = self._run(submission.name, submission.program, tests, alone)
            results |= outcome.results
            feedback |= {name: outcome.feedback[name] for name in outcome.results}
            if any(result.verdict == "TLE" for result in outcome.results.values()):
                break
            tests = [test for test in tests if test.name not in results]
        return [
            result.cpu_seconds for result in results.values() if result.verdict not in ("TLE", "JE")
        ]

    def set_time_limit(self, submissions: list[Submission] | None) -> None:
        settings = self.runner.settings
        if "time-limit" not in settings and self.package.time_limit:
            settings["time-limit"] = f"{self.package.time_limit:g}"
        if "time-limit" in settings:
            return self.say(f"time limit: {settings['time-limit']} s")
        submissions = self.submissions(only_bounds=True) if submissions is None else submissions
        times = [(seconds, each.name) for each in submissions for seconds in self._time(each)]
        if not times:
            raise UserError(
                "no accepted submission ran, so there is no time limit; give one with -t"
            )
        slowest, name = max(times)
        settings["time-limit"] = f"{self.package.derived_time_limit(slowest):g}"
        self.is_derived = True
        return self.say(
            f"time limit: {settings['time-limit']} s, from a run of {slowest:.3f} s by {name}"
        )

    def _outcome(self, submission: Submission, program: Runnable) -> tuple[Outcome, str]:
        """With why it leaves no room for a derived limit, if it must be too slow and barely is."""
        known = self.timed.get(submission.name, Outcome({}, {}))
        tests = [test for test in self.package.tests if test.name not in known.results]
        limit = number_in(self.runner.settings, "time-limit", 1)
        upper = [
            rule.tests for rule in submission.rules if rule.bounds_from_above and self.is_derived
        ]
        margin = limit * self.package.time_limit_to_tle
        results, feedback = self._run(
            submission.name, program, tests, {"time-limit": f"{margin:g}"} if upper else {}
        )
        fault = ""
        for pattern in upper:
            if not any(
                result.verdict == "TLE" and matches(pattern, name)
                for name, result in results.items()
            ):
                fault = (
                    f"no time limit fits: it must take over {margin:g} s, to leave room "
                    f"above {limit:g} s"
                )
        for name, result in results.items():
            if upper and result.cpu_seconds > limit and result.verdict != "JE":
                results[name] = result._replace(
                    verdict="TLE", message=f"used more than {limit:g} s of CPU time"
                )
        return Outcome(known.results | results, known.feedback | feedback), fault

    def _partial_mismatch(self, grader: Grader) -> str:
        package = self.package
        if package.has_legacy_grading:
            lowest, highest = score_range(package.data)
            best = lowest if package.config.get("grading.objective") == "min" else highest
            if not grader.whole.accepted:
                return "expected it to be accepted with a partial score, but it is rejected"
            return "expected a partial score, got the best" if grader.whole.score == best else ""
        is_partial = grader.whole.score > 0 and not grader.passed["secret"]
        return "" if is_partial else "expected a score above 0, and a test that fails"

    def judge(self, submission: Submission) -> Suite:
        name, total = submission.name, len(self.package.tests)
        if isinstance(submission.program, CompileError):
            suite = compile_failure(name, submission.program, show=False)
            mismatch = f"it does not compile: {submission.program.first_error()}"
            self.say(f"FAILED  {name}: {mismatch}")
            return suite._replace(mismatch=mismatch, total=total)
        outcome, late = self._outcome(submission, submission.program)
        suite = Suite(
            name, [outcome.results[test.name] for test in self.package.tests], total=total
        )
        faults = [
            f"got JE on {each.name}: {each.message}"
            for each in suite.results
            if each.verdict == "JE"
        ]
        grader = None if faults else self.grade(name, outcome)
        messages = {
            test: files.get("judgemessage.txt", "") for test, files in outcome.feedback.items()
        }
        if not faults:
            faults += [
                rule.mismatch(outcome.results, messages, grader.scores if grader else {})
                for rule in submission.rules
            ]
            faults += [
                self._partial_mismatch(grader) if grader and submission.is_partial else "",
                late,
            ]
        mismatch = next(filter(None, faults), "")
        score = f", score {grader.whole.score:g}" if grader else ""
        self.say(
            f"FAILED  {name}: {mismatch}" if mismatch else f"ok      {name}: {suite.verdict}{score}"
        )
        return suite._replace(mismatch=mismatch)

    def grade(self, name: str, outcome: Outcome) -> Grader | None:
        try:
            return Grader(self.package, *outcome) if "scoring" in self.package.kinds else None
        except ScoreError as error:
            raise UserError(f"{shown(self.package.root)}: for {name}, {error}") from None

    def judge_submissions(self) -> list[Suite]:
        root = self.package.root
        programs = [
            *entries_of(root / "input_validators"),
            *entries_of(root / "input_format_validators"),
        ]
        validators = [
            self.validate_inputs(path)
            for path in programs
            if path.suffix not in (".h", ".hpp", ".md")
        ]
        for folder in ("invalid_input", "invalid_output", "valid_output"):
            if entries_of(root / "data" / folder):
                self.skip("folder", root / "data" / folder, "tests of the validators are not run")
        submissions, suites = self.submissions(), []
        has_accepted = any(each.name.startswith("accepted/") for each in submissions)
        if has_accepted:
            self.set_time_limit(submissions)
            suites = list(map(self.judge, submissions))
        skipped = [f"{count} {kind}{'s' * (count > 1)}" for kind, count in self.skipped.items()]
        fitting = sum(not suite.mismatch for suite in suites)
        self.say(
            f"{fitting} of {len(submissions)} submissions got their folder's verdict; skipped "
            f"{' and '.join(skipped) or 'nothing'}"
        )
        if not has_accepted:
            raise UserError(f"{shown(root)}: no accepted submission could be run")
        return [*filter(None, validators), *suites]

    def judge_solutions(self, sources: list[Path], preparer: Preparer) -> list[Suite]:
        self.set_time_limit(None)
        tests, scores = self.package.tests, []

        def judge(command: list[str], settings: Settings, *, show: bool) -> list[TestResult]:
            outcome = self.runner.run(command, settings, tests, show=show)
            grader = self.grade("a solution", outcome)
            scores.append(grader.whole.score if grader else None)
            return list(outcome.results.values())

        if preparer.confine and any(test.files for test in tests):
            raise UserError("--sandbox does not go with a package whose tests have .files")
        suites = judge_sources(
            sources, judge, self.runner.settings, preparer, show=self.show, total=len(tests)
        )
        # Each batch has shown its own summary, so the whole still needs one.
        if self.show and len(sources) == 1 and len(self.runner.batches(tests)) > 1:
            print(table_text(suites))
        for suite, score in zip((each for each in suites if each.has_run), scores, strict=True):
            if score is not None:
                self.say(f"score of {suite.name}: {score:g}")
        return suites


def _open(path: Path, scratch: Path) -> Package:
    """A zip holds the package's files, as DOMjudge takes it, or its folder, as the format says."""
    if is_zip(path):
        path = unpack(path, scratch / path.name)
        inside = entries_of(path)
        path = inside[0] if len(inside) == 1 and inside[0].is_dir() else path
    return read_package(path)


def judge_package(
    root: Path, solutions: list[Path], overrides: Settings, preparer: Preparer, *, show: bool
) -> list[Suite]:
    for option in (
        *COMPARISON_OPTIONS,
        "checker",
        "interactor",
        "protocol",
        "checker-arg",
        "full-points",
    ):
        if option in overrides:
            raise UserError(f"--{option} does not go with --package, which says how to compare")
    if "fail-fast" in overrides and not solutions:
        raise UserError("--fail-fast does not go with submissions, whose every verdict counts")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).absolute()
        prefix = os.path.join(shown(scratch), "")
        try:
            package = _open(root, scratch)
            build_programs()
            verifier = _Verifier(
                Runner(package, overrides | {"strip-prefix": prefix}, scratch), show=show
            )
            return (
                verifier.judge_solutions(solutions, preparer)
                if solutions
                else verifier.judge_submissions()
            )
        except UserError as error:
            raise UserError(str(error).replace(prefix, "")) from None
