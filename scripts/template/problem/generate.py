"""Random hands."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.seeded import Random, main


def generate(random: Random, records: int) -> Iterator[str]:
    for _ in range(records):
        yield " ".join(str(random.between(1, 13)) for _ in range(random.between(1, 8)))


if __name__ == "__main__":
    main(generate, records=20)
