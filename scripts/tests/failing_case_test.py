"""What `cardjudge run` and `cardjudge stress` say about the failing case, and what --add saves."""

import json
import re

from cardjudge import testing

PATIENT = ("--case-time", "600")
MANIFEST = 'title = "Sums"\ntime_limit = 5\nmemory_limit = 256\n'
# A case is a length and a row of numbers. Its answer is their sum.
SUMS = """\
total = 0
for number in range(1, int(input()) + 1):
    size = int(input())
    {before}
    items = list(map(int, input().split()))
    total = {total}
    print({printed})
    {after}
"""
OUT_OF_BOUNDS = """\
#include <cstdio>
int seen[737];
int main() {
  int count, size, a, b;
  if (scanf("%d", &count) != 1) return 1;
  while (count-- && scanf("%d %d %d", &size, &a, &b) == 3) printf("%d\\n", a + b + seen[a]);
}
"""
# Prints NO for a row with a 0, and otherwise YES. It stops reading at the 0.
EARLY_RETURN = """\
#include <cstdio>
bool solve() {
  int size = 0, item = 0;
  if (scanf("%d", &size) != 1) return true;
  while (size-- && scanf("%d", &item) == 1) if (item == 0) return false;
  return true;
}
int main() {
  int count;
  if (scanf("%d", &count) != 1) return 1;
  while (count--) puts(solve() ? "YES" : "NO");
}
"""
NO_ZERO = (
    "for _ in range(int(input())):\n input()\n print('NO' if '0' in input().split() else 'YES')"
)
# Accepts any two numbers with the same sum as the answer's.
CHECKER = """\
import sys
given, output, answer = map(open, sys.argv[1:])
for _ in range(int(given.readline())):
    if sum(map(int, output.readline().split())) != sum(map(int, answer.readline().split())):
        sys.exit("the sum is wrong")
"""
JAVA = """\
import java.util.Scanner;
public class Main {
  public static void main(String[] words) {
    Scanner in = new Scanner(System.in);
    for (int count = in.nextInt(); count > 0; --count) {
      in.nextInt();
      System.out.println((in.nextInt() + in.nextInt()) % 9);
    }
  }
}
"""


def sums(total="sum(items)", printed="total", before="", after=""):
    return SUMS.format(total=total, printed=printed, before=before, after=after)


WRONG = sums("sum(items) + (items[0] == 737)")
STALE = sums("sum(items) + (total == 736 + 737)")


class CaseTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_sums()

    def write_test(self, text, answer):
        self.write_all({"tests/1.in": text, "tests/1.ans": answer})

    def write_sums(self, count=1000, form="{1}"):
        """Case n is the numbers n and n + 1."""
        numbers = range(1, count + 1)
        self.write_test(
            f"{count}\n" + "".join(f"2\n{n} {n + 1}\n" for n in numbers),
            "".join(form.format(n, 2 * n + 1) + "\n" for n in numbers),
        )

    def write_reference(self, source):
        self.write_all({"problem.toml": MANIFEST, "reference.py": source})

    def explained(self, source, *options, name="a.py"):
        """Return what is printed after the verdicts."""
        self.write(name, source)
        result = self.cardjudge(name, *PATIENT, *options)
        self.assert_exit(result, 1)
        return result.stdout.partition("1 test: ")[2].partition("\n")[2]

    def json_case(self, source, *options, name="a.py"):
        self.explained(source, "--json", "r.json", *options, name=name)
        return json.loads((self.folder / "r.json").read_text())["tests"][0]["case"]

    def added(self, source, *options, name="a.py"):
        self.explained(source, "--add", *options, name=name)
        return [(self.folder / f"tests/2.{ending}").read_text() for ending in ("in", "ans")]

    def assert_nothing_added(self, source, reason):
        result = self.cardjudge(self.write("a.py", source), "--add", *PATIENT)
        self.assert_refused(result, f"nothing was added, since {reason}")
        self.assertRegex(result.stderr, "`cardjudge stress --add`.*`cardjudge add`")
        self.assertEqual(len(list(self.folder.glob("tests/*"))), 2)


