"""Small changes to a Python program, each of which is a mistake that somebody could make."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

_OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.FloorDiv],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.RShift: [ast.LShift],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.USub: [ast.UAdd],
}
_TWINS = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_CAN_BE_FORGOTTEN = (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, ast.Break, ast.Continue)


class Mutant(NamedTuple):
    change: str  # Such as "line 7: x < 21 -> x <= 21".
    source: str


def _other_constants(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if isinstance(value, float):
        return [value + 1, value / 2] if value else [1.0]
    if not isinstance(value, str) or not value:
        return []
    # A text holds numbers too, such as a bound in a pattern or the decimals of a format.
    renumbered = [
        f"{value[: number.start()]}{int(number[0]) + step}{value[number.end() :]}"
        for number in re.finditer("[0-9]+", value)
        for step in (1, -1)
    ]
    return [value[:-1], *renumbered]


def _with(node: ast.AST, **changes: object) -> ast.AST:
    return type(node)(**dict(ast.iter_fields(node)) | changes)


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Constant):
        yield from (_with(node, value=value) for value in _other_constants(node.value))
    elif isinstance(node, ast.Compare):
        for place, operator in enumerate(node.ops):
            for other in _OPERATORS.get(type(operator), []):
                yield _with(node, ops=[*node.ops[:place], other(), *node.ops[place + 1 :]])
    elif isinstance(node, ast.BinOp | ast.BoolOp | ast.UnaryOp | ast.AugAssign):
        yield from (_with(node, op=other()) for other in _OPERATORS.get(type(node.op), []))
    elif isinstance(node, ast.Name) and node.id in _TWINS:
        yield _with(node, id=_TWINS[node.id])
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, _CAN_BE_FORGOTTEN):
        yield ast.Pass()


def _cannot_change_an_answer(node: ast.AST) -> bool:
    """Docstrings, error messages, and what makes the file both a program and a module."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant) or ast.unparse(node).startswith("sys.path.")
    if isinstance(node, ast.Compare):
        return ast.unparse(node) == "__name__ == '__main__'"
    return isinstance(node, ast.Raise) and "InvalidInputError" in ast.unparse(node)


def _places(node: ast.AST) -> Iterator[tuple[ast.AST, str, int | None]]:
    """Each node below this one, as its parent, the field, and the index if that is a list."""
    is_requirement = isinstance(node, ast.Call) and ast.unparse(node.func) == "require"
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        children = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, child in children:
            is_message = is_requirement and index == 1
            if isinstance(child, ast.AST) and not (is_message or _cannot_change_an_answer(child)):
                yield node, field, index
                yield from _places(child)


def mutants_of(source: str) -> list[Mutant]:
    tree, mutants = ast.parse(source), []
    for parent, field, index in list(_places(tree)):
        value = getattr(parent, field)
        node = value if index is None else value[index]
        for other in _replacements(node):
            changed = other if index is None else [*value[:index], other, *value[index + 1 :]]
            setattr(parent, field, changed)
            change = f"line {node.lineno}: {ast.unparse(node)} -> {ast.unparse(other)}"
            mutants.append(Mutant(change, ast.unparse(tree)))
        setattr(parent, field, value)
    return mutants
