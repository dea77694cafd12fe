#!/usr/bin/env python3
"""Print a solution as one self-contained source file. See --help."""

from cardjudge.cli import run
from cardjudge.commands.bundle import main

if __name__ == "__main__":
    run(main)