class NamedCaseTest(CaseTest):
    def test_the_case_comes_after_the_verdict(self):
        self.assertEqual(
            self.explained(WRONG),
            "tests/1: case 737 of 1000\n"
            "    input:  1474 | 2\n"
            "            1475 | 737 738\n"
            "    answer: 1475\n"
            "    output: 1476\n"
            "    It gives the same output when run alone.\n",
        )

    def test_the_json_report_has_the_case(self):
        texts = {"input": "2\n737 738\n", "answer": "1475\n", "output": "1476\n"}
        place = {"number": 737, "total": 1000, "first_line": 1474, "last_line": 1475}
        self.assertEqual(self.json_case(WRONG), {**texts, **place, "fails_alone": True})

    def test_a_case_that_is_right_alone_gets_advice_and_no_diagnosis(self):
        shown = self.explained(STALE)
        self.assertIn("case 737 of 1000", shown)
        advice = "Look for state left over from an earlier case, or try --debug."
        self.assertIn(f"    It is right when run alone.\n    {advice}\n", shown)

    def test_standard_error_is_that_of_the_case_alone(self):
        for total in ("sum(items) + (items[0] == 737)", "sum(items) + (total == 736 + 737)"):
            shown = self.explained(
                "import sys\n" + sums(total, after="print(items, file=sys.stderr)")
            )
            self.assertEqual(re.findall(r"\[.*\]", shown), ["[737, 738]"])

    def test_a_crash_that_does_not_come_alone_keeps_its_message(self):
        shown = self.explained(sums("sum(items) // (total != 736 + 737)"))
        self.assertRegex(shown, r"(?s)case 737 of 1000.*ZeroDivisionError.*is right when run alone")

    def test_with_a_checker(self):
        self.write_sums(40, form="0 {1}")
        self.write("check.py", CHECKER)
        source = sums("sum(items) - (items[0] != 27)", "1, total")
        self.assertEqual(
            self.explained(source, "--checker", "check.py", "--add"),
            "tests/1: case 27 of 40\n"
            "    the sum is wrong\n"
            "    input:  54 | 2\n"
            "            55 | 27 28\n"
            "    answer: 0 55\n"
            "    output: 1 55\n"
            "    It gives the same output when run alone.\n",
        )
        self.assertTrue((self.folder / "tests/2.ans").read_text().endswith("0 53\n0 55\n"))

    @testing.long_check
    def test_with_a_tolerance_and_case_numbers(self):
        self.write_sums(form="Case #{0}: {1}.0")
        source = sums("sum(items) + (items[0] == 737) + 1e-9", "f'Case #{number}: {total}'")
        for has_reference in (False, True):
            if has_reference:
                self.write_reference(sums(printed="f'Case #{number}: {total}'"))
            shown = self.explained(source, "--float-tolerance", "1e-6")
            self.assertIn("case 737 of 1000", shown)
            self.assertIn("answer: Case #737: 1475.0\n", shown)

    @testing.long_check
    def test_a_finding_of_debug(self):
        shown = self.explained(OUT_OF_BOUNDS, "--debug", name="a.cpp")
        self.assertIn("tests/1: case 737 of 1000", shown)
        self.assertIn("It fails when run alone too.", shown)

    @testing.long_check
    def test_most_cases_are_wrong(self):
        self.assertEqual(self.json_case(sums("sum(items) % 10"))["number"], 5)

    @testing.long_check
    def test_the_first_case_crashes(self):
        self.assertEqual(self.json_case(sums("1 // 0"))["input"], "2\n1 2\n")

    @testing.long_check
    def test_an_exit_before_or_after_the_output_of_a_case(self):
        exits = "exit(0) if items[0] == 737 else sum(items)"
        for source in (sums(exits), sums(after=exits)):
            shown = self.explained(source)
            self.assertIn("case 737 of 1000", shown)
            self.assertIn("The program prints nothing after this.", shown)

    @testing.long_check
    def test_an_endless_loop(self):
        self.write_sums(9)
        shown = self.explained(sums(after="while items[0] == 7: pass"), "-t", "0.5")
        self.assertIn("case 7 of 9", shown)
        self.assertIn("It exceeds the time limit when run alone too.", shown)

    def test_long_answers_are_shown_from_their_first_difference(self):
        self.write_test("3\n1\n2\n3\n", "".join(f"{n} {i}\n" for n in "123" for i in range(30)))
        source = (
            "for _ in range(int(input())):\n"
            "    n = input()\n"
            "    for i in range(30): print(n, -i if (n, i) == ('2', 15) else i)\n"
        )
        gap = "\n" + 12 * " "
        shown = self.explained(source)
        self.assertIn(f"answer: ...{gap}2 15{gap}2 16{gap}...\n", shown)
        self.assertIn(f"output: ...{gap}2 -15{gap}2 16{gap}...\n", shown)

    def test_a_row_whose_last_number_does_not_matter(self):
        self.write_test("3\n1 9\n2 9\n3 9\n", "1\n2\n3\n")
        source = "for _ in range(int(input())): print(input()[0].replace('2', '7'))"
        self.assertEqual(self.json_case(source)["number"], 2)

    @testing.long_check
    def test_a_grid_that_is_read_by_characters(self):
        grids = ["...\n...\n", "#..\n...\n..#\n", "...\n", "..#\n...\n...\n", "#..\n"]
        text = "".join(f"{len(grid) // 4}\n{grid}" for grid in grids)
        self.write_test(f"5\n{text}", "0\n2\n0\n1\n1\n")
        source = (
            "#include <iostream>\n"
            "int main() { int t, n; char c; std::cin >> t; while (t-- && std::cin >> n) {\n"
            "  int walls = 0; for (int i = 0; i < 3 * n && std::cin >> c; ++i)\n"
            "    walls += c == '#' && i != 2;\n"
            "  std::cout << walls << std::endl; } }\n"
        )
        self.assertEqual(self.json_case(source, name="a.cpp")["input"], f"3\n{grids[3]}")

    @testing.long_check
    def test_under_watch(self):
        command = (*testing.cardjudge_command(), self.write("a.py", WRONG), "--watch", *PATIENT)
        with testing.in_terminal(*command, cwd=self.folder) as terminal:
            self.assertIn("case 737 of 1000", terminal.read_until("when run alone."))


