"""What every solution.cpp promises, checked on the real programs."""

import random

from cardjudge.base.places import program_path, solution_path
from cardjudge.engine.judge import run_judge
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
UNREADABLE = {
    "bridgepts": [
        HAND,
        *(f"{HAND} {last}" for last in (0, 12, 53, "13 14", "13 -", "13.5", 10**30)),
        f"{HAND}+13",
    ],
    "conway_topswop": [
        "2 2",
        "2 3",
        "0",
        "2 1 x",
        "3 1+2",
        f"2 1 {10**30}",
        "2 1 -",
        " ".join(map(str, range(1, 1002))),
    ],
    "conway_longest": ["0", "17", "-1", "4 5", "4.0", str(10**30)],
    "cheshire_cat": ["ab", "abc", "Aba", "a a", "a" * 203],
    "musala_stocks": [
        "game 0",
        "game 1001",
        "game x",
        "game 1 1",
        f"(0,0,0){CARD}",
        f"(0,0,0,1000001){CARD}",
        f"(0,0,0,0){CARD}x",
        "(0,0,0,0)(60_A_30_A)(0,0,0,0)",
    ],
    "blackjack_dealer": [
        "bet 5",
        "hit",
        "shoe",
        "shoe 1",
        "seed -1",
        f"seed {2**64}",
        "cash 1.234",
        "cash -1",
        "cash 1000000001",
        "quit now",
        "shoe 2 2\nbet 5",
        "seed 1\nbet 7",
        "seed 1\nbet 65541",
        "cash 4\nseed 1\nbet 5",
    ],
    "blackjack_odds": [
        "game 9",
        "game 1 A",
        "game 1 seen",
        "dealer 1",
        "dealer 1A",
        "hand 1 A 5",
        "hand 1 2 A K",
        "hand 1 A A A A A",
        "play 1",
    ],
}


class SolutionsTest(FolderTest):
    def test_they_pass_the_strict_tests_also_with_crlf_and_no_final_newline(self):
        for problem in PROBLEMS:
            for path in (test.input for test in problem.with_tests().tests):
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
            for text in ["#N/A", "\ufeff1", "\0", *UNREADABLE.get(problem.name, [])]:
                with self.subTest(problem=problem.name, text=text[:40]):
                    result = run(solution_path(problem.name), stdin=text)
                    self.assert_refused(result, f"line {text.count(chr(10)) + 1}: ")
                    self.assertEqual(result.stdout, "")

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
        """Return the solution's exit code. If it answers, so must the other, alike."""
        solved = run(solution_path(problem.name), stdin=text)
        if solved.returncode == 0:
            answer = self.write("answer", run(program_path(problem.name), stdin=text).stdout)
            diff = ("diff", "--float-absolute-tolerance", "1e-9", answer, "-")
            self.assert_exit(run(program_path("judge"), *diff, stdin=solved.stdout), 0)
        return solved.returncode
