#!/usr/bin/env python3
"""Write a problem as an ICPC problem package. See --help."""

from cardjudge.cli import run
from cardjudge.commands.export import main

if __name__ == "__main__":
    run(main)
