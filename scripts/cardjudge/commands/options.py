"""Options that several commands have."""

import argparse
from pathlib import Path

from cardjudge.cli import UserError


def add_include_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-I",
        dest="include",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="a folder of headers",
    )


def add_compile_options(parser: argparse.ArgumentParser) -> None:
    add_include_option(parser)
    parser.add_argument("--language", metavar="NAME", help="in place of the ending's, such as pypy")
    parser.add_argument(
        "--debug", action="store_true", help="compile with warnings, sanitizers and -DLOCAL"
    )


def include_folders(arguments: argparse.Namespace) -> list[Path]:
    """Those of -I, and then those of config.toml."""
    from cardjudge.config import load_config

    for folder in arguments.include:
        if not folder.is_dir():
            raise UserError(f"-I {folder}: no such folder")
    return [*arguments.include, *load_config().include]
