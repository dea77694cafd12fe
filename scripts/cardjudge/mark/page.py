"""Builds the teacher's page: one HTML file, with a grid of students by tests."""

import itertools
import json
import statistics
from collections.abc import Collection, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from cardjudge.base.console import as_named
from cardjudge.judging.scoring import Scheme, points_out_of, points_text
from cardjudge.mark import wording
from cardjudge.mark.evidence import answer_and_output, evidence_of
from cardjudge.mark.marks import Mark
from cardjudge.mark.roster import Student, natural_key
from cardjudge.mark.trials import LIMIT_VERDICTS
from cardjudge.problem.loading import Problem

_LONGEST_EVIDENCE = 4000
_HARDEST_TESTS = 3


def _text(text: str) -> str:
    return escape(as_named(text))


def _summary(marks: Sequence[Mark], tests: Collection[str], scheme: Scheme) -> str:
    scores = [sum(mark.scores) for mark in marks if mark.scores is not None]
    unmarked = len(marks) - len(scores)
    text = f"{wording.counted(len(marks), 'student')}, {wording.counted(len(tests), 'test')}. "
    text += f"{unmarked} not marked, {scores.count(0)} with zero. "
    if not scores:
        return text + "There is no mean."
    text += f"Mean {points_out_of(statistics.mean(scores), scheme.most)}"
    if not unmarked:
        return text + ", of everyone."
    return text + f", with the zeros but without the {unmarked} not marked."


def _heading(kind: str, label: str, second_line: str = "") -> str:
    inside = f"<span><bdi>{_text(label)}</bdi></span>{second_line}"
    return f'<th scope="col" class="{kind}" title="{_text(label)}">{inside}</th>'


def _kinds_of(mark: Mark, scheme: Scheme) -> list[str]:
    """The choices of the page's filter that show this student."""
    score = None if mark.scores is None else sum(mark.scores)
    applies = {
        "zero": score == 0,
        "lost": score is not None and score < scheme.most,
        "CE": bool(mark.broken),
        "crashes": bool(wording.crashing_programs(mark)),
    }
    verdicts = {wording.verdict_of(mark, scheme), *(each.verdict for each in mark.run.failures)}
    return sorted({*verdicts, *filter(applies.get, applies)})


def _name_cell(student: Student, page: str) -> str:
    name = student.full_name or student.name
    text = f'<a href="{escape(quote(page))}"><bdi>{_text(name)}</bdi></a>'
    if student.site_id not in ("", name):
        text += f" <small>{_text(student.site_id)}</small>"
    return f'<th scope="row" class="name">{text}</th>'


def _by_shown_name(marks: Mapping[str, Mark]) -> list[str]:
    """The keys of `marks`, which come sorted as in marks.csv: by user name, for Blackboard."""
    if not any(mark.student.full_name for mark in marks.values()):
        return list(marks)
    return sorted(marks, key=lambda page: natural_key(marks[page].student.label))


