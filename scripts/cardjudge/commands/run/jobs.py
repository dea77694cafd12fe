"""Two jobs of `cardjudge run`: judging the given solutions, and checking a problem with --all."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardjudge.base.console import Progress, note, printable, shown
from cardjudge.base.errors import CompileError, MissingToolError, NoProgramError, UserError
from cardjudge.base.model import Run
from cardjudge.compile.build import Build
from cardjudge.compile.languages import HEADER_ENDINGS, language_named, language_of
from cardjudge.judging.evaluate import (
    build_and_judge,
    with_built_jury,
    with_own_output_folder,
)
from cardjudge.judging.expectation import Submission, submissions_of
from cardjudge.judging.scoring import scheme_of
from cardjudge.judging.terminal import mismatch_mark, show_compile_error, table_text
from cardjudge.problem.loading import Problem

_NO_MAIN = re.compile(r'undefined .*\bmain\b|"_main"')  # Linker errors for a missing main().
_TOPCODER_ADVICE = "to judge a TopCoder class, give --topcoder"


def judge_solutions(
    problem: Problem, sources: Sequence[Path], build: Build, driver: Path | None
) -> list[Run]:
    """Judge the sources. Print each test's verdict for a single source, or a table for several.

    With --topcoder, `driver` is the source file whose main() calls the solution's class.
    """
    scheme = scheme_of(problem) if problem.is_scored else None
    if len(sources) == 1:
        runs = [_run_of_source(problem.with_live_verdicts(), sources[0], build, driver)]
        show_compile_error(runs[0], verbose=problem.options.verbose)
    else:
        runs = _runs_of_several(problem, sources, build, driver)
        print(table_text(runs))
    if scheme:
        for run in runs:
            label = f"score of {run.name}" if len(runs) > 1 else "score"
            print(printable(f"{label}: {scheme.text(run.results)}"))
    return runs


def _run_of_source(problem: Problem, source: Path, build: Build, driver: Path | None = None) -> Run:
    if driver:
        run = build_and_judge(problem, [driver], _with_topcoder_class(source, build))
        return run._replace(name=shown(source))
    has_topcoder_form = (problem.folder / "topcoder_driver.cpp").exists()
    if source.suffix.lower() in HEADER_ENDINGS and has_topcoder_form and not build.language:
        raise NoProgramError(f"{shown(source)} is a header; {_TOPCODER_ADVICE}")
    run = build_and_judge(problem, [source], build)
    if has_topcoder_form and _NO_MAIN.search(str(run.compile_error)):
        note(f"{shown(source)} has no main; {_TOPCODER_ADVICE}")
    return run


def _run_quietly(problem: Problem, source: Path, build: Build, driver: Path | None) -> Run:
    """Judge one of several programs. Print its verdicts and compile error only with -v."""
    if not problem.options.verbose:
        return _run_of_source(problem, source, build, driver)
    run = _run_of_source(problem.with_live_verdicts(), source, build, driver)
    show_compile_error(run, verbose=True)
    return run


def _runs_of_several(
    problem: Problem, sources: Sequence[Path], build: Build, driver: Path | None
) -> list[Run]:
    """Judge each source. A source that cannot be run gets a failed Run, and judging continues."""
    runs = []
    with Progress() as progress:
        for count, source in enumerate(sources, 1):
            if problem.options.verbose:
                print(f"{printable(shown(source))}:")
            else:
                progress.show(f"[{count}/{len(sources)}] {source}")
            unjudged = Run(shown(source), len(problem.tests))
            try:
                apart = with_own_output_folder(problem, source)
                runs.append(_run_quietly(apart, source, build, driver))
            except MissingToolError as error:
                note(f"{shown(source)}: {error}")
                runs.append(unjudged._replace(obstacle=str(error)))
            except NoProgramError as error:
                runs.append(unjudged._replace(compile_error=CompileError(f"error: {error}")))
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


def _result_summary(problem: Problem, submission: Submission, run: Run) -> str:
    """Summarize a run that got its expected verdict, for example "WA on 3 of 20"."""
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


def judge_every_program(problem: Problem, build: Build) -> list[Run]:
    """For --all: check that each of the problem's programs gets the verdict that it declares."""
    problem = with_built_jury(problem.with_tests(), build)
    options, submissions, runs = problem.options, submissions_of(problem), []
    if problem.is_scored:
        scheme_of(problem)  # Raises an error for a group with no tests, before anything runs.
    print(f"{shown(problem.folder)}: {len(problem.tests)} tests, {options.time_limit:g} s each")
    width = max(len(printable(submission.name)) for submission in submissions)
    for submission in submissions:
        apart = with_own_output_folder(problem, Path(problem.name, submission.name))
        run = _run_quietly(apart, submission.source, build, None)
        run = run._replace(mismatch=submission.mismatch(run, {}))
        runs.append(run)
        if run.mismatch or not options.quiet:
            text = run.mismatch or _result_summary(problem, submission, run)
            print(f"{mismatch_mark(run)}  {printable(submission.name):{width}}  {printable(text)}")
    return runs
