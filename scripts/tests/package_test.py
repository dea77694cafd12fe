import shutil
import unittest

from cardjudge import testing
from cardjudge.icpc.package import read_package
from cardjudge.icpc.verify import mismatch_of
from cardjudge.judging import TestResult

CURRENT = "problem_format_version: 2025-09\n"
CHECKS_FLAG = """#include <stdio.h>
int main(int argc, char** argv) {
  int number = 0;
  scanf("%d", &number);
  return argc == 5 && number == atoi(argv[4]) ? 42 : 43;
}"""
SPINS = "import time\nwhile time.process_time() < 9: pass"
ASKS = 'print("ping", flush=True)\nexit(42 if input() == "pong" else 43)'


class VerdictRuleTest(unittest.TestCase):
    def test_which_verdicts_fit_a_folder(self):
        cases = [  # The folder, the verdicts, and whether they fit in legacy and in 2025-09.
            ("AC", "AC AC", True, True),
            ("AC", "AC WA", False, False),
            ("WA", "WA AC WA", True, True),
            ("WA", "AC", False, False),
            ("WA", "WA RE", False, False),
            ("TLE", "TLE WA", True, False),
            ("TLE", "TLE RE", False, False),
            ("RE", "MLE AC", True, True),
            ("RE", "RE WA TLE", True, False),
            ("RE", "RE JE", False, False),
            ("RE", "CE", False, False),
        ]
        for folder, verdicts, *expected in cases:
            results = [TestResult("t", verdict) for verdict in verdicts.split()]
            fits = [not mismatch_of(results, folder, legacy=legacy) for legacy in (True, False)]
            self.assertEqual(fits, expected, (folder, verdicts))


