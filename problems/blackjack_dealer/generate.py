"""Random rounds of blackjack. The reference plays along, so that every command is in time."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from blackjack_dealer.reference import RANKS, Casino
from common.seeded import Random, main


def new_shoe(random: Random) -> str:
    if random.one_in(2):
        return f"seed {random.between(0, 2**64 - 1)}"
    # Few ranks, with aces among them, make soft totals, long hands and ties common.
    ranks = ["A", *random.shuffled(RANKS)[: random.between(1, 5)]]
    return "shoe " + " ".join(random.choice(ranks) for _ in range(random.between(40, 90)))


def play_round(random: Random, casino: Casino) -> list[str]:
    bet = 5 * random.between(1, min(5, int(casino.cash) // 5))
    stands_on = random.between(12, 20)
    commands = [f"bet {bet}"]

    def choices() -> Iterator[str]:
        while True:
            word = "hit" if casino.total(casino.player) < stands_on else "stand"
            commands.append(word[0] if random.one_in(8) else word)
            yield commands[-1]

    list(casino.play_round(bet, choices()))
    return commands


def generate(random: Random, records: int) -> Iterator[str]:
    casino = Casino()
    for _ in range(records):
        setup = []
        if (not casino.random and len(casino.cards) < 40) or random.one_in(80):
            setup.append(new_shoe(random))
        if casino.cash < 5 or random.one_in(50):
            decimals = random.choice(["", ".5", f".{random.between(0, 99):02}"])
            setup.append(f"cash {random.between(5, random.choice([40, 10**9 - 1]))}{decimals}")
        list(casino.solve(iter(setup)))
        yield from setup
        yield from play_round(random, casino)


if __name__ == "__main__":
    main(generate, records=60)
