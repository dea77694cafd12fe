"""Judging a package's submissions against their folders, or other solutions against its tests."""

import shlex
from collections import defaultdict
from pathlib import Path

from cardjudge.build import build_programs
from cardjudge.cli import UserError, printable, shown
from cardjudge.compiling.compiler import CompileError, must_compile
from cardjudge.compiling.programs import compile_program
from cardjudge.icpc.package import Package, default_validator_settings, read_package
from cardjudge.icpc.sources import UnsupportedProgramError, entries_of, sources_of
from cardjudge.judging import COMPARISON_OPTIONS, Settings, Suite, TestResult, run_judge
from cardjudge.reporting.terminal import compile_failure, table_text
from cardjudge.running.solutions import Preparer, judge_sources, with_own_output_folder

FOLDER_VERDICTS = {
    "accepted": "AC",
    "wrong_answer": "WA",
    "time_limit_exceeded": "TLE",
    "run_time_error": "RE",
}
_LEGACY_ALSO_ALLOWS = {"TLE": {"WA"}, "RE": {"WA", "TLE"}}
_SECONDS_WHILE_DERIVING = 60


def mismatch_of(results: list[TestResult], required: str, *, legacy: bool) -> str:
    """Why the results do not fit a folder's verdict, or "" if they do."""
    allowed = {"AC", required} | (_LEGACY_ALSO_ALLOWS.get(required, set()) if legacy else set())
    verdicts = ["RE" if result.verdict in ("MLE", "OLE") else result.verdict for result in results]
    for result, verdict in zip(results, verdicts, strict=True):
        if verdict not in allowed:
            cause = result.message.partition("\n")[0]
            return f"expected {required}, got {result.verdict} on {result.name}: {cause}"
    return "" if required in verdicts else f"expected {required}, which no test gave"


