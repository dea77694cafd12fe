"""Reading an ICPC problem package, in the legacy or the 2025-09 format."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cardjudge.base.archives import is_zip, unpack
from cardjudge.base.console import shown
from cardjudge.base.errors import UserError
from cardjudge.base.model import Test
from cardjudge.base.options import Changes, Options
from cardjudge.compile.languages import language_of
from cardjudge.icpc.config import Config
from cardjudge.icpc.sources import entries_of
from cardjudge.problem.loading import Problem

_LEGACY_VERSIONS = ("legacy", "legacy-icpc")
_CURRENT_VERSIONS = ("2025-09", "2023-07-draft")
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_TOLERANCES = {  # The default validator's flags, and the judge's options for each.
    "float_absolute_tolerance": ["float_absolute_tolerance"],
    "float_relative_tolerance": ["float_relative_tolerance"],
    "float_tolerance": ["float_absolute_tolerance", "float_relative_tolerance"],
}


def inherited(configs: list[Config], *keys: str) -> tuple[Config, str] | None:
    """Return the first config that sets any of the keys, and that key. None if no config does."""
    pairs = ((config, key) for config in configs for key in keys)
    return next(((config, key) for config, key in pairs if config.get(key) is not None), None)


class PackageGroup(NamedTuple):
    name: str  # The path under data/. Tests are named the same way, without the extension.
    items: "list[PackageGroup | Test]"
    configs: list[Config]  # The group's settings files, then those of its parents, innermost first.
    own_configs: list[Config]

    def tests(self) -> Iterator[Test]:
        for item in self.items:
            yield from item.tests() if isinstance(item, PackageGroup) else [item]


def unsupported(place: Path, feature: str) -> UserError:
    return UserError(f"{shown(place)}: unsupported package feature: {feature}")


class Package(NamedTuple):
    """A Problem, plus the settings that only ICPC packages have."""

    problem: Problem
    config: Config
    legacy: bool
    kinds: set[str]  # The words of `type` and `validation`.
    validators: list[Path]  # The package's custom output validators.
    leftovers: list[Path]  # Files in the output validator directory that are not programs.
    data: PackageGroup
    configs: Mapping[str, list[Config]]  # Each test's settings files, innermost first.
    has_time_limit: bool = False  # If False, the limit must be derived from the submissions.

    @property
    def root(self) -> Path:
        return self.problem.folder

    @property
    def has_legacy_grading(self) -> bool:
        """Whether scores follow the legacy rules.

        This is also true of a newer package that uses legacy grading keys, because Kattis's tools
        still grade drafts of 2025-09 that way.
        """
        keys = ("grader_flags", "accept_score", "range")
        return self.legacy or any(inherited(configs, *keys) for configs in self.configs.values())

    @property
    def time_limit_to_tle(self) -> float:
        return self.config.number("limits.time_multipliers.time_limit_to_tle") or 1.5

    def changed(self, changes: Changes) -> "Package":
        has_time_limit = self.has_time_limit or "time_limit" in changes
        return self._replace(problem=self.problem.changed(changes), has_time_limit=has_time_limit)

    def derived_time_limit(self, slowest_accepted: float) -> float:
        number = self.config.number
        if self.legacy:
            multiplier, step = number("limits.time_multiplier") or 5, 1.0
        else:
            multiplier = number("limits.time_multipliers.ac_to_time_limit") or 2
            step = number("limits.time_resolution") or 1
        return round(max(math.ceil(slowest_accepted * multiplier / step), 1) * step, 6)

    def input_arguments(self, test: Test, validator: str) -> tuple[str, ...]:
        found = inherited(self.configs[test.name], "input_validator_args", "input_validator_flags")
        if not found:
            return ()
        config, key = found
        if isinstance(config.get(key), dict):
            is_named = self.legacy and config.get(f"{key}.name") in (None, validator)
            key = f"{key}.flags" if is_named else f"{key}.{validator}"
        return tuple(config.words(key) or [])


def _seconds_in(text: str, place: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+\.?", text) or text.count(".") > 1 or not float(text):
        raise UserError(f"{place} {text[:40]!r}; expected seconds above 0")
    return float(text)


def _time_limit(root: Path, config: Config, *, legacy: bool) -> float | None:
    """Return the package's time limit in seconds, or None if it declares none.

    As in DOMjudge, problem.yaml is tried first, then domjudge-problem.ini, then .timelimit.
    """
    if own := None if legacy else config.number("limits.time_limit"):
        return own
    if (path := root / "domjudge-problem.ini").is_file():
        settings = path.read_text(encoding="utf-8-sig", errors="replace")
        if values := re.findall(r"(?m)^[ \t]*timelimit[ \t]*=([^;\n]*)", settings):
            return _seconds_in(values[-1].strip().strip("'\""), f"{shown(path)}: timelimit is")
    if (path := root / ".timelimit").is_file():
        text = path.read_text(encoding="utf-8-sig", errors="replace").strip()
        return _seconds_in(text, f"{shown(path)}: it holds")
    return None


def _output_arguments(config: Config, configs: list[Config]) -> tuple[str, ...]:
    words = list(config.words("validator_flags") or [])
    if found := inherited(configs, "output_validator_args", "output_validator_flags"):
        nearest, key = found
        words += nearest.words(f"{key}.flags" if isinstance(nearest.get(key), dict) else key) or []
    return tuple(words)


def _default_comparison(arguments: tuple[str, ...], root: Path) -> dict[str, Any]:
    """Translate the arguments of the format's default validator into options of the judge."""
    changes: dict[str, Any] = {"compare": "tokens", "ignore_case": True}
    words = iter(arguments)
    for word in words:
        if word == "case_sensitive":
            changes["ignore_case"] = False
        elif word == "space_change_sensitive":
            changes["compare"] = "exact"
        elif word in _TOLERANCES:
            text = next(words, "")
            try:
                changes |= dict.fromkeys(_TOLERANCES[word], float(text))
            except ValueError:
                raise UserError(f"{shown(root)}: {word} is '{text}'; expected a number") from None
        else:
            raise UserError(f"{shown(root)}: the default validator has no flag '{word}'")
    return changes


