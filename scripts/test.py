#!/usr/bin/env python3
"""Build everything and run every test. See --help."""

from cardjudge.commands import enter

if __name__ == "__main__":
    enter("test")
