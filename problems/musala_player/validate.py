"""Checks a test, which is one line: SEED DEALS. With --validate it exits 42 or 43."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import main, number, require


def read(lines: Iterator[str]) -> Iterator[int]:
    rows = [line.split() for line in lines]
    require(len(rows) == 1 and len(rows[0]) == 2, "one line: SEED DEALS")
    yield number(rows[0][0], 0, 10**18)
    yield number(rows[0][1], 1, 10)


if __name__ == "__main__":
    main(read)
