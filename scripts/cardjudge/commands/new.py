"""`cardjudge new`: create a small working problem from the template."""

import os
import re
import shlex
from pathlib import Path

from cardjudge.base.console import printable, shown
from cardjudge.base.errors import UserError
from cardjudge.base.files import write_files
from cardjudge.base.places import IS_INSTALLED, PROBLEMS, SCRIPTS, TEMPLATE, TESTDATA
from cardjudge.commands.frame import Parser

# A problem's name becomes a directory in problems/ and a build target, so it must not clash with
# these names, which this project, CMake, make or Ninja already use.
RESERVED = re.compile(
    r"common|cardjudge|judge|judge_core|misbehave|baselines?|spawn_loop|scanf_compare|.*_test|.*_baseline"
    r"|all|wanted|clean|depend|help|install|preinstall|package|package_source|test|problems|bin"
    r"|edit_cache|rebuild_cache|list_install_components|default_target|cmake_.*"
)
SOLUTION_RULE = (
    "solution.cpp must be C++11 with only standard headers: no <bits/stdc++.h> and no macros"
)


def _folders(target: str) -> tuple[Path, Path]:
    """Return the directory for the new problem and the directory for its tests."""
    if IS_INSTALLED or "/" in target or target in (".", ".."):
        return Path(target).resolve(), Path(target).resolve() / "tests"
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", target):
        raise UserError(
            f"'{target}' is no name; expected a-z, then any of a-z, 0-9 and _; or give a path, "
            "as in ./NAME"
        )
    if RESERVED.fullmatch(target):
        raise UserError(f"the build already uses the name '{target}'; choose another")
    return PROBLEMS / target, TESTDATA / target


def main(words: list[str]) -> int:
    parser = Parser("Create a small working problem, as a starting point for your own.")
    parser.add_argument(
        "target",
        metavar="NAME|PATH",
        help="a NAME adds the problem to this checkout; a PATH creates it in that folder",
    )
    folder, tests = _folders(parser.parse_args(words).target)
    tests = TESTDATA / folder.name if folder.parent == PROBLEMS else tests
    for place in (folder, tests):
        if os.path.lexists(place) and not (place.is_dir() and not any(place.iterdir())):
            raise UserError(f"{shown(place)} already exists")

    title = " ".join(re.findall(r"[^\W_]+", folder.name)).title() or "Card Sum"
    files = {
        place / source.relative_to(TEMPLATE / part): source.read_bytes().replace(
            b"PROBLEM_TITLE", title.encode()
        )
        for part, place in (("problem", folder), ("testdata", tests))
        for source in sorted((TEMPLATE / part).rglob("*.*"))
        if source.suffix != ".pyc"
    }
    write_files(files)
    for place in (folder, tests):
        print(f"wrote {printable(shown(place))}")
    if folder.parent == PROBLEMS:
        print(SOLUTION_RULE)
    own = folder.name if folder.parent == PROBLEMS else os.path.join(".", shown(folder))
    command = "cardjudge run" if Parser.program else shown(SCRIPTS / "judge.py")
    print(f"next: {command} {printable(shlex.quote(own))} --all")
    return 0
