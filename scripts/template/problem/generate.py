"""Prints a random input: generate.py SEED [CARDS]. The same arguments must give the same input."""

import random
import sys

random.seed(int(sys.argv[1]))
count = int(sys.argv[2]) if len(sys.argv) > 2 else random.randint(1, 8)
print(count)
print(*(random.randint(1, 13) for _ in range(count)))
