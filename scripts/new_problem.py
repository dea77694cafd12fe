#!/usr/bin/env python3
"""Lay out a new problem. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("new")
