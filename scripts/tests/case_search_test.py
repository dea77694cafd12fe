"""The search on generated tests with planted bugs. The generator knows the true cases.

`CARDJUDGE_CASE_SEEDS=3000` tries that many seeds, and prints the counts for each kind of bug.
"""

import os
import random
import re
import shlex
import sys
import unittest
from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

from cardjudge import testing
from cardjudge.base.model import Program
from cardjudge.base.options import Checker, Options
from cardjudge.case.finding import FailedTest, find_case
from cardjudge.case.lines import LostPlace
from cardjudge.case.probes import Prober, first_where
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_program

CHOSEN_SEEDS = int(os.environ.get("CARDJUDGE_CASE_SEEDS", "0"))
SEEDS = CHOSEN_SEEDS or (150 if testing.ALL_TESTS else 13)  # There are 13 kinds of bugs.
# The program reads all input at once, and a wrong start of the case fits its YES and NO by chance.
KNOWN_FAULTS = {2107: "first line, input"}
MARK = 77  # The item that triggers a bug. Every task ignores the items after it.
OPTIONS = Options(time_limit=0.3)

# Both programs take a way of reading, a layout of the input, a task and a bug.
CPP = r"""
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <set>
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
  long total = 0, largest = 0;
  set<long> seen;
  for (long count = next(), number = 1; number <= count; ++number) {
    vector<long> items;
    long sum = 0;
    bool marked = false;
    for (long size = layout == "pair" ? 2 : next(); size > 0; --size) {
      long item = next();
      if (!marked) items.push_back(item), sum += item;
      marked |= item == 77;
      if (marked && bug == "crash while reading") abort();
      if (marked && bug == "exit while reading") return 0;
      if (marked && bug == "early return") break;
    }
    if (marked && (bug == "crash" || bug == "first case crashes")) abort();
    if (marked && bug == "exit before output") return 0;
    for (volatile bool loops = marked && bug == "endless loop"; loops;) continue;
    if (marked && bug == "no output") continue;
    if (marked && bug == "missing line") items.pop_back();
    if (marked && bug == "extra line") items.push_back(items[0]);
    if (bug == "forgets earlier lines") total = largest = 0, seen.clear();
    int off = (marked && (bug == "wrong" || bug == "most are wrong")) || stale;
    stale = marked && bug == "leftover state";
    total += sum, largest = max(largest, sum);
    if (task == "label") cout << "Case #" << (bug == "always Case #1" ? 1 : number) << ": ";
    if (task == "sum" || task == "label") cout << sum + off << "\n";
    if (task == "parity") cout << ((sum + off) % 2 ? "YES" : "NO") << "\n";
    if (task == "list") for (long item : items) cout << 2 * item + off << "\n";
    if (task == "witness") cout << ((sum + off) % 2 ? "YES\n" : "NO\n");
    if (task == "split" || (task == "witness" && (sum + off) % 2))
      cout << "1 " << sum + off - 1 << "\n";
    if (marked && bug == "stray line") cout << "5 5\n";
    if (task == "total") cout << total + off << "\n";
    if (task == "largest") cout << largest + off << "\n";
    if (task == "seen") cout << (seen.insert(sum).second == off ? "YES" : "NO") << "\n";
    if (marked && bug == "exit after output") return 0;
  }
}
"""
PYTHON = """
import sys
way, layout, task, bug = sys.argv[1:]
data, at = sys.stdin.read().split() if way == "read" else [], 0
def take():
    global at
    while way == "input" and len(data) <= at:
        data.extend(input().split())
    at += 1
    return int(data[at - 1])
def words():
    return (take() for _ in range(2 if layout == "pair" else take()))
def row():
    if layout == "spaced": input()
    size = 2 if layout == "pair" else int(input())
    return map(int, (input() for _ in range(size)) if layout == "column" else input().split())
stale, sums = False, []
for number in range(1, (int(input()) if way == "lines" else take()) + 1):
    items, marked = [], False
    for item in row() if way == "lines" else words():
        items += [] if marked else [item]
        marked |= item == 77
        assert not (marked and bug == "crash while reading")
        if marked and bug == "exit while reading": sys.exit()
        if marked and bug == "early return": break
    assert not (marked and bug in ("crash", "first case crashes"))
    if marked and bug == "exit before output": sys.exit()
    while marked and bug == "endless loop": pass
    if marked and bug == "no output": continue
    sums = [sum(items)] if bug == "forgets earlier lines" else [*sums, sum(items)]
    if marked and bug == "missing line": items.pop()
    if marked and bug == "extra line": items.append(items[0])
    off = (marked and bug in ("wrong", "most are wrong")) or stale
    stale = marked and bug == "leftover state"
    if task == "label": print(end=f"Case #{1 if bug == 'always Case #1' else number}: ")
    if task in ("sum", "label"): print(sums[-1] + off)
    if task == "parity": print("YES" if (sums[-1] + off) % 2 else "NO")
    if task == "list": print(end="".join(f"{2 * item + off}\\n" for item in items))
    if task == "total": print(sum(sums) + off)
    if task == "largest": print(max(sums) + off)
    if task == "seen": print("YES" if (sums[-1] in sums[:-1]) != off else "NO")
    if marked and bug == "exit after output": sys.exit()
"""
# The tasks with a checker are "split", to print two numbers with the case's sum, and "witness", to
# print NO for an even sum and else YES and such a pair. Any other task has one right word a case.
CHECKER = r"""
#include <fstream>
#include <string>
using namespace std;
string task;
string next_case(istream& in) {
  string word;
  long a, b;
  if (task != "split" && (!(in >> word) || task != "witness" || word != "YES")) return word;
  return in >> a >> b ? to_string(a + b) : "";
}
int main(int, char** words) {
  string style = words[1], layout = words[2], rest;
  task = words[3];
  ifstream input(words[4]), output(words[5]), answer(words[6]);
  long count = 0;
  input >> count;
  if (style == "refuses no cases" && count == 0) return 3;
  bool counts = style != "reads the whole answer" && style != "reads the whole input";
  while (!counts || count--) {
    string expected = next_case(answer);
    if (style == "needs no answer" || style == "reads the whole input") {
      long size = 2, sum = 0, item;
      if (layout != "pair") input >> size;
      for (bool marked = false; size-- > 0 && input >> item; marked |= item == 77)
        if (!marked) sum += item;
      expected = !input ? "" : task == "witness" && sum % 2 == 0 ? "NO" : to_string(sum);
    }
    if (expected.empty()) return counts ? 3 : output >> rest ? 1 : 0;
    if (next_case(output) != expected) return 1;
  }
  return style != "ignores extra output" && output >> rest ? 1 : 0;
}
"""
NATIVE_WAYS = ("cin", "unsynced", "scanf", "skipping", "fread")
PYTHON_WAYS = ("input", "lines", "read")
LAYOUTS = {
    "pair": lambda items: f"{items[0]} {items[1]}\n",
    "row": lambda items: f"{len(items)}\n{' '.join(map(str, items))}\n",
    "column": lambda items: "".join(f"{item}\n" for item in (len(items), *items)),
    "spaced": lambda items: f"\n{len(items)}\n{' '.join(map(str, items))}\n",
}
INDEPENDENT, DEPENDENT = ("sum", "parity", "label", "list"), ("total", "largest", "seen")
# For each kind: the bugs and the tasks to choose from.
KINDS = {
    **{
        bug: ([bug], INDEPENDENT)
        for bug in (
            "wrong", "leftover state", "early return", "no output", "crash", "crash while reading",
            "most are wrong", "first case crashes", "endless loop",
        )
    },
    "exit": (["exit before output", "exit after output", "exit while reading"], INDEPENDENT),
    "missing or extra line": (["missing line", "extra line"], ["list"]),
    "always Case #1": (["always Case #1"], ["label"]),
    "lines build on each other": (["wrong", "crash", "forgets earlier lines"], DEPENDENT),
}  # fmt: skip
CHECKED_BUGS = (
    "wrong", "leftover state", "early return", "no output", "stray line", "crash", "most are wrong",
    "exit before output", "exit after output",
)  # fmt: skip
CHECKED_KINDS = {
    **{f"checker: {bug}": ([bug], ("split", "witness")) for bug in CHECKED_BUGS},
    "checker: lines build on each other": (["wrong", "crash"], ("total", "largest")),
}
COUNTING_STYLES = ("usual", "ignores extra output", "refuses no cases", "needs no answer")
STYLES = (*COUNTING_STYLES, "reads the whole answer", "reads the whole input")
MOSTLY_FOUND = ("wrong", "most are wrong", "first case crashes", "exit", "endless loop")
COLUMNS = ("tried", "found", "lost place", "false", "saved", "bad test")