class PackageTest(testing.FolderTest):
    BASE = (
        ("problem.yaml", ""),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "Yes 1\n"),
        ("data/secret/deep/er/2.in", "2\n"),
        ("data/secret/deep/er/2.ans", "Yes 2\n"),
        ("submissions/accepted/a.py", "print('Yes', input())"),
    )

    def make(self, files):
        shutil.rmtree(self.folder / "p", ignore_errors=True)
        for name, text in (dict(self.BASE) | files).items():
            self.write(f"p/{name}", text)
        return self.folder / "p"

    def judge(self, files, *options):
        return self.script("judge.py", "--package", self.make(files), *options)

    def test_each_folder_and_what_is_skipped(self):
        files = {
            "problem.yaml": "limits:\n  memory: 48\n",
            "submissions/accepted/loose.py": "print('YES'); print(input())",
            "submissions/accepted/parts/main.c": 'int main() { int n; scanf("%d", &n); say(n); }',
            "submissions/accepted/parts/say.c": 'void say(int n) { printf("yes %d", n); }',
            "submissions/accepted/Main.java": "",
            "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 1",
            "submissions/rejected/x.py": "",
            "submissions/wrong_answer/w.py": "print('Yes 1')",
            "submissions/time_limit_exceeded/t.py": SPINS,
            "submissions/run_time_error/m.py": "memory = b'x' * 200_000_000",
        }
        result = self.judge(files)
        self.assert_exit(result, 0)
        self.assertIn("6 of 6 submissions", result.stdout)
        for skipped in ("accepted/Main.java", "accepted/old.py", "rejected/x.py"):
            self.assertIn(f"skipped submissions/{skipped}", result.stdout)

    def test_a_submission_in_the_wrong_folder_fails(self):
        result = self.judge({"submissions/wrong_answer/right.py": "print('Yes', input())"})
        self.assert_exit(result, 1)
        self.assertIn("FAILED  wrong_answer/right.py: expected WA", result.stdout)

    def test_an_input_validator_gets_its_arguments_and_can_fail(self):
        files = {"input_validators/v.py": "import sys; exit(42 + (input() > sys.argv[1]))"}
        for most, code in (("2", 0), ("1", 1)):
            flags = {"data/testdata.yaml": f"input_validator_flags: {most}"}
            self.assert_exit(self.judge(files | flags), code)

    def test_several_solutions_get_a_table(self):
        right = self.write("right.py", "print('Yes', input())")
        sample_only = self.write("sample_only.py", "print('Yes 1')")
        broken = self.write("broken.cpp", "int main( {")
        result = self.judge({}, "--solution", right, sample_only, broken)
        self.assert_exit(result, 1)
        self.assertRegex(result.stdout, r"right\.py +AC +2 +2 ")
        self.assertRegex(result.stdout, r"sample_only\.py +WA +1 +2 .*secret/deep/er/2")
        self.assertRegex(result.stdout, r"broken\.cpp +CE ")

    def test_time_limits(self):
        def derived(text, slowest):
            return read_package(self.make({"problem.yaml": text})).derived_time_limit(slowest)

        self.assertEqual(derived("", 0.41), 3)
        self.assertEqual(derived("limits: {time_multiplier: 10}", 0.41), 5)
        self.assertEqual(derived(CURRENT, 0.51), 2)
        limits = "limits: {time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 3}}"
        self.assertEqual(derived(CURRENT + limits, 0.21), 0.7)
        result = self.judge({"problem.yaml": CURRENT + "limits: {time_limit: 2.5}"})
        self.assertIn("time limit: 2.5 s\n", result.stdout)

    def test_default_validator_flags_from_every_place(self):
        loose = self.write("loose.py", "n = int(input()); print('Yes' if n == 1 else 'yes ', n)")
        near = self.write("near.py", "n = int(input()); print('Yes', 1 if n == 1 else 2.001)")
        current = {"problem.yaml": CURRENT}
        tolerant = "output_validator_args: [float_tolerance, 1e-2]"
        cases = [
            (loose, {}, 0),
            (loose, {"problem.yaml": "validator_flags: case_sensitive"}, 1),
            (loose, {"data/testdata.yaml": "output_validator_flags: space_change_sensitive"}, 1),
            (near, current | {"data/sample/test_group.yaml": tolerant}, 1),
            (near, current | {"data/secret/test_group.yaml": tolerant}, 0),
            (near, current | {"data/secret/deep/er/2.yaml": tolerant}, 0),
            (
                near,
                current
                | {
                    "data/secret/test_group.yaml": tolerant,
                    "data/secret/deep/er/2.yaml": "output_validator_args: []",
                },
                1,
            ),
        ]
        for solution, files, code in cases:
            self.assert_exit(self.judge(files, "--solution", solution), code)

    def test_own_validators_in_both_formats(self):
        submissions = {"submissions/accepted/a.py": "print(7)", "submissions/wrong_answer/w.py": ""}
        legacy = {
            "problem.yaml": "validation: custom\nvalidator_flags: 7",
            "output_validators/check/check.c": CHECKS_FLAG,
        }
        self.assert_exit(self.judge(submissions | legacy), 0)
        for place in ("check.c", "below/check.c"):
            current = {
                "problem.yaml": CURRENT,
                "data/test_group.yaml": "output_validator_args: [7]",
                f"output_validator/{place}": CHECKS_FLAG,
            }
            self.assert_exit(self.judge(submissions | current), 0)

    def test_interactive_problems_in_both_formats(self):
        submissions = {
            "submissions/accepted/a.py": "input(); print('pong')",
            "submissions/wrong_answer/w.py": "print('pang')",
        }
        for files in (
            {"problem.yaml": "validation: custom interactive", "output_validators/i/i.py": ASKS},
            {
                "problem.yaml": CURRENT + "type: [pass-fail, interactive]",
                "output_validator/i.py": ASKS,
            },
        ):
            self.assert_exit(self.judge(submissions | files), 0)

    def test_what_is_unsupported_or_broken_is_named(self):
        custom = {"problem.yaml": "validation: custom", "output_validators/a/a.py": ""}
        causes = [
            ({"problem.yaml": "type: scoring"}, "scoring"),
            ({"problem.yaml": "validation: custom score"}, "scoring"),
            ({"problem.yaml": CURRENT + "type: [multi-pass]"}, "multi-pass"),
            ({"problem.yaml": CURRENT + "constants: {n: 1}"}, "constants"),
            ({"problem.yaml": "problem_format_version: 2031-01"}, "2031-01"),
            ({"data/secret/test_group.yaml": "args: [x]"}, "args"),
            ({"data/sample/1.files/x": ""}, ".files"),
            ({"include/cpp/x.h": ""}, "include/"),
            ({"submissions/submissions.yaml": ""}, "submissions.yaml"),
            (custom | {"output_validators/a/build": ""}, "build or run script"),
            (custom | {"output_validators/b/b.py": ""}, "several output validators"),
            ({"problem.yaml": "validation: custom"}, "has none"),
            ({"problem.yaml": "name: [\nlimits"}, "problem.yaml: line"),
            ({"problem.yaml": "- a list"}, "expected keys and values"),
            ({"problem.yaml": b"name: \xff"}, "problem.yaml: "),
            ({"problem.yaml": "limits: {memory: lots}"}, "limits.memory is 'lots'"),
            ({"problem.yaml": "validator_flags: fuzzy"}, "no flag 'fuzzy'"),
            ({"data/secret/3.in": ""}, "no .ans file"),
        ]
        for files, cause in causes:
            with self.subTest(cause):
                self.assert_refused(self.judge(files), cause)
