"""--debug finds bugs, and judges the same program on the same test."""

import json

from cardjudge import testing

BUGS = """#include <iostream>
#include <set>
#include <vector>
int main() {
  int n = 0, plain[3] = {};
  std::cin >> n;
  std::vector<int> items(3);
  if (n == 1) std::cout << n + 2147483647;
  if (n == 2) std::cout << items[n + 1];
  if (n == 3) std::cout << plain[n];
  if (n == 4) std::cout << items.data()[n];
  if (n == 5) std::cout << *std::set<int>().begin();
  int* leaked = new int;
#if defined(LOCAL) && !defined(ONLINE_JUDGE)
  std::cout << 0;
#endif
}"""
TEMPLATE = """#include <cstdio>
#include <fstream>
#include <iostream>
int main() {
#ifndef ONLINE_JUDGE
  if (std::cin.peek() == '1') {
    freopen("mine.txt", "r", stdin), freopen("output.txt", "w", stdout);
    freopen("error.txt", "w", stderr);
  }
#endif
#ifdef LOCAL
  if (std::cin.peek() == '2') std::cout.rdbuf((new std::ofstream("OUTPUT.TXT"))->rdbuf());
  std::cerr << "debug line";
#endif
  int n = 0, factor = 0;
  std::cin >> n;
  std::ifstream("factor.txt") >> factor;
  std::cout << n * factor << std::endl;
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
    def test_it_names_the_persons_line(self):
        for number in "012345":
            self.write_all({f"tests/{number}.in": number, f"tests/{number}.ans": "0"})
        result = self.cardjudge(self.write("a.cpp", BUGS), "--debug", "--json", "-")
        self.assertIn("unused variable", result.stderr)
        clean, *faulty = json.loads(result.stdout)["tests"]
        self.assertEqual(clean["verdict"], "AC")
        for line, test in enumerate(faulty, 8):
            self.assertEqual(test["verdict"], "RE")
            self.assertRegex(test["message"], rf"at a\.cpp:{line}\\n$")

    def test_a_template_stays_on_the_test_and_leaves_the_persons_files(self):
        own = {"mine.txt": "9", "output.txt": "mine", "error.txt": "mine", "factor.txt": "2"}
        self.write_all(own | {"a.cpp": TEMPLATE})
        for number in (1, 2):
            self.write_all(
                {f"tests/{number}.in": str(number), f"tests/{number}.ans": f"{2 * number}"}
            )
        result = self.cardjudge("a.cpp", "--debug", "-v", "--copy", "factor.txt")
        self.assert_exit(result, 0)
        self.assertEqual(result.stdout.count("debug line"), 2)
        self.assertEqual({name: (self.folder / name).read_text() for name in own}, own)
        named = ("--output-file", "cow.out", "--copy", "factor.txt")
        self.assert_exit(self.cardjudge("a.cpp", "--debug", *named), 0)

    def test_names_in_capitals(self):
        source = '#include <fstream>\nint main() { int n = 0; std::ifstream("INPUT.TXT") >> n; '
        self.write_all(
            {"a.cpp": source + 'std::ofstream("A.OUT") << n; }', "1.in": "7", "1.ans": "7"}
        )
        self.assert_exit(self.cardjudge("a.cpp", "--debug"), 0)

    def test_streams_that_are_opened_for_both_reading_and_writing(self):
        source = '#include <fstream>\nint main() { int n = 0; std::fstream("input.txt") >> n; '
        source += 'std::fstream("output.txt") << n; }'
        self.write_all({"a.cpp": source, "1.in": "7", "1.ans": "7"})
        self.assert_exit(self.cardjudge("a.cpp", "--debug"), 0)

    @testing.long_check
    def test_large_containers_are_not_too_slow(self):
        self.write_all({"a.cpp": BIG_CONTAINERS, "1.in": "", "1.ans": "2 21"})
        self.assert_exit(self.cardjudge("a.cpp", "--debug"), 0)
