"""The Cheshire Cat's Diamond, by following the whole phrase over the whole diamond."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.plain import at_most, main, require


def count_walks(word: str) -> int:
    middle = len(word) // 2
    span = range(-middle, middle + 1)
    cells = [(x, y) for x in span for y in span if abs(x) + abs(y) <= middle]
    diamond = {(x, y): word[middle - abs(x) - abs(y)] for x, y in cells}
    ends = Counter(cell for cell in cells if diamond[cell] == word[0])
    for letter in word[1:]:
        onward = Counter[tuple[int, int]]()
        for (x, y), count in ends.items():
            for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if diamond.get(cell) == letter:
                    onward[cell] += count
        ends = onward
    return sum(ends.values())


def words(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        require(re.fullmatch(r"[a-z0-9]{1,201}", line), "1 to 201 of a-z and 0-9")
        require(len(line) % 2 == 1 and line == line[::-1], "a palindrome of odd length")
        yield line


def validate(lines: Iterator[str]) -> Iterator[str]:
    letters = 0
    for word in words(at_most(100, lines)):
        letters += len(word)
        require(letters <= 1000, "at most 1000 letters in all")
        yield word


if __name__ == "__main__":
    main(lambda lines: map(count_walks, words(lines)), check=validate)
