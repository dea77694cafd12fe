#!/usr/bin/env python3
"""Search for an input on which a solution is wrong, and shrink it. See --help."""

from cardjudge.cli import run
from cardjudge.commands.stress import main

if __name__ == "__main__":
    run(main)
