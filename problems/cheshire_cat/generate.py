"""Random palindromes. Most have few different letters, since repeats open more routes."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.seeded import Random, main


def generate(random: Random, records: int) -> Iterator[str]:
    for _ in range(records):
        alphabet = random.choice(["a", "ab", "ab", "xyz", "abcdefghijklmnopqrstuvwxyz0123456789"])
        length = random.between(1, 25 if random.one_in(30) else 7)
        half = "".join(random.choice(alphabet) for _ in range(length))
        yield half + half[-2::-1]


if __name__ == "__main__":
    main(generate, records=30)
