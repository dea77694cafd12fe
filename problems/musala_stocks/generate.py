"""Random stock games. The reference plays along, so that most moves are legal."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.seeded import Random, main
from musala_stocks.reference import CARDS, COMPANIES, Game, Trade

CARD_NAMES = sorted(CARDS)


def make_legal_trade(random: Random, game: Game, earlier: Trade, banned: str) -> Trade:
    """Trade for the player to move, buying nothing of the `banned` companies."""
    player = game.schedule[0][1]
    order = dict.fromkeys(COMPANIES, 0)
    cash = game.cash[player]
    for name in random.shuffled(COMPANIES)[: random.between(0, 3)]:
        most_sold = max(game.shares[player][name] - max(earlier.get(name, 0), 0), 0)
        most_bought = 0 if name in banned else min(game.bank[name], cash // game.prices[name])
        order[name] = random.choice([most_bought, random.between(-most_sold, most_bought)])
        cash -= order[name] * game.prices[name]
    game.trade(player, order, earlier)
    return order


def make_move(random: Random, game: Game, spoiled: bool) -> str:
    """Play a legal move. A spoiled one is written with one number changed."""
    card = random.choice(CARD_NAMES)
    last_turn = game.schedule[0][0] == game.turns
    first = make_legal_trade(random, game, {}, "".join(CARDS[card]) if last_turn else "")
    game.play_card(CARDS[card])
    second = make_legal_trade(random, game, first, "")
    del game.schedule[0]
    if spoiled:
        change = random.choice([-1, -1, 1, 1, random.between(-45, 45)])
        random.choice([first, second])[random.choice(COMPANIES)] += change
    before, after = (",".join(map(str, trade.values())) for trade in (first, second))
    return f"({before})({card})({after})"


def generate(random: Random, records: int) -> Iterator[str]:
    while records > 0:
        turns = random.choice([1, 2, 3, 10, 10, random.between(1, 40)])
        yield "game" if turns == 10 else f"game {turns}"
        game = Game(turns)
        moves = min(random.between(0, 2 * turns + 1) if random.one_in(3) else 2 * turns, records)
        first_spoiled = random.between(0, 2 * moves)
        for index in range(moves):
            yield make_move(random, game, spoiled=index >= first_spoiled)
        records -= moves


if __name__ == "__main__":
    main(generate, records=100)