def answers_to(task, cases):
    cases = [items[: items.index(MARK) + 1] if MARK in items else items for items in cases]
    sums = list(map(sum, cases))
    lines = {
        "sum": sums,
        "parity": ("YES" if each % 2 else "NO" for each in sums),
        "label": (f"Case #{number}: {each}" for number, each in enumerate(sums, 1)),
        "list": ("\n".join(str(2 * item) for item in items) for items in cases),
        "split": (f"0 {each}" for each in sums),
        "witness": (f"YES\n0 {each}" if each % 2 else "NO" for each in sums),
        "total": accumulate(sums),
        "largest": accumulate(sums, max),
        "seen": ("YES" if each in sums[:at] else "NO" for at, each in enumerate(sums)),
    }
    return [f"{line}\n".encode() for line in lines[task]]


def cases_in(layout, text):
    """Return the cases of an input, or None if it is not valid."""
    numbers, cases = iter(map(int, text.split())), []
    try:
        for _ in range(next(numbers)):
            size = 2 if layout == "pair" else next(numbers)
            cases.append([next(numbers) for _ in range(size)])
    except StopIteration:
        return None
    return None if list(numbers) else cases


class Planted(NamedTuple):
    kind: str
    way: str
    layout: str
    task: str
    bug: str
    reference_way: str | None
    cases: list[list[int]]
    number: int  # The case with the bug.
    checker_style: str | None = None


