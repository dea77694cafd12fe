"""The teacher's page: one file, with a grid of students by tests."""

import itertools
import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from cardjudge.base.console import as_named
from cardjudge.judging.scoring import Scheme, points_text
from cardjudge.mark import wording
from cardjudge.mark.marks import Mark

_LONGEST_DETAIL = 4000
_HARDEST_TESTS = 3


def _text(text: str) -> str:
    return escape(as_named(text))


def _counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def _summary(marks: Sequence[Mark], tests: Sequence[str], scheme: Scheme) -> str:
    scores = [sum(mark.scores) for mark in marks if mark.scores is not None]
    unmarked = len(marks) - len(scores)
    text = f"{_counted(len(marks), 'student')}, {_counted(len(tests), 'test')}. "
    text += f"{unmarked} not marked, {scores.count(0)} with zero. "
    if not scores:
        return text + "There is no mean."
    text += f"Mean {points_text(sum(scores) / len(scores))} of {points_text(scheme.most)}"
    if not unmarked:
        return text + ", of everyone."
    return text + f", with the zeros but without the {unmarked} not marked."


def _heading(kind: str, label: str) -> str:
    inside = f"<span><bdi>{_text(label)}</bdi></span>"
    return f'<th scope="col" class="{kind}" title="{_text(label)}">{inside}</th>'


class _Grid:
    def __init__(self, marks: Sequence[Mark], tests: Sequence[str], scheme: Scheme) -> None:
        self.tests, self.scheme = tests, scheme
        self.groups = list(scheme.members) if len(scheme.members) > 1 else []
        self.ran = [mark.run for mark in marks if mark.run.results and mark.scores is not None]
        self.failing = {
            test: sum(run.results[test].verdict != "AC" for run in self.ran) for test in tests
        }
        self.details: dict[str, int] = {}  # Many cells have the same, so each is kept once.

    def _detail(self, text: str) -> str:
        text = wording.shortened(text, _LONGEST_DETAIL)
        return f'data-detail="{self.details.setdefault(text, len(self.details))}"'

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

        cells = [_heading("name", "Student"), _heading("score", "Score"), _heading("", "Verdict")]
        for group in self.groups:
            cells.append(_heading("points", f"{group.name}, of {points_text(group.points)}"))
        cells += [_heading("reason", "Reason"), *(_heading("test", test) for test in self.tests)]
        rows.append(f'<tr id="headings">{"".join(cells)}</tr>')

        cells = [f'<th scope="row" class="name">Fail, of {len(self.ran)} run</th>']
        cells += ['<td class="score"></td>', *["<td></td>"] * (1 + len(self.groups))]
        cells.append('<td class="reason"></td>')
        cells += [f'<td class="test">{self.failing[test]}</td>' for test in self.tests]
        rows.append(f'<tr id="failing">{"".join(cells)}</tr>')
        return "\n".join(rows)

    def _test_cell(self, mark: Mark, test: str) -> str:
        if not (result := mark.run.results.get(test)):
            return '<td class="test"></td>'
        words = wording.result_words(result, self.scheme)
        if groups := self._groups_of(test):
            words += f". Group {as_named(groups)}"
        detail = self._detail(f"{words}.\n{result.evidence}".rstrip())
        usage = f'data-usage="{result.cpu_seconds:.3f} s, {result.memory_kib / 1024:.1f} MiB"'
        return f'<td class="test {result.verdict}" {detail} {usage}>{result.verdict}</td>'

    def row(self, mark: Mark, page: str) -> str:
        name = f'<a href="{escape(quote(page))}"><bdi>{_text(mark.student.name)}</bdi></a>'
        if mark.student.site_id:
            name += f" <small>{_text(mark.student.site_id)}</small>"
        verdict = wording.verdict_of(mark, self.scheme)
        cells = [
            f'<th scope="row" class="name">{name}</th>',
            f'<td class="score">{wording.score_text(mark)}</td>',
            f'<td class="verdict {verdict}">{verdict}</td>',
        ]
        for number in range(len(self.groups)):
            points = points_text(mark.scores[number]) if mark.scores else ""
            cells.append(f'<td class="points">{points}</td>')
        cells.append(f'<td class="reason">{escape(wording.reason_of(mark, self.scheme))}</td>')
        cells += [self._test_cell(mark, test) for test in self.tests]
        return f"<tr {self._detail(wording.summary_of(mark, self.scheme))}>{''.join(cells)}</tr>"

    def hardest_tests(self) -> str:
        tests = sorted(filter(self.failing.get, self.tests), key=lambda test: -self.failing[test])
        named = [f"<bdi>{_text(test)}</bdi> ({self.failing[test]})" for test in tests]
        return f"The tests that most fail: {', '.join(named[:_HARDEST_TESTS])}." if named else ""

    def group_list(self) -> str:
        items = []
        for group, names in self.scheme.members.items():
            rule = "only if all pass" if group.scoring == "all" else "shared equally"
            points = f"{points_text(group.points)} points, {rule}"
            failing = ", ".join(f"{_text(name)} ({self.failing[name]})" for name in names)
            items.append(f"<li><b>{_text(group.name)}</b>: {points}. Tests: {failing}</li>")
        return "".join(items)


def page(marks: Mapping[str, Mark], tests: Sequence[str], scheme: Scheme, title: str) -> bytes:
    """`marks` are by the paths of their feedback."""
    everyone = list(marks.values())
    grid = _Grid(everyone, tests, scheme)
    verdicts = {wording.verdict_of(mark, scheme) for mark in everyone}
    words = {key: escape(text) for key, text in wording.VERDICT_WORDS.items()}
    here = Path(__file__)
    parts = {
        "title": _text(title),
        "most": points_text(scheme.most),
        "summary": _summary(everyone, tests, scheme),
        "hardest": grid.hardest_tests(),
        "compile_errors": _text(wording.compile_errors_text(everyone)),
        "compilers": _text(
            "; ".join(sorted({mark.compiler for mark in everyone} - {""})) or "none"
        ),
        "verdicts": "".join(
            f'<option value="{key}">{words[key]}</option>' for key in words if key in verdicts
        ),
        "legend": " ".join(
            f'<span class="{key}"><b>{key}</b> {words[key]}</span>' for key in words
        ),
        "groups": grid.group_list(),
        "head": grid.head(),
        "rows": "\n".join(grid.row(mark, path) for path, mark in marks.items()),
        "details": json.dumps(list(grid.details), ensure_ascii=False).replace("<", "\\u003c"),
        "style": here.with_suffix(".css").read_text("utf-8"),
        "script": here.with_suffix(".js").read_text("utf-8"),
    }
    return Template(here.with_suffix(".html").read_text("utf-8")).substitute(parts).encode()
