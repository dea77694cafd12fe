"""Inlining what a reference or a wrong solution imports from the problems/ folder."""

import ast
from pathlib import Path

from cardjudge.cli import UserError, shown
from cardjudge.places import ROOT


def _is_main_block(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"


def _inline(path: Path, seen: set[Path], *, keep_main: bool) -> str:
    source = path.read_text(encoding="utf-8-sig")
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise UserError(f"{shown(path)}:{error.lineno}: {error.msg}") from None
    replacements: list[tuple[ast.stmt, str]] = []
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and statement.module:
            module = ROOT / "problems" / f"{statement.module.replace('.', '/')}.py"
            if module.is_file():
                is_new = module not in seen
                seen.add(module)
                text = _inline(module, seen, keep_main=False) if is_new else ""
                renamed = (name for name in statement.names if name.asname)
                text += "".join(f"{name.asname} = {name.name}\n" for name in renamed)
                replacements.append((statement, text))
        elif ast.unparse(statement).startswith("sys.path.insert(") or (
            _is_main_block(statement) and not keep_main
        ):
            replacements.append((statement, ""))
    lines = [line + "\n" for line in source.split("\n")]
    for statement, text in reversed(replacements):
        lines[statement.lineno - 1 : statement.end_lineno] = [text]
    return "".join(lines)


def bundle(path: Path, preamble: str = "") -> bytes:
    """All the modules share one namespace afterwards, so their top-level names must differ."""
    text = _inline(path, set(), keep_main=True).rstrip()
    return f"#!/usr/bin/env python3\n{preamble}{text}\n".encode()