def _with_test_settings(package: Package, test: Test) -> Test:
    configs, files = package.configs[test.name], test.input.with_suffix(".files")
    found = inherited(configs, "args")
    for_validator = _output_arguments(package.config, configs)
    if package.validators:
        changes = {"checker_arg": for_validator}
    else:
        changes = _default_comparison(for_validator, package.root)
    return test._replace(
        arguments=tuple(found[0].words("args") or []) if found else (),
        files=(files,) if files.is_dir() else (),
        changes=tuple(changes.items()),
    )


def _read_group(
    folder: Path,
    name: str,
    outer: list[Config],
    above: list[Path],
    configs: dict[str, list[Config]],
) -> PackageGroup:
    """Read a directory of tests recursively, and add each test's settings files to `configs`.

    `outer` holds the settings of the enclosing groups. `above` holds their resolved paths, to stop
    symlink loops.
    """
    own = _configs_at([folder / each for each in _GROUP_FILES])
    group = PackageGroup(name, [], own + outer, own)
    paths = entries_of(folder) if name else [folder / "sample", folder / "secret"]
    for path in sorted(paths, key=lambda path: path.name.removesuffix(".in")):
        inner_name = f"{name}/{path.name}".lstrip("/")
        if path.suffix == ".args":
            raise unsupported(path, "a draft's .args; expected args in the test's .yaml")
        if path.is_dir() and path.suffix != ".files" and path.resolve() not in above:
            inner = _read_group(
                path, inner_name, group.configs, [*above, folder.resolve()], configs
            )
            if inner.items:
                group.items.append(inner)
        elif path.suffix == ".in":
            answer = path.with_suffix(".ans")
            test = Test(inner_name.removesuffix(".in"), path, answer if answer.exists() else None)
            configs[test.name] = _configs_at([path.with_suffix(".yaml")]) + group.configs
            group.items.append(test)
        elif path.suffix == ".ans" and not path.with_suffix(".in").exists():
            raise UserError(f"{shown(path)}: there is no .in file beside it")
    return group


