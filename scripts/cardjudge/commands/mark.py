"""`cardjudge mark`"""

import argparse
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from cardjudge.build import cores
from cardjudge.cli import Parser, UserError, note, positive_integer, printable, shown
from cardjudge.commands.options import add_include_option, include_folders
from cardjudge.compiling.build_options import Build
from cardjudge.judging import add_judge_options, settings_from, stop_judges
from cardjudge.marking import pages
from cardjudge.marking.marks import Mark, Marker
from cardjudge.marking.roster import Student, open_class
from cardjudge.problems import load_problem
from cardjudge.reporting.files import save_report
from cardjudge.running.sandbox import Sandbox
from cardjudge.running.task import FEW_TESTS, open_task

EXAMPLES = """\
  %(prog)s class.zip my_problem -o marks
  %(prog)s class/ --tests tests -t 1 -o marks

exit status: 0 if everyone was marked, whatever the marks; 2 on a fault that is not a student's"""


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
        help="a folder or a zip of tests, in place of a problem",
    )
    add("-o", dest="output", type=Path, required=True, metavar="OUT", help="the folder to write in")
    add("--no-sandbox", action="store_true", help="run the students' code with your own rights")
    add(
        "-j",
        "--jobs",
        dest="at_once",
        type=positive_integer,
        default=cores(),
        metavar="N",
        help="students at once (all cores)",
    )
    add_include_option(parser)
    add_judge_options(
        parser, without=("jobs", "fail-fast", "quiet", "verbose", "save-output", "fresh-dir")
    )
    arguments = parser.parse_intermixed_args(words)
    if bool(arguments.problem) == bool(arguments.tests):
        parser.error("give either a PROBLEM or --tests DIR")
    return arguments


def _starts_with(path: Path, start: bytes) -> bool:
    with path.open("rb") as file:
        return start in file.read(200) or path.stat().st_size == 0


def check_output(folder: Path, page_names: Sequence[str], students: Path) -> None:
    """Only what an earlier marking wrote is replaced."""
    if folder.resolve().is_relative_to(students.resolve()):
        raise UserError(f"{shown(folder)} lies in the class, where it would count as a student")
    starts = {"marks.csv": ",".join(pages.COLUMNS), "index.html": "cardjudge mark"}
    starts |= {f"feedback/{name}": pages.FEEDBACK_START for name in page_names}
    for name, start in starts.items():
        if (folder / name).exists() and not _starts_with(folder / name, start.encode()):
            raise UserError(f"will not write over {shown(folder / name)}, which mark did not write")
    (folder / "feedback").mkdir(parents=True, exist_ok=True)
    save_report(folder / "marks.csv", ".csv", b"", [], [])


def page_names_for(students: Sequence[Student]) -> list[str]:
    """Names that any system takes, and that differ even where letter case does not count."""
    names: dict[str, str] = {}
    for student in students:
        safe = re.sub(r'[<>:"/\\|?*]|^[.-]', "_", printable(student.name))
        name = stem = safe.encode()[:200].decode(errors="ignore")
        while name.casefold() in names:
            name = f"{stem}-{len(names) + 1}" if name == stem else f"{name}_"
        names[name.casefold()] = f"{name}.txt"
    return list(names.values())


def mark_all(marker: Marker, students: list[Student], at_once: int) -> list[Mark]:
    with ThreadPoolExecutor(at_once) as pool:
        try:
            work = [pool.submit(marker.mark, student) for student in students]
            for count, done in enumerate(as_completed(work), 1):
                mark = done.result()
                print(
                    f"[{count}/{len(work)}] {mark.verdict:3} {pages.score_text(mark):>6}  "
                    f"{mark.student}"
                )
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            stop_judges()
            raise
    return [each.result() for each in work]


def main(words: list[str]) -> int:
    arguments = parse_arguments(words)
    problem = load_problem(arguments.problem) if arguments.problem else None
    include, output = include_folders(arguments), arguments.output
    tests = [arguments.tests] if arguments.tests else []
    with (
        open_task(problem, tests, settings_from(arguments), include) as task,
        open_class(arguments.students) as students,
    ):
        if not task.tests:
            raise UserError(f"no tests in {shown(arguments.tests or task.root)}")
        for test in task.tests:
            if not test.answer and "interactor" not in task.settings:
                raise UserError(f"{shown(test.input)} has no answer, so nobody could pass it")
        scheme, page_names = task.scheme(), page_names_for(students)
        hidden = [task.root, arguments.students, output, *([problem.folder] if problem else [])]
        try:
            sandbox = None if arguments.no_sandbox else Sandbox(hidden)
        except UserError as error:
            raise UserError(
                f"{error}; --no-sandbox runs the students' code with your own rights"
            ) from None
        check_output(output, page_names, arguments.students)
        marker = Marker(task, scheme, Build(include, static=len(task.tests) > FEW_TESTS), sandbox)
        marks = mark_all(marker, students, arguments.at_once)

    title = problem.title if problem else arguments.tests.resolve().name
    for mark, name in zip(marks, page_names, strict=True):
        save_report(output / "feedback" / name, ".txt", pages.feedback(mark, scheme, title), [], [])
    for name in set(os.listdir(output / "feedback")) - set(page_names):
        if name.endswith(".txt"):
            note(f"{shown(output / 'feedback' / name)} belongs to nobody in this class")
    save_report(
        output / "index.html",
        ".html",
        pages.grid(marks, page_names, task.names, scheme, title),
        [],
        [],
    )
    save_report(output / "marks.csv", ".csv", pages.marks_csv(marks, scheme), [], [])
    print(f"wrote marks.csv, index.html and feedback/ in {printable(shown(output))}")
    unmarked = [mark for mark in marks if mark.verdict == "JE"]
    if unmarked:
        note(f"{len(unmarked)} not marked; {unmarked[0].student}: {unmarked[0].reason}")
    return 2 if unmarked else 0
