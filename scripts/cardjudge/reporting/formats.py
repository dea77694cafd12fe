"""The results of one or more solutions as a table, CSV, JUnit XML or JSON."""

import csv
import io
import json
import os
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from cardjudge.cli import UserError, printable, shown
from cardjudge.compiling.programs import LANGUAGES
from cardjudge.judging import Suite, TestResult, exit_code_of

_PRECIOUS_SUFFIXES = {*LANGUAGES, ".h", ".hpp", ".in", ".ans", ".a", ".yaml", ".toml"}


def _summary_rows(suites: list[Suite]) -> list[list[str]]:
    rows = [
        ["solution", "verdict", "passed", "tests", "cpu_seconds", "memory_mib", "first_failure"]
    ]
    tests = max(len(suite.results) for suite in suites)
    for suite in suites:
        failure = suite.first_failure
        row = [
            suite.name,
            suite.verdict,
            str(sum(result.verdict == "AC" for result in suite.results)),
            str(tests),
            f"{max(result.cpu_seconds for result in suite.results):.3f}",
            f"{max(result.memory_kib for result in suite.results) / 1024:.1f}",
            failure.name if failure and failure.verdict != "CE" else "",
        ]
        rows.append(row)
    return rows


def table_text(suites: list[Suite]) -> str:
    rows = [list(map(printable, row)) for row in _summary_rows(suites)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def csv_text(suites: list[Suite]) -> str:
    """The table, and then a column for each test."""
    judged = [result for suite in suites for result in suite.results if result.verdict != "CE"]
    tests = list(dict.fromkeys(result.name for result in judged))
    heading, *rows = _summary_rows(suites)
    for row, suite in zip(rows, suites, strict=True):
        verdicts = {result.name: result.verdict for result in suite.results}
        row.extend(verdicts.get(test, "") for test in tests)
    text = io.StringIO()
    csv.writer(text).writerows(map(_spreadsheet_text, row) for row in [heading + tests, *rows])
    return text.getvalue()


def _spreadsheet_text(cell: str) -> str:
    """Keep a spreadsheet from running a file's name as a formula."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)


def _junit_cases(suite: Suite) -> list[TestResult]:
    if suite.mismatch is None:
        return suite.results
    # A submission passes by failing as its folder says, so it is one case.
    verdict = ("AC", "mismatch", "JE")[exit_code_of([suite])]
    seconds = sum(result.wall_seconds for result in suite.results)
    return [TestResult(suite.name, verdict, wall_seconds=seconds, message=suite.mismatch)]


def junit_text(suites: list[Suite]) -> str:
    root = ElementTree.Element("testsuites")
    for suite in suites:
        name = printable(suite.name)
        element = ElementTree.SubElement(root, "testsuite", name=name)
        for result in _junit_cases(suite):
            case = ElementTree.SubElement(element, "testcase", classname=name)
            case.attrib |= {"name": printable(result.name), "time": f"{result.wall_seconds:.3f}"}
            if result.verdict != "AC":
                lines = [printable(line) for line in result.message.split("\n")]
                fault = ElementTree.SubElement(
                    case, "error" if result.verdict == "JE" else "failure"
                )
                fault.attrib |= {"type": result.verdict, "message": f"{result.verdict}: {lines[0]}"}
                fault.text = "\n".join(lines)
    for element in (root, *root):
        for key, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(key, str(len(list(element.iter(tag)))))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"


def json_text(suites: list[Suite]) -> str:
    """The judge's own format, with each test's solution added."""
    tests = [
        result._asdict() | {"solution": printable(suite.name)}
        for suite in suites
        for result in suite.results
    ]
    summary = Counter(test["verdict"] for test in tests)
    return json.dumps({"version": 1, "tests": tests, "summary": summary}, indent=1) + "\n"


FORMATS = {"csv": csv_text, "junit": junit_text, "json": json_text}


def check_destination(path: Path, inputs: list[Path]) -> None:
    """Before any judging: the report can be written, and not over a source or a test."""
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UserError(f"cannot write {shown(path)}: it is a folder, or not in a writable one")
    if not path.is_file():
        return
    real = path.resolve()
    among_tests = real.suffix in (".out", ".txt", "") and any(
        real.is_relative_to(source.resolve()) for source in inputs
    )
    if among_tests or real.suffix in _PRECIOUS_SUFFIXES or real in map(Path.resolve, inputs):
        raise UserError(f"will not write over {shown(path)}, which looks like a source or a test")
