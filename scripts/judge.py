#!/usr/bin/env python3
"""Build and judge the problems, your own solutions or an ICPC package. See --help."""

from cardjudge.cli import run
from cardjudge.commands.judge import main

if __name__ == "__main__":
    run(main)
