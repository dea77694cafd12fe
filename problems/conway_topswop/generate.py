"""Random decks: mostly small, and now and then up to the limit."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.seeded import Random, main


def generate(random: Random, records: int) -> Iterator[str]:
    for _ in range(records):
        largest = 1000 if random.one_in(200) else random.choice([5, 13, 20, 110])
        size = random.between(1, largest)
        yield " ".join(map(str, random.shuffled(range(1, size + 1))))


if __name__ == "__main__":
    main(generate, records=50)
