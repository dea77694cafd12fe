"""Verdict: RE. It keeps the deck in 13 places, as if there were only one suit."""

import sys

for line in sys.stdin:
    places = [0] * 13
    for place, word in enumerate(line.split()):
        places[place] = int(word)
    count = 0
    while places[0] != 1:
        places[: places[0]] = reversed(places[: places[0]])
        count += 1
    print(count)
