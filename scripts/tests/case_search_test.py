"""Seeded inputs of several formats, read in several ways: a named case is the planted one."""

import random
import sys
import unittest
from collections import Counter

from cardjudge import testing
from cardjudge.base.model import Program
from cardjudge.base.options import Options
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_program
from cardjudge.judging.failing_case import find_case
from cardjudge.judging.probes import Prober, first_where

ROUNDS = 120 if testing.ALL_TESTS else 30
# Their outputs fit a wrong case, or wrong lines, by chance.
MISLEADING_SEEDS = (76, 490, 598, 963, 1718, 1970)
MARK = 77  # The number that sets a bug off.

# Both programs take: a way of reading, a layout of the input, a task and a bug.
CPP = r"""
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
string way;
char all[1 << 22], *at = all;
long next() {
  long value = 0;
  if (way == "scanf") return scanf("%ld", &value) == 1 ? value : 0;
  if (way == "skipping") return scanf("%ld\n", &value) == 1 ? value : 0;
  if (way == "fread") return strtol(at, &at, 10);
  cin >> value;
  return value;
}
int main(int, char** words) {
  way = words[1];
  string layout = words[2], task = words[3], bug = words[4];
  if (way == "unsynced") ios::sync_with_stdio(false);
  if (way == "fread" && fread(all, 1, sizeof all - 1, stdin) == 0) return 1;
  bool stale = false;
  for (long count = next(), number = 1; number <= count; ++number) {
    vector<long> items(layout == "pair" ? 2 : next());
    long sum = 0;
    for (long& item : items) sum += item = next();
    bool marked = find(items.begin(), items.end(), 77) != items.end();
    if (marked && bug == "crash") abort();
    if (marked && bug == "silent") continue;
    int off = (marked && bug == "wrong") || stale;
    stale = marked && bug == "stale";
    if (task == "label") cout << "Case #" << number << ": ";
    if (task == "parity") cout << ((sum + off) % 2 ? "YES" : "NO") << "\n";
    if (task == "sum" || task == "label") cout << sum + off << "\n";
    if (task == "list") for (long item : items) cout << 2 * item + off << "\n";
  }
}
"""
PYTHON = """
import sys
way, layout, task, bug = sys.argv[1:]
data, at = sys.stdin.read().split() if way == "read" else [], 0
def take(size):
    global at
    while way == "input" and len(data) < at + size:
        data.extend(input().split())
    at += size
    return list(map(int, data[at - size : at]))
stale = False
for number in range(1, take(1)[0] + 1):
    items = take(2 if layout == "pair" else take(1)[0])
    marked = 77 in items
    assert not (marked and bug == "crash")
    if marked and bug == "silent":
        continue
    off = (marked and bug == "wrong") or stale
    stale = marked and bug == "stale"
    if task == "parity":
        print("YES" if (sum(items) + off) % 2 else "NO")
    elif task == "list":
        print(*(2 * item + off for item in items), sep="\\n")
    else:
        print(f"Case #{number}: " * (task == "label") + str(sum(items) + off))
"""
WAYS = ("cin", "unsynced", "scanf", "skipping", "fread", "input", "read")
LAYOUTS = {
    "pair": lambda items: f"{items[0]} {items[1]}\n",
    "row": lambda items: f"{len(items)}\n{' '.join(map(str, items))}\n",
    "column": lambda items: "".join(f"{item}\n" for item in (len(items), *items)),
    "spaced": lambda items: f"\n{len(items)}\n{' '.join(map(str, items))}\n",
}
TASKS = {
    "sum": lambda _, items: f"{sum(items)}\n",
    "parity": lambda _, items: "YES\n" if sum(items) % 2 else "NO\n",
    "label": lambda number, items: f"Case #{number}: {sum(items)}\n",
    "list": lambda _, items: "".join(f"{2 * item}\n" for item in items),
}


