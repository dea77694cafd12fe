"""Blackjack Dealer, with each round played from top to bottom as the rules read."""

import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Optional, Union

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import at_most, main, number, require

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
POINTS = dict(zip(RANKS, [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]))
PAYS: dict[str, Union[Decimal, int]] = {
    "blackjack": Decimal("1.5"),
    "dealer-bust": 1,
    "win": 1,
    "push": 0,
}


def split_mix(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        yield mixed ^ mixed >> 31


class Casino:
    def __init__(self) -> None:
        self.cash = Decimal(100)
        self.cards: list[str] = []
        self.random: Optional[Iterator[int]] = None
        self.player: list[str] = []

    def total(self, hand: list[str]) -> int:
        points = sum(POINTS[card] for card in hand)
        for _ in range(hand.count("A")):
            if points > 21:
                points -= 10
        return points

    def dealer_draws(self, hand: list[str]) -> bool:
        return self.total(hand) <= 16

    def result_of_deal(self, dealer: list[str]) -> Optional[str]:
        if self.total(self.player) == 21:
            return "blackjack"
        return "dealer-blackjack" if self.total(dealer) == 21 else None

    def shuffle(self, random: Iterator[int]) -> None:
        self.cards = RANKS * 24
        for place in range(311, 0, -1):
            other = next(random) % (place + 1)
            self.cards[place], self.cards[other] = self.cards[other], self.cards[place]

    def draw(self) -> str:
        require(self.cards, "a seed, or a shoe with enough cards")
        return self.cards.pop(0)

    def show(self, who: str, hand: list[str]) -> str:
        return f"{who} {' '.join(hand)} = {self.total(hand)}"

    def showdown(self, dealer: list[str]) -> str:
        if self.total(self.player) > 21:
            return "bust"
        while self.dealer_draws(dealer):
            dealer.append(self.draw())
        mine, theirs = self.total(self.player), self.total(dealer)
        if theirs > 21:
            return "dealer-bust"
        return "win" if mine > theirs else "lose" if mine < theirs else "push"

    def play_round(self, bet: int, choices: Iterator[str]) -> Iterator[str]:
        if self.random and len(self.cards) < 78:
            yield "shuffle"
            self.shuffle(self.random)
        deal = [self.draw() for _ in range(4)]
        self.player, dealer = deal[0::2], deal[1::2]
        yield f"dealer ? {dealer[1]}"
        yield self.show("player", self.player)
        result = self.result_of_deal(dealer)
        while not result and self.total(self.player) < 21:
            choice = next(choices, None)
            require(choice in ("hit", "h", "stand", "s"), "hit or stand")
            if choice in ("stand", "s"):
                break
            self.player.append(self.draw())
            yield self.show("player", self.player)
        result = result or self.showdown(dealer)
        self.cash += bet * PAYS.get(result, -1)
        yield self.show("dealer", dealer)
        yield f"{result} cash {self.cash:.2f}"

    def solve(self, lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            word, _, rest = line.partition(" ")
            if line == "quit":
                return
            if word == "cash":
                require(re.fullmatch(r"(0|[1-9]\d*)(\.\d\d?)?", rest), "an amount of cash")
                self.cash = Decimal(rest)
                require(self.cash <= 10**9, "at most 1000000000 in cash")
            elif word == "seed":
                self.random = split_mix(number(rest, 0, 2**64 - 1))
                self.shuffle(self.random)
            elif word == "shoe":
                self.random, self.cards = None, rest.split(" ")
                require(set(self.cards) <= set(RANKS), "ranks from A, 2 to 10, J, Q and K")
            else:
                require(word == "bet", "cash, seed, shoe, bet or quit between rounds")
                bet = number(rest, 5, 25)
                require(bet % 5 == 0 and bet <= self.cash, "a multiple of 5, within the cash")
                yield from self.play_round(bet, lines)


def within_bounds(lines: Iterator[str]) -> Iterator[str]:
    listed = 0
    for line in at_most(20_000, lines):
        word, *cards = line.split()
        if word == "shoe":
            listed += len(cards)
            require(listed <= 20_000, "at most 20000 listed cards in all")
        yield line


def validate(lines: Iterator[str]) -> Iterator[str]:
    bounded = within_bounds(lines)
    yield from Casino().solve(bounded)
    yield from bounded  # The lines after quit count too.


if __name__ == "__main__":
    main(Casino().solve, check=validate)
