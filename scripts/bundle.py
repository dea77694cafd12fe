#!/usr/bin/env python3
"""Print a solution as one self-contained source file. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("bundle")
