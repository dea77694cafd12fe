#!/usr/bin/env python3
"""Measure the speed ratios that the docs quote. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("bench")
