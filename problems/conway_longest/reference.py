"""The longest Topswops games, by playing every deck. It takes seconds from n = 10 on."""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import at_most, main, number


@cache
def longest_games(size: int) -> list[str]:
    best, decks = -1, []
    for start in permutations(range(1, size + 1)):
        deck, steps = list(start), 0
        while (top := deck[0]) != 1:
            deck[:top] = deck[top - 1 :: -1]
            steps += 1
        if steps > best:
            best, decks = steps, [start]
        elif steps == best:
            decks.append(start)
    return [f"{best} {len(decks)}", *(" ".join(map(str, deck)) for deck in decks)]


def sizes(lines: Iterator[str]) -> Iterator[int]:
    return (number(line, 1, 16) for line in lines)


def solve(lines: Iterator[str]) -> Iterator[str]:
    for size in sizes(lines):
        yield from longest_games(size)


def validate(lines: Iterator[str]) -> Iterator[int]:
    return (number(line, 1, 12) for line in at_most(12, lines))


if __name__ == "__main__":
    main(solve, check=validate)
