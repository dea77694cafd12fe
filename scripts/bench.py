#!/usr/bin/env python3
"""Measure the speed ratios that the docs quote. See --help."""

from cardjudge.cli import run
from cardjudge.commands.bench import main

if __name__ == "__main__":
    run(main)
