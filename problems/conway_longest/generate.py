"""Random deck sizes, small enough for the reference."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.seeded import Random, main


def generate(random: Random, records: int) -> Iterator[str]:
    return (str(random.between(1, 8)) for _ in range(records))


if __name__ == "__main__":
    main(generate, records=3)
