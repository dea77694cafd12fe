"""The marks as a spreadsheet, as each student's feedback, and as one page for the teacher."""

import html
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from urllib.parse import quote

from cardjudge.console import printable
from cardjudge.mark.marks import VERDICT_WORDS, Mark
from cardjudge.report.formats import spreadsheet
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
        row = [mark.run.name, score_text(mark), points_text(scheme.most), mark.verdict, mark.reason]
        rows.append([*row, mark.program, *(scores if groups else [])])
    return spreadsheet(rows).encode("utf-8-sig")


def _compiler_words(mark: Mark) -> str:
    lines = mark.run.compile_error.lines() if mark.run.compile_error else []
    return "\n".join(printable(line.expandtabs()[:300]) for line in lines[:40])


def _score_lines(scores: Sequence[float], scheme: Scheme) -> list[str]:
    lines = [f"Score: {points_text(sum(scores))} of {points_text(scheme.most)}"]
    if len(scheme.members) > 1:
        for group, score in zip(scheme.members, scores, strict=True):
            rule = " (every test must pass)" if group.scoring == "all" else ""
            share = f"{points_text(score)} of {points_text(group.points)}"
            lines.append(f"  {printable(group.name)}: {share}{rule}")
    return lines


def feedback(mark: Mark, scheme: Scheme, title: str) -> bytes:
    run = mark.run
    lines = [f"{FEEDBACK_START}{run.name}: {printable(title)}", ""]
    if mark.scores is not None:
        lines += _score_lines(mark.scores, scheme)
    if mark.program:
        lines.append(f"Program: {mark.program}")
    lines += ["", mark.reason or "Every test passed."]
    if run.compile_error:
        lines += ["", "The compiler says:", _compiler_words(mark).rstrip()]
    if run.failures:
        lines += ["", "The first failure:", run.failures[0].evidence.rstrip()]
    if run.results:
        lines += ["", "Tests:"]
        for name, result in run.results.items():
            lines.append(f"  {VERDICT_WORDS[result.verdict]:16} {printable(name)}")
    return "\n".join([*lines, ""]).encode()


def _row(mark: Mark, page: str, tests: int, details: list[str]) -> str:
    def cell(verdict: str, label: str, detail: str, span: int = 1) -> str:
        details.append(detail[:_LONGEST_DETAIL])
        button = f'<button value="{len(details) - 1}">{html.escape(label)}</button>'
        width = f" colspan={span}" if span > 1 else ""
        return f'<td class="{verdict}"{width}>{button}</td>'

    cells = []
    for result in mark.run.results.values():
        usage = f"{result.cpu_seconds:.3f} s, {result.memory_kib / 1024:.1f} MiB"
        detail = f"{VERDICT_WORDS[result.verdict]}; {usage}\n{result.evidence}"
        cells.append(cell(result.verdict, result.verdict, detail))
    if not cells:
        detail = f"{mark.reason}\n\n{_compiler_words(mark)}".rstrip()
        cells.append(cell(mark.verdict, mark.reason, detail, tests))
    link = (
        f'<a href="feedback/{html.escape(quote(page))}"><bdi>{html.escape(mark.run.name)}</bdi></a>'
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
