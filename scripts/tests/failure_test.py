"""What `cardjudge run` shows of a failure: which test, and how much of it."""

import json
import sys

from cardjudge import testing
from cardjudge.base.places import ROOT, program_path

PATIENT = ("--case-time", "600")


class FirstScreenTest(testing.FolderTest):
    def write_tests(self, inputs, answer="1\n"):
        for name, text in inputs.items():
            self.write_all({f"tests/{name}.in": text, f"tests/{name}.ans": answer})

    def test_the_smallest_failing_input_is_explained_after_the_verdicts(self):
        self.write_tests({"a": "long\n" * 300, "b": "tiny\n", "c": "small\n", "d": "ok\n"})
        self.write("a.py", "print(int(input() == 'ok'))")
        expected = 'tests/b:\n    line 1, column 1: expected "1", got "0"\n    input:  tiny\n'
        bare = (program_path("judge"), "run", "tests", "--", sys.executable, "a.py")
        for shown in (self.cardjudge("a.py").stdout, testing.run(*bare, cwd=self.folder).stdout):
            verdicts, _, explanation = shown.partition("4 tests: 1 AC, 3 WA\n")
            self.assertEqual((verdicts.count("\n"), explanation), (4, expected))

    def test_a_usual_round_fits_the_screen(self):
        lines = "".join(f"{number} {'x' * 200}\n" for number in range(12))
        self.write_tests(dict.fromkeys("12345", lines), answer=lines)
        for source in ("print(open(0).read().replace('5 x', '5 y'))", "import a; 1 / 0"):
            call = (*testing.cardjudge_command(), self.write("a.py", source).name, *PATIENT)
            with testing.in_terminal(*call, cwd=self.folder, env={"NO_COLOR": "1"}) as terminal:
                shown = [row.rpartition("\x1b[K")[2] for row in terminal.read_until().split("\n")]
            self.assertLessEqual(sum(max(len(row) - 1, 0) // 80 + 1 for row in shown), 24, shown)

    def test_no_line_of_a_long_input_is_paired_with_a_later_answer(self):
        numbers = "".join(f"line{number}\n" for number in range(64))
        self.write_tests({"1": numbers}, answer="1\n" * 64)
        self.write("a.py", "input(); print('1\\n1\\n1\\n2')")
        shown = self.cardjudge("a.py", "--case-time", "0").stdout
        self.assertIn("line 4, column 1", shown)
        self.assertNotRegex(shown, r"line\d")

    def test_a_short_input_is_shown_whole(self):
        numbers = "".join(f"line{number}\n" for number in range(1, 15))
        self.write_tests({"1": numbers}, answer=numbers)
        self.write("a.py", "print(open(0).read().replace('line7', 'x'))")
        shown = self.cardjudge("a.py", "--case-time", "0").stdout.partition("input:")[2]
        self.assertEqual(
            shown.split(),
            [*numbers.split(), *["answer:", "7", "|", "line7", "output:", "7", "|", "x"]],
        )

    def test_the_failing_case_is_not_repeated(self):
        self.write_tests({"1": "4\n11\n12\n13\n14\n"}, answer="22\n24\n26\n28\n")
        self.write("a.py", "for _ in range(int(input())): print(2 * int(input()) % 27)")
        shown = self.cardjudge("a.py", *PATIENT).stdout.partition("1 WA\n")[2]
        self.assertIn("case 4 of 4", shown)
        self.assertEqual([shown.count(word) for word in ("28", "answer:", "output:")], [1, 1, 1])

    def test_a_sample_is_judged_first_and_explained(self):
        self.write_tests({name: f"of_{name}\n" for name in ("big", "sample", "small")})
        self.write("a.py", "print(input() and 2)")
        shown = self.cardjudge("a.py", "--json", "r.json", "--csv", "r.csv").stdout
        self.assertRegex(shown, r"(?s)^WA +tests/sample.*tests/big.*tests/small.*of_sample")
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
