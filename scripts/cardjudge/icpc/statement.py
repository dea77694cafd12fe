"""Extracts a problem's statement from its README, and converts it to TeX or HTML with pandoc."""

import re
import shutil
import string
import subprocess
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.engine.toolchain import install
from cardjudge.problem.loading import Problem

_FILTER = Path(__file__).with_name("statement_filter.lua")


def markdown_statement(problem: Problem) -> str:
    """Return the README from after its title to "## Example", plus the example's explanation.

    The example itself is left out, because contest systems display the samples themselves.
    """
    path = problem.folder / "README.md"
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{shown(path)}: the encoding is not UTF-8") from None
    found = re.match(r"\s*# [^\n]*\n(.+?)(?:^## Example|\Z)", text, re.DOTALL | re.MULTILINE)
    if not found:
        raise UserError(f"{shown(path)}: expected '# Title', the statement and then '## Example'")
    explanation = re.search(
        r"(?ms)^## Explanation of the example$.*?(?=^##? |\Z)", text[found.end() :]
    )
    parts = [found[1], explanation[0]] if explanation else [found[1]]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def images(problem: Problem) -> dict[str, bytes]:
    found = {}
    prose = re.sub(r"(?s)(`+).*?\1", "", markdown_statement(problem))
    for name in re.findall(r"!\[[^\]]*\]\(([^)\s]+)", prose):
        if (
            not re.fullmatch(r"(\w[\w.-]*/)*\w[\w.-]*", name, re.ASCII)
            or not (problem.folder / name).is_file()
        ):
            raise UserError(
                f"{shown(problem.folder / 'README.md')}: a package cannot hold the image {name}; "
                "expected a file with a plain name in the problem's folder"
            )
        found[name] = (problem.folder / name).read_bytes()
    return found


def _pandoc(problem: Problem, markdown: str, *options: str) -> str:
    if not shutil.which("pandoc"):
        install(["pandoc"])
    reader = "gfm+tex_math_dollars+footnotes-gfm_auto_identifiers-emoji"
    command = ["pandoc", "--from", reader, "--no-highlight", f"--lua-filter={_FILTER}", *options]
    result = subprocess.run(
        command, input=markdown.encode(), cwd=problem.folder, capture_output=True, check=False
    )
    if result.returncode != 0:
        raise UserError(
            f"pandoc failed on the statement: {result.stderr.decode(errors='replace').strip()}"
        )
    return result.stdout.decode()


def _as_markdown(text: str) -> str:
    words = " ".join(text.split())
    return "".join(f"\\{each}" if each in string.punctuation else each for each in words)


def tex_statement(problem: Problem) -> str:
    title = _pandoc(problem, _as_markdown(problem.title), "--to=latex", "--wrap=none").strip()
    body = _pandoc(
        problem, markdown_statement(problem), "--to=latex", "--shift-heading-level-by=-1"
    )
    # Statements use unnumbered sections, and their LaTeX class does not define \pandocbounded,
    # which newer versions of pandoc emit.
    body = re.sub(r"(?m)^\\((?:sub)*section)\{", r"\\\1*{", body).replace("\\pandocbounded{", "{")
    heading = f"\\problemname{{{title}}}"
    if title != problem.title:
        heading = f"%% plainproblemname: {' '.join(problem.title.split())}\n{heading}"
    return f"{heading}\n\n{body}"


def html_statement(problem: Problem, samples: list[tuple[str, bytes]]) -> str:
    """Return the statement for DOMjudge: one HTML file with the images and samples embedded."""
    parts = [f"# {_as_markdown(problem.title)}\n", markdown_statement(problem)]
    for heading, content in samples:
        lines = content.decode(errors="replace").splitlines()
        parts.append(f"### {heading}\n\n" + "".join(f"    {line}\n" for line in lines))
    options = ("--to=html", "--self-contained", "--mathml", f"--metadata=pagetitle:{problem.title}")
    return _pandoc(problem, "\n".join(parts), *options)
