#!/usr/bin/env python3
"""Search for an input on which a solution is wrong, and shrink it. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("stress")
