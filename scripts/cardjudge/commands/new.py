"""new_problem.py"""

import os
import re

from cardjudge.cli import Parser, UserError, shown
from cardjudge.places import ROOT, TEMPLATE

# A problem's name is also a folder in problems/ and a target of CMake, make and Ninja.
RESERVED = re.compile(
    r"common|judge|judge_core|misbehave|baselines?|spawn_loop|scanf_compare|.*_test|.*_baseline"
    r"|all|clean|depend|help|install|preinstall|package|package_source|test|problems|bin"
    r"|edit_cache|rebuild_cache|list_install_components|default_target|cmake_.*"
)


def main(words: list[str]) -> int:
    parser = Parser("Lay out a small working problem, for you to change into your own.")
    parser.add_argument("name", metavar="NAME", help="lower-case letters, digits and underscores")
    name = parser.parse_args(words).name
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name):
        raise UserError(f"'{name}' is no name; expected a-z, then any of a-z, 0-9 and _")
    if RESERVED.fullmatch(name):
        raise UserError(f"the build already uses the name '{name}'; choose another")
    folders = {"problem": ROOT / "problems" / name, "testdata": ROOT / "testdata" / name}
    for folder in folders.values():
        if os.path.lexists(folder):
            raise UserError(f"{shown(folder)} already exists")

    title = name.replace("_", " ").title()
    for part, folder in folders.items():
        for source in sorted((TEMPLATE / part).rglob("*.*")):
            if source.suffix != ".pyc":
                path = folder / source.relative_to(TEMPLATE / part)
                path.parent.mkdir(parents=True, exist_ok=True)
                text = source.read_text().replace("PROBLEM_NAME", name)
                path.write_text(text.replace("PROBLEM_TITLE", title))
        print(f"wrote {shown(folder)}")
    print(f"next: {shown(ROOT / 'scripts' / 'judge.py')} {name}")
    return 0
