"""`cardjudge run --package`: judge an ICPC package's submissions, or the user's solutions."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import printable, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Run
from cardjudge.base.options import COMPARISON, JURY, Changes
from cardjudge.commands.flags import refuse
from cardjudge.commands.run.failure import explain, failure_to_explain
from cardjudge.commands.run.jobs import judge_solutions
from cardjudge.compile.build import Build
from cardjudge.icpc.expectations import Expectations
from cardjudge.icpc.grading import grade
from cardjudge.icpc.package import Package, open_package
from cardjudge.icpc.sources import UnsupportedProgramError, entries_of
from cardjudge.icpc.submissions import (
    BuiltSubmission,
    Timing,
    build_submission,
    derive_time_limit,
    verify,
)
from cardjudge.icpc.validators import input_validators, validate_inputs, with_output_validators
from cardjudge.judging.evaluate import batches_of
from cardjudge.judging.terminal import mismatch_mark, table_text


class _Verification:
    def __init__(self, package: Package, build: Build, scratch: Path) -> None:
        self.package, self.build, self.scratch = package, build, scratch
        self.skipped: Counter[str] = Counter()

    def say(self, line: str) -> None:
        print(printable(line))

    def say_outcome(self, run: Run, details: str = "") -> None:
        if run.mismatch or not self.package.problem.options.quiet:
            text = ": ".join(filter(None, (run.name, run.mismatch or details)))
            print(f"{mismatch_mark(run)}  {printable(text)}")

    def skip(self, kind: str, path: Path, reason: object) -> None:
        self.skipped[kind] += 1
        self.say(f"skipped {path.relative_to(self.package.root)}: {reason}")

    def validate_inputs(self) -> list[Run]:
        runs = []
        for path in input_validators(self.package):
            try:
                runs.append(validate_inputs(self.package, path, self.build, self.scratch))
                self.say_outcome(runs[-1])
            except UnsupportedProgramError as reason:
                self.skip("input validator", path, reason)
        for name in ("invalid_input", "invalid_output", "valid_output"):
            if entries_of(folder := self.package.root / "data" / name):
                self.skip("folder", folder, "tests of the validators are not run")
        return runs

    def build_submissions(self, *, only_for_timing: bool = False) -> list[BuiltSubmission]:
        expectations, built = Expectations(self.package), []
        for pattern in expectations.unused_patterns():
            self.say(f"warning: '{pattern}' in submissions.yaml matches no submission")
        for submission in expectations.submissions():
            if only_for_timing and not Timing.lower_bounds(submission):
                continue
            try:
                built.append(build_submission(self.package, submission, self.build, self.scratch))
            except UnsupportedProgramError as reason:
                self.skip("submission", submission.source, reason)
        return built

    def derive_time_limit(self, built: Sequence[BuiltSubmission]) -> Timing:
        timing = derive_time_limit(self.package, built)
        self.package = self.package.changed({"time_limit": timing.limit})
        slowest = f"a run of {timing.slowest:.3f} s by {timing.slowest_name}"
        self.say(f"time limit: {timing.limit:g} s, from {slowest}")
        return timing

    def say_time_limit(self) -> None:
        self.say(f"time limit: {self.package.problem.options.time_limit:g} s")

    def judge_submissions(self) -> list[Run]:
        validations, built, runs = self.validate_inputs(), self.build_submissions(), []
        has_accepted = any(each.submission.name.startswith("accepted/") for each in built)
        if has_accepted:
            timing = None if self.package.has_time_limit else self.derive_time_limit(built)
            if not timing:
                self.say_time_limit()
            package = self.package.changed({"verdicts_only": self.package.problem.options.verbose})
            for each in built:
                run, score = verify(package, each, timing)
                runs.append(run)
                scored = "" if score is None else f", score {score:g}"
                self.say_outcome(run, f"{run.verdict}{scored}")
        skipped = [f"{n} {kind}{'s' if n > 1 else ''}" for kind, n in self.skipped.items()]
        fitting = sum(not run.mismatch for run in runs)
        self.say(
            f"{fitting} of {len(built)} submissions got their folder's verdict; skipped "
            f"{' and '.join(skipped) or 'nothing'}"
        )
        if not has_accepted:
            raise UserError(f"{shown(self.package.root)}: no accepted submission could be run")
        return [*validations, *runs]

    def judge_solutions(self, sources: Sequence[Path]) -> list[Run]:
        if self.package.has_time_limit:
            self.say_time_limit()
        else:
            self.derive_time_limit(self.build_submissions(only_for_timing=True))
        problem = self.package.problem
        if self.build.sandbox and any(test.files for test in problem.tests):
            raise UserError("--sandbox does not go with a package whose tests have .files")
        runs = judge_solutions(problem, sources, self.build, None)
        # Each batch of tests printed a separate summary, so add a summary of all the tests.
        if len(sources) == 1 and len(list(batches_of(problem))) > 1:
            print(table_text(runs))
        for run in runs:
            if run.results and (grader := grade(self.package, run)):
                self.say(f"score of {run.name}: {grader.whole.score:g}")
        if len(runs) == 1 and (failure := failure_to_explain([(problem, runs[0])])):
            explain(failure)
        return runs


def judge_package(
    path: Path, sources: Sequence[Path], changes: Changes, build: Build, scratch: Path
) -> list[Run]:
    refuse(changes, (*COMPARISON, *JURY), "--package, which says how to compare")
    if not sources:
        refuse(changes, ["fail_fast"], "submissions, whose every verdict counts")
    unpacked = f"{shown(scratch)}/"  # Hide this prefix, so messages show paths inside the zip.
    try:
        package = open_package(path, scratch).changed({**changes, "strip_prefix": unpacked})
        package = with_output_validators(package, build, scratch)
        verification = _Verification(package, build, scratch)
        for leftover in package.leftovers:
            verification.skip("file", leftover, "it is no program in a language of our table")
        return (
            verification.judge_solutions(sources) if sources else verification.judge_submissions()
        )
    except UserError as error:
        raise UserError(str(error).replace(unpacked, "")) from None
