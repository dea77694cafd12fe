"""Exact Blackjack Odds, card by card as the game is dealt, with conditional chances.

A `game` query on a full shoe takes a minute or two.
"""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import InvalidInputError, at_most, main, require

POINTS = {"A": 1, **{str(pips): pips for pips in range(2, 11)}, "J": 10, "Q": 10, "K": 10}
ENDS = ["17", "18", "19", "20", "21", "natural", "bust"]

Shoe = tuple[int, ...]  # How many cards are worth 1, 2, ... 10.
Hand = tuple[int, ...]  # Its cards' points, sorted.
Query = tuple[str, Shoe, Hand]  # For `dealer` and `hand`, the up card is first in the Hand.


def total(hand: Hand) -> int:
    return sum(hand) + 10 if 1 in hand and sum(hand) < 12 else sum(hand)


def draws(shoe: Shoe, hand: Hand) -> Iterator[tuple[float, Shoe, Hand]]:
    for index, count in enumerate(shoe):
        if count:
            rest = (*shoe[:index], count - 1, *shoe[index + 1 :])
            yield count / sum(shoe), rest, tuple(sorted((*hand, index + 1)))


@lru_cache(maxsize=200_000)
def dealer_ends(shoe: Shoe, hand: Hand) -> list[float]:
    chances = [0.0] * len(ENDS)
    for chance, rest, longer in draws(shoe, hand):
        if (points := total(longer)) >= 17:
            end = "natural" if longer == (1, 10) else "bust" if points > 21 else str(points)
            chances[ENDS.index(end)] += chance
        else:
            for index, onward in enumerate(dealer_ends(rest, longer)):
                chances[index] += chance * onward
    return chances


def chance_of_no_natural(shoe: Shoe, up: int) -> float:
    return sum(chance for chance, _, hand in draws(shoe, (up,)) if hand != (1, 10))


def stand(shoe: Shoe, up: int, hand: Hand) -> float:
    *totals, _natural, bust = dealer_ends(shoe, (up,))
    won = bust + sum(chance for end, chance in enumerate(totals, 17) if end < total(hand))
    lost = sum(chance for end, chance in enumerate(totals, 17) if end > total(hand))
    return (won - lost) / chance_of_no_natural(shoe, up)


def hit(shoe: Shoe, up: int, hand: Hand) -> float:
    """By Bayes's rule, a card is likelier the less it leaves the dealer to make a 21 with."""
    gain = 0.0
    for chance, rest, longer in draws(shoe, hand):
        if weight := chance * chance_of_no_natural(rest, up):
            gain += weight * best(rest, up, longer)
    return gain / chance_of_no_natural(shoe, up)


@lru_cache(maxsize=200_000)
def best(shoe: Shoe, up: int, hand: Hand) -> float:
    if total(hand) >= 21:
        return stand(shoe, up, hand) if total(hand) == 21 else -1
    return max(stand(shoe, up, hand), hit(shoe, up, hand))


def game(shoe: Shoe) -> float:
    gain = 0.0
    for up_chance, after_up, (up,) in draws(shoe, ()):
        for first_chance, after_first, first in draws(after_up, ()):
            for second_chance, rest, hand in draws(after_first, first):
                plays = chance_of_no_natural(rest, up)
                outcome = (plays * best(rest, up, hand) if plays else 0) - (1 - plays)
                chance = up_chance * first_chance * second_chance
                gain += chance * (1.5 if hand == (1, 10) else outcome)
    return gain


def queries(lines: Iterator[str]) -> Iterator[Query]:
    rank = r"(?: (?:[AJQK2-9]|10))"
    for line in lines:
        parts = re.fullmatch(rf"(game|dealer|hand) ([1-8])({rank}*)(?: seen({rank}+))?", line)
        if not parts:
            raise InvalidInputError("expected a game, dealer or hand query")
        topic, decks = parts[1], int(parts[2])
        cards, seen = (
            [POINTS[name] for name in (text or "").split()] for text in parts.groups()[2:]
        )
        require(
            {"game": 0, "dealer": 1, "hand": max(len(cards), 3)}[topic] == len(cards), "other cards"
        )
        gone = cards + seen
        shoe = tuple(
            decks * (16 if worth == 10 else 4) - gone.count(worth) for worth in range(1, 11)
        )
        require(min(shoe) >= 0, "no more cards than the shoe holds")
        require(sum(worth * count for worth, count in enumerate(shoe, 1)) >= 60, "60 unseen points")
        if topic == "hand":
            require(total(tuple(cards[1:])) < 21, "a hand under 21")
            require(chance_of_no_natural(shoe, cards[0]) > 0, "a dealer who may lack a 21")
        yield topic, shoe, tuple(cards)


def decimals(*values: float) -> list[str]:
    # Adding zero turns -0.0 into 0.0.
    return [f"{round(value, 12) + 0.0:.12f}" for value in values]


def solve(lines: Iterator[str]) -> Iterator[str]:
    for topic, shoe, cards in queries(lines):
        if topic == "hand":
            gains = [choice(shoe, cards[0], tuple(sorted(cards[1:]))) for choice in (stand, hit)]
            better = "hit" if gains[1] - gains[0] > 1e-12 else "stand"
            yield "stand {} hit {} best {}".format(*decimals(*gains), better)
        else:
            yield " ".join(
                decimals(*([game(shoe)] if topic == "game" else dealer_ends(shoe, cards)))
            )


def validate(lines: Iterator[str]) -> Iterator[str]:
    games = 0
    for topic, _, _ in queries(at_most(30, lines)):
        if topic == "game":
            games += 1
            require(games <= 6, "at most 6 game queries")
        yield topic


if __name__ == "__main__":
    main(solve, check=validate)
