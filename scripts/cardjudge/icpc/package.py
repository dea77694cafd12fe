"""Reading an ICPC problem package, in the legacy or the 2025-09 format."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cardjudge.cli import UserError, shown
from cardjudge.icpc.config import Config
from cardjudge.icpc.sources import entries_of
from cardjudge.judging import Settings

_LEGACY_VERSIONS = ("legacy", "legacy-icpc")
_CURRENT_VERSIONS = ("2025-09", "2023-07-draft")
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")


def inherited(configs: list[Config], *keys: str) -> tuple[Config, str] | None:
    pairs = ((config, key) for config in configs for key in keys)
    return next(((config, key) for config, key in pairs if config.get(key) is not None), None)


class PackageTest(NamedTuple):
    name: str  # Its path under data/, without the ending.
    input: Path
    configs: list[Config]  # The nearest first.

    @property
    def arguments(self) -> tuple[str, ...]:
        found = inherited(self.configs, "args")
        return tuple(found[0].words("args") or []) if found else ()

    @property
    def files(self) -> tuple[str, ...]:
        folder = self.input.with_suffix(".files")
        return (str(folder),) if folder.is_dir() else ()


class PackageGroup(NamedTuple):
    name: str
    items: "list[PackageGroup | PackageTest]"
    configs: list[Config]
    own_configs: list[Config]

    def tests(self) -> Iterator[PackageTest]:
        for item in self.items:
            yield from item.tests() if isinstance(item, PackageGroup) else [item]


def unsupported(place: Path, feature: str) -> UserError:
    return UserError(f"{shown(place)}: unsupported package feature: {feature}")


@dataclass
class Package:
    root: Path
    config: Config
    legacy: bool
    kinds: set[str]  # The words of `type` and `validation`.
    validators: list[Path]  # Its own output validators.
    data: PackageGroup

    @cached_property
    def tests(self) -> list[PackageTest]:
        return list(self.data.tests())

    @property
    def has_legacy_grading(self) -> bool:
        """Also under a draft of 2025-09, where Kattis's tools still grade that way."""
        keys = ("grader_flags", "accept_score", "range")
        return self.legacy or any(inherited(test.configs, *keys) for test in self.tests)

    @property
    def time_limit(self) -> float | None:
        own = None if self.legacy else self.config.number("limits.time_limit")
        if own or not (path := self.root / ".timelimit").is_file():
            return own
        text = path.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not re.fullmatch(r"[0-9]*\.?[0-9]+\.?", text) or text.count(".") > 1 or not float(text):
            raise UserError(f"{shown(path)}: it holds {text[:40]!r}; expected seconds above 0")
        return float(text)

    @property
    def time_limit_to_tle(self) -> float:
        return self.config.number("limits.time_multipliers.time_limit_to_tle") or 1.5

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
        found = inherited(test.configs, "output_validator_args", "output_validator_flags")
        is_map = found and isinstance(found[0].get(found[1]), dict)
        own = found[0].words(found[1] + ".flags" * bool(is_map)) if found else None
        return (*(self.config.words("validator_flags") or []), *(own or []))

    def input_arguments(self, test: PackageTest, validator: str) -> tuple[str, ...]:
        found = inherited(test.configs, "input_validator_args", "input_validator_flags")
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


def _read_group(folder: Path, name: str, configs: list[Config], above: list[Path]) -> PackageGroup:
    own = _configs_at([folder / each for each in _GROUP_FILES])
    group = PackageGroup(name, [], own + configs, own)
    paths = entries_of(folder) if name else [folder / "sample", folder / "secret"]
    for path in sorted(paths, key=lambda path: path.name.removesuffix(".in")):
        inner_name = f"{name}/{path.name}".lstrip("/")
        if path.suffix == ".args":
            raise unsupported(path, "a draft's .args; expected args in the test's .yaml")
        if path.is_dir() and path.suffix != ".files" and path.resolve() not in above:
            inner = _read_group(path, inner_name, group.configs, [*above, folder.resolve()])
            group.items.extend([inner] * bool(inner.items))
        elif path.suffix == ".in":
            test_configs = _configs_at([path.with_suffix(".yaml")]) + group.configs
            group.items.append(PackageTest(inner_name.removesuffix(".in"), path, test_configs))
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


def _read_kinds(config: Config) -> set[str]:
    """The words of `type` and `validation`, which must all be ones that can be judged."""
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

    data = _read_group(root / "data", "", [], [])
    if not data.items:
        raise UserError(f"{shown(root)}: no tests in data/sample or data/secret")
    interactive = "interactive" in kinds
    needs_validator = interactive or "custom" in kinds
    validators = _find_validators(root) if needs_validator or not legacy else []
    if needs_validator and not validators:
        raise config.error("it asks for its own output validator, but the package has none")
    if interactive and len(validators) > 1:
        raise config.error("an interactive problem needs one output validator, not several")
    for test in data.tests():
        if not interactive and not test.input.with_suffix(".ans").exists():
            raise UserError(f"{shown(test.input)}: there is no .ans file beside it")
    return Package(root, config, legacy, kinds, validators, data)
