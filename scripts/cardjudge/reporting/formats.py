"""The results of one or more solutions as CSV, JUnit XML or JSON."""

import csv
import io
import json
from collections import Counter
from xml.etree import ElementTree

from cardjudge.cli import printable
from cardjudge.judging import Suite, TestResult, exit_code_of
from cardjudge.reporting.terminal import summary_rows


def csv_text(suites: list[Suite]) -> str:
    """The table, and then a column for each test."""
    judged = [result for suite in suites if suite.has_run for result in suite.results]
    tests = list(dict.fromkeys(result.name for result in judged))
    heading, *rows = summary_rows(suites)
    for row, suite in zip(rows, suites, strict=True):
        verdicts = {result.name: result.verdict for result in suite.results}
        row.extend(verdicts.get(test, "") for test in tests)
    text = io.StringIO()
    csv.writer(text).writerows(map(spreadsheet_text, row) for row in [heading + tests, *rows])
    return text.getvalue()


def spreadsheet_text(cell: str) -> str:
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
