"""The judging loop that all commands share: it runs a Program on a Problem to get a Run."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import note, shown
from cardjudge.base.errors import CompileError, UserError
from cardjudge.base.files import recreate_folder
from cardjudge.base.model import Program, Result, Run, Test
from cardjudge.base.options import Checker, Options
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_helper, build_program
from cardjudge.engine.judge_binary import changed_files, list_tests, run_judge
from cardjudge.judging.terminal import show_warnings
from cardjudge.problem.loading import Problem

_FEW_TESTS = 100  # With at most this many tests, static linking costs more than it saves.


def with_built_jury(problem: Problem, build: Build) -> Problem:
    """Build the problem's checker and interactor, and return the problem with their commands."""
    problem.require_interactor()
    for role in ("checker", "interactor"):
        checker = getattr(problem.options, role)
        if checker and not checker.command:
            program = build_helper(checker.source, role, build)
            built = Checker(checker.source, shlex.join(program.command))
            problem = problem._replace(
                options=problem.options._replace(**{role: built}),  # type: ignore[arg-type]
                jury_reads=problem.jury_reads | program.reads,
            )
    return problem


def build_for(problem: Problem, build: Build) -> Build:
    """Return a solution's build settings: the memory limit, and whether to link statically."""
    is_run_often = not 0 < len(problem.tests) <= _FEW_TESTS
    return build._replace(memory_mib=problem.options.memory_limit, static=is_run_often)


def batches_of(problem: Problem) -> Iterator[tuple[Sequence[Path], Sequence[Test]]]:
    """Split the tests into batches that each need only one call of the judge.

    Yield the paths to pass to the judge, and the batch's tests in the order that the judge reports.
    """
    if problem.paths:
        yield problem.paths, problem.tests
        return
    alike = defaultdict(list)
    for test in problem.tests:
        alike[test.arguments, test.files, test.changes].append(test)
    for tests in alike.values():
        by_input = {shown(test.input): test for test in tests}
        paths = [test.input for test in tests]
        yield paths, [by_input[shown(listed.input)] for listed in list_tests(paths)]


def judge_command_for(
    program: Program, options: Options, tests: Sequence[Test]
) -> tuple[list[str], Options]:
    """Return the command and the options to pass to the judge for one batch of tests."""
    # With no tests the judge is still called, so that its error says what it looked for.
    test = tests[0] if tests else Test("", Path())
    options = options._replace(
        **dict(test.changes),
        copy=(*program.files, *options.copy, *test.files),
        out_of_memory_text=program.out_of_memory_text,
    )
    if program.debug:
        options = options.for_debugging()
        if options.output_file:  # For compile/debug_streams.c.
            setting = f"CARDJUDGE_OUTPUT_FILE={options.output_file}"
            program = program._replace(command=["env", setting, *program.command])
    program = program._replace(command=[*program.command, *test.arguments])
    if program.sandbox:
        return program.sandbox.confine(program, options, [each.input for each in tests])
    return program.command, options


def judge_program(problem: Problem, program: Program, name: str = "") -> Run:
    """Run a built program on a problem's tests. Call with_built_jury first."""
    if changed_files and not problem.options.scratch_tests:
        raise UserError(f"judging stops, since {changed_files[0]} changed while a program ran")
    results: dict[str, Result] = {}
    for paths, tests in batches_of(problem):
        found = run_judge(paths, *judge_command_for(program, problem.options, tests))
        stopped = problem.options.fail_fast and any(each.verdict != "AC" for each in found)
        if found[-1].position >= len(tests) or (len(found) < len(tests) and not stopped):
            raise UserError(f"the tests in {shown(problem.testdata)} changed during the run")
        results |= {tests[result.position].name: result for result in found}
        if stopped:
            break
    reads = program.reads | problem.jury_reads
    return Run(name, len(problem.tests), results, reads=reads, program=program)


def _may_fail_only_from_checks(run: Run) -> bool:
    """Whether a C or C++ program under --debug exceeded a limit, and showed no bug besides.

    No longer limit would rule that out: a loop over a vector can take 500 times as long.
    """
    verdicts = {result.verdict for result in run.results.values()} - {"AC", "NA", "PC"}
    has_checks = bool(run.program and run.program.debug and run.program.compiler)
    return has_checks and bool(verdicts) and verdicts <= {"TLE", "MLE"}


def build_and_judge(problem: Problem, sources: Sequence[Path], build: Build) -> Run:
    """Build and judge one solution, whose first source is the entry point.

    A compile error is returned in the Run, and is not raised.
    """
    name = shown(sources[0])
    try:
        program = build_program(sources, build_for(problem, build))
    except CompileError as error:
        reads = error.reads | problem.jury_reads
        return Run(name, len(problem.tests), compile_error=error, reads=reads)
    show_warnings(program)
    run = judge_program(problem, program, name)
    if not _may_fail_only_from_checks(run):
        return run
    note("--debug found no bug within its limits; judging again without its slow checks")
    again = build_and_judge(problem, sources, build._replace(debug=False))
    return again._replace(reads=again.reads | run.reads)


def with_own_output_folder(problem: Problem, source: Path) -> Problem:
    """Give this source a subdirectory of `save_output`, to keep solutions' outputs apart."""
    if not problem.options.save_output:
        return problem
    parts = ["__" if part == ".." else part for part in Path(shown(source).lstrip("/")).parts]
    return problem.changed({"save_output": Path(problem.options.save_output, *parts)})


def problem_of_inputs(inputs: Sequence[Path], options: Options) -> Problem:
    """Return a problem whose tests are these input files.

    They must be in one scratch directory, named N.in, and listed in increasing order of N.
    """
    folder = inputs[0].parent
    options = options._replace(strip_prefix=f"{shown(folder)}/", scratch_tests=True)
    tests = [Test(path.stem, path) for path in inputs]
    return Problem("", "", folder, folder, options, tests=tests, paths=inputs)


class Output(NamedTuple):
    result: Result
    path: Path  # The next call of run_helper with the same directory overwrites this file.

    @property
    def fault(self) -> str:
        """Why the output cannot be used, such as a crash, or "" if the run succeeded."""
        result = self.result
        if result.verdict != "NA":  # Without an answer file, a successful run gets NA.
            return result.ending()
        if result.file_left and not result.printed:
            return (
                f"printed nothing, but wrote {result.file_left}; a problem with named files needs "
                "input_file and output_file"
            )
        return ""


def run_helper(
    helper: Program, inputs: Sequence[Path], folder: Path, options: Options
) -> list[Output]:
    """Run a helper, such as a reference, on inputs with no answers. Outputs go in `folder`."""
    run = judge_program(problem_of_inputs(inputs, options._replace(save_output=folder)), helper)
    return [Output(result, folder / f"{name}.output") for name, result in run.results.items()]


def run_generator(
    generator: Program, arguments: Sequence[str], scratch: Path, options: Options
) -> list[Output]:
    """Run a generator once for each string of arguments, and return its outputs."""
    calls = recreate_folder(scratch / "calls")
    inputs = [calls / f"{index}.in" for index in range(len(arguments))]
    for path, words in zip(inputs, arguments, strict=True):
        path.write_text(words, encoding="utf-8")
    options = options.for_helper()._replace(input_as_arguments=True)
    return run_helper(generator, inputs, scratch / "generated", options)
