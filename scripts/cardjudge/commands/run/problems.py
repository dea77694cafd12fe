"""The main job of `cardjudge run`: judging the solution and the fast program of each problem."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardjudge.base.console import coloured, printable, shown
from cardjudge.base.errors import CompileError
from cardjudge.base.model import Program, Run
from cardjudge.base.places import ROOT, target_path
from cardjudge.base.processes import meanwhile
from cardjudge.commands.run.request import Request
from cardjudge.compile.build import Build
from cardjudge.engine.cmake import BuildError, build_programs, try_to_build
from cardjudge.judging.evaluate import (
    build_and_judge,
    judge_program,
    with_built_jury,
    with_own_output_folder,
)
from cardjudge.judging.terminal import show_compile_error, tally_text
from cardjudge.problem.loading import Problem

Judged = tuple[Problem, Run]  # The Problem contains only the tests used for this Run.


def _cmake_target(problem: Problem, source: Path, request: Request) -> str | None:
    """Return the CMake target for this source, or None to compile it like a user's source."""
    if not problem.is_ours or source.suffix != ".cpp" or request.needs_direct_compile:
        return None
    return problem.name if source == problem.program_source else f"solution-{problem.name}"


def _compile_error_in(log: BuildError) -> CompileError:
    """Extract the compiler's messages from the build log, without the build tool's lines."""
    lines = str(log).replace(f"{ROOT}/", "").splitlines()
    own = [line for line in lines if not line.startswith(("[", "make", "gmake", "ninja: "))]
    return CompileError("\n".join(own))


def _compile_errors_of(targets: Sequence[str]) -> dict[str, CompileError]:
    """Build the targets, and return the errors of those that do not compile."""
    with suppress(BuildError):
        try_to_build(*targets)  # A single build of all targets uses every core.
        return {}
    build_programs()  # Raises if the judge itself does not build, which is not a problem's fault.
    errors = {}
    for target in targets:
        try:
            try_to_build(target)
        except BuildError as log:
            errors[target] = _compile_error_in(log)
    return errors


class _ProblemPrograms:
    """Builds the CMake targets of all the problems up front. `run_of` then judges one program."""

    def __init__(self, problems: Sequence[Problem], request: Request, build: Build) -> None:
        self.request, self.build = request, build
        targets = [
            target
            for problem in problems
            for source in problem.own_sources
            if (target := _cmake_target(problem, source, request))
        ]
        with meanwhile(lambda: [with_built_jury(each, build) for each in problems]) as with_juries:
            self.compile_errors = _compile_errors_of(targets)
            self.problems = with_juries()

    def run_of(self, problem: Problem, source: Path) -> Run:
        name = _name_of(problem, source)
        problem = with_own_output_folder(problem, Path(name))
        if not (target := _cmake_target(problem, source, self.request)):
            return build_and_judge(problem, [source], self.build)._replace(name=name)
        if error := self.compile_errors.get(target):
            return Run(name, len(problem.tests), compile_error=error)
        return judge_program(problem, Program([str(target_path(target))]), name)


def _name_of(problem: Problem, source: Path) -> str:
    return f"{problem.name}/{source.name}" if problem.is_ours else shown(source)


def _slow_test_warning(judged: Sequence[Judged]) -> str:
    """Return the slowest time as text if it is at least half the time limit, and otherwise "".

    Such a test may get TLE on another machine.
    """
    seconds = [result.cpu_seconds for _, run in judged for result in run.results.values()]
    slowest = max(seconds, default=0)
    return f"  slowest {slowest:.3f} s" if 2 * slowest >= judged[0][0].options.time_limit else ""


def _failure_line(run: Run) -> str:
    text = f"{coloured(f'{run.verdict:3}', good=False)} {printable(run.name)}"
    if run.compile_error:
        return f"{text}: {printable(run.compile_error.first_error())}"
    first, *others = sorted(run.failures, key=lambda result: result.turn)
    text += f" on {printable(first.short_name)}" + (f" and {len(others)} more" if others else "")
    errors = [result.message for result in run.failures if result.verdict == "JE"]
    return f"{text}: {errors[0]}" if errors else text


def judge_problems(
    problems: Sequence[Problem], request: Request, build: Build, scratch: Path
) -> list[Judged]:
    """Judge the solution and the fast program of each problem, and print the results.

    On a terminal, print one line per problem. With -v or redirected output, print every verdict.
    """
    programs, options = _ProblemPrograms(problems, request, build), problems[0].options
    is_brief = sys.stdout.isatty() and not options.verbose
    width = max(len(problem.name) for problem in problems)
    judged: list[Judged] = []
    passed = 0
    for problem in programs.problems:
        own: list[Judged] = []
        if is_brief:
            print(f"{printable(problem.name):{width}}", end="", flush=True)
        tests = request.tests
        chosen = problem.with_given_tests(tests, scratch) if tests else problem.with_tests()
        for source in problem.own_sources:
            if is_brief:
                run = programs.run_of(chosen, source)
                print(f"  {source.name} {tally_text(run)}", end="", flush=True)
            else:
                gap = "\n" if judged or own else ""
                print(gap + printable(f"{_name_of(problem, source)}: {problem.title}"))
                run = programs.run_of(chosen.with_live_verdicts(), source)
                show_compile_error(run, verbose=chosen.options.verbose)
            own.append((chosen, run))
        if is_brief:
            print(_slow_test_warning(own))
        judged += own
        has_passed = all(run.verdict == "AC" for _, run in own)
        passed += has_passed
        if options.fail_fast and not has_passed:
            break
    if len(problems) > 1:
        print(f"\n{passed} of {len(problems)} problems passed")
    for _, run in judged:
        if run.verdict != "AC":
            print(_failure_line(run))
    return judged
