"""A random series of games: the seed of its first deal, and the number of deals."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.seeded import Random, main


def generate(random: Random, deals: int) -> Iterator[str]:
    yield f"{random.between(0, 10**18)} {deals}"


if __name__ == "__main__":
    main(generate, records=10)