def planted_with_checker(seed):
    plant, rng = planted(seed, CHECKED_KINDS), random.Random(f"checker {seed}")
    styles = STYLES if plant.task in ("split", "witness") else ("usual", "reads the whole answer")
    return plant._replace(way=rng.choice(NATIVE_WAYS), checker_style=rng.choice(styles))


def planted(seed, kinds=KINDS):
    rng, kind = random.Random(seed), list(kinds)[seed % len(kinds)]
    bug, task = map(rng.choice, kinds[kind])
    way = rng.choice(PYTHON_WAYS if rng.random() < 0.12 else NATIVE_WAYS)
    reference_way = rng.choice(NATIVE_WAYS) if rng.random() < 0.25 else None
    layout, count = rng.choice(list(LAYOUTS)), rng.choice((3, 8, 40, 500))
    sizes = [2 if layout == "pair" else rng.randint(1, 4) for _ in range(count)]
    cases = [[rng.randint(0, 20) for _ in range(size)] for size in sizes]
    number = rng.randint(1 + (bug == "leftover state"), count)
    number = {"first case crashes": 1, "always Case #1": 2}.get(bug, number)
    marked = [number - (bug == "leftover state")]
    if bug == "most are wrong":
        marked = [each for each in range(1, count + 1) if rng.random() < 0.8] or marked
        number = marked[0]
    for each in marked:
        cases[each - 1][rng.randrange(sizes[each - 1])] = MARK
    if bug == "early return" and cases[number - 1][-1] == MARK:
        cases[number - 1].reverse()
    return Planted(kind, way, layout, task, bug, reference_way, cases, number)


def falsehood(plant, found):
    """Return what is false in a finding, or ""."""
    if isinstance(found, LostPlace):
        return "" if plant.bug == "early return" and found.number >= plant.number else "lost place"
    inputs = [LAYOUTS[plant.layout](items).encode() for items in plant.cases]
    answers, number = answers_to(plant.task, plant.cases), found.number or plant.number
    first_line = 2 + b"".join(inputs[: number - 1]).count(b"\n") + (plant.layout == "spaced")
    own = inputs[number - 1].lstrip()
    if not found.number and plant.bug.startswith("crash"):  # It says only that a prefix fails.
        return "" if first_line <= found.last_line < first_line + own.count(b"\n") else "prefix"
    if plant.bug == "forgets earlier lines":
        alone = (answers_to(plant.task, [items]) for items in plant.cases)
        blamed = next(at for at, each in enumerate(alone, 1) if each != [answers[at - 1]])
    elif plant.bug == "early return" and not found.loses_place:
        if not found.number:
            return ""  # It says only how far the program read.
        # A later case does go wrong, and is right alone.
        blamed = number if number > plant.number and not found.fails_alone else None
    else:
        blamed = plant.number
    is_right_alone = plant.bug in (
        "leftover state", "always Case #1", "exit after output", "early return",
    )  # fmt: skip
    checks = {
        "number": number == blamed,
        "first line": found.first_line == first_line,
        "input": found.input == own if found.is_whole else own.startswith(found.input),
        "answer": found.answer in (None, answers[number - 1]),
        "alone": found.fails_alone in (None, not is_right_alone),
        "loses place": not found.loses_place or plant.bug == "early return",
    }
    return ", ".join(name for name, holds in checks.items() if not holds)


class PlantedBugsTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.native = build_program([self.write("a.cpp", CPP)], Build()).command
        self.python = [sys.executable, "-I", "-S", str(self.write("a.py", PYTHON))]

    def program(self, plant, way, bug):
        start = self.python if way in PYTHON_WAYS else self.native
        return Program([*start, way, plant.layout, plant.task, bug])

    def options(self, plant):
        if not plant.checker_style:
            return OPTIONS
        command = shlex.join([*self.checker, plant.checker_style, plant.layout, plant.task])
        return OPTIONS._replace(checker=Checker(command=command))

    def outcome_of(self, plant):
        """Return the columns that this bug counts for, and a description of any fault."""
        program, options = self.program(plant, plant.way, plant.bug), self.options(plant)
        reference = plant.reference_way and self.program(plant, plant.reference_way, "none")
        text = f"{len(plant.cases)}\n{''.join(map(LAYOUTS[plant.layout], plant.cases))}".encode()
        answer = b"".join(answers_to(plant.task, plant.cases))
        prober = Prober(program, options, self.folder, 600)
        result = prober.run(text, answer).result
        if result.verdict == "AC":  # Such as a return after the last item of a case.
            return [], ""
        failed = FailedTest(program, options, result, text, answer)
        found = find_case(failed, 600, lambda: reference, add=True)
        if not found:
            return ["tried"], ""
        fault = falsehood(plant, found)
        columns = ["tried", *["false"] * bool(fault)]
        if isinstance(found, LostPlace):
            return [*columns, "lost place"], fault
        columns += ["found"] * bool(found.number and not fault)
        if found.test:
            columns.append("saved")
            if not self.is_right(plant, *found.test) or prober.is_right(
                found.test[0], [found.test[1]]
            ):
                return [*columns, "bad test"], f"{fault} bad test {found.test}"
        return columns, fault

    def is_right(self, plant, text, answer):
        if not (cases := cases_in(plant.layout, text)):
            return False
        expected = b"".join(answers_to(plant.task, cases))
        if not plant.checker_style:
            return answer == expected
        # The answer may be the reference's, whose pairs start with 1.
        return expected in (
            answer,
            re.sub(rb"(?m)^1 (.*)", lambda n: b"0 %d" % (int(n[1]) + 1), answer),
        )

    def search_all(self, plants):
        """Return the counts for each kind, and the faults by seed."""
        counts, faults = defaultdict(Counter), {}
        for seed, plant in plants:
            columns, fault = self.outcome_of(plant)
            counts[plant.kind].update(columns)
            faults |= {seed: fault} if fault else {}
        if CHOSEN_SEEDS:
            print(f"\n{'':35}", *(f"{column:>10}" for column in COLUMNS))
            for kind, count in counts.items():
                print(f"{kind:35}", *(f"{count[column]:10}" for column in COLUMNS))
        return counts, faults

    def test_nothing_false_is_said_or_saved_and_most_cases_are_found(self):
        counts, faults = self.search_all((seed, planted(seed)) for seed in range(SEEDS))
        self.assertEqual(
            faults, {seed: KNOWN_FAULTS[seed] for seed in KNOWN_FAULTS if seed < SEEDS}
        )
        for kind in MOSTLY_FOUND:
            self.assertGreaterEqual(counts[kind]["found"], counts[kind]["tried"] * 9 // 10, kind)
        total = sum(counts.values(), Counter())
        self.assertGreater(total["saved"], total["tried"] / 3)

    def test_so_it_is_with_a_checker(self):
        self.checker = build_program([self.write("check.cpp", CHECKER)], Build()).command
        plants = [(seed, planted_with_checker(seed)) for seed in range(SEEDS)]
        counts, faults = self.search_all(plants)
        self.assertEqual(faults, {})
        wrong = counts["checker: wrong"] + counts["checker: most are wrong"]
        self.assertGreaterEqual(wrong["found"], wrong["tried"] / 2)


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
