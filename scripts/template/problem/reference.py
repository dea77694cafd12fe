"""PROBLEM_TITLE, in the most obvious way. It must refuse invalid input."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import main, number


def solve(lines: Iterator[str]) -> Iterator[int]:
    for line in lines:
        yield sum(number(word, 1, 13) for word in line.split())


if __name__ == "__main__":
    main(solve)
