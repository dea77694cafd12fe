#!/usr/bin/env python3
"""Build everything and run every test. See --help."""

from cardjudge.cli import run
from cardjudge.commands.test import main

if __name__ == "__main__":
    run(main)
