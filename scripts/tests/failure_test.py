"""What `cardjudge run` shows of a failure: the case, and the order and size of what is printed."""

import json

from cardjudge import testing
from cardjudge.base.places import ROOT

PATIENT = ("--case-time", "600")
SUMS = """\
total = 0
for number in range(1, int(input()) + 1):
    input()
    items = list(map(int, input().split()))
    total = {}
    print({})
"""
WRONG = SUMS.format("sum(items) + (737 in items)", "total")
STALE = SUMS.format("sum(items) + (total == 2 * 736 + 1)", "total")
OUT_OF_BOUNDS = """\
#include <cstdio>
int seen[737];
int main() {
  int count, size, a, b;
  if (scanf("%d", &count) != 1) return 1;
  while (count-- && scanf("%d %d %d", &size, &a, &b) == 3) printf("%d\\n", a + b + seen[a]);
}
"""


class CaseTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_test("{1}")

    def write_test(self, form):
        """Case n is n and n + 1, but for one 737 in case 736."""
        cases = {number: (number, number + 1 + (number == 736)) for number in range(1, 1001)}
        self.write("tests/1.in", "1000\n" + "".join(f"2\n{a} {b}\n" for a, b in cases.values()))
        lines = (form.format(number, sum(items)) for number, items in cases.items())
        self.write("tests/1.ans", "\n".join([*lines, ""]))

    def judged(self, source, *options, name="a.py"):
        self.write(name, source)
        result = self.cardjudge(name, *PATIENT, *options)
        self.assert_exit(result, 1)
        return result.stdout

    def test_the_case_comes_after_the_verdict(self):
        self.assertEqual(
            self.judged(WRONG).partition("1 test: 1 WA\n")[2],
            "tests/1: case 737 of 1000\n"
            "    input:  1474 | 2\n"
            "            1475 | 737 738\n"
            "    answer: 1475\n"
            "    output: 1476\n"
            "    It fails alone too.\n",
        )

    def test_a_case_that_is_right_alone(self):
        shown = self.judged(STALE.replace("2 * 736 + 1", "2 * 736 + 2"))
        self.assertIn("case 737 of 1000", shown)
        self.assertIn("It is right alone, so the program keeps something", shown)

    def test_with_a_tolerance_and_a_prefix(self):
        self.write_test("Case #{0}: {1}.0")
        source = SUMS.format("sum(items) + (737 in items) + 1e-9", "f'Case #{number}: {total}'")
        shown = self.judged(source, "--float-tolerance", "1e-6")
        self.assertIn("case 737 of 1000", shown)
        self.assertIn("answer: Case #737: 1475.0\n", shown)
        self.assertIn("It fails alone too.", shown)

    def test_a_finding_of_debug(self):
        shown = self.judged(OUT_OF_BOUNDS, "--debug", name="a.cpp")
        self.assertIn("1 test: 1 RE\ntests/1: case 737 of 1000", shown)

    def test_the_json_report_has_the_case(self):
        [test] = json.loads(self.judged(WRONG, "--json", "-"))["tests"]
        texts = {"input": "2\n737 738\n", "answer": "1475\n", "output": "1476\n"}
        place = {"number": 737, "total": 1000, "first_line": 1474, "last_line": 1475}
        self.assertEqual(test["case"], {**texts, **place, "fails_alone": True})

    def test_add_makes_it_a_test(self):
        self.write_test("Case #{0}: {1}")
        self.judged(
            SUMS.format("sum(items) + (737 in items)", "f'Case #{number}: {total}'"), "--add"
        )
        added = [(self.folder / f"tests/2.{ending}").read_text() for ending in ("in", "ans")]
        self.assertEqual(added, ["1\n2\n737 738\n", "Case #1: 1475\n"])

    def test_add_without_a_case_adds_nothing(self):
        result = self.cardjudge(self.write("a.py", "print(0)"), "--add", *PATIENT)
        self.assert_refused(result, "nothing was added")
        self.assertEqual(len(list(self.folder.glob("tests/*"))), 2)

    def test_no_time_is_spent_on_a_pass_or_when_it_is_turned_off(self):
        log = self.folder / "runs"
        counts = f"open({str(log)!r}, 'a').write('x')\n"
        self.write("a.py", counts + SUMS.format("sum(items)", "total"))
        self.assert_exit(self.cardjudge("a.py"), 0)
        self.assertNotIn("case 737", self.judged(counts + WRONG, "--case-time", "0"))
        self.assertEqual(log.read_text(), "xx")

    def test_too_little_time_leaves_the_verdict(self):
        result = self.cardjudge(self.write("a.py", WRONG), "--case-time", "0.001")
        self.assert_exit(result, 1)
        self.assertIn("1 test: 1 WA", result.stdout)
        self.assertIn("finding the case takes over 0.001 s", result.stderr)

    def test_under_watch(self):
        command = (*testing.cardjudge_command(), self.write("a.py", WRONG), "--watch", *PATIENT)
        with testing.in_terminal(*command, cwd=self.folder) as terminal:
            self.assertIn("case 737 of 1000", terminal.read_until("It fails alone too."))

    def test_without_a_count_it_is_the_shortest_start_that_fails(self):
        self.write("tests/1.in", "".join(f"{number}\n{number}\n" for number in range(900, 0, -1)))
        self.write("tests/1.ans", "".join(f"{2 * number}\n" for number in range(900, 0, -1)))
        shown = self.judged(
            "for line in (f := open(0)): print(int(line) + int(next(f)) + (line == '899\\n'))"
        )
        self.assertIn("the first 4 lines of the input fail already\n    input:  3 | 899\n", shown)


class FirstScreenTest(testing.FolderTest):
    def test_samples_come_first_and_only_the_first_failure_is_shown_in_full(self):
        for name in ("big", "sample", "small"):
            self.write_all({f"tests/{name}.in": f"of_{name}\n", f"tests/{name}.ans": "1\n"})
        self.write("a.py", "print(input() and 2)")
        shown = self.cardjudge("a.py", "--json", "r.json", "--csv", "r.csv").stdout
        self.assertRegex(shown, r"(?s)^WA +tests/sample.*of_sample.*tests/big.*tests/small")
        self.assertNotRegex(shown, "of_big|of_small")
        self.assertIn("of_small", self.cardjudge("a.py", "-v").stdout)
        names = ["tests/big", "tests/sample", "tests/small"]
        tests = json.loads((self.folder / "r.json").read_text())["tests"]
        self.assertEqual([test["name"] for test in tests], names)
        self.assertIn(",".join(names), (self.folder / "r.csv").read_text())

    def test_our_tests_go_by_short_names_but_not_in_reports(self):
        self.write("a.py", "print(0)")
        shown = self.cardjudge("run", "bridgepts", "--solution", "a.py", "--json", "r.json").stdout
        self.assertRegex(shown, "^WA +bridgepts/sample ")
        self.assertNotIn(str(ROOT), shown)
        self.assertIn("testdata/bridgepts/sample", (self.folder / "r.json").read_text())

    def test_a_failed_conversation_shows_its_end(self):
        self.write("tests/1.in", "")
        self.write("a.py", "while True: print(int(input()) % 19, flush=True)")
        self.write(
            "i.py", "for n in range(99):\n print(n, flush=True)\n if int(input()) != n: exit(1)"
        )
        shown = self.cardjudge("a.py", "--interactor", "i.py", *PATIENT).stdout
        self.assertEqual(shown.split()[-8:], ["<", "18", ">", "18", "<", "19", ">", "0"])
        self.assertNotIn("< 15", shown)
