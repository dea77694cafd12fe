"""Tasks whose inputs have a structure that cutting the text breaks. All the programs are Python."""

from typing import NamedTuple


class Task(NamedTuple):
    name: str
    smallest: int  # The words in the smallest failing input that the generator can print.
    generator: str
    reader: str  # The start of each of the next three programs.
    reference: str
    wrong: str
    validator: str

    def sources(self) -> dict[str, str]:
        seeding = "import sys\nfrom random import *\nseed(int(sys.argv[1]))\n"
        return {
            "gen.py": seeding + self.generator,
            "brute.py": self.reader + self.reference,
            "wrong.py": self.reader + self.wrong,
            "validate.py": self.reader + self.validator,
        }


_ROW = "def row(): return list(map(int, input().split()))\n"
_DISTANCES = """
def distances(start):
    found = {start: 0}
    for _ in range(n):
        for u, v, w in edges + [(v, u, w) for u, v, w in edges]:
            if u in found:
                found[v] = min(found.get(v, 10**9), found[u] + w)
    return found
"""
_CONNECTED = """
assert n >= 2 and all(u != v and w >= 1 for u, v, w in edges)
assert {end for edge in edges for end in edge[:2]} == set(range(1, n + 1)) == set(distances(1))
assert len({frozenset(edge[:2]) for edge in edges}) == len(edges)
"""

TASKS = [
    Task(
        "permutation",  # Count the inversions.
        6,
        "n = randint(2, 30)\np = list(range(1, n + 1))\nshuffle(p)\nprint(n)\nprint(*p)",
        _ROW + "[n], p = row(), row()\n",
        "print(sum(earlier > p[i] for i in range(n) for earlier in p[:i]))",
        "print(sum(earlier > p[i] for i in range(n) for earlier in p[:i][-3:]))",
        "assert n >= 2 and sorted(p) == list(range(1, n + 1))",
    ),
    Task(
        "tree",  # Find the diameter.
        5,
        "n = randint(2, 25)\nprint(n)\nfor v in range(2, n + 1): print(randint(1, v - 1), v)",
        _ROW + "[n] = row()\nedges = [(*row(), 1) for _ in range(n - 1)]" + _DISTANCES,
        "d = distances(1)\nprint(max(distances(max(d, key=d.get)).values()))",
        "print(sum(sorted(distances(1).values())[-2:]))",
        _CONNECTED,
    ),
    Task(
        "graph",  # Find the shortest path from 1 to n.
        14,
        """
n = randint(2, 12)
pairs = {(randint(1, v - 1), v) for v in range(2, n + 1)}
for _ in range(randint(0, 15)):
    u = v = 0
    while u == v:
        u, v = randint(1, n), randint(1, n)
    pairs.add((min(u, v), max(u, v)))
print(n, len(pairs))
for pair in sorted(pairs): print(*pair, randint(1, 100))
""",
        _ROW + "n, m = row()\nedges = [row() for _ in range(m)]" + _DISTANCES,
        "print(distances(1)[n])",
        "d = [0, 0] + [10**9] * n\nfor u, v, w in edges: d[v] = min(d[v], d[u] + w)\nprint(d[n])",
        _CONNECTED,
    ),
    Task(
        "queries",  # Find the maximum of each range.
        9,
        """
n, q = randint(1, 20), randint(1, 20)
print(n)
print(*(randint(1, 50) for _ in range(n)))
print(q)
for _ in range(q):
    first = randint(1, n)
    print(first, randint(first, n))
""",
        _ROW + "[n], a = row(), row()\nranges = [row() for _ in range(*row())]\n",
        "for i, j in ranges: print(max(a[i - 1 : j], default=0))",
        "for i, j in ranges: print(max(a[i - 1 : j][:2] + a[i - 1 : j][-2:]))",
        "assert len(a) == n and min(a) >= 1 and ranges\n"
        "assert all(1 <= i <= j <= n for i, j in ranges)",
    ),
    Task(
        "many cases",  # Find the smallest gap in each sorted array.
        8,
        """
print(t := randint(1, 20))
for _ in range(t):
    print(n := randint(2, 10))
    print(*sorted(randint(1, 30) for _ in range(n)))
""",
        _ROW + "cases = [(*row(), row()) for _ in range(*row())]\n",
        "for n, a in cases: print(min(y - x for x, y in zip(a, a[1:])))",
        "for n, a in cases: print(min(y - x for x, y in zip(a, a[1:5])))",
        "assert cases and all(len(a) == n >= 2 and a == sorted(a) and a[0] >= 1 for n, a in cases)",
    ),
    Task(
        "brackets",  # Find the greatest depth.
        8,
        """
left, depth, brackets = randint(1, 20), 0, []
while left or depth:
    opens = left > 0 and (depth == 0 or random() < 0.5)
    brackets.append("(" if opens else ")")
    left, depth = left - opens, depth + (1 if opens else -1)
print(*brackets)
""",
        "s = input().split()\ndepths = [2 * s[:i].count('(') - i for i in range(len(s) + 1)]\n",
        "print(max(depths))",
        "print(max(map(len, ''.join(s).split(')'))))",
        "assert s and set(s) == set('()') and min(depths) == depths[-1] == 0",
    ),
]
