"""--debug finds bugs, and judges the same program on the same test."""

import json
import time
from unittest import mock

from cardjudge import testing
from cardjudge.base.options import Options
from cardjudge.base.places import program_path
from cardjudge.compile import debugging

# Input n runs bug n, which is on line n.
PROGRAM = """#include <cstdio>
#include <vector>
%s
struct Fenwick { int n; Fenwick(int n) : n(n) {} };
static int* escape(int n) { int local = n; int* address = &local; return address; }
int main() {
  int n = 0, plain[3] = {};
  if (scanf("%%d", &n) != 1) return 1;
  std::vector<int> items(3);
#line 1
%s
  int* leaked = new int;
#if defined(LOCAL) && !defined(ONLINE_JUDGE)
  printf("%%d", Fenwick(0).n);
#endif
}"""
BUGS = [
    "return n + 2147483647;",
    "return items[n + 1];",
    "return plain[n];",
    "return items.data()[n];",
    "return *escape(n);",
]
LIBRARY_BUGS = [
    "return *std::set<int>().begin();",
    "return std::queue<int>().front();",
    'return std::string("ab")[n];',
    "return std::array<int, 3>{}[n];",
    "{ int& first = items[0]; items.resize(100); return first; }",
    "for (int item : items) items.push_back(item);",
    "std::sort(items.begin(), items.end(), [](int a, int b) { return a <= b; });",
    "{ const int& least = std::min(n + 1, n + 2); return least; }",
]
TEMPLATE = """#include <unistd.h>
#include <cstdio>
#include <fstream>
#include <iostream>
int main() {
  char kind = 0;
  int n = 0, factor = 0;
  if (pread(0, &kind, 1, 0) != 1) return 1;
  std::ifstream("factor.txt") >> factor;
#ifndef ONLINE_JUDGE
  if (kind == '1') {
    freopen("mine.txt", "r", stdin), freopen("output.txt", "w", stdout);
    freopen("error.txt", "w", stderr);
  }
#endif
#ifdef LOCAL
  if (kind == '2') std::cout.rdbuf((new std::ofstream("OUTPUT.TXT"))->rdbuf());
  std::cerr << "debug line";
#endif
  if (kind <= '2') std::cin >> n, std::cout << n * factor << std::endl;
  if (kind == '3') std::ifstream("INPUT.TXT") >> n, std::ofstream("A.OUT") << n * factor;
  if (kind == '4') std::fstream("input.txt") >> n, std::fstream("output.txt") << n * factor;
}"""
# A huge request stands for the checks' cost, since it exceeds a limit at once.
GREEDY_UNDER_DEBUG = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
  const int kind = getchar();
  volatile int large = 2147483647;
  if (kind == 'o') large += kind;
#ifdef LOCAL
  if (kind == 'd') large = *(volatile char*)malloc(1L << 45);
