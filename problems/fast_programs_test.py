"""What every main.cpp promises, checked on the real programs."""

import os
import random
import re
import select
import subprocess
import unittest

from cardjudge.base.options import Options
from cardjudge.base.places import program_path
from cardjudge.engine.judge_binary import run_judge
from cardjudge.problem.loading import load_problem, problem_names
from cardjudge.testing import ALL_TESTS, PATIENCE_SECONDS, FolderTest, is_sanitized, needs, run

PROBLEMS = [
    problem
    for problem in map(load_problem, problem_names())
    if (problem.folder / "main.cpp").exists() and not problem.options.interactor
]
SLOW_REFERENCE_RECORDS = {"blackjack_odds": 15, "cheshire_cat": 500}


def add_zeros(text):
    return re.sub(r"(?<![0-9.])([0-9])", r"00\1", text)


SAVED_FORMS = {
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "runs of blanks": lambda text: "  " + text.replace(" ", " \t\u00a0").replace("\n", "\u00a0\n"),
    "other case": str.swapcase,
    "leading zeros": add_zeros,
    "comments": lambda text: "# first\n" + text.replace("\n", " # заметка\n#\n"),
    "commas": lambda text: text.replace(" ", ","),
    "spreadsheet": lambda text: ";;\n" + text.replace(" ", ";").replace("\n", ";;\r\n;;;\r\n"),
    "quoted lines": lambda text: re.sub(r"(?m)^.+$", r'"\g<0>"', text),
}


