#!/usr/bin/env python3
"""Measure the speed ratios that the docs quote. See --help."""

import sys
from pathlib import Path

from cardjudge.commands.frame import run

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).resolve().with_name("bench")))
    from table import main

    run(lambda: main(sys.argv[1:]))
