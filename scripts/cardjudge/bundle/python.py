"""Inlines the modules that a Python program imports from problems/ or from near the program."""

import ast
import sys
from pathlib import Path

from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.places import PROBLEMS


def _is_main_block(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"


def _find_local_module(name: str, importer: Path) -> Path | None:
    if name.partition(".")[0] in sys.stdlib_module_names:
        return None
    above = [importer.parent.parent] if importer.parent.name == "wrong" else []
    paths = (
        folder / f"{name.replace('.', '/')}.py" for folder in (importer.parent, *above, PROBLEMS)
    )
    return next(filter(Path.is_file, paths), None)


def _inline(path: Path, seen: set[Path], *, keep_main: bool) -> str:
    source = path.read_text(encoding="utf-8-sig")
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise UserError(f"{shown(path)}:{error.lineno}: {error.msg}") from None
    replacements: list[tuple[ast.stmt, str]] = []
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and statement.module:
            if module := _find_local_module(statement.module, path):
                is_new = module not in seen
                seen.add(module)
                text = _inline(module, seen, keep_main=False) if is_new else ""
                renamed = (name for name in statement.names if name.asname)
                text += "".join(f"{name.asname} = {name.name}\n" for name in renamed)
                replacements.append((statement, text))
        elif isinstance(statement, ast.Import):
            for name in (
                each.name for each in statement.names if _find_local_module(each.name, path)
            ):
                raise UserError(
                    f"{shown(path)}:{statement.lineno}: cannot inline 'import {name}'; write "
                    f"'from {name} import ...'"
                )
        elif ast.unparse(statement).startswith("sys.path.insert(") or (
            _is_main_block(statement) and not keep_main
        ):
            replacements.append((statement, ""))
    lines = [line + "\n" for line in source.split("\n")]
    for statement, text in reversed(replacements):
        lines[statement.lineno - 1 : statement.end_lineno] = [text]
    return "".join(lines)


def bundle(path: Path, preamble: str = "") -> bytes:
    """Return the program as one script, with `preamble` before its code.

    The inlined modules share one namespace, so their top-level names must differ.
    """
    text = _inline(path, set(), keep_main=True).rstrip()
    return f"#!/usr/bin/env python3\n{preamble}{text}\n".encode()


def modules_of(path: Path) -> set[Path]:
    """Return the paths of the modules that `bundle` would inline."""
    modules: set[Path] = set()
    _inline(path, modules, keep_main=True)
    return modules


def has_constant(path: Path, value: str) -> bool:
    """Return whether the bundled code has this string literal. Comments do not count."""
    nodes = ast.walk(ast.parse(bundle(path)))
    return any(isinstance(node, ast.Constant) and node.value == value for node in nodes)
