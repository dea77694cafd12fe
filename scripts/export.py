#!/usr/bin/env python3
"""Write a problem as an ICPC problem package. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("export")