class NoCaseTest(CaseTest):
    def write_rows(self, *rows):
        text = "".join(f"{len(row.split())}\n{row}\n" for row in rows)
        answer = "".join("NO\n" if "0" in row.split() else "YES\n" for row in rows)
        self.write_test(f"{len(rows)}\n{text}", answer)

    def test_a_program_that_leaves_lines_unread(self):
        self.write_rows("0 1 1", "7 7", "0", "5 6")
        self.assertIn(
            "tests/1: the program stops with 2 lines unread\n"
            "    So it loses its place in the input, probably in case 3 or earlier.\n"
            "    Look for a return or continue that leaves part of a case unread.\n",
            self.explained(EARLY_RETURN, name="a.cpp"),
        )
        self.assertIsNone(self.json_case(EARLY_RETURN, name="a.cpp"))

    @testing.long_check
    def test_a_program_that_reads_past_the_end(self):
        self.write_rows("0 6", "7 7", "5 6", "0 9")
        shown = self.explained(EARLY_RETURN, name="a.cpp")
        self.assertIn("tests/1: the program reads past the end of the input\n", shown)

    @testing.long_check
    def test_a_reference_shows_where_the_place_is_lost(self):
        self.write_rows("3", "0 1 1", "7 7", "0", "5 6")
        self.write_reference(NO_ZERO)
        shown = self.explained(EARLY_RETURN, name="a.cpp")
        self.assertIn("case 2 of 5\n    input:  4 | 3\n            5 | 0 1 1\n", shown)
        self.assertIn("the program and the reference stop at different places", shown)
        saved = self.added(EARLY_RETURN, name="a.cpp")
        self.assertEqual(saved, ["3\n3\n0 1 1\n2\n7 7\n1\n0\n", "NO\nYES\nNO\n"])

    def test_a_crash_on_a_row_that_the_previous_case_left_unread(self):
        case = self.json_case(sums(before="if number == 5: print(11); continue"))
        self.assertEqual((case["number"], case["input"]), (None, "5 6\n"))

    @testing.long_check
    def test_a_missing_line_is_blamed_only_with_a_reference(self):
        self.write_test("3\n1 2\n5 6 7\n4\n", "1\n4\n25\n36\n49\n16\n")
        squares = "for _ in range(int(input())):\n for x in map(int, input().split()):\n  "
        self.assertIsNone(self.json_case(f"{squares}if x != 7: print(x * x)"))
        self.write_reference(f"{squares}print(x * x)")
        case = self.json_case(f"{squares}if x != 7: print(x * x)")
        self.assertEqual((case["number"], case["answer"]), (2, "25\n36\n49\n"))

    @testing.long_check
    def test_an_exit_that_no_single_case_causes(self):
        self.assertIsNone(self.json_case(sums(before="if number == 737: exit(0)")))

    @testing.long_check
    def test_a_program_that_is_slow_overall(self):
        burns = "import time; end = time.process_time() + 0.01\n    "
        source = sums(after=f"{burns}while time.process_time() < end: pass")
        self.assertIsNone(self.json_case(source, "-t", "0.5"))

    @testing.long_check
    def test_a_first_number_that_counts_no_cases(self):
        items = [12, 30, 7, 9, 30, 21, 77, 5, 12, 8]
        reads = "from itertools import *\na = [int(input()) for _ in range(int(input()))]\n"
        spoils = "a = [a[0] if x == 77 else x for x in a]\n"
        tasks = {
            "[sum(a)]": [211],
            "accumulate(a)": [sum(items[: at + 1]) for at in range(10)],
            "accumulate(a, max)": [max(items[: at + 1]) for at in range(10)],
            "sorted(a)": sorted(items),
        }
        for task, answer in tasks.items():
            self.write_test(*("".join(f"{x}\n" for x in each) for each in ([10, *items], answer)))
            with self.subTest(task):
                self.assertIsNone(self.json_case(f"{reads}{spoils}print(*{task}, sep='\\n')"))

    def test_a_program_that_fails_differently_each_time(self):
        self.assertIsNone(self.json_case("import os\n" + sums("os.urandom(8).hex()")))

    def test_a_stray_exit_code_is_the_fault_of_no_case(self):
        shown = self.explained(sums() + "exit(3)")
        self.assertIn("tests/1:\n    ended with exit code 3\n    its output was right, but", shown)

    def test_without_a_count_the_shortest_failing_prefix_is_shown(self):
        numbers = range(900, 0, -1)
        self.write_test(
            "".join(f"{n}\n{n}\n" for n in numbers), "".join(f"{2 * n}\n" for n in numbers)
        )
        source = "for line in (f := open(0)): print(int(line) + int(next(f)) + (int(line) == {}))"
        for wrong, last, first in ((894, 14, 1), (893, 16, 15)):
            shown = self.explained(source.format(wrong))
            self.assertIn(f"the first {last} lines of the input fail already\n", shown)
            self.assertEqual(
                re.findall(r"(\d+) \| ", shown), list(map(str, range(first, last + 1)))
            )
            self.assertRegex(shown, rf"answer: [.\s]*{2 * wrong}\n")


