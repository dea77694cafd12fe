"""Conway's Topswops, by dealing the top cards into a pile and putting the pile back."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import main, number, require


def solve(lines: Iterator[str]) -> Iterator[int]:
    for line in lines:
        deck = [number(word, 1, 1000) for word in line.split()]
        require(sorted(deck) == list(range(1, len(deck) + 1)), f"each of 1 to {len(deck)} once")
        stack = deck[::-1]
        reversals = 0
        while stack[-1] != 1:
            pile = [stack.pop() for _ in range(stack[-1])]
            stack += pile
            reversals += 1
        yield reversals


if __name__ == "__main__":
    main(solve)
