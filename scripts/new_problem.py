#!/usr/bin/env python3
"""Lay out a new problem. See --help."""

from cardjudge.cli import run
from cardjudge.commands.new_problem import main

if __name__ == "__main__":
    run(main)
