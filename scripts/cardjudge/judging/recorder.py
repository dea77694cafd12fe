"""Records and replays what a generator draws from `random`, inside the generator's process.

A draw is (site, value, bound), with 0 <= value < bound. The site stands for the line that drew it,
and the lines that called that line. Each site replays its own values in order, so dropping an edge
does not turn a vertex into a weight. When a site's values run out, it gets random values.

The search must stay quick, so it records no draws. It only sees to it that a run can be repeated:
it chooses the seeds that the generator leaves open, and records seeds such as the time.
"""

import atexit
import marshal
import os
import random
import sys

MOST_DRAWS = 20_000  # Later draws stay random.
_MOST_SEEDS = 1000
_CALLERS = 6
_GAVE_UP = 3

TYPE_CHECKING = False  # Importing `typing` would slow down every start.
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any


def _site() -> int:
    frame: FrameType | None = sys._getframe()
    lines: list[int] = []
    while frame and len(lines) < _CALLERS:
        if frame.f_globals.get("__name__") not in ("random", __name__):
            lines.append(frame.f_lineno)
        frame = None if frame.f_code.co_name == "<module>" else frame.f_back
    return hash(tuple(lines))


def _replace_method(name: str, method: "Callable[..., Any]") -> None:
    """The module's functions are methods that were bound to a hidden instance at its import."""
    setattr(random.Random, name, method)
    if bound := getattr(random, name, None):
        setattr(random, name, getattr(bound.__self__, name))


class Recorder:
    def __init__(self, folder: str) -> None:
        self.folder, self.stem, self.call = folder, "", ""
        self.given_seeds: list[Any] = []
        self.seeds: list[Any] = []
        self.draws: list[tuple[int, float, float]] = []
        self.repeats_itself = False  # Changing its draws could make the two copies differ.
        self._process = 0  # A process that the generator forks keeps its own seeds.
        self._must_save = False
        self._is_inside = False  # Such as in the getrandbits that randint calls.
        real_seed = random.Random.seed

        def seed(instance: random.Random, a: "Any" = None, version: int = 2) -> None:
            real_seed(instance, self._seed_for(a), version)

        _replace_method("seed", seed)
        atexit.register(self._save)

    def start(self, name: str, arguments: "list[str]") -> None:
        """Replay NAME.given if it exists. The seeds and the draws go to NAME.drawn."""
        # The folder's name is random, so every call of stress gets other numbers.
        self.stem, self.call = f"{self.folder}/{name}", ascii([self.folder, arguments])
        self._process = os.getpid()
        if os.access(f"{self.stem}.given", os.F_OK):
            import signal  # Only here, since the search has no use for it.

            with open(f"{self.stem}.given", "rb") as file:
                self.given_seeds, draws, most_draws, most_seconds = marshal.loads(file.read())
            self._replay(draws, most_draws)
            signal.signal(signal.SIGPROF, lambda *_: os._exit(_GAVE_UP))
            signal.setitimer(signal.ITIMER_PROF, most_seconds)
        random.seed()

    def _save(self) -> None:
        if self._must_save:
            with open(f"{self.stem}.drawn", "wb") as file:
                file.write(marshal.dumps((self.seeds, [] if self.repeats_itself else self.draws)))

    def _seed_for(self, asked: "Any") -> "Any":
        number, seed = len(self.seeds), asked
        if os.getpid() != self._process or number >= _MOST_SEEDS:
            return asked
        if number < len(self.given_seeds) and self.given_seeds[number] is not None:
            seed = self.given_seeds[number]
        elif asked is None:
            seed = int.from_bytes(f"{self.call} {number}".encode(), "big")
        kept = seed if type(seed) in (int, float, str, bytes) else None  # What marshal can write.
        self.repeats_itself |= bool(self.draws) and kept is not None and kept in self.seeds
        self.seeds.append(kept)
        is_argument = isinstance(asked, int) and abs(asked) < 1 << 64 and str(asked) in sys.argv
        self._must_save |= not (asked is None or is_argument)
        return seed

    def _draw(self, value: "Any", bound: float) -> "Any":
        self._room -= 1
        if self._room < 0:
            os._exit(_GAVE_UP)
        if len(self.draws) < MOST_DRAWS:
            # One line may draw both whole numbers and fractions.
            site = 2 * _site() + isinstance(bound, float)
            if values := self._queues.get(site):
                # Whatever is given, the generator gets only what `random` could have returned.
                highest = 1 - 2**-53 if isinstance(bound, float) else bound - 1
                value = type(bound)(max(0, min(values.pop(), highest)))
            self.draws.append((site, value, bound))
        return value

    def _real(self, method: "Callable[..., Any]", *words: "Any") -> "Any":
        self._is_inside = True
        try:
            return method(*words)
        finally:
            self._is_inside = False

    def _replay_method(self, name: str, bound_of: "Callable[..., float]") -> None:
        method = getattr(random.Random, name)

        def replayed(instance: random.Random, *words: int) -> "Any":
            if self._is_inside:
                return method(instance, *words)
            return self._draw(self._real(method, instance, *words), bound_of(*words))

        _replace_method(name, replayed)

    def _replay(self, draws: "list[tuple[int, float, float]]", most_draws: float) -> None:
        """Give these draws from now on, and record all draws. End the process after too many."""
        self._room, self._must_save = most_draws, True
        real_shuffle, real_setstate = random.Random.shuffle, random.Random.setstate
        self._queues: dict[int, list[float]] = {}
        for site, value, _ in reversed(draws):
            self._queues.setdefault(site, []).append(value)

        def shuffle(instance: random.Random, x: "list[Any]") -> None:
            """Each item draws its place, so that the others keep their order when one goes."""
            items, order = list(x), list(range(len(x)))
            self._real(real_shuffle, instance, order)
            places = sorted(range(len(x)), key=order.__getitem__)
            keys = [self._draw(place / len(x), 1.0) for place in places]
            for place, index in enumerate(sorted(range(len(x)), key=keys.__getitem__)):
                x[place] = items[index]

        def setstate(instance: random.Random, state: "Any") -> None:
            self.repeats_itself = True
            real_setstate(instance, state)

        self._replay_method("_randbelow", int)
        self._replay_method("getrandbits", lambda bits: 1 << bits)
        self._replay_method("random", lambda: 1.0)
        _replace_method("shuffle", shuffle)
        _replace_method("setstate", setstate)
