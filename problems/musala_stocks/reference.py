"""The Musala Stock Game, with every card listed and the bank as a third holder of shares."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import InvalidInputError, at_most, main, number, require

COMPANIES = "ABCD"
Trade = dict[str, int]
Card = dict[str, str]  # What happens to each company's price.


def all_cards() -> dict[str, Card]:
    cards = {f"100_{up}_10_3": dict.fromkeys(COMPANIES, "10") | {up: "100"} for up in COMPANIES}
    for up, down in permutations(COMPANIES, 2):
        for rise, fall in (("2x", "1/2"), ("60", "30"), ("40", "50")):
            effects = {up: rise, down: fall}
            cards[f"{rise}_{up}_{fall}_{down}"] = cards[f"{fall}_{down}_{rise}_{up}"] = effects
    return cards


CARDS = all_cards()
STEPS = {"100": 100, "10": -10, "60": 60, "30": -30, "40": 40, "50": -50}


class IllegalMoveError(Exception):
    """The move breaks the rule that the message names."""


def forbid(broken: bool, reason: str) -> None:
    if broken:
        raise IllegalMoveError(reason)


class Game:
    def __init__(self, turns: int) -> None:
        self.schedule = [(turn, player) for turn in range(1, turns + 2) for player in (1, 2)]
        self.turns = turns
        self.prices = dict.fromkeys(COMPANIES, 100)
        self.bank = Counter(COMPANIES * 40)
        self.shares = {1: Counter[str](), 2: Counter[str]()}
        self.cash = {1: 300, 2: 300}

    def finished(self) -> bool:
        return self.schedule[0][0] > self.turns

    def trade(self, player: int, order: Trade, bought: Trade) -> None:
        held = self.shares[player]
        held.update(order)
        self.bank.subtract(order)
        self.cash[player] -= sum(order[name] * self.prices[name] for name in order)
        forbid(min(held.values()) < 0, "no-shares")
        forbid(any(order[name] < 0 and held[name] < bought[name] for name in bought), "resale")
        forbid(min(self.bank.values()) < 0, "bank-empty")
        forbid(self.cash[player] < 0, "no-cash")

    def new_price(self, price: int, effect: str) -> int:
        if effect == "2x":
            return price + price
        if effect == "1/2":
            return price // 20 * 10
        return price + STEPS[effect]

    def pay_excess(self, name: str, excess: int) -> None:
        for player in (1, 2):
            self.cash[player] += excess * self.shares[player][name]

    def charge_penalty(self, name: str) -> None:
        for player in (1, 2):
            for _ in range(self.shares[player][name]):
                if self.cash[player] >= 20:
                    self.cash[player] -= 20
                else:
                    self.shares[player][name] -= 1
                    self.bank[name] += 1

    def play_card(self, card: Card) -> None:
        asked = {name: self.new_price(self.prices[name], card[name]) for name in sorted(card)}
        for name, price in asked.items():
            self.prices[name] = min(max(price, 10), 250)
            if price > 250:
                self.pay_excess(name, price - 250)
        for name, price in asked.items():
            if price < 10:
                self.charge_penalty(name)

    def move(self, first: Trade, card: Card, second: Trade) -> str:
        turn, player = self.schedule[0]
        forbid(self.finished(), "game-over")
        self.trade(player, first, {})
        raised = [name for name in card if card[name] in ("100", "2x", "60", "40")]
        forbid(turn == self.turns and any(first[name] > 0 for name in raised), "last-move")
        self.play_card(card)
        self.trade(player, second, first)
        del self.schedule[0]
        prices = " ".join(map(str, self.prices.values()))
        return f"turn {turn} player {player} prices {prices} cash {self.cash[player]}"

    def standings(self) -> Iterator[str]:
        worth = {}
        for player, held in self.shares.items():
            cash = self.cash[player]
            worth[player] = cash + sum(self.prices[name] for name in held.elements())
            counts = " ".join(str(held[name]) for name in COMPANIES)
            yield f"player {player} shares {counts} cash {cash} worth {worth[player]}"
        if not self.finished():
            yield "unfinished"
        elif worth[1] == worth[2]:
            yield "draw"
        else:
            yield f"winner {1 if worth[1] > worth[2] else 2}"


def read_trade(text: str) -> Trade:
    amounts = [number(word, -(10**6), 10**6) for word in text.split(",")]
    require(len(amounts) == 4, "four numbers in a trade")
    return dict(zip(COMPANIES, amounts))


def read_move(line: str) -> tuple[Trade, Card, Trade]:
    parts = re.fullmatch(r"\((.*)\)\((.*)\)\((.*)\)", line)
    if not parts or parts[2] not in CARDS:
        raise InvalidInputError("expected (A,B,C,D)(CARD)(A,B,C,D) or 'game [TURNS]'")
    return read_trade(parts[1]), CARDS[parts[2]], read_trade(parts[3])


def solve(lines: Iterator[str], rules: type[Game] = Game) -> Iterator[str]:
    game, forfeited = None, False
    for line in lines:
        if start := re.fullmatch(r"game(?: (.*))?", line):
            turns = number(start[1] or "10", 1, 1000)
            if game and not forfeited and not game.finished():
                yield from game.standings()
            game, forfeited = rules(turns), False
            continue
        move = read_move(line)
        game = game or rules(10)
        if forfeited:
            continue
        try:
            yield game.move(*move)
            if game.finished():
                yield from game.standings()
        except IllegalMoveError as reason:
            turn, player = game.schedule[0]
            yield f"illegal turn {turn} player {player} {reason}"
            forfeited = True
    if game and not forfeited and not game.finished():
        yield from game.standings()


def validate(lines: Iterator[str]) -> Iterator[str]:
    return solve(at_most(10_000, lines))


if __name__ == "__main__":
    main(solve, check=validate)
