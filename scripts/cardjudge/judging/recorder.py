"""Records and replays what a generator draws from `random`, inside the generator's process.

A draw is (site, value, bound), with 0 <= value < bound. The site stands for the line that drew it,
and the lines that called that line. Each site replays its own values in order, so dropping an edge
does not turn a vertex into a weight. When a site's values run out, it gets random values.

The search records only the states that seeding gave, which costs next to nothing. With them, even
a generator without a seed can be run again to record its draws.
"""

import atexit
import marshal
import os
import random
import sys

MOST_DRAWS = 20_000  # Later draws stay random.
_MOST_STATES = 100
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
    def __init__(self, states: "list[Any]") -> None:
        self.given_states = states
        self.states: list[Any] = []
        self.draws: list[tuple[int, float, float]] = []
        self.repeats_itself = False  # Changing its draws could make the two copies differ.
        self._is_inside = False  # Such as in the getrandbits that randint calls.
        self._seed, self._setstate = random.Random.seed, random.Random.setstate

        def seed(instance: random.Random, *words: "Any", **named: "Any") -> None:
            self._seed(instance, *words, **named)
            self._keep_state(instance)

        _replace_method("seed", seed)
        self._keep_state(random.seed.__self__)  # type: ignore[attr-defined]

    def _keep_state(self, instance: random.Random) -> None:
        if len(self.states) < len(self.given_states):
            self._setstate(instance, self.given_states[len(self.states)])
        if len(self.states) < _MOST_STATES:
            state = random.Random.getstate(instance)
            self.repeats_itself |= bool(self.draws) and state in self.states
            self.states.append(state)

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

    def replay(self, draws: "list[tuple[int, float, float]]", most_draws: float) -> None:
        """Give these draws from now on, and record all draws. End the process after too many."""
        self._room, real_shuffle = most_draws, random.Random.shuffle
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
            self._setstate(instance, state)

        self._replay_method("_randbelow", int)
        self._replay_method("getrandbits", lambda bits: 1 << bits)
        self._replay_method("random", lambda: 1.0)
        _replace_method("shuffle", shuffle)
        _replace_method("setstate", setstate)


def start(stem: str) -> None:
    """Replay STEM.given if it exists, and write the states and the draws to STEM.drawn at exit."""
    if os.path.exists(f"{stem}.given"):
        with open(f"{stem}.given", "rb") as file:
            states, draws, most_draws, most_seconds = marshal.loads(file.read())
        import signal  # Only here, since the search has no use for it.

        recorder = Recorder(states)
        recorder.replay(draws, most_draws)
        signal.signal(signal.SIGPROF, lambda *_: os._exit(_GAVE_UP))
        signal.setitimer(signal.ITIMER_PROF, most_seconds)
    else:
        recorder = Recorder([])

    @atexit.register
    def save() -> None:
        draws = [] if recorder.repeats_itself else recorder.draws
        with open(f"{stem}.drawn", "wb") as file:
            file.write(marshal.dumps((recorder.states, draws)))
