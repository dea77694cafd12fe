"""The package's modules import only downward, as docs/developing.md lays them out."""

import ast
import graphlib
import unittest

from cardjudge.base.places import SCRIPTS

PACKAGE = SCRIPTS / "cardjudge"
LAYERS = [
    "base newer_python",
    "engine",
    "compile sandbox",
    "problem",
    "judging",
    "case",
    "bundle companion generate icpc mark match stress",
    "commands",
    "testing",
]
LAYER_OF = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
TREES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_text())
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def top(module):
    return module.partition(".")[0]


def imports_of(module):
    """Also those inside functions."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def own_imports_of(module):
    names = (name for name in imports_of(module) if name.startswith("cardjudge."))
    return {name.removeprefix("cardjudge.") for name in names} & TREES.keys()


def users_of(name):
    return {
        "commands" if top(module) == "commands" else module
        for module, tree in TREES.items()
        if any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(tree))
    }


class LayersTest(unittest.TestCase):
    def test_imports_go_downward(self):
        for module in TREES:
            for imported in own_imports_of(module):
                with self.subTest(module=module, imported=imported):
                    self.assertLessEqual(LAYER_OF[top(imported)], LAYER_OF[top(module)])

    def test_there_is_no_circle(self):
        order = graphlib.TopologicalSorter({module: own_imports_of(module) for module in TREES})
        self.assertEqual(set(order.static_order()), set(TREES))  # A circle raises CycleError.

    def test_arguments_printing_and_the_judge_each_have_their_place(self):
        parsers = {top(module) for module in TREES if "argparse" in imports_of(module)}
        self.assertEqual(parsers, {"commands"})
        self.assertEqual(users_of("print"), {"commands", "judging.terminal", "base.console"})
        self.assertEqual(users_of("judge_path"), {"engine.judge_binary"})
