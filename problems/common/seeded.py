"""The frame of every generate.py, with random numbers that are the same on every platform."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Random:
    """A 64-bit linear congruential generator with Knuth's MMIX constants."""

    def __init__(self, seed: int) -> None:
        # Squaring keeps the streams of neighbouring seeds from being shifts of each other.
        self.state = (seed + 0x5851F42D4C957F2D) ** 2 >> 31

    def between(self, lowest: int, highest: int) -> int:
        """Both ends are included. The low bits are weak, so the high ones decide."""
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return lowest + (self.state * (highest - lowest + 1) >> 64)

    def one_in(self, count: int) -> bool:
        return self.between(1, count) == 1

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.between(0, last)
            result[last], result[other] = result[other], result[last]
        return result


def main(generate: Callable[[Random, int], Iterable[str]], records: int) -> None:
    """Print the input for the seed on the command line; `records` is the default size."""
    parser = argparse.ArgumentParser(description="Print a random input in the strict form.")
    parser.add_argument("seed", type=int)
    parser.add_argument("records", type=int, nargs="?", default=records)
    arguments = parser.parse_args()
    for line in generate(Random(arguments.seed), arguments.records):
        print(line)
