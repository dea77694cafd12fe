"""A problem's statement, taken from its README, as Markdown or TeX."""

import re

from cardjudge.cli import UserError, shown
from cardjudge.problems import Problem

_TEX_SYMBOLS = {
    **{symbol: "\\" + symbol for symbol in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "`": r"\textasciigrave{}",
}


def markdown_statement(problem: Problem) -> str:
    """What lies between the title and the example; a contest system shows the samples itself."""
    path = problem.folder / "README.md"
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    found = re.match(r"# [^\n]*\n(.+?)^## Example", text, re.DOTALL | re.MULTILINE)
    if not found:
        raise UserError(f"{shown(path)}: expected '# Title', the statement and then '## Example'")
    return found[1].strip() + "\n"


def tex_escape(text: str) -> str:
    escaped = "".join(
        _TEX_SYMBOLS.get(character, character) for character in re.sub(r"\s+", " ", text)
    )
    return escaped.replace("--", "-{}-")


def _tex_inline(text: str) -> str:
    escaped = map(tex_escape, re.split(r"`([^`]+)`", text))
    return "".join(
        rf"\texttt{{{part}}}" if index % 2 else part for index, part in enumerate(escaped)
    )


def _tex_block(block: str) -> str:
    if block.startswith("```"):
        lines = block.splitlines()[1:-1]
        return "\\\\\n".join(rf"\texttt{{{tex_escape(line.strip())}}}" for line in lines)
    if heading := re.match(r"#+ (.*)", block):
        return rf"\section*{{{_tex_inline(heading[1])}}}"
    if block.startswith(("- ", "1. ")):
        kind = "itemize" if block.startswith("-") else "enumerate"
        items = re.split(r"^(?:-|\d+\.) ", block, flags=re.MULTILINE)[1:]
        body = "".join(f"\\item {_tex_inline(item.strip())}\n" for item in items)
        return f"\\begin{{{kind}}}\n{body}\\end{{{kind}}}"
    return _tex_inline(block)


def tex_statement(problem: Problem) -> str:
    """Headings, lists and code are converted. Any other Markdown comes out as plain text."""
    blocks = re.findall(r"```(?s:.*?)```|(?:.+\n)+", markdown_statement(problem))
    title = rf"\problemname{{{tex_escape(problem.title.strip())}}}"
    return "\n\n".join([title, *(_tex_block(block.strip()) for block in blocks)]) + "\n"
