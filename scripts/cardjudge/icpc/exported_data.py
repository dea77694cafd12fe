"""The data/ directory of an exported package: tests, and settings that reproduce our scoring."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from cardjudge.base.console import note, shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Test
from cardjudge.icpc.config import yaml_text
from cardjudge.icpc.exported_programs import Files, safe_file_name
from cardjudge.judging.scoring import scheme_of
from cardjudge.problem.loading import Problem
from cardjudge.problem.manifest import Group


def validator_arguments(problem: Problem) -> list[str]:
    options = problem.options
    if options.has_jury:
        return []
    arguments = [] if options.ignore_case else ["case_sensitive"]
    if options.compare == "exact":
        arguments.append("space_change_sensitive")
    if options.float_tolerance is not None:
        arguments += ["float_tolerance", str(options.float_tolerance)]
    return arguments


class Layout(NamedTuple):
    problem: Problem  # Its tests must already be loaded.
    legacy: bool
    for_domjudge: bool = False

    def _is_sample(self, test: Test) -> bool:
        """Return whether the test is a sample. An interactive sample needs an .interaction file."""
        has_conversation = test.input.with_suffix(".interaction").exists()
        return test.name.startswith("sample") and (
            has_conversation or not self.problem.options.interactor
        )

    def samples(self) -> list[str]:
        return [test.name for test in self.problem.tests if self._is_sample(test)]

    def _names_besides(self, taken: Collection[str]) -> list[str]:
        return [test.name for test in self.problem.tests if test.name not in taken]

    def groups(self) -> dict[Group, list[str]]:
        """Return the names of the secret tests in each group of a scoring problem.

        Tests that are neither samples nor in any group go into an extra group worth 0 points.
        """
        members = scheme_of(self.problem).members
        placed = {*self.samples(), *(name for names in members.values() for name in names)}
        rest = self._names_besides(placed)
        return members | ({Group("ungrouped", (), 0, "all"): rest} if rest else {})

    def _tests(self, folder: str, names: list[str], *, flat: bool) -> Files:
        files: Files = {}
        tests = {test.name: test for test in self.problem.tests}
        folders = {str(parent) for name in names for parent in Path(name).parents}
        interactive = self.problem.options.interactor
        for name in names:
            test = tests[name]
            if not test.answer and not interactive:
                raise UserError(f"{shown(test.input)} has no answer; cardjudge generate writes it")
            stem = f"{folder}/{('-' if flat else '/').join(map(safe_file_name, name.split('/')))}"
            if name in folders or name.endswith("test_group"):
                stem += "_"
            while f"{stem}.in" in files:
                stem += "_"
            files[f"{stem}.in"] = test.input.read_bytes()
            files[f"{stem}.ans"] = test.answer.read_bytes() if test.answer else b""
            if folder == "data/sample" and interactive:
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
        if self.problem.options.full_points:
            score = f"score={worth!r}"
            settings["output_validator_flags"] = f"partial {score}" if each else score
        return settings

    def _single_test_groups(self, folder: str, group: Group, names: list[str]) -> Files:
        """Return the files of a group for DOMjudge, with each test in a separate subgroup.

        DOMjudge awards accept_score once for a whole group, and ignores a test without a score.txt
        when it takes the minimum. With one test per subgroup, neither changes the score.
        """
        files: Files = {}
        shares = [round(group.points / len(names), 6)] * (len(names) - 1)
        shares.append(round(group.points - sum(shares), 6))
        for number, (name, share) in enumerate(zip(names, shares, strict=True), 1):
            own = f"{folder}/{number:0{len(str(len(names)))}}"
            alone = group._replace(points=share) if group.scoring == "each" else group
            files |= self._tests(own, [name], flat=True)
            files[f"{own}/testdata.yaml"] = yaml_text(self._legacy_group(alone, 1))
        return files

    def _current_group(self, group: Group) -> dict[str, object]:
        if group.points != int(group.points):
            raise UserError(
                f"the 2025-09 format cannot express the {group.points:g} points of the group "
                f"'{group.name}'; make them whole, or give --legacy"
            )
        each = group.scoring == "each"
        arguments = ["partial", "multiplier"] if each and self.problem.options.full_points else []
        return {
            "max_score": int(group.points),
            "score_aggregation": "sum" if each else "pass-fail",
            "output_validator_args": arguments or validator_arguments(self.problem),
        }

    def _settings(self) -> dict[str, dict[str, object]]:
        """Return the group settings for data/, data/sample and data/secret, keyed by directory."""
        most = scheme_of(self.problem).most if self.problem.is_scored else None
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
        files = self._tests("data/sample", samples, flat=True)
        if not samples:
            settings.pop("data/sample", None)
        if self.problem.is_scored:
            for number, (group, names) in enumerate(self.groups().items(), 1):
                folder = f"data/secret/{number:02}-{safe_file_name(group.name)}"
                if self.for_domjudge:
                    files |= self._single_test_groups(folder, group, names)
                else:
                    files |= self._tests(folder, names, flat=True)
                settings[folder] = (
                    self._legacy_group(group, len(names))
                    if self.legacy
                    else self._current_group(group)
                )
        else:
            files |= self._tests("data/secret", self._names_besides(samples), flat=False)
        if not any(name.startswith("data/secret/") for name in files):
            raise UserError(
                f"{shown(self.problem.testdata)}: a package needs a test besides the samples"
            )
        forbidden = (
            name
            for name, text in files.items()
            if b"\r" in text or text.startswith(b"\xef\xbb\xbf")
        )
        if name := next(forbidden, None):
            note(
                f"{name} has CRLF or a byte order mark, which the format forbids; it is "
                "kept as it is"
            )
        settings_name = "testdata.yaml" if self.legacy else "test_group.yaml"
        return files | {
            f"{folder}/{settings_name}": yaml_text(table) for folder, table in settings.items()
        }
