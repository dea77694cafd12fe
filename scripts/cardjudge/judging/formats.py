"""Runs as CSV, JUnit XML or JSON."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from cardjudge.base.console import as_named, printable
from cardjudge.base.model import FailingCase, Result, Run
from cardjudge.judging.compiler_messages import report_text
from cardjudge.judging.terminal import COLUMNS, summary_row

_JSON_KEYS = (
    "name", "verdict", "cpu_seconds", "wall_seconds", "memory_kib", "exit_code", "signal",
    "message", "points",
)  # fmt: skip


def _spreadsheet_text(cell: str) -> str:
    """Keep a spreadsheet from running a file's name as a formula."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{as_named(cell)}" if is_formula else as_named(cell)


def spreadsheet(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_spreadsheet_text, row) for row in rows)
    return text.getvalue()


def csv_text(runs: Sequence[Run]) -> str:
    """The table, and then a column for each test."""
    tests = list(dict.fromkeys(result.name for run in runs for result in run.results.values()))
    rows = [[*COLUMNS, *tests]]
    for run in runs:
        verdicts = {result.name: result.verdict for result in run.results.values()}
        rows.append([*summary_row(run), *(verdicts.get(test, "") for test in tests)])
    return spreadsheet(rows)


def _entries(run: Run) -> list[Result]:
    """JSON and JUnit have only tests, so a program that never ran gets one, named compile."""
    if run.obstacle:
        return [Result("compile", "JE", message=run.obstacle)]
    if not run.compile_error:
        return list(run.results.values())
    return [Result("compile", "CE", message=report_text(run.compile_error))]


def _junit_cases(run: Run) -> list[Result]:
    if run.mismatch is None:
        return _entries(run)
    # A submission passes by failing as its folder says, so it is one case.
    verdict = ("AC", "mismatch", "JE")[run.exit_code]
    seconds = sum(result.wall_seconds for result in run.results.values())
    return [Result(run.name, verdict, wall_seconds=seconds, message=run.mismatch)]


def junit_text(runs: Sequence[Run]) -> str:
    root = ElementTree.Element("testsuites")
    for run in runs:
        name = printable(run.name)
        element = ElementTree.SubElement(root, "testsuite", name=name)
        for result in _junit_cases(run):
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


def _json_of_case(case: FailingCase | None) -> dict[str, object] | None:
    if not case:
        return None
    keys = (
        "first_line",
        "last_line",
        "input",
        "answer",
        "output",
        "number",
        "total",
        "fails_alone",
    )
    return {
        key: value.decode(errors="replace") if isinstance(value, bytes) else value
        for key, value in case._asdict().items()
        if key in keys
    }


def json_text(runs: Sequence[Run]) -> str:
    """The judge's own format, with each test's solution and failing case added."""
    tests = [
        {key: getattr(result, key) for key in _JSON_KEYS}
        | {"solution": printable(run.name), "case": _json_of_case(run.cases.get(result.name))}
        for run in runs
        for result in _entries(run)
    ]
    summary = Counter(test["verdict"] for test in tests)
    return json.dumps({"version": 1, "tests": tests, "summary": summary}, indent=1) + "\n"


FORMATS = {"csv": csv_text, "junit": junit_text, "json": json_text}
