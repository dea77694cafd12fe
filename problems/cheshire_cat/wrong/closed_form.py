"""Verdict: WA. The formula counts only walks through the centre, and repeats open others."""

import sys

for line in sys.stdin:
    radius = len(line.strip()) // 2
    print((4 * 2**radius - 4) ** 2 if radius else 1)
