"""What every solution.cpp promises, checked on the real programs."""

import random

from fast_programs_test import SAVED_FORMS

from cardjudge.base.places import program_path, solution_path
from cardjudge.engine.judge_binary import run_judge
from cardjudge.problem.loading import load_problem, problem_names
from cardjudge.testing import ALL_TESTS, FolderTest, is_sanitized, run

PROBLEMS = [
    problem
    for problem in map(load_problem, problem_names())
    if problem.solution.exists()
    and (problem.folder / "main.cpp").exists()
    and not problem.options.interactor
]
HAND = "1 2 3 4 5 6 7 8 9 10 11 12"
CARD = "(60_A_30_B)(0,0,0,0)"
# What would hang a solution, take it out of bounds, fail its stream, or be misread.
UNREADABLE = {
    "bridgepts": [
        HAND,
        f"{HAND}\n13 {HAND} 14",
        *(f"{HAND} {last}" for last in (0, 53, -1, "-", "x", 10**30, 2**32 + 13, 12, "13x")),
        f"{HAND}+13",
        f"{HAND} 13 13",
        f"{HAND} 13 14\n{HAND}",
        "{}",
    ],
    "conway_topswop": [
        *("2 2", "2 3", "0", "2 1 3+4", "A 1"),
        *(f"2 1 {last}" for last in ("x", "-", -3, "3.0", 10**30, 2**32 + 3)),
        "1 2 3 4 5 6 7 8 9 T",
    ],
    "conway_longest": ["0", "14", "-1", "x", "3+4", "3.5", str(10**30), str(2**32 + 3)],
    "cheshire_cat": ["ab", "abc", "Aba", "aAa", "a b a", "a-b-a", "a" * 203],
    "musala_stocks": [
        "game x",
        "game 0",
        "game 3+4",
        "game 3 4",
        f"(0,0,0,0){CARD}\n0,0,0,0){CARD}",
        f"(0,0,0,0){CARD}\ngaem 3",
        f"game {10**30}",
        f"(0,0,0){CARD}",
        "(0,0,0,0)(60_A_30_B)",
        "(0,0,0,0)(60_E_30_A)(0,0,0,0)",
        *(
            f"(0,0,0,0)({card})(0,0,0,0)"
            for card in [
                "30_A_60_3",
                "60_A_30_b",
                "60_A_50_B",
                "60_A_30_A",
                "100_A_10_B",
                "10_3_100_a",
                "7_A_1_B",
            ]
        ),
        f"({2**32 + 1},0,0,0){CARD}",
        f"(0,0,0,0){CARD}(0,0,0,0){CARD}",
    ],
    "blackjack_dealer": [
        "bet 5",
        "bet",
        "hit",
        "shoe",
        "seed x",
        f"seed {2**64}",
        "cash x",
        *("seed -1", "cash 10.005", "cash 1e20", "shoe 2 2 2 2\nbet -10"),
        *(f"shoe {card} 5 K 6 9\nbet 5\nstand" for card in ("Т", "a", "1", "11", "09", "2,3")),
        "shoe 2 2\nbet 5",
        "cash 1.25\nshoe 10 10 8 9\nbet 5\nstand",
        "cash 4.99\nshoe 10 10 8 9\nbet 5\nstand",
    ],
    "blackjack_odds": [
        "game 9",
        "game",
        "dealer 1",
        "dealer 1 11",
        "dealer 1 x",
        "hand 1 A A A A A",
        "play 1",
        "game 1+2",
        f"game 1 seen{' A 2 3 4 5 6 7 8 9' * 4}{' K' * 15}",
        f"hand 1 A 2 2 seen A A A 2 2{' 3 4 5 6 7 8 9' * 4}",  # The dealer is sure to have 21.
        *("dealer 1 1", "dealer 1 5x", "dealer 1 5 6", "game 1 5", "hand 1 5 2 6,A", "hand 1 5 6"),
    ],
}
# The examples as the problems' sources print them. The Т, Д, В and the card's А are Cyrillic.
PUBLISHED = [
    ("bridgepts", "{25,14,15,16,17,18,19,20,21,22,23,24,26}", "19"),
    ("bridgepts", "{2, 3, 4, 15, 18, 28, 29, 30, 41, 42, 43, 16, 17}", "0"),
    ("conway_topswop", "5 7 10 K 8 Т 3 Д В 4 9 2 6", "26"),
    ("conway_topswop", "5 7 10 К 8 A 3 Q J 4 9 2 6", "26"),
    (
        "musala_stocks",
        "(2,0,0,0)(100_А_10_3)(0,0,0,0)",
        "turn 1 player 1 prices 200 90 90 90 cash 100",
    ),
]