#endif
}"""
# Stands for a compiler. Whatever the source, its program runs the shell command in %s.
FAKE_COMPILER = """#!/bin/sh
for output; do :; done
printf '#!/bin/sh\\n%s\\n' > "$output" && chmod +x "$output"
"""
SUMS = """#include <cstdio>
#include <vector>
int main() {
  std::vector<unsigned> items(4000);
  unsigned rounds = 0, sum = 0;
  if (scanf("%u", &rounds) != 1) return 1;
  while (rounds--) for (unsigned& item : items) sum += item *= rounds;
  printf("%u", sum);
}"""
# Each loop would take minutes if the library checked its whole container at each step.
BIG_CONTAINERS = """#include <algorithm>
#include <cstdio>
#include <ext/pb_ds/assoc_container.hpp>
#include <queue>
using namespace __gnu_pbds;
using namespace std;
int main() {
  const int size = 20000;
  tree<int, null_type, std::less<int>, rb_tree_tag, tree_order_statistics_node_update> set, rest;
  gp_hash_table<int, int> table;
  priority_queue<int> heap;
  std::vector<int> sorted(size);
  for (int i = 0; i < size; ++i) set.insert(i), table[i] = i, heap.push(i), sorted[i] = i;
  for (int i = 0; i < size; ++i) {
    if (*std::lower_bound(sorted.begin(), sorted.end(), heap.top()) != table[heap.top()]) return 1;
    heap.pop();
  }
  set.erase(0), set.split(9, rest), set.join(rest);
  auto copy = set;
  std::printf("%zu %d", copy.order_of_key(3), *set.find_by_order(20));
}"""


class DebugTest(testing.FolderTest):
    def check_lines(self, bugs, header="", **environment):
        lines = "\n".join(f"  if (n == {number}) {bug}" for number, bug in enumerate(bugs, 1))
        self.write("a.cpp", PROGRAM % (header, lines))
        for number in range(len(bugs) + 1):
            self.write_all({f"tests/{number}.in": str(number), f"tests/{number}.ans": "0"})
        result = self.cardjudge("a.cpp", "--debug", "--json", "-", env=environment)
        self.assertIn("unused variable", result.stderr)
        self.assertNotIn("shadow", result.stderr)
        clean, *faulty = json.loads(result.stdout)["tests"]
        self.assertEqual(clean["verdict"], "AC")
        for line, (bug, test) in enumerate(zip(bugs, faulty, strict=True), 1):
            self.assertEqual(test["verdict"], "RE", bug)
            self.assertRegex(test["message"], rf"at a\.cpp:{line}\\n$", bug)

    def test_it_names_the_users_line(self):
        self.check_lines(BUGS)

    @testing.long_check
    def test_it_names_the_users_line_for_a_misuse_of_the_library(self):
        self.check_lines(BUGS + LIBRARY_BUGS, "#include <bits/stdc++.h>")

    @testing.long_check
    def test_the_librarys_reason_is_in_the_report(self):
        bugs = "\n".join(f"if (n == {n}) {bug}" for n, bug in enumerate(LIBRARY_BUGS[:2]))
        self.write("a.cpp", PROGRAM % ("#include <bits/stdc++.h>", bugs))
        for number, reason in enumerate(("Error: attempt to dereference", "empty()' failed")):
            self.write_all({"1.in": str(number), "1.ans": "0"})
            self.assertIn(reason, self.cardjudge("a.cpp", "--debug").stdout)

    @testing.long_check
    def test_it_names_the_line_if_files_come_without_their_folders_as_on_macos(self):
        self.check_lines(BUGS, ASAN_OPTIONS=f"strip_path_prefix={self.folder}/")

    def test_a_template_stays_on_the_test_and_leaves_the_users_files(self):
        own = {"mine.txt": "9", "output.txt": "mine", "error.txt": "mine", "factor.txt": "2"}
        self.write_all(own | {"a.cpp": TEMPLATE})
        for kind in range(1, 5):
            self.write_all({f"tests/{kind}.in": str(kind), f"tests/{kind}.ans": str(2 * kind)})
        result = self.cardjudge("a.cpp", "--debug", "-v", "--copy", "factor.txt")
        self.assert_exit(result, 0)
        self.assertEqual(result.stdout.count("debug line"), 4)
        self.assertEqual({name: (self.folder / name).read_text() for name in own}, own)
        named = ("--output-file", "cow.out", "--copy", "factor.txt")
        self.assert_exit(self.cardjudge("a.cpp", "--debug", *named), 0)

    def test_the_header_is_precompiled_once_for_all_folders_and_saves(self):
        self.write_all({"lib/bits/stdc++.h": "#define ZERO 0", "t/1.in": "", "t/1.ans": ""})
        environment = {"CARDJUDGE_CACHE_DIR": "../cache"}
        time.sleep(0.05)  # A header that has only just been saved is not kept.
        for name in ("A/a.cpp", "A/b.cpp", "B/a.cpp"):
            source = self.write(name, "#include <bits/stdc++.h>\nint main() { return ZERO; }")
            call = (source, self.folder / "t", "--debug", "-I", self.folder / "lib")
            result = testing.run_script(
                program_path("cardjudge"), *call, cwd=source.parent, env=environment
            )
            self.assert_exit(result, 0)
        self.assertEqual(len(list(self.folder.glob("cache/**/*.gch"))), 1)

    def test_sanitizers_that_hang_or_fail_in_an_empty_program_are_not_used(self):
        faults = {
            "exit 0": "",
            "exit 1": "an empty program with sanitizers fails here",
            "exec sleep 20": "an empty program with sanitizers did not end in 0.1 s",
        }
        for command, fault in faults.items():
            compiler = self.write(command, FAKE_COMPILER % command, executable=True)
            with mock.patch.object(debugging, "PROBE_SECONDS", 0.1 if "sleep" in command else 60):
                self.assertEqual(debugging.sanitizer_fault([str(compiler)]), fault)

    def test_a_limit_that_only_the_checks_exceed_gives_no_verdict(self):
        def verdicts(*given):
            for number, kind in enumerate(given):
                self.write_all({f"t/{number}.in": kind, f"t/{number}.ans": ""})
            result = self.cardjudge("a.c", "t", "--debug", "-m", "16", "--json", "-")
            return [test["verdict"] for test in json.loads(result.stdout)["tests"]]

        self.write("a.c", GREEDY_UNDER_DEBUG)
        self.assertEqual(verdicts("right", "debug"), ["AC", "AC"])
        self.assertEqual(verdicts("overflow", "debug"), ["RE", "MLE"])

    def test_the_longest_limits_stay_valid(self):
        options = Options(time_limit=1e6, wall_limit=1e5).for_debugging()
        self.assertEqual((options.time_limit, options.wall_limit), (1e6, 1e6))

    @testing.long_check
    def test_only_a_slow_program_gets_tle(self):
        self.write("a.cpp", SUMS)
        for rounds, verdict in ((20_000, "AC"), (2_000_000_000, "TLE")):
            self.write_all({"1.in": str(rounds), "1.ans": "0"})
            result = self.cardjudge(
                "a.cpp", "--debug", "-t", "0.2", "--wall-limit", "20", "--json", "-"
            )
            self.assertEqual(json.loads(result.stdout)["tests"][0]["verdict"], verdict)

    @testing.long_check
    def test_large_containers_are_not_too_slow(self):
        self.write_all({"a.cpp": BIG_CONTAINERS, "1.in": "", "1.ans": "2 21"})
        self.assert_exit(self.cardjudge("a.cpp", "--debug"), 0)