class AddTest(CaseTest):
    def test_without_a_reference_the_earlier_cases_are_saved_too(self):
        names = "ann bob cy dee ed flo gus hal {} ida\n".replace(" ", "\n")
        self.write_test("10\n" + names.format("ann"), names.format("ann1"))
        saved = self.added("for _ in range(int(input())): print(input())")
        nine = names.removesuffix("ida\n")
        self.assertEqual(saved, ["9\n" + nine.format("ann"), nine.format("ann1")])

    def test_with_a_brute_force_the_case_is_saved_alone(self):
        self.write_sums(form="Case #{0}: {1}")
        self.write("brute.py", sums(printed="f'Case #{number}: {total}'"))
        source = sums("sum(items) + (items[0] == 737)", "f'Case #{number}: {total}'")
        result = self.cardjudge(self.write("a.py", source), "--add", *PATIENT)
        self.assertIn("added tests/2.in and tests/2.ans, with 1 case\n", result.stderr)
        self.assertEqual((self.folder / "tests/2.in").read_text(), "1\n2\n737 738\n")
        self.assertEqual((self.folder / "tests/2.ans").read_text(), "Case #1: 1475\n")

    def test_steps_that_build_on_each_other_are_not_cut_out_for_a_brute_force(self):
        self.write_test("8\n+3\n+4\n+9\n-3\n-4\n+10\n-9\n+2\n", "3\n4\n9\n9\n9\n10\n10\n10\n")
        steps = (
            "held = set()\nfor _ in range(int(input())):\n step = int(input())\n"
            " held = held - {-step} if step < 0 else held | {step}\n"
            " print(max(held, default=0, key=%s))"
        )
        self.write("brute.py", steps % "int")
        self.assert_nothing_added(steps % "str", "the runs show no smaller case in tests/1")

    def test_a_case_that_needs_the_earlier_cases_keeps_them_with_a_brute_force(self):
        self.write_test("5\nbob\neve\nann\neve\nzed\n", "NO\nNO\nNO\nYES\nNO\n")
        forgets = (
            "s = []\nfor _ in range(int(input())):\n print('YES' if (x := input()) in s else 'NO')"
        )
        self.write("brute.py", forgets + "\n s.append(x)")
        self.assertEqual(self.added(forgets), ["4\nbob\neve\nann\neve\n", "NO\nNO\nNO\nYES\n"])

    def test_a_brute_force_that_fails_the_test_is_not_used(self):
        self.write_sums(4)
        self.write_all({"brute.py": sums("max(items)"), "a.py": sums("sum(items) % 5")})
        result = self.cardjudge("a.py", "--add", *PATIENT)
        self.assertIn("brute.py is not used, since it does not pass tests/1", result.stderr)
        self.assertEqual((self.folder / "tests/2.ans").read_text(), "3\n5\n")

    @testing.needs("bwrap")
    def test_a_brute_force_beside_a_sandboxed_solution_is_not_run(self):
        self.write_sums(3)
        self.write("brute.py", f"open({str(self.folder / 'ran')!r}, 'w')\n" + sums())
        self.assertEqual(self.added(sums("sum(items) % 5"), "--sandbox")[1], "3\n5\n")
        self.assertFalse((self.folder / "ran").exists())

    @testing.long_check
    def test_a_case_that_is_right_alone_is_saved_with_the_case_that_it_needs(self):
        self.write_reference(sums())
        self.assertEqual(self.added(STALE), ["2\n2\n736 737\n2\n737 738\n", "1473\n1475\n"])

    def test_the_whole_test_is_not_saved_again(self):
        self.write_sums(3)
        self.assert_nothing_added(sums("sum(items) % 7"), "the new test would be the whole test")

    def test_a_case_that_passes_is_not_saved(self):
        self.assert_nothing_added(sums(after="if items[0] == 737: exit(0)"), "no part of the test")

    @testing.long_check
    def test_blank_lines_are_not_dropped_from_an_exact_answer(self):
        self.write_sums(form="{1}\n")
        self.write("problem.toml", MANIFEST + 'compare = "exact"\n')
        source = sums("sum(items) + (items[0] == 737)", after="print()")
        self.assert_nothing_added(source, "the answer of the case is not certain")

    def test_without_a_case(self):
        self.assert_nothing_added("print(0)", "the runs show no smaller case in tests/1")

    def test_without_a_count_the_answer_needs_a_reference(self):
        self.write_test("".join(f"{n} x\n" for n in range(9)), "".join(f"{n}\n" for n in range(9)))
        source = "for line in open(0): print(int(line[0]) % 4)"
        self.write("brute.py", "for line in open(0): print(line[0])")
        self.assert_nothing_added(source, "the first lines of the input may not be a valid test")
        self.write_reference("for line in open(0): print(line[0])")
        self.assertEqual(self.added(source), ["0 x\n1 x\n2 x\n3 x\n4 x\n", "0\n1\n2\n3\n4\n"])

    @testing.long_check
    def test_a_reference_that_refuses_extra_lines_still_gives_the_answer(self):
        self.write_reference(sums(printed="total, ''") + "import sys\nassert not sys.stdin.read()")
        self.assertEqual(self.added(WRONG), ["1\n2\n737 738\n", "1475 \n"])

    @testing.long_check
    def test_a_reference_that_does_not_compile_is_left_out(self):
        self.write_all({"problem.toml": MANIFEST, "reference.cpp": "oops"})
        result = self.cardjudge(self.write("a.py", WRONG), *PATIENT)
        self.assertIn("case 737 of 1000", result.stdout)
        self.assertIn("the reference does not compile", result.stderr)


