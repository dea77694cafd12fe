#!/usr/bin/env python3
"""Build and judge the problems, your own solutions or an ICPC package. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("run")
