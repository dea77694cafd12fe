"""The tests of an exported package, and the settings that make their groups score as ours do."""

from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError, note, shown
from cardjudge.icpc.config import yaml_text
from cardjudge.icpc.exported_programs import Files, plain_name
from cardjudge.judging import Test
from cardjudge.manifest import Group
from cardjudge.problems import Problem
from cardjudge.running.task import Task


def is_scoring(problem: Problem) -> bool:
    return bool(problem.groups or problem.full_points)


def validator_arguments(problem: Problem) -> list[str]:
    if problem.checker or problem.interactor:
        return []
    arguments = ["case_sensitive"]
    if problem.compare == "exact":
        arguments.append("space_change_sensitive")
    if problem.float_tolerance is not None:
        arguments += ["float_tolerance", str(problem.float_tolerance)]
    return arguments


class Layout(NamedTuple):
    problem: Problem
    task: Task
    legacy: bool

    def _is_sample(self, name: str, test: Test) -> bool:
        """An interactive problem can show only a conversation."""
        shows = not self.problem.interactor or test.input.with_suffix(".interaction").exists()
        return name.startswith("sample") and shows

    def samples(self) -> dict[str, Test]:
        tests = zip(self.task.names, self.task.tests, strict=True)
        return {name: test for name, test in tests if self._is_sample(name, test)}

    def groups(self) -> dict[Group, list[str]]:
        """The secret tests of a scoring problem. Those in none of its groups are worth nothing."""
        members = self.task.scheme().members
        placed = {*self.samples(), *(name for names in members.values() for name in names)}
        rest = [name for name in self.task.names if name not in placed]
        return members | ({Group("ungrouped", (), 0, "all"): rest} if rest else {})

    def _tests(self, folder: str, names: list[str], *, flat: bool) -> Files:
        files: Files = {}
        tests = dict(zip(self.task.names, self.task.tests, strict=True))
        folders = {str(parent) for name in names for parent in Path(name).parents}
        for name in names:
            test = tests[name]
            if not test.answer and not self.problem.interactor:
                raise UserError(f"{shown(test.input)} has no answer; cardjudge generate writes it")
            parts = list(map(plain_name, name.split("/")))
            stem = f"{folder}/{('-' if flat else '/').join(parts)}" + "_" * (
                name in folders or name.endswith("test_group")
            )
            while f"{stem}.in" in files:
                stem += "_"
            files[f"{stem}.in"] = test.input.read_bytes()
            files[f"{stem}.ans"] = test.answer.read_bytes() if test.answer else b""
            if folder == "data/sample" and self.problem.interactor:
                files[f"{stem}.interaction"] = test.input.with_suffix(".interaction").read_bytes()
                if not self.legacy:
                    files |= {
                        f"{stem}.{part}.download": files[f"{stem}.{part}"] for part in ("in", "ans")
                    }
        return files

    def _legacy_group(self, group: Group, size: int) -> dict[str, object]:
        each = group.scoring == "each"
        worth = group.points / size if each else group.points
        settings: dict[str, object] = {
            "on_reject": "continue" if each else "break",
            "accept_score": worth,
            "range": f"0 {group.points:.15g}",
            "grader_flags": "first_error accept_if_any_accepted" if each else "min",
        }
        if self.problem.full_points:
            settings["output_validator_flags"] = f"{'partial ' * each}score={worth!r}"
        return settings

    def _current_group(self, group: Group) -> dict[str, object]:
        if group.points != int(group.points):
            raise UserError(
                f"the 2025-09 format cannot express the {group.points:g} points of the group "
                f"'{group.name}'; make them whole, or give --legacy"
            )
        each = group.scoring == "each"
        arguments = ["partial", "multiplier"] if each and self.problem.full_points else []
        return {
            "max_score": int(group.points),
            "score_aggregation": "sum" if each else "pass-fail",
            "output_validator_args": arguments or validator_arguments(self.problem),
        }

    def _settings(self) -> dict[str, dict[str, object]]:
        """For data/ and its two folders."""
        most = self.task.scheme().most if is_scoring(self.problem) else None
        if not self.legacy:
            usual: dict[str, object] = {"output_validator_args": validator_arguments(self.problem)}
            return {
                "data/sample": usual,
                "data/secret": usual | ({} if most is None else {"max_score": int(most)}),
            }
        if most is None:
            return {}
        whole: dict[str, object] = {"on_reject": "continue", "range": f"0 {most:.15g}"}
        return {
            "data": whole | {"grader_flags": "ignore_sample"},
            "data/sample": self._legacy_group(Group("sample", (), 0, "all"), 1),
            "data/secret": whole | {"grader_flags": "first_error accept_if_any_accepted"},
        }

    def files(self) -> Files:
        samples, settings = self.samples(), self._settings()
        files = self._tests("data/sample", list(samples), flat=True)
        if not samples:
            settings.pop("data/sample", None)
        if is_scoring(self.problem):
            for number, (group, names) in enumerate(self.groups().items(), 1):
                folder = f"data/secret/{number:02}-{plain_name(group.name)}"
                files |= self._tests(folder, names, flat=True)
                settings[folder] = (
                    self._legacy_group(group, len(names))
                    if self.legacy
                    else self._current_group(group)
                )
        else:
            files |= self._tests(
                "data/secret", [name for name in self.task.names if name not in samples], flat=False
            )
        if not any(name.startswith("data/secret/") for name in files):
            raise UserError(
                f"{shown(self.problem.testdata)}: a package needs a test besides the samples"
            )
        untidy = (
            name
            for name, text in files.items()
            if b"\r" in text or text.startswith(b"\xef\xbb\xbf")
        )
        if name := next(untidy, None):
            note(
                f"{name} has CRLF or a byte order mark, which the format forbids; it is "
                "kept as it is"
            )
        settings_name = "testdata.yaml" if self.legacy else "test_group.yaml"
        return files | {
            f"{folder}/{settings_name}": yaml_text(table) for folder, table in settings.items()
        }