class _Verifier:
    def __init__(self, package: Package, overrides: Settings, *, show: bool) -> None:
        self.package = package
        self.show = show
        self.settings = package.limits() | overrides
        self.groups: dict[tuple[str, ...], list[Path]] = defaultdict(list)
        for test in package.tests:
            self.groups[package.output_arguments(test)].append(test.input)
        if package.validator:
            with must_compile("the output validator"):
                validator = shlex.join(compile_program(package.validator).command)
            role = "interactor" if package.interactive else "checker"
            self.settings |= {role: validator, "protocol": "icpc"}

    def say(self, line: str) -> None:
        if self.show:
            print(printable(line))

    def judge(
        self, command: list[str], settings: Settings, *, show: bool = False
    ) -> list[TestResult]:
        results = []
        for arguments, inputs in self.groups.items():
            own: Settings = {"checker-arg": list(arguments)}
            if not self.package.validator:
                own = default_validator_settings(arguments, self.package.root)
            results += run_judge(inputs, command, settings | own, show=show)
        return results

    def sources_or_skip(self, program: Path) -> list[Path] | None:
        try:
            return sources_of(program)
        except UnsupportedProgramError as reason:
            self.say(
                f"skipped {program.relative_to(self.package.root)}: unsupported, with {reason}"
            )
            return None

    def judge_folder(self, folder: str, settings: Settings) -> list[Suite]:
        suites = []
        for program in entries_of(self.package.root / "submissions" / folder):
            if not (sources := self.sources_or_skip(program)):
                continue
            name = f"{folder}/{program.name}"
            try:
                own_settings = with_own_output_folder(settings, Path(name))
                results = self.judge(compile_program(sources).command, own_settings)
            except CompileError as error:
                results = compile_failure(name, error, show=False).results
            mismatch = mismatch_of(results, FOLDER_VERDICTS[folder], legacy=self.package.legacy)
            suites.append(Suite(name, results, mismatch))
            self.say(
                f"FAILED  {name}: {mismatch}"
                if mismatch
                else f"ok      {name}: {suites[-1].verdict}"
            )
        return suites

    def set_time_limit(self) -> list[Suite] | None:
        """Return the accepted submissions' results, if they had to run for it."""
        if "time-limit" not in self.settings and self.package.time_limit:
            self.settings["time-limit"] = f"{self.package.time_limit:g}"
        if "time-limit" in self.settings:
            self.say(f"time limit: {self.settings['time-limit']} s")
            return None
        alone: Settings = {
            "time-limit": str(_SECONDS_WHILE_DERIVING),
            "jobs": "1",
            "fail-fast": True,
        }
        accepted = self.judge_folder("accepted", self.settings | alone)
        results = [result for suite in accepted for result in suite.results]
        times = [result.cpu_seconds for result in results if result.verdict in ("AC", "WA")]
        if not times:
            raise UserError(
                "no accepted submission ran, so there is no time limit; give one with -t"
            )
        limit = self.package.derived_time_limit(max(times))
        self.settings["time-limit"] = f"{limit:g}"
        self.say(f"time limit: {limit:g} s, from a slowest accepted run of {max(times):.3f} s")
        return accepted

    def validate_inputs(self) -> list[Suite]:
        suites = []
        for program in entries_of(self.package.root / "input_validators"):
            if not (sources := self.sources_or_skip(program)):
                continue
            name = f"input_validators/{program.name}"
            groups = defaultdict(list)
            for test in self.package.tests:
                groups[self.package.input_arguments(test, program.stem)].append(test.input)
            with must_compile(name):
                command = compile_program(sources).command
            limits: Settings = {"time-limit": "60", "memory-limit": "2048"}
            results = [
                result._replace(verdict="AC", message="")
                if result.exit_code == 42
                else result._replace(verdict="WA")
                for arguments, inputs in groups.items()
                for result in run_judge(inputs, [*command, *arguments], limits)
            ]
            refused = [result for result in results if result.verdict != "AC"]
            mismatch = f"it does not exit with 42 on {refused[0].name}" if refused else ""
            suites.append(Suite(name, results, mismatch))
            self.say(f"FAILED  {name}: {mismatch}" if mismatch else f"ok      {name}")
        return suites

    def judge_submissions(self) -> list[Suite]:
        validators = self.validate_inputs()
        suites = self.set_time_limit() or self.judge_folder("accepted", self.settings)
        for folder in entries_of(self.package.root / "submissions"):
            if folder.name not in FOLDER_VERDICTS:
                for program in entries_of(folder):
                    self.say(
                        f"skipped submissions/{folder.name}/{program.name}: unsupported folder"
                    )
            elif folder.name != "accepted":
                suites += self.judge_folder(folder.name, self.settings)
        if not suites:
            raise UserError(f"{shown(self.package.root)}: no submission in C, C++ or Python 3")
        fitting = sum(not suite.mismatch for suite in suites)
        self.say(f"{fitting} of {len(suites)} submissions got their folder's verdict")
        return validators + suites

    def judge_solutions(self, sources: list[Path], prepare: Preparer) -> list[Suite]:
        self.set_time_limit()
        suites = judge_sources(
            sources,
            self.judge,
            self.settings,
            prepare,
            show=self.show,
            total=len(self.package.tests),
        )
        # Each group has shown its own summary, so the whole still needs one.
        if self.show and len(sources) == 1 and len(self.groups) > 1:
            print(table_text(suites))
        return suites


def judge_package(
    root: Path,
    solutions: list[Path],
    overrides: Settings,
    prepare: Preparer,
    *,
    show: bool,
) -> list[Suite]:
    for option in (*COMPARISON_OPTIONS, "checker", "interactor", "protocol", "checker-arg"):
        if option in overrides:
            raise UserError(f"--{option} does not go with --package, which says how to compare")
    if "fail-fast" in overrides and not solutions:
        raise UserError("--fail-fast does not go with submissions, whose every verdict counts")
    package = read_package(root)
    build_programs()
    verifier = _Verifier(package, overrides, show=show)
    return (
        verifier.judge_solutions(solutions, prepare) if solutions else verifier.judge_submissions()
    )
