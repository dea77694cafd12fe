#!/usr/bin/env python3
"""Create a new problem from a template. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("new")