class _Grid:
    def __init__(self, marks: Sequence[Mark], problem: Problem, scheme: Scheme) -> None:
        self.tests, self.scheme = {test.name: test for test in problem.tests}, scheme
        # With an interactor there is no answer to compare with, and the judge keeps no output.
        self.has_outputs = not problem.options.interactor
        self.groups = list(scheme.members) if len(scheme.members) > 1 else []
        self.ran = [mark.run for mark in marks if mark.run.results and mark.scores is not None]
        self.failing = {
            test: sum(run.results[test].verdict != "AC" for run in self.ran) for test in self.tests
        }
        self.details: dict[str, int] = {}  # Many cells have the same text, which is stored once.

    def _stored(self, attribute: str, *texts: str) -> str:
        """An attribute that lists the texts' places in `self.details`."""
        places = [self.details.setdefault(text, len(self.details)) for text in texts if text]
        return f'data-{attribute}="{" ".join(map(str, places))}"'

    def _evidence(self, mark: Mark, name: str) -> list[str]:
        result, test = mark.run.results[name], self.tests[name]
        if result.verdict == "AC":
            return []
        remarks, test_input, outputs = evidence_of(result, test)
        texts = [remarks, test_input, wording.shortened(outputs, _LONGEST_EVIDENCE)]
        is_unfinished = result.verdict in ("RE", *LIMIT_VERDICTS)
        if is_unfinished and not result.unfinished_excerpt and self.has_outputs and test.answer:
            texts.append(answer_and_output(result, test.answer))
        return texts

    def _groups_of(self, test: str) -> str:
        groups = [group for group in self.groups if test in self.scheme.members[group]]
        return " + ".join(f"{group.name} ({points_text(group.points)})" for group in groups)

    def head(self) -> str:
        rows = []
        if self.groups:
            cells = ['<td class="name"></td>', '<td class="score"></td>']
            cells.append(f'<td colspan="{2 + len(self.groups)}"></td>')
            for label, tests in itertools.groupby(self.tests, self._groups_of):
                span = f'colspan="{len(list(tests))}"'
                cells.append(f'<td class="band" {span} title="{_text(label)}">{_text(label)}</td>')
            rows.append(f"<tr>{''.join(cells)}</tr>")

        cells = [_heading(each.lower(), each) for each in ("Score", "Verdict", "Reason")]
        cells.insert(0, _heading("name", "Student"))
        for group in self.groups:
            cells.append(_heading("points", group.name, f" of {points_text(group.points)}"))
        cells += [_heading("test", test) for test in self.tests]
        rows.append(f'<tr id="headings">{"".join(cells)}</tr>')

        cells = [f'<th scope="row" class="name">Fail, of {len(self.ran)} run</th>']
        kinds = ["score", "verdict", "reason", *["points"] * len(self.groups)]
        cells += [f'<td class="{kind}"></td>' for kind in kinds]
        cells += [f'<td class="test">{self.failing[test]}</td>' for test in self.tests]
        rows.append(f'<tr id="failing">{"".join(cells)}</tr>')
        return "\n".join(rows)

    def _test_cell(self, mark: Mark, test: str) -> str:
        if not (result := mark.run.results.get(test)):
            return '<td class="test"></td>'
        words = wording.result_words(result, self.scheme)
        if groups := self._groups_of(test):
            words += f". Group {as_named(groups)}"
        detail = self._stored("detail", f"{words}.\n", *self._evidence(mark, test))
        if result.verdict != "AC":  # For the search.
            failure = f"{wording.VERDICT_WORDS[result.verdict]} {wording.cause_of(result)}"
            detail += f" {self._stored('failure', failure)}"
        usage = f'data-usage="{result.cpu_seconds:.3f} s, {result.memory_kib / 1024:.1f} MiB"'
        return f'<td class="test {result.verdict}" {detail} {usage}>{result.verdict}</td>'

    def _reason_cell(self, mark: Mark) -> str:
        """Each remark has its own line, so that a long cause cannot push it out of sight."""
        lines = [f"<div>{escape(part)}</div>" for part in wording.reason_parts(mark, self.scheme)]
        scores = " + ".join(filter(None, wording.group_score_texts(mark, self.scheme)))
        for_paper = f' data-groups="{scores}"' if scores else ""
        return f'<td class="reason"{for_paper}>{" ".join(lines)}</td>'

    def _row_attributes(self, mark: Mark) -> str:
        texts = [wording.summary_of(mark, self.scheme)]
        if test := wording.leading_failure(mark.run, self.scheme):
            texts += [f"\n\nTest {as_named(test)}:\n", *self._evidence(mark, test)]
        kinds = " ".join(_kinds_of(mark, self.scheme))
        return f'{self._stored("detail", *texts)} data-kinds="{kinds}"'

    def row(self, mark: Mark, page: str) -> str:
        verdict = wording.verdict_of(mark, self.scheme)
        cells = [
            _name_cell(mark.student, page),
            f'<td class="score">{wording.score_text(mark, self.scheme)}</td>',
            f'<td class="verdict {verdict}">{verdict}</td>',
            self._reason_cell(mark),
        ]
        for points in wording.group_score_texts(mark, self.scheme):
            cells.append(f'<td class="points">{points}</td>')
        cells += [self._test_cell(mark, test) for test in self.tests]
        return f"<tr {self._row_attributes(mark)}>{''.join(cells)}</tr>"

    def hardest_tests(self) -> str:
        tests = sorted(filter(self.failing.get, self.tests), key=lambda test: -self.failing[test])
        if not (hardest := tests[:_HARDEST_TESTS]):
            return ""
        named = [
            f"test <bdi>{_text(test)}</bdi> by {wording.counted(self.failing[test], 'student')}"
            for test in hardest
        ]
        fewest = self.failing[hardest[-1]]
        if tied := sum(self.failing[test] == fewest for test in tests[_HARDEST_TESTS:]):
            named.append(f"and {tied} more tied at {fewest}")
        return f"Failed most often: {', '.join(named)}."

    def group_list(self) -> str:
        items = []
        for group, names in self.scheme.members.items():
            rule = "only if all pass" if group.scoring == "all" else "shared equally"
            points = f"{points_text(group.points)} points, {rule}"
            failing = ", ".join(f"{_text(name)} ({self.failing[name]})" for name in names)
            items.append(f"<li><b>{_text(group.name)}</b>: {points}. Tests: {failing}</li>")
        return "".join(items)


def page(marks: Mapping[str, Mark], problem: Problem, scheme: Scheme) -> bytes:
    """The keys of `marks` are the paths of the students' feedback files."""
    everyone = list(marks.values())
    grid = _Grid(everyone, problem, scheme)
    kinds = {kind for mark in everyone for kind in _kinds_of(mark, scheme)}
    words = {key: escape(text) for key, text in wording.VERDICT_WORDS.items()}
    filters = words | {"crashes": "Crashed on every test"}
    here = Path(__file__)
    parts = {
        "title": _text(problem.title),
        "most": points_text(scheme.most),
        "summary": _summary(everyone, grid.tests, scheme),
        "hardest": grid.hardest_tests(),
        "findings": _text(wording.findings_text(everyone)),
        "compilers": _text(
            "; ".join(sorted({mark.compiler for mark in everyone} - {""})) or "none"
        ),
        "filters": "".join(
            f'<option value="{key}">{filters[key]}</option>' for key in filters if key in kinds
        ),
        "legend": " ".join(
            f'<span class="{key}"><b>{key}</b> {words[key]}</span>' for key in words
        ),
        "groups": grid.group_list(),
        "head": grid.head(),
        "rows": "\n".join(grid.row(marks[path], path) for path in _by_shown_name(marks)),
        "details": json.dumps(list(grid.details), ensure_ascii=False).replace("<", "\\u003c"),
        "style": here.with_suffix(".css").read_text("utf-8"),
        "script": here.with_suffix(".js").read_text("utf-8"),
    }
    return Template(here.with_suffix(".html").read_text("utf-8")).substitute(parts).encode()
