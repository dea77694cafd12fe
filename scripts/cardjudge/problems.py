"""The repository's problems, found by their problem.toml."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError, shown
from cardjudge.places import ROOT

COMPARE_MODES = ("lines", "tokens", "exact")


class Problem(NamedTuple):
    name: str
    title: str
    time_limit: float
    memory_limit: int
    compare: str = "lines"
    float_tolerance: float | None = None

    @property
    def folder(self) -> Path:
        return ROOT / "problems" / self.name

    @property
    def testdata(self) -> Path:
        return ROOT / "testdata" / self.name

    @property
    def solution(self) -> Path:
        return self.folder / "solution.cpp"

    @property
    def program_source(self) -> Path:
        """The forgiving program if there is one, and else the plain solution."""
        main = self.folder / "main.cpp"
        return main if main.exists() else self.solution

    def plain_inputs(self) -> list[Path]:
        """The tests that anyone's correct solution must pass."""
        inputs = sorted(
            path
            for path in self.testdata.rglob("*.in")
            if not path.is_relative_to(self.testdata / "lenient")
        )
        if not inputs:
            raise UserError(f"no tests in {shown(self.testdata)}; expected NAME.in and NAME.ans")
        return inputs

    def wrong_solutions(self) -> dict[Path, str]:
        """Each file in wrong/, with the verdict that its first line declares."""
        verdicts = {}
        for path in sorted(self.folder.glob("wrong/*")):
            if path.suffix not in (".c", ".cpp", ".py"):
                continue
            declared = re.match(rb".*\bVerdict: (WA|TLE|MLE|RE)\b", path.read_bytes())
            if not declared:
                raise UserError(f"{shown(path)}: expected 'Verdict: WA' (TLE, MLE, RE) in line 1")
            verdicts[path] = declared[1].decode()
        return verdicts


def problem_names() -> list[str]:
    return sorted(path.parent.name for path in ROOT.glob("problems/*/problem.toml"))


def load_problem(name: str) -> Problem:
    """Take a name, or the problem's folder as a shell completes it."""
    if Path(name).resolve().parent in (ROOT / "problems", ROOT / "testdata"):
        name = Path(name).resolve().name
    if name not in problem_names():
        raise UserError(f"unknown problem '{name}'; expected one of {', '.join(problem_names())}")
    return read_manifest(ROOT / "problems" / name / "problem.toml")


def _is_number(value: object, lowest: float, highest: float) -> bool:
    return type(value) is not bool and isinstance(value, int | float) and lowest <= value <= highest


def read_manifest(path: Path) -> Problem:
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError(f"{shown(path)}: the encoding is not UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{shown(path)}: {error}") from None

    title, memory = settings.get("title"), settings.get("memory_limit")
    checks = {
        "title": (isinstance(title, str) and title.strip(), "text"),
        "time_limit": (_is_number(settings.get("time_limit"), 0.001, 1e6), "seconds above 0"),
        "memory_limit": (type(memory) is int and 1 <= memory <= 10**9, "whole MiB above 0"),
        "compare": (settings.get("compare", "lines") in COMPARE_MODES, "lines, tokens or exact"),
        "float_tolerance": (_is_number(settings.get("float_tolerance", 0), 0, 1e300), "0 or more"),
    }
    for key in settings:
        if key not in checks:
            raise UserError(f"{shown(path)}: unknown key '{key}'; expected {', '.join(checks)}")
    for key, (valid, expected) in checks.items():
        if not valid:
            found = repr(settings[key]) if key in settings else "missing"
            raise UserError(f"{shown(path)}: {key} is {found}; expected {expected}")
    return Problem(path.parent.name, **settings)