class TimeTest(CaseTest):
    def test_runs_are_spent_only_on_a_search(self):
        log = self.folder / "runs"
        counts = f"open({str(log)!r}, 'a').write('x')\n"
        self.assert_exit(self.cardjudge(self.write("a.py", counts + sums())), 0)
        self.assertNotIn("case 737", self.explained(counts + WRONG, "--case-time", "0"))
        self.assertEqual(log.read_text(), "xx")
        self.explained(counts + WRONG)
        self.assertLessEqual(len(log.read_text()), 3 + 16)

    def test_too_little_time_leaves_the_verdict(self):
        result = self.cardjudge(self.write("a.py", WRONG), "--case-time", "0.001")
        self.assert_exit(result, 1)
        self.assertIn("1 test: 1 WA", result.stdout)
        self.assertIn("finding the case takes over 0.001 s", result.stderr)

    @testing.long_check
    def test_waiting_is_not_counted(self):
        source = "import time\ntime.sleep(0.25)\n" + WRONG
        self.assertIn("case 737 of 1000", self.explained(source, "--case-time", "3"))

    @testing.long_check
    @testing.needs("javac")
    def test_the_default_is_enough_for_java_with_scanner(self):
        self.write_sums(6)
        self.assertIn("case 4 of 6", self.cardjudge(self.write("Main.java", JAVA)).stdout)