class SearchTest(testing.FolderTest):
    def found(self, command, text, answer):
        program, text, answer = Program(command), text.encode(), answer.encode()
        failure = Prober(program, Options(), self.folder, 600).run(text, answer).result
        self.assertIn(failure.verdict, ("WA", "RE"))
        return find_case(program, Options(), failure, text, answer, 600)

    def python(self, source):
        return [sys.executable, "-I", "-S", str(self.write("a.py", source))]

    def test_the_planted_case_or_none(self):
        native = build_program([self.write("a.cpp", CPP)], Build()).command
        named = Counter()
        for seed in (*range(ROUNDS), *MISLEADING_SEEDS):
            rng, way = random.Random(seed), WAYS[seed % len(WAYS)]
            layout, task = rng.choice(list(LAYOUTS)), rng.choice(list(TASKS))
            bug = rng.choice(("wrong", "wrong", "stale", "crash", "silent"))
            count = rng.choice((3, 8, 40, 500))
            sizes = [2 if layout == "pair" else rng.randint(1, 4) for _ in range(count)]
            cases = [[rng.randint(0, 20) for _ in range(size)] for size in sizes]
            number = rng.randint(2 if bug == "stale" else 1, count)
            marked = cases[number - 1 - (bug == "stale")]
            marked[rng.randrange(len(marked))] = MARK
            inputs = list(map(LAYOUTS[layout], cases))
            answers = [TASKS[task](*pair) for pair in enumerate(cases, 1)]
            start = self.python(PYTHON) if way in ("input", "read") else native
            text = f"{count}\n{''.join(inputs)}"
            case = self.found([*start, way, layout, task, bug], text, "".join(answers))
            named[bug, bool(case and case.number)] += seed < ROUNDS
            if not case or not case.number:
                continue
            with self.subTest(seed=seed, how=(way, layout, task, bug, count), case=case):
                own = inputs[number - 1].lstrip().encode()
                first_line = 2 + "".join(inputs[: number - 1]).count("\n") + (layout == "spaced")
                self.assertEqual((case.number, case.total), (number, count))
                self.assertEqual((case.first_line, case.fails_alone), (first_line, bug != "stale"))
                self.assertIn(case.answer, (None, answers[number - 1].encode()))
                if bug == "crash" and not case.test:  # As far as it had read.
                    self.assertTrue(own.startswith(case.input))
                    continue
                self.assertEqual(case.input, own)
                named["tests"] += bool(case.test)
                if case.test:
                    self.assertEqual(case.test[0].split(), [b"1", *own.split()])
                    self.assertIn(case.test[1], (None, TASKS[task](1, cases[number - 1]).encode()))
        self.assertGreater(named["wrong", True], 3 * named["wrong", False], named)
        self.assertGreater(named["tests"], 0.6 * ROUNDS, named)

    def test_a_first_number_that_counts_no_cases(self):
        numbers = random.Random(1).choices(range(1, 30), k=60)
        numbers[40] = MARK
        column = "".join(f"{number}\n" for number in numbers)
        reads = "from itertools import *\na = [int(input()) for _ in range(int(input()))]\n"
        spoils = "a = [a[0] if x == 77 else x for x in a]\n"
        tasks = {
            "total": lambda a: [sum(a)],
            "running total": lambda a: [sum(a[: at + 1]) for at in range(len(a))],
            "running largest": lambda a: [max(a[: at + 1]) for at in range(len(a))],
            "seen before": lambda a: [a[at] in a[:at] for at in range(len(a))],
            "sorted": sorted,
        }
        sources = {
            "total": "[sum(a)]",
            "running total": "accumulate(a)",
            "running largest": "accumulate(a, max)",
            "seen before": "[a[at] in a[:at] for at in range(len(a))]",
            "sorted": "sorted(a)",
        }
        for name, task in tasks.items():
            source = f"{reads}{spoils}print(*{sources[name]}, sep='\\n')"
            answer = "".join(f"{line}\n" for line in task(numbers))
            with self.subTest(name):
                self.assertIsNone(self.found(self.python(source), f"60\n{column}", answer))

    def test_answers_of_two_lines_that_all_go_wrong_from_one_case_on(self):
        source = (
            "for _ in range(int(input())):\n"
            "    n = int(input())\n"
            "    print(n + (n >= 20))\n"
            "    print(-n if n != 35 else '')\n"
        )
        text = "40\n" + "".join(f"{n}\n" for n in range(1, 41))
        case = self.found(self.python(source), text, "".join(f"{n}\n{-n}\n" for n in range(1, 41)))
        self.assertEqual((case.number, case.answer), (20, b"20\n-20\n"))

    def test_a_program_that_fails_differently_each_time_gets_no_case(self):
        source = "import os\nfor _ in range(int(input())): print(input() + os.urandom(8).hex())"
        self.assertIsNone(self.found(self.python(source), "3\n1\n2\n3\n", "1\n2\n3\n"))

    def test_a_program_that_leaves_a_case_unread_gives_no_test(self):
        source = (
            "for _ in range(int(input())):\n"
            "    n = int(input())\n"
            "    print(0 if n == 0 else input())\n"
        )
        cases = [f"{int(at != 5)}\n{at + 1}\n" for at in range(12)]
        answer = "".join(f"{0 if at == 5 else at + 1}\n" for at in range(12))
        case = self.found(self.python(source), "12\n" + "".join(cases), answer)
        self.assertIsNone(case and case.test)


class FirstWhereTest(unittest.TestCase):
    def test_every_guess_finds_it(self):
        for least in range(3, 100):
            for guess in range(0, 110, 3):
                found = first_where(least.__le__, 3, 90, guess)
                self.assertEqual(found, least if least <= 90 else None)

    def test_a_right_guess_costs_two_calls(self):
        calls = []
        self.assertEqual(first_where(lambda n: calls.append(n) or n >= 737, 1, 1000, 737), 737)
        self.assertEqual(calls, [737, 736])
