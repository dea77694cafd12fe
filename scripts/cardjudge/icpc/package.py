"""Reading an ICPC problem package, in the legacy or the 2025-09 format."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError, shown
from cardjudge.icpc.config import Config
from cardjudge.icpc.sources import UnsupportedProgramError, entries_of, sources_of
from cardjudge.judging import Settings

_LEGACY_VERSIONS = ("legacy", "legacy-icpc")
_CURRENT_VERSIONS = ("2025-09", "2023-07-draft")
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")


class PackageTest(NamedTuple):
    input: Path
    configs: list[Config]  # The nearest first.

    def inherited(self, *keys: str) -> tuple[Config, str] | None:
        pairs = ((config, key) for config in self.configs for key in keys)
        return next(((config, key) for config, key in pairs if config.get(key) is not None), None)


def unsupported(place: Path, feature: str) -> UserError:
    return UserError(f"{shown(place)}: unsupported package feature: {feature}")


@dataclass
class Package:
    root: Path
    config: Config
    legacy: bool
    interactive: bool
    validator: list[Path] | None  # The sources of its own output validator.
    tests: list[PackageTest]

    @property
    def time_limit(self) -> float | None:
        return None if self.legacy else self.config.number("limits.time_limit")

    def derived_time_limit(self, slowest_accepted: float) -> float:
        number = self.config.number
        if self.legacy:
            multiplier, step = number("limits.time_multiplier") or 5, 1.0
        else:
            multiplier = number("limits.time_multipliers.ac_to_time_limit") or 2
            step = number("limits.time_resolution") or 1
        return round(max(math.ceil(slowest_accepted * multiplier / step), 1) * step, 6)

    def limits(self) -> Settings:
        return {
            "memory-limit": str(self.config.number("limits.memory") or 2048),
            "output-limit": str(self.config.number("limits.output") or 8),
            "checker-time-limit": str(self.config.number("limits.validation_time") or 60),
        }

    def output_arguments(self, test: PackageTest) -> tuple[str, ...]:
        found = test.inherited("output_validator_args", "output_validator_flags")
        own = found[0].words(found[1]) if found else None
        return (*(self.config.words("validator_flags") or []), *(own or []))

    def input_arguments(self, test: PackageTest, validator: str) -> tuple[str, ...]:
        found = test.inherited("input_validator_args", "input_validator_flags")
        if not found:
            return ()
        config, key = found
        if isinstance(config.get(key), dict):
            is_named = self.legacy and config.get(f"{key}.name") in (None, validator)
            key = f"{key}.flags" if is_named else f"{key}.{validator}"
        return tuple(config.words(key) or [])


def default_validator_settings(arguments: tuple[str, ...], root: Path) -> Settings:
    settings: Settings = {"compare": "tokens", "ignore-case": True}
    words = iter(arguments)
    for word in words:
        if word == "case_sensitive":
            settings.pop("ignore-case", None)
        elif word == "space_change_sensitive":
            settings["compare"] = "exact"
        elif word in _TOLERANCES:
            option = word.replace("_", "-")
            settings.pop(option, None)  # The judge obeys the last one, as the validator does.
            settings[option] = next(words, "")
        else:
            raise UserError(f"{shown(root)}: the default validator has no flag '{word}'")
    return settings


def _find_tests(folder: Path, configs: list[Config], above: list[Path]) -> Iterator[PackageTest]:
    if not folder.is_dir() or folder.resolve() in above:
        return
    configs = _configs_at([folder / name for name in _GROUP_FILES]) + configs
    for path in entries_of(folder):
        if path.suffix in (".files", ".args"):
            raise unsupported(path, path.suffix)
        if path.is_dir():
            yield from _find_tests(path, configs, [*above, folder.resolve()])
        elif path.suffix == ".in":
            yield PackageTest(path, _configs_at([path.with_suffix(".yaml")]) + configs)


def _configs_at(paths: list[Path]) -> list[Config]:
    configs = [Config(path) for path in paths if path.exists()]
    for config in configs:
        if config.get("args"):
            raise unsupported(config.path, "args")
    return configs


def _find_validator(root: Path) -> list[Path] | None:
    candidates = entries_of(root / "output_validators")
    if inside := entries_of(root / "output_validator"):
        only_folders = all(path.is_dir() or path.suffix == ".md" for path in inside)
        folders = [path for path in inside if path.is_dir()]
        candidates += folders if only_folders else [root / "output_validator"]
    candidates = [path for path in candidates if path.suffix not in (".md", ".h", ".hpp")]
    if len(candidates) > 1:
        raise unsupported(root, "several output validators")
    try:
        return sources_of(candidates[0]) if candidates else None
    except UnsupportedProgramError as reason:
        raise unsupported(candidates[0], f"an output validator with {reason}") from None


def _read_kinds(config: Config) -> set[str]:
    """The words of `type` and `validation`, which must all be ones that can be judged."""
    kinds = {*(config.words("type") or []), *(config.words("validation") or [])}
    for kind in sorted(kinds - {"pass-fail", "default", "custom", "interactive"}):
        raise unsupported(config.path, "scoring" if kind == "score" else kind)
    return kinds


def read_package(root: Path) -> Package:
    if not (root / "problem.yaml").is_file():
        raise UserError(f"{shown(root)}: no problem.yaml; expected an unpacked ICPC package")
    config = Config(root / "problem.yaml")
    version = config.get("problem_format_version") or "legacy"
    if version not in _LEGACY_VERSIONS + _CURRENT_VERSIONS:
        raise unsupported(config.path, f"problem_format_version {version}")
    legacy = version in _LEGACY_VERSIONS
    kinds = _read_kinds(config)
    if config.get("constants"):
        raise unsupported(config.path, "constants")
    if entries_of(root / "include"):
        raise unsupported(root / "include", "include/")
    if (root / "submissions" / "submissions.yaml").exists():
        raise unsupported(root / "submissions", "submissions.yaml")

    interactive = "interactive" in kinds
    needs_validator = interactive or "custom" in kinds
    validator = _find_validator(root) if needs_validator or not legacy else None
    if needs_validator and not validator:
        raise config.error("it asks for its own output validator, but the package has none")

    top = _configs_at([root / "data" / name for name in _GROUP_FILES])
    groups = (root / "data" / "sample", root / "data" / "secret")
    tests = [test for group in groups for test in _find_tests(group, top, [])]
    if not tests:
        raise UserError(f"{shown(root)}: no tests in data/sample or data/secret")
    for test in tests:
        if not interactive and not test.input.with_suffix(".ans").exists():
            raise UserError(f"{shown(test.input)}: there is no .ans file beside it")
    return Package(root, config, legacy, interactive, validator, tests)