def _configs_at(paths: list[Path]) -> list[Config]:
    configs = [Config(path) for path in paths if path.exists()]
    for config in configs:
        if config.get("grading") == "custom":
            raise unsupported(config.path, "its own graders")
    return configs


def _find_validators(root: Path) -> list[Path]:
    candidates = entries_of(root / "output_validators")
    if inside := entries_of(root / "output_validator"):
        only_folders = all(path.is_dir() or path.suffix == ".md" for path in inside)
        folders = [path for path in inside if path.is_dir()]
        candidates += folders if only_folders else [root / "output_validator"]
    return [path for path in candidates if path.suffix not in (".md", ".h", ".hpp")]


def _is_leftover(path: Path) -> bool:
    """Return whether the path has no source in a known language, no script and no executable."""
    if path.is_dir():
        return all(
            each.name not in ("build", "run") and _is_leftover(each) for each in path.iterdir()
        )
    if language_of(path):
        return False
    with path.open("rb") as file:
        return not file.read(4).startswith((b"#!", b"\x7fELF"))


def _read_kinds(config: Config) -> set[str]:
    """Return the words of `type` and `validation`. Raise UserError if any is unsupported."""
    kinds = {*(config.words("type") or []), *(config.words("validation") or [])}
    known = {"pass-fail", "scoring", "default", "custom", "score", "interactive"}
    for kind in sorted(kinds - known):
        raise unsupported(config.path, kind)
    return kinds


def read_package(root: Path) -> Package:
    if not (root / "problem.yaml").is_file():
        raise UserError(f"{shown(root)}: no problem.yaml; expected an ICPC package")
    config = Config(root / "problem.yaml")
    version = config.get("problem_format_version") or "legacy"
    if version not in _LEGACY_VERSIONS + _CURRENT_VERSIONS:
        raise unsupported(config.path, f"problem_format_version {version}")
    legacy = version in _LEGACY_VERSIONS
    kinds = _read_kinds(config)
    if config.get("constants"):
        raise unsupported(config.path, "constants")
    for folder in ("include", "graders", "static_validator"):
        if entries_of(root / folder):
            raise unsupported(root / folder, f"{folder}/")

    configs: dict[str, list[Config]] = {}
    data = _read_group(root / "data", "", [], [], configs)
    if not data.items:
        raise UserError(f"{shown(root)}: no tests in data/sample or data/secret")
    interactive = "interactive" in kinds
    needs_validator = interactive or "custom" in kinds
    validators = _find_validators(root) if needs_validator or not legacy else []
    leftovers = [] if all(map(_is_leftover, validators)) else list(filter(_is_leftover, validators))
    validators = [path for path in validators if path not in leftovers]
    if needs_validator and not validators:
        raise config.error("it asks for its own output validator, but the package has none")
    if interactive and len(validators) > 1:
        raise config.error("an interactive problem needs one output validator, not several")
    for test in data.tests():
        if not interactive and not test.answer:
            raise UserError(f"{shown(test.input)}: there is no .ans file beside it")

    options = Options(
        memory_limit=config.number("limits.memory") or 2048,
        output_limit=config.number("limits.output") or 8,
        checker_time_limit=config.number("limits.validation_time"),
    )
    problem = Problem(root.name, root.name, root, root / "data", options)
    package = Package(problem, config, legacy, kinds, validators, leftovers, data, configs)
    tests = [_with_test_settings(package, test) for test in data.tests()]
    package = package._replace(problem=problem._replace(tests=tests))
    time_limit = _time_limit(root, config, legacy=legacy)
    return package.changed({"time_limit": time_limit}) if time_limit else package


def open_package(path: Path, scratch: Path) -> Package:
    """Read a package from a directory or a zip.

    A zip may have the package's files at its top level, as DOMjudge expects, or inside a single
    directory, as the format specifies.
    """
    if is_zip(path):
        path = unpack(path, scratch / path.name)
        inside = entries_of(path)
        if len(inside) == 1 and inside[0].is_dir():
            path = inside[0]
    return read_package(path)
