"""What a generator drew from `random`, and ways to make it less.

judging/recorder.py says what a draw is. A *count* is a draw that decides how many others there are.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

_WIDE = 100_000  # A generator may count on luck to keep draws from so wide a range different.


class Draw(NamedTuple):
    site: int
    value: float
    bound: float

    @property
    def is_fraction(self) -> bool:
        return isinstance(self.bound, float)

    @property
    def is_wide(self) -> bool:
        return self.is_fraction or self.bound >= _WIDE


Draws = list[Draw]


def with_value(draws: Draws, at: int, value: float) -> Draws:
    return [*draws[:at], draws[at]._replace(value=value), *draws[at + 1 :]]


def halves(count: int) -> list[int]:
    """Such as 11, 5, 2, 1."""
    return [count >> shift for shift in range(count.bit_length())]


def with_lowest(length: int, draws: Draws, start: int) -> Iterator[Draws]:
    """Give a run of draws their lowest values. Wide draws stay different from each other."""
    end = start + length
    taken = {draw.value for draw in draws[:start] + draws[end:] if draw.is_wide}
    wholes = (value for value in itertools.count() if value not in taken)
    fractions = (value / 1000 for value in range(1000) if value / 1000 not in taken)
    lowest = [
        draw._replace(value=next(fractions if draw.is_fraction else wholes, draw.value))
        if draw.is_wide
        else draw._replace(value=0)
        for draw in draws[start:end]
    ]
    yield draws[:start] + lowest + draws[end:]


def with_simpler_value(draws: Draws, at: int) -> Iterator[Draws]:
    draw = draws[at]
    if draw.is_fraction:
        values = [tenths / 10 for tenths in range(10)] + [int(draw.value * 1000) / 1000]
    else:
        value, values = int(draw.value), []
        # The middle of a range such as -100 to 100 prints the shortest number.
        for goal in (0, int(draw.bound) // 2):
            sign = 1 if value > goal else -1
            steps = halves(abs(value - goal))[:8]
            values += [*range(goal, goal + 3), *(value - sign * step for step in steps)]
    taken = {each.value for each in draws if each.is_wide} if draw.is_wide else {draw.value}
    values = [new for new in dict.fromkeys(values) if new < draw.bound and new not in taken]
    if draws.index(draw) == at:  # A bug may need equal numbers to stay equal.
        for new in values:
            yield [each._replace(value=new) if each == draw else each for each in draws]
    yield from (with_value(draws, at, new) for new in values)


class Loop:
    """The items that a count decides, found by comparing with a run in which it is one less."""

    def __init__(self, draws: Draws, at: int, with_one_less: Draws) -> None:
        self.draws, self.at = draws, at
        self.lost = Counter(draw.site for draw in draws)
        self.lost -= Counter(draw.site for draw in with_one_less)
        # These sites may choose among the items, as the ends of an edge do among the vertices.
        bounds = [{(draw.site, draw.bound) for draw in each} for each in (draws, with_one_less)]
        self.choosers = {site for site, _ in bounds[0] - bounds[1]}
        self.places: dict[int, list[int]] = {}
        for place in range(at + 1, len(draws)):
            if (site := draws[place].site) == draws[at].site and self.places:
                break  # The count of the next case.
            if site in self.lost:
                self.places.setdefault(site, []).append(place)
        site, self.firsts = next(iter(self.places.items()), (0, []))
        self.per_item = max(1, min(self.lost[site], len(self.firsts) // int(draws[at].value)))
        self.starts = self.firsts[:: self.per_item]
        self.ends = [*self.starts[1:], *(place + 1 for place in self.firsts[-1:])]

    def without(self, first: int, count: int) -> Iterator[Draws]:
        """Yield the ways to drop `count` items from item `first` on."""
        gone = set(range(self.starts[first], self.ends[first + count - 1]))
        for site, places in self.places.items():
            if places[0] > self.starts[-1]:  # A later loop over the same items.
                gone.update(places[first * self.lost[site] : (first + count) * self.lost[site]])
        # If the count is the width of a grid, an item is a column.
        columns = {
            place
            for index, place in enumerate(self.firsts)
            if first <= index % len(self.starts) < first + count
        }
        lowered = with_value(self.draws, self.at, self.draws[self.at].value - count)
        for dropped in (gone, columns) if self.per_item > 1 else (gone,):
            kept = [draw for place, draw in enumerate(lowered) if place not in dropped]
            # Item 0 is number 0 of an array, but number 1 of a tree, whose root draws no parent.
            for number in (first, first + 1) if self.choosers else ():
                yield [
                    draw._replace(value=max(draw.value - count, number - 1, 0))
                    if draw.site in self.choosers and draw.value >= number
                    else draw
                    for draw in kept
                ]
            yield kept