class FastProgramsTest(FolderTest):
    def for_each(self, check):
        for problem in PROBLEMS:
            with self.subTest(problem.name):
                sample = (problem.testdata / "sample.in").read_text()
                check(problem, program_path(problem.name), sample)

    def assert_accepted(self, problem, tests, **changes):
        options = problem.options.changed({"time_limit": 60, **changes})
        results = run_judge([tests], [str(program_path(problem.name))], options)
        self.assertEqual([result for result in results if result.verdict != "AC"], [])

    def test_they_pass_their_test_data(self):
        self.for_each(lambda problem, *_: self.assert_accepted(problem, problem.testdata))

    def test_they_pass_their_tests_of_lenient_input(self):
        def check(problem, *_):
            if (tests := problem.folder / "fast/lenient").exists():
                self.assert_accepted(problem, tests)

        self.for_each(check)

    def test_they_agree_with_their_references_on_random_input(self):
        def check(problem, *_):
            records = SLOW_REFERENCE_RECORDS.get(problem.name, 2000) // (1 if ALL_TESTS else 5)
            for seed in "12" if ALL_TESTS else "1":
                text = run(problem.folder / "generate.py", seed, str(records)).stdout
                answer = run(problem.folder / "reference.py", stdin=text)
                self.assert_exit(answer, 0)
                self.assertGreaterEqual(answer.stdout.count("\n"), records // 2)
                self.write(f"{problem.name}/{seed}.in", text)
                self.write(f"{problem.name}/{seed}.ans", answer.stdout)
            self.assert_accepted(problem, self.folder / problem.name)

        self.for_each(check)

    def test_generators_depend_on_the_seed_alone(self):
        def check(problem, *_):
            first, again, other = (run(problem.folder / "generate.py", seed) for seed in "112")
            self.assertEqual([each.returncode for each in (first, again, other)], [0, 0, 0])
            self.assertEqual(first.stdout, again.stdout)
            self.assertNotEqual(first.stdout, other.stdout)

        self.for_each(check)

    def test_files_as_people_save_them_give_the_same_answers(self):
        def check(_, program, sample):
            expected = run(program, stdin=sample).stdout
            self.assertTrue(expected)
            for name, change in SAVED_FORMS.items():
                result = run(program, stdin=change(sample))
                self.assertEqual((result.stdout, result.returncode), (expected, 0), name)

        self.for_each(check)

    def test_other_encodings_are_named_as_the_cause(self):
        def check(_, program, sample):
            for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"):
                text = "# Тест\n" + sample if encoding == "cp1251" else sample
                self.assert_refused(run(program, stdin=text.encode(encoding)), "encoding")

        self.for_each(check)

    def test_an_error_names_its_line_and_follows_the_earlier_answers(self):
        def check(problem, program, sample):
            bad = sample + "\n#N/A\n" + sample
            result = run(program, stdin=bad.replace("\n", "\r\n"))
            self.assert_refused(result, f"{problem.name}: line {len(sample.splitlines()) + 2}: ")
            self.assertIn("; expected ", result.stderr)
            self.assertTrue(result.stdout)
            self.assertTrue(run(program, stdin=sample).stdout.startswith(result.stdout))
            self.assert_exit(run(problem.folder / "reference.py", stdin="#N/A\n"), 2)

        self.for_each(check)

    def test_mutated_input_gets_an_answer_or_an_error(self):
        def check(problem, program, sample):
            generator = random.Random(1)
            for _ in range(60):
                mutant = bytearray(sample.encode())
                place = generator.randrange(len(mutant))
                inserted = generator.choice(b'07 \n\r,"{(-#A\0\xd0\xff')
                mutant[place : place + generator.randrange(3)] = [inserted]
                result = run(program, stdin=bytes(mutant))
                self.assertIn(result.returncode, (0, 2), (mutant, result.stderr))
                if result.returncode == 2:
                    self.assertRegex(result.stderr, rf"{problem.name}: line \d+: \S.+\n$")

        self.for_each(check)

    def test_empty_input_gives_empty_output(self):
        def check(_, program, _sample):
            for text in ("", "\ufeff", "\n \n# nothing\n"):
                result = run(program, stdin=text)
                self.assertEqual((result.stdout, result.stderr, result.returncode), ("", "", 0))

        self.for_each(check)

    @needs("timeout")
    def test_an_endless_line_is_refused(self):
        def check(_, program, _sample):
            result = run("sh", "-c", 'exec timeout 20 "$0" < /dev/zero', program)
            self.assert_refused(result, "line 1: the line is too long")

        self.for_each(check)

    @needs("/dev/full")
    def test_a_failed_write_gives_exit_code_1(self):
        def check(_, program, sample):
            result = run("sh", "-c", 'exec "$0" > /dev/full', program, stdin=sample)
            self.assert_exit(result, 1)
            self.assertIn("cannot write the output", result.stderr)

        self.for_each(check)

    def test_answers_come_before_the_input_ends(self):
        def check(_, program, sample):
            pipe = subprocess.PIPE
            with subprocess.Popen([program], stdin=pipe, stdout=pipe, bufsize=0) as process:
                process.stdin.write(sample.replace("\n", "\r").encode())
                self.assertTrue(select.select([process.stdout], [], [], PATIENCE_SECONDS)[0])
                self.assertTrue(os.read(process.stdout.fileno(), 1 << 16).endswith(b"\n"))
                process.communicate()

        self.for_each(check)

    def test_the_example_in_the_help_is_true(self):
        def check(_, program, _sample):
            command, *answer = run(program, "--help").stdout.split("\n  $ ")[1].splitlines()
            path = f"{program.parent}:{os.environ['PATH']}"
            result = run("sh", "-c", command, env={"PATH": path})
            self.assertEqual(result.stdout.splitlines(), [line.strip() for line in answer])
            self.assert_refused(run(program, "input.txt"), "unknown argument 'input.txt'")

        self.for_each(check)

    @unittest.skipIf(is_sanitized(), "a sanitizer's own memory would be measured")
    def test_a_million_records_fit_in_16_mib(self):
        move = "(0,0,0,0)(60_A_30_B)(0,0,0,0)\n"
        records = {
            "bridgepts": "1 2 3 4 5 6 7 8 9 10 11 12 13\n{1,2,3,4,5,6,7,8,9,10,11,12,13}\n",
            "conway_topswop": "3 1 2\n2, A\n",
            "musala_stocks": f"game 1\n{move}{move.lower()}",
            "blackjack_dealer": "shoe A 2 K 2 10 9 9 9\nbet 5\nbet 5\nstand\n",
            "conway_longest": "1\n2\n",
            "cheshire_cat": "x\naba\n",
        }
        for name, pair in records.items():
            with self.subTest(name):
                tests = [self.write("million.in", pair * 500_000)]
                options = Options(time_limit=60, memory_limit=16, output_limit=500)
                [result] = run_judge(tests, [str(program_path(name))], options)
                self.assertEqual((result.verdict, result.exit_code), ("NA", 0), result)
