"""Bridge Points, by naming every card and counting."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import at_most, main, number, require

DECK = [(suit, rank) for suit in "CDHS" for rank in "A23456789TJQK"]


def solve(lines: Iterator[str]) -> Iterator[int]:
    for line in lines:
        hand = [DECK[number(word, 1, 52) - 1] for word in line.split()]
        require(len(hand) == len(set(hand)) == 13, "13 different cards")
        suits = [suit for suit, _ in hand]
        honours = sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(rank, 0) for _, rank in hand)
        shortness = sum({2: 1, 1: 2, 0: 3}.get(suits.count(suit), 0) for suit in "CDHS")
        yield honours + shortness


def validate(lines: Iterator[str]) -> Iterator[int]:
    return solve(at_most(1000, lines))


if __name__ == "__main__":
    main(solve, check=validate)
