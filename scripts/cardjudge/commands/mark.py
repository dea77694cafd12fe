"""`cardjudge mark`: judge the submissions of a class, and write marks and feedback."""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from cardjudge.base.console import as_named, note, printable, shown
from cardjudge.base.errors import UserError
from cardjudge.base.processes import cores, stop_children
from cardjudge.commands.flags import add_include_flag, add_judge_flags, build_from
from cardjudge.commands.frame import Parser, positive_integer
from cardjudge.compile.build import Build
from cardjudge.judging.evaluate import with_built_jury
from cardjudge.judging.scoring import Scheme, scheme_of
from cardjudge.mark.folder import check_folder, marks_csv, page_names_for, write_folder
from cardjudge.mark.marks import Mark, mark_student
from cardjudge.mark.page import page
from cardjudge.mark.roster import LAYOUTS, Student, open_class
from cardjudge.mark.trials import Runner
from cardjudge.mark.wording import counted, feedback, findings_text, score_text, verdict_of
from cardjudge.problem.loading import Problem, bare_problem, load_problem
from cardjudge.sandbox.confinement import Sandbox

EXAMPLES = """\
  %(prog)s class.zip my_problem -o marks
  %(prog)s class/ --tests tests -t 1 -o marks

exit status: 0 if everyone was marked, whatever the marks; 2 if any submission was not marked"""


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser("Judge a class, and write marks.csv, feedback/ and index.html.", EXAMPLES)
    add = parser.add_argument
    add(
        "students",
        type=Path,
        metavar="CLASS",
        help="a folder or a zip with an entry for each student",
    )
    add("problem", nargs="?", metavar="PROBLEM", help="a problem's name or folder")
    add(
        "--tests",
        type=Path,
        metavar="DIR",
        help="a folder or a zip of tests, instead of a problem",
    )
    add("-o", dest="output", type=Path, required=True, metavar="OUT", help="the output folder")
    add(
        "--layout",
        choices=LAYOUTS,
        default="",
        help="canvas: CLASS is a download from Canvas; entries: each file or folder in CLASS is "
        "one student (default: detect it from the file names)",
    )
    add(
        "--no-sandbox",
        action="store_true",
        help="run the students' code without a sandbox, with your user's permissions",
    )
    add(
        "-j",
        "--jobs",
        dest="at_once",
        type=positive_integer,
        default=cores(),
        metavar="N",
        help="number of students to judge in parallel (default: the number of cores)",
    )
    add_include_flag(parser)
    add_judge_flags(
        parser, without=("jobs", "fail_fast", "quiet", "verbose", "save_output", "fresh_dir")
    )
    arguments = parser.parse_intermixed_args(words)
    if bool(arguments.problem) == bool(arguments.tests):
        parser.error("give either a PROBLEM or --tests DIR")
    return arguments


def mark_all(runner: Runner, students: list[Student], at_once: int) -> list[Mark]:
    with ThreadPoolExecutor(at_once) as pool:
        try:
            work = [pool.submit(mark_student, student, runner) for student in students]
            for count, done in enumerate(as_completed(work), 1):
                mark = done.result()
                verdict, score = verdict_of(mark, runner.scheme), score_text(mark, runner.scheme)
                print(
                    f"[{count}/{len(work)}] {verdict:3} {score:>6}  {as_named(mark.student.label)}"
                )
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            stop_children()
            raise
    return [each.result() for each in work]


def problem_of(arguments: argparse.Namespace, scratch: Path) -> Problem:
    if arguments.problem:
        problem = load_problem(arguments.problem).with_tests()
    else:
        problem = bare_problem(arguments.tests).with_given_tests([arguments.tests], scratch)
    problem = problem.changed(arguments.changes)
    if not problem.tests:
        raise UserError(f"no tests in {shown(arguments.tests or problem.testdata)}")
    for test in problem.tests:
        if not test.answer and not problem.options.interactor:
            raise UserError(f"{shown(test.input)} has no answer, so nobody could pass it")
    return problem


def students_build(arguments: argparse.Namespace, problem: Problem) -> Build:
    build = build_from(arguments)._replace(precompiled={})
    if arguments.no_sandbox:
        return build
    try:
        sandbox = Sandbox([problem.testdata, problem.folder, arguments.students, arguments.output])
    except UserError as error:
        raise UserError(
            f"{error}; --no-sandbox runs the students' code with your own rights"
        ) from None
    return build._replace(sandbox=sandbox)


def save(output: Path, marks: dict[str, Mark], problem: Problem, scheme: Scheme) -> None:
    """The keys of `marks` are the paths of the students' feedback files."""
    files = {name: feedback(mark, problem, scheme) for name, mark in marks.items()}
    files["index.html"] = page(marks, problem, scheme)
    files["marks.csv"] = marks_csv(list(marks.values()), scheme)
    for copy, cause in write_folder(output, files).items():
        note(f"{cause}, so it is kept as {shown(copy)}")
    print(f"wrote marks.csv, index.html and feedback/ in {printable(shown(output))}")


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    with tempfile.TemporaryDirectory() as scratch:
        problem = with_built_jury(problem_of(arguments, Path(scratch)), build_from(arguments))
        runner = Runner(problem, scheme_of(problem), students_build(arguments, problem))
        with open_class(arguments.students, arguments.layout, runner.fraction_earned) as roster:
            page_names = page_names_for(roster.students)
            check_folder(arguments.output, page_names, arguments.students)
            print(printable(f"{counted(len(roster.students), 'student')}, {roster.source}"))
            marks = mark_all(runner, roster.students, arguments.at_once)
        save(arguments.output, dict(zip(page_names, marks, strict=True)), problem, runner.scheme)
    if findings := findings_text(marks):
        print(printable(findings))
    for text in roster.notes:  # At the end, where they do not scroll out of sight.
        note(text)
    unmarked = [mark for mark in marks if mark.scores is None]
    if unmarked:
        first = unmarked[0]
        note(f"{len(unmarked)} not marked; {first.student.label}: {first.run.obstacle}")
    return 2 if unmarked else 0
