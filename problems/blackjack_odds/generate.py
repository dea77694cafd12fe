"""Random queries. A `game` query gets a nearly empty shoe, which the reference can manage."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from blackjack_odds.reference import POINTS, queries
from common.plain import InvalidInputError
from common.seeded import Random, main


def any_query(random: Random) -> str:
    topic = random.choice(["game", "dealer", "hand", "hand", "hand"])
    nearly_empty = topic == "game" or random.one_in(3)
    decks = 1 if nearly_empty else random.between(1, 8)
    shoe = random.shuffled(list(POINTS) * 4 * decks)
    shown = {"game": 0, "dealer": 1, "hand": random.between(3, 5)}[topic]
    gone = (
        len(shoe) - random.between(7, 12) if nearly_empty else shown + random.choice([0, 0, 5, 20])
    )
    seen = ["seen", *shoe[shown:gone]] if gone > shown else []
    return " ".join([topic, str(decks), *shoe[:shown], *seen])


def generate(random: Random, records: int) -> Iterator[str]:
    while records > 0:
        line = any_query(random)
        with suppress(InvalidInputError):
            list(queries(iter([line])))
            records -= 1
            yield line


if __name__ == "__main__":
    main(generate, records=4)
