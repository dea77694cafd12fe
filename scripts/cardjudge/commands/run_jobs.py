"""What `cardjudge run` judges and shows: given solutions, or problems' own programs."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import Progress, note, printable, shown
from cardjudge.base.errors import CompileError, MissingToolError, NoProgramError, UserError
from cardjudge.base.model import Run
from cardjudge.base.processes import meanwhile
from cardjudge.compile.build import Build
from cardjudge.compile.languages import HEADER_ENDINGS, language_named, language_of
from cardjudge.compile.program import our_program
from cardjudge.engine.cmake import build_programs
from cardjudge.judging.evaluate import evaluate, judge, with_built_jury, with_own_output_folder
from cardjudge.judging.expectation import Submission, submissions_of
from cardjudge.judging.scoring import scheme_of
from cardjudge.judging.terminal import (
    first_failure,
    mismatch_mark,
    overview,
    show_compile_error,
    table_text,
)
from cardjudge.problem.loading import Problem

_NO_MAIN = re.compile(r'undefined .*\bmain\b|"_main"')  # As the linkers say it.
_TOPCODER_ADVICE = "to judge a TopCoder class, give --topcoder"


def judge_solutions(
    problem: Problem, sources: Sequence[Path], build: Build, driver: Path | None, *, show: bool
) -> list[Run]:
    """One source gets the judge's own report, and several get a table."""
    scheme = scheme_of(problem) if problem.is_scored else None
    if len(sources) == 1:
        runs = [_judge_source(problem, sources[0], build, driver, show=show)]
    else:
        runs = _judge_several(problem, sources, build, driver, show=show)
    if scheme and show:
        for run in runs:
            label = f"score of {run.name}" if len(runs) > 1 else "score"
            print(printable(f"{label}: {scheme.text(run.results)}"))
    return runs


def _judge_source(
    problem: Problem, source: Path, build: Build, driver: Path | None = None, *, show: bool
) -> Run:
    has_topcoder_form = (problem.folder / "topcoder_driver.cpp").exists()
    if driver:
        run = evaluate(problem, [driver], _with_topcoder_class(source, build), show=show)
        run = run._replace(name=shown(source))
    else:
        if source.suffix.lower() in HEADER_ENDINGS and has_topcoder_form and not build.language:
            raise NoProgramError(f"{shown(source)} is a header; {_TOPCODER_ADVICE}")
        run = evaluate(problem, [source], build, show=show)
    if show:
        show_compile_error(run)
    if has_topcoder_form and not driver and _NO_MAIN.search(str(run.compile_error)):
        note(f"{shown(source)} has no main; {_TOPCODER_ADVICE}")
    return run


def _judge_several(
    problem: Problem, sources: Sequence[Path], build: Build, driver: Path | None, *, show: bool
) -> list[Run]:
    """A file that cannot be started costs only its own row."""
    runs, in_full = [], show and problem.options.verbose
    with Progress() as progress:
        for count, source in enumerate(sources, 1):
            if in_full:
                print(f"{printable(shown(source))}:")
            else:
                progress.show(f"[{count}/{len(sources)}] {source}")
            unjudged = Run(shown(source), len(problem.tests))
            try:
                apart = with_own_output_folder(problem, source)
                runs.append(_judge_source(apart, source, build, driver, show=in_full))
            except MissingToolError as error:
                note(f"{shown(source)}: {error}")
                runs.append(unjudged._replace(obstacle=str(error)))
            except NoProgramError as error:
                runs.append(unjudged._replace(compile_error=CompileError(f"error: {error}")))
    if show:
        print(table_text(runs))
    return runs


def topcoder_driver_of(problem: Problem) -> Path:
    if not (driver := problem.folder / "topcoder_driver.cpp").exists():
        raise UserError(f"{problem.name} has no TopCoder form")
    return driver


def _with_topcoder_class(source: Path, build: Build) -> Build:
    language = language_named(build.language) if build.language else language_of(source)
    is_header = not language and source.suffix.lower() in HEADER_ENDINGS
    if not is_header and (not language or language.name != "cpp"):
        other = language.name if language else source.suffix or source.name
        raise MissingToolError(f"--topcoder takes a class in C++, not in {other}")
    return build._replace(flags=[f'-DTOPCODER_CLASS="{source.absolute()}"'])


def _judge_own_program(problem: Problem, build: Build, *, show: bool) -> Run:
    problem = problem.with_tests(lenient=True)
    if problem.is_ours:
        return judge(problem, our_program(problem.name), problem.name, show=show)
    [run] = judge_solutions(problem, [problem.program_source], build, None, show=show)
    return run._replace(name=problem.name)


def judge_own_programs(problems: Sequence[Problem], build: Build, *, show: bool) -> list[Run]:
    """In a terminal, several problems get a line each."""
    with meanwhile(lambda: [with_built_jury(each, build) for each in problems]) as with_juries:
        build_programs(*(problem.name for problem in problems if problem.is_ours))  # All at once.
        problems = with_juries()
    options = problems[0].options
    brief = show and len(problems) > 1 and sys.stdout.isatty() and not options.verbose
    width = max(len(problem.name) for problem in problems)
    runs: list[Run] = []
    for problem in problems:
        if brief:
            print(f"{printable(problem.name):{width}}  ", end="", flush=True)
        elif show:
            if runs:
                print()
            print(printable(f"{problem.name}: {problem.title}"))
        runs.append(_judge_own_program(problem, build, show=show and not brief))
        if brief:
            print(overview(runs[-1], problem.options.time_limit))
        if options.fail_fast and runs[-1].verdict != "AC":
            break
    if show and len(runs) > 1:
        failed = [run for run in runs if run.verdict != "AC"]
        print(f"\n{len(runs) - len(failed)} of {len(problems)} problems passed")
        for run in [] if brief else failed:
            print(f"{run.verdict:3} {printable(first_failure(run) or run.name)}")
    return runs


def _how_it_went(problem: Problem, submission: Submission, run: Run) -> str:
    """For a program that met its one expectation."""
    [declared] = submission.expectations[0].required
    count = sum(result.verdict == declared for result in run.results.values())
    text = f"{declared} on {count} of {run.total}"
    if declared == "AC" and count < run.total:
        text += ", and too slow for the rest"
    elif declared == "AC":
        slowest = max(run.results.values(), key=lambda result: result.cpu_seconds)
        share = slowest.cpu_seconds / problem.options.time_limit
        text += f"; slowest {slowest.cpu_seconds:.3f} s, {share:.0%} of the time limit"
        text += f", on {slowest.short_name}"
    if problem.is_scored:
        text += f"; score {scheme_of(problem).text(run.results)}"
    return text


def judge_every_program(problem: Problem, build: Build, *, show: bool) -> list[Run]:
    problem = with_built_jury(problem.with_tests(), build)
    options, submissions, runs = problem.options, submissions_of(problem), []
    if problem.is_scored:
        scheme_of(problem)  # A group with no tests is named before anything runs.
    if show:
        print(f"{shown(problem.folder)}: {len(problem.tests)} tests, {options.time_limit:g} s each")
    width = max(len(printable(submission.name)) for submission in submissions)
    for submission in submissions:
        apart = with_own_output_folder(problem, Path(problem.name, submission.name))
        run = _judge_source(apart, submission.source, build, show=show and options.verbose)
        run = run._replace(mismatch=submission.mismatch(run, {}))
        runs.append(run)
        if show and (run.mismatch or not options.quiet):
            text = run.mismatch or _how_it_went(problem, submission, run)
            print(f"{mismatch_mark(run)}  {printable(submission.name):{width}}  {printable(text)}")
    return runs