class SolutionsTest(FolderTest):
    def test_they_pass_the_strict_tests_also_with_crlf_and_no_final_newline(self):
        for problem in PROBLEMS:
            for path in (test.input for test in problem.with_tests().tests):
                if path.stem == "largest" and not ALL_TESTS:
                    continue
                text = path.read_bytes()
                forms = {"crlf-cut": text.rstrip().replace(b"\n", b"\r\n")}
                if path.stem != "largest" and ALL_TESTS:
                    forms |= {"lf": text, "crlf": text.replace(b"\n", b"\r\n")}
                for form, saved in forms.items():
                    stem = f"{problem.name}/{path.stem}-{form}"
                    self.write(f"{stem}.in", saved)
                    self.write(f"{stem}.ans", path.with_suffix(".ans").read_bytes())
            roomier = {"time_limit": 60, "memory_limit": 2048}
            options = problem.options.changed(roomier if is_sanitized() else {})
            command = [str(solution_path(problem.name))]
            results = run_judge([self.folder / problem.name], command, options)
            self.assertEqual([result for result in results if result.verdict != "AC"], [])

    def test_what_they_cannot_read_gets_one_line_and_no_answer(self):
        for problem in PROBLEMS:
            for text in ["#N/A", "\ufeff1", *UNREADABLE.get(problem.name, [])]:
                with self.subTest(problem=problem.name, text=text[:40]):
                    result = run(solution_path(problem.name), stdin=text)
                    self.assert_refused(result, "expected ")
                    self.assertNotIn("fast program", result.stderr)
                    self.assertEqual(result.stdout, "")

    def test_they_answer_the_examples_of_their_sources(self):
        for name, text, answer in PUBLISHED:
            with self.subTest(text):
                result = run(solution_path(name), stdin=text)
                self.assert_exit(result, 0)
                self.assertEqual(result.stdout.splitlines()[0], answer)

    def test_a_bet_may_take_all_the_cash(self):
        result = run(solution_path("blackjack_dealer"), stdin="cash 5\nshoe 10 10 8 9\nbet 5\ns")
        self.assertEqual(result.stdout.splitlines()[-1], "lose cash 0.00")

    def test_the_judge_binary_passes_them_on_their_whole_folder_of_tests(self):
        for problem in PROBLEMS:
            if problem.options.time_limit > 2 and not ALL_TESTS:
                continue
            options = ["-t", str(problem.options.time_limit)]
            if is_sanitized():
                options = ["-t", "60", "-m", "2048"]
            if problem.name == "blackjack_odds":
                options += ["--float-tolerance", "1e-9"]
            command = [program_path("judge"), "run", "-q", *options, problem.testdata]
            self.assert_exit(run(*command, "--", solution_path(problem.name)), 0)

    def test_lenient_input_gets_the_right_answer_or_is_refused(self):
        for problem in PROBLEMS:
            sample = (problem.testdata / "sample.in").read_text()
            texts = [change(sample).encode() for change in SAVED_FORMS.values()]
            for path in problem.folder.glob("fast/lenient/*.in"):
                texts += [path.read_bytes(), *path.read_bytes().splitlines()]
            for text in texts:
                with self.subTest(problem=problem.name, text=text[:80]):
                    self.compare(problem, text)

    def test_they_agree_with_the_fast_programs_on_random_and_mutated_input(self):
        generator = random.Random(1)
        for problem in PROBLEMS:
            for seed in range(3 if ALL_TESTS else 1):
                text = run(problem.folder / "generate.py", str(seed)).stdout
                self.assertTrue(text)
                self.assertEqual(self.compare(problem, text.encode()), 0)
                for _ in range(10):
                    mutant = bytearray(text.encode())
                    place = generator.randrange(len(mutant))
                    mutant[place : place + 1] = [generator.choice(b"07 \n,(-A")]
                    self.assertIn(self.compare(problem, bytes(mutant)), (0, 2), mutant)

    def compare(self, problem, text):
        """Return the higher exit code. Where both answer, they must agree."""
        solved = run(solution_path(problem.name), stdin=text)
        fast = run(program_path(problem.name), stdin=text)
        if solved.returncode == fast.returncode == 0:
            answer = self.write("answer", fast.stdout)
            diff = ("diff", "--float-absolute-tolerance", "1e-9", answer, "-")
            self.assert_exit(run(program_path("judge"), *diff, stdin=solved.stdout), 0)
        self.assertIn(solved.returncode, (0, 2), text)
        return max(solved.returncode, fast.returncode)
