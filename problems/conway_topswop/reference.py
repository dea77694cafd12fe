"""Conway's Topswops, by lifting off a pile, turning it over and putting it back."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import at_most, main, number, require


def decks(lines: Iterator[str]) -> Iterator[list[int]]:
    for line in lines:
        deck = [number(word, 1, 1000) for word in line.split()]
        require(sorted(deck) == list(range(1, len(deck) + 1)), f"each of 1 to {len(deck)} once")
        yield deck


def reversed_piles(deck: list[int]) -> Iterator[list[int]]:
    while deck[0] != 1:
        pile, rest = deck[: deck[0]], deck[deck[0] :]
        pile.reverse()
        deck = pile + rest
        yield pile


def solve(lines: Iterator[str]) -> Iterator[int]:
    for deck in decks(lines):
        yield sum(1 for _ in reversed_piles(deck))


def validate(lines: Iterator[str]) -> Iterator[list[int]]:
    cards = reversals = 0
    for deck in decks(at_most(10_000, lines)):
        cards += len(deck)
        require(cards <= 100_000, "at most 100000 cards in all")
        for _ in reversed_piles(deck):
            reversals += 1
            require(reversals <= 100_000, "at most 100000 reversals in all")
        yield deck


if __name__ == "__main__":
    main(solve, check=validate)
