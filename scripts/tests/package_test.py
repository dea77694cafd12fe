import shutil
import unittest

from cardjudge import testing
from cardjudge.base.model import Result, Run
from cardjudge.icpc.expectations import folder_expectation
from cardjudge.icpc.package import read_package
from cardjudge.judging.expectation import matches

CURRENT = "problem_format_version: 2025-09\n"
YAML = "submissions/submissions.yaml"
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
        folders = {
            "AC": "accepted",
            "WA": "wrong_answer",
            "TLE": "time_limit_exceeded",
            "RE": "run_time_error",
        }
        for folder, verdicts, *expected in cases:
            results = {str(n): Result("t", each) for n, each in enumerate(verdicts.split())}
            fits = []
            for legacy in (True, False):
                expectation = folder_expectation(folders[folder], legacy=legacy)
                fits.append(not expectation.mismatch(Run("a.py", len(results), results), {}))
            self.assertEqual(fits, expected, (folder, verdicts))

    def test_patterns(self):
        for pattern in ("secret", "secret/*-easy", "*/{a,b}-{easy,x}", "secret/a-easy/1"):
            self.assertTrue(matches(pattern, "secret/a-easy/1"), pattern)
        for pattern in ("sec", "*/1", "secret/[a]-easy", "secret/?-easy"):
            self.assertFalse(matches(pattern, "secret/a-easy/1"), pattern)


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
            "submissions/accepted/Main.hs": "",
            "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 1",
            "submissions/rejected/x.py": "",
            "submissions/wrong_answer/w.py": "print('Yes 1')",
            "submissions/time_limit_exceeded/t.py": SPINS,
            "submissions/run_time_error/m.py": "memory = b'x' * 200_000_000",
        }
        result = self.judge(files)
        self.assert_exit(result, 0)
        self.assertIn(
            "6 of 6 submissions got their folder's verdict; skipped 3 submissions", result.stdout
        )
        for skipped in ("accepted/Main.hs", "accepted/old.py", "rejected/x.py"):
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

    @testing.long_check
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

    def test_a_validators_own_words_from_the_old_folder(self):
        for stream in ("stdout", "stderr"):
            validator = f"import sys; print('too small', file=sys.{stream})"
            result = self.judge({"input_format_validators/v.py": validator})
            self.assert_exit(result, 1)
            self.assertIn("p/data/sample/1: too small", result.stdout)

    def test_a_zip_with_or_without_its_folder(self):
        for top in ("", "p/"):
            files = {top + name: text for name, text in (*self.BASE, (".timelimit", "2.5\n"))}
            result = self.script(
                "judge.py", "--package", self.write("p.zip", testing.zipped(files))
            )
            self.assert_exit(result, 0)
            self.assertIn("time limit: 2.5 s", result.stdout)

    def test_the_time_limit_in_domjudges_ini(self):
        for line in ("timelimit='2.5'", 'timelimit = "2.5"\r', "timelimit=2.5 ; seconds"):
            result = self.judge({"domjudge-problem.ini": f"name = x\n;timelimit=1\n{line}\n"})
            self.assertIn("time limit: 2.5 s", result.stdout)
        result = self.judge({"domjudge-problem.ini": "timelimit=soon"})
        self.assert_refused(result, "domjudge-problem.ini: timelimit is 'soon'")

    def test_a_leftover_file_among_the_output_validators(self):
        files = {"problem.yaml": "validation: custom", "output_validators/notes.template": "to do"}
        self.assert_refused(self.judge(files), "cannot run this output validator")
        result = self.judge(
            files
            | {"output_validators/v.py": "exit(43)", "output_validators/__pycache__/v.pyc": ""},
            "-t9",
        )
        self.assert_exit(result, 1)
        self.assertIn("skipped output_validators/notes.template", result.stdout)

    def test_a_solution_is_not_passed_over_for_a_script_that_imports_it(self):
        files = {"problem.yaml": CURRENT, "submissions/accepted/a.py": "print('Yes', input())"}
        files["submissions/accepted/d/solution.py"] = "print('Yes', input())"
        files["submissions/accepted/d/bench.py"] = "import solution; print('took 1 s')"
        result = self.judge(files)
        self.assertIn("several sources and no entry point", result.stdout + result.stderr)

    def test_each_program_has_its_own_files_and_a_test_its_arguments(self):
        files = {
            "problem.yaml": CURRENT,
            "data/sample/1.files/word": "Yes",
            "data/secret/deep/er/2.yaml": "args: [Yes]",
            "submissions/accepted/a.py": "import sys; print(*sys.argv[1:] or "
            "[open('word').read()], input())",
            "submissions/accepted/d/start.py": "import other; print(open('table').read(), input())",
            "submissions/accepted/d/other.py": "",
            "submissions/accepted/d/main.py": "exit(1)",
            "submissions/accepted/d/table": "Yes",
            "submissions/accepted/s/build": "echo 'read n; echo $(cat made) $n' > run; "
            "echo Yes > made",
            "submissions/accepted/odd.ending": "print('Yes', input())",
            YAML: "accepted/d: {entrypoint: start.py}\n'*/odd.*': {language: python3}",
            "output_validator/run": '#!/bin/sh\n[ -e left ] && exit 1; touch left; cmp -s - "$2" '
            "&& exit $(cat "
            "code); exit 43",
            "output_validator/code": "42",
            "input_validators/v/run": "exit $(cat code)",
            "input_validators/v/code": "42",
        }
        result = self.judge(files)
        self.assert_exit(result, 0)
        self.assertIn(
            "4 of 4 submissions got their folder's verdict; skipped nothing", result.stdout
        )

    def test_several_output_validators_must_all_agree(self):
        files = {
            "problem.yaml": "validation: custom",
            "output_validators/a.py": "input(); exit(42)",
        }
        for word, code in (("Yes", 0), ("No", 1)):
            second = {"output_validators/b.py": f"exit(43 - ('{word}' in input()))"}
            self.assert_exit(self.judge(files | second), code)

    def test_what_submissions_yaml_declares(self):
        files = {
            "problem.yaml": CURRENT + "limits: {time_limit: 5}",
            "submissions/rejected/w.py": "print('Yes 1')",
            "output_validator/v.py": "import sys; right = input() == "
            "open(sys.argv[2]).read().strip()\n"
            "open(sys.argv[3] + 'judgemessage.txt', 'w').write('x' * 900 + str(right)); "
            "exit(43 - right)",
        }
        cases = {
            "rejected/w.py: {sample: {permitted: [AC]}, secret/deep: {required: [WA]}}": "",
            "rejected/*: {message: xFalse}": "",
            "rejected/*: {sample: {message: xFalse}}": "expected the message",
            "'*/{v,w}.py': {permitted: [AC, TLE]}": "got WA",
            "rejected: {required: [RTE]}": "expected RE, which no test gave",
        }
        for text, cause in cases.items():
            result = self.judge(files | {YAML: text})
            self.assert_exit(result, int(bool(cause)))
            self.assertIn(cause or "2 of 2", result.stdout)

    @testing.long_check
    def test_every_submission_that_bounds_the_time_limit_counts(self):
        burns = "import time\nwhile time.process_time() < {}: pass\nprint(0)"
        files = {"problem.yaml": CURRENT, "submissions/wrong_answer/w.py": burns.format(0.55)}
        self.assertIn("time limit: 2 s", self.judge(files).stdout)
        opted_out = files | {YAML: "wrong_answer: {use_for_time_limit: false}"}
        self.assertIn("time limit: 1 s", self.judge(opted_out).stdout)
        barely = {
            "problem.yaml": CURRENT,
            "submissions/time_limit_exceeded/t.py": burns.format(1.1),
        }
        self.assertIn("no time limit fits", self.judge(barely).stdout)

    @testing.long_check
    def test_scores_in_both_formats(self):
        scores = (
            "import sys; word = input().split()[0]\nif word[0].isdigit(): open(sys.argv[3] + "
            "'{}', 'w').write(word)\nexit(42 + (word == 'no'))"
        )
        files = {
            f"data/secret/more/{n}.{ending}": str(n) for n in (3, 4) for ending in ("in", "ans")
        }
        files["submissions/partially_accepted/p.py"] = (
            "print({'3': '0.5', '4': 'no'}.get(input(), 'Yes'))"
        )
        legacy = {
            "problem.yaml": "type: scoring\nvalidation: custom",
            "output_validators/v.py": scores.format("score.txt"),
            "data/testdata.yaml": "grader_flags: ignore_sample\nrange: 0 50\non_reject: continue",
            "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted\naccept_score: 10",
            "data/secret/deep/testdata.yaml": "grader_flags: min\naccept_score: 30",
        }
        current = {
            "problem.yaml": CURRENT + "type: scoring",
            "output_validator/v.py": scores.format("score_multiplier.txt"),
            "data/secret/deep/test_group.yaml": "max_score: 30",
            "data/secret/more/test_group.yaml": "max_score: 70\nscore_aggregation: "
            "sum\nrequire_pass: secret/deep",
            YAML: "partially_accepted: {score: 47.5, secret/more: {score: [17, 18]}}",
        }
        for own, best, partial in ((legacy, 50, 30.5), (current, 100, 47.5)):
            result = self.judge(files | own, "-t", "5")
            self.assert_exit(result, 0)
            self.assertRegex(
                result.stdout, rf"a.py: AC, score {best}\n.*p.py: WA, score {partial}\n"
            )
        result = self.judge(files | current | {YAML: "partially_accepted: {score: 48}"}, "-t", "5")
        self.assertIn("expected a score of 48, got 47.5", result.stdout)
        above = {"submissions/accepted/a.py": "print(2)"}
        self.assert_refused(self.judge(files | current | above, "-t", "5"), "the validator wrote")

    def test_what_is_unsupported_or_broken_is_named(self):
        custom = {"problem.yaml": "validation: custom", "output_validators/a/a.py": ""}
        causes = [
            ({"problem.yaml": CURRENT + "type: [multi-pass]"}, "multi-pass"),
            ({"problem.yaml": CURRENT + "constants: {n: 1}"}, "constants"),
            ({"problem.yaml": "problem_format_version: 2031-01"}, "2031-01"),
            ({"include/cpp/x.h": ""}, "include/"),
            ({"problem.yaml": CURRENT + "type: submit-answer"}, "submit-answer"),
            ({"graders/g.py": ""}, "graders/"),
            ({".timelimit": "soon"}, ".timelimit: it holds 'soon'"),
            ({YAML: "accepted: {permitted: [OK]}"}, "submissions.yaml: accepted: permitted is"),
            ({YAML: "accepted: {premitted: [AC]}"}, "premitted is no known key"),
            ({YAML: "accepted: {score: 1}"}, "only for scoring"),
            ({"submissions/accepted/a.py": "#!/usr/bin/python2"}, "no accepted submission"),
            (custom | {"output_validators/a/build": ""}, "made no file named run"),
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
