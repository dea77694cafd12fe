"""Random bridge hands. Half come from part of the deck, so that short suits are common."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.seeded import Random, main


def generate(random: Random, records: int) -> Iterator[str]:
    for _ in range(records):
        size = 52 if random.one_in(2) else random.between(13, 39)
        first = random.between(0, 51)
        cards = random.shuffled((first + offset) % 52 + 1 for offset in range(size))
        yield " ".join(map(str, cards[:13]))


if __name__ == "__main__":
    main(generate, records=50)
