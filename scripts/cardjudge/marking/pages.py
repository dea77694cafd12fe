"""The marks as a spreadsheet, as each student's feedback, and as one page for the teacher."""

import csv
import html
import io
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from urllib.parse import quote

from cardjudge.cli import printable
from cardjudge.marking.marks import VERDICT_WORDS, Mark
from cardjudge.reporting.formats import spreadsheet_text
from cardjudge.scoring import Scheme, points_text

COLUMNS = ("student", "score", "max_score", "verdict", "reason")
FEEDBACK_START = "Feedback for "
_LONGEST_DETAIL = 1500


def score_text(mark: Mark) -> str:
    return "" if mark.scores is None else points_text(sum(mark.scores))


def marks_csv(marks: Sequence[Mark], scheme: Scheme) -> bytes:
    """With a byte order mark, without which Excel garbles names beyond ASCII."""
    groups = [f"group {group.name}" for group in scheme.members] if len(scheme.members) > 1 else []
    rows = [[*COLUMNS, "program", *groups]]
    for mark in marks:
        scores = map(points_text, mark.scores) if mark.scores else [""] * len(groups)
        row = [mark.student, score_text(mark), points_text(scheme.most), mark.verdict, mark.reason]
        rows.append([*row, mark.program, *(scores if groups else [])])
    text = io.StringIO()
    csv.writer(text).writerows(map(spreadsheet_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def feedback(mark: Mark, scheme: Scheme, title: str) -> bytes:
    lines = [f"{FEEDBACK_START}{mark.student}: {printable(title)}", ""]
    if mark.scores is not None:
        lines.append(f"Score: {score_text(mark)} of {points_text(scheme.most)}")
    for group, score in (
        zip(scheme.members, mark.scores or [], strict=False) if len(scheme.members) > 1 else []
    ):
        rule = " (every test must pass)" * (group.scoring == "all")
        lines.append(
            f"  {printable(group.name)}: {points_text(score)} of {points_text(group.points)}{rule}"
        )
    lines += [f"Program: {mark.program}"] * bool(mark.program) + [
        "",
        mark.reason or "Every test passed.",
    ]
    if evidence := next(filter(None, mark.details), ""):
        lines += [
            "",
            "The first failure:" if mark.results else "The compiler says:",
            evidence.rstrip(),
        ]
    if mark.results:
        lines += ["", "Tests:"]
        lines += [
            f"  {VERDICT_WORDS[each.verdict]:16} {printable(each.name)}" for each in mark.results
        ]
    return "\n".join([*lines, ""]).encode()


def _row(mark: Mark, page: str, tests: int, details: list[str]) -> str:
    def cell(verdict: str, label: str, detail: str, span: int = 1) -> str:
        details.append(detail[:_LONGEST_DETAIL])
        button = f'<button value="{len(details) - 1}">{html.escape(label)}</button>'
        return f'<td class="{verdict}"{f" colspan={span}" * (span > 1)}>{button}</td>'

    cells = (
        []
        if mark.results
        else [cell(mark.verdict, mark.reason, "\n\n".join([mark.reason, *mark.details]), tests)]
    )
    for result, evidence in zip(mark.results, mark.details, strict=False):
        usage = f"{result.cpu_seconds:.3f} s, {result.memory_kib / 1024:.1f} MiB"
        cells.append(
            cell(
                result.verdict,
                result.verdict,
                f"{VERDICT_WORDS[result.verdict]}; {usage}\n{evidence}",
            )
        )
    link = (
        f'<a href="feedback/{html.escape(quote(page))}"><bdi>{html.escape(mark.student)}</bdi></a>'
    )
    return (
        f'<tr><th scope="row">{link}</th><td '
        f'class="score">{score_text(mark)}</td>{"".join(cells)}</tr>'
    )


def grid(
    marks: Sequence[Mark], pages: Sequence[str], tests: Sequence[str], scheme: Scheme, title: str
) -> bytes:
    details: list[str] = []
    scores = [sum(mark.scores) for mark in marks if mark.scores is not None]
    mean = points_text(sum(scores) / max(len(scores), 1))
    parts = {
        "title": html.escape(printable(title)),
        "summary": f"{len(marks)} students, {len(tests)} tests; mean score {mean} of "
        f"{points_text(scheme.most)}",
        "legend": " ".join(
            f'<span class="{key}"><b>{key}</b> {html.escape(words.partition(",")[0])}</span>'
            for key, words in VERDICT_WORDS.items()
        ),
        "tests": "".join(
            f'<th scope="col" class="test"><span>{html.escape(printable(name))}</span></th>'
            for name in tests
        ),
        "rows": "\n".join(
            _row(mark, page, len(tests), details) for mark, page in zip(marks, pages, strict=True)
        ),
    }
    parts["details"] = json.dumps(details, ensure_ascii=False).replace("<", "\\u003c")
    return Template(Path(__file__).with_name("grid.html").read_text()).substitute(parts).encode()
