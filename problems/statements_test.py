"""Each statement is true to its problem.toml, its sample, its validator and its tests."""

import re

from cardjudge.problem.loading import load_problem, problem_names
from cardjudge.testing import FolderTest, run

PROBLEMS = [load_problem(name) for name in problem_names()]
HAND = "1 2 3 4 5 6 7 8 9 10 11 12 13\n"
# For each bound that a statement gives: its words there, a test that reaches it, and what takes
# that test just past it.
BOUNDS = [
    ("bridgepts", "1,000 lines", "largest", HAND, "1000 lines"),
    ("conway_topswop", "10,000 lines", "most_decks", "1\n", "10000 lines"),
    ("conway_topswop", "100,000 cards", "largest", "1\n", "100000 cards"),
    ("musala_stocks", "10,000 lines", "largest", "game\n", "10000 lines"),
    ("blackjack_dealer", "20,000 lines", "largest", "quit\n", "20000 lines"),
    ("blackjack_odds", "30 lines", "largest", "dealer 1 A\n", "30 lines"),
    ("cheshire_cat", "100 lines", "random", "a\n", "100 lines"),
    ("cheshire_cat", "1,000 characters", "largest", "a\n", "1000 letters"),
    ("conway_longest", "12 lines", "largest", "1\n", "12 lines"),
]


def text_of(name, test):
    return (load_problem(name).testdata / f"{test}.in").read_text()


class StatementsTest(FolderTest):
    def validate(self, name, text):
        return run(load_problem(name).folder / "reference.py", "--validate", stdin=text)

    def assert_invalid(self, name, text, cause):
        result = self.validate(name, text)
        self.assert_exit(result, 43)
        self.assertIn(cause, result.stderr)

    def test_the_title_and_the_limits_are_those_of_problem_toml(self):
        for problem in PROBLEMS:
            options = problem.options
            limits = f"Limits: {options.time_limit:g} s, {options.memory_limit} MiB"
            lines = (problem.folder / "README.md").read_text().splitlines()
            self.assertEqual(lines[:3], [f"# {problem.title}", "", limits])

    def test_the_example_is_the_sample(self):
        for problem in (problem for problem in PROBLEMS if not problem.options.interactor):
            example = (problem.folder / "README.md").read_text().partition("## Example\n")[2]
            sample = [(problem.testdata / f"sample.{end}").read_text() for end in ("in", "ans")]
            self.assertEqual(re.findall(r"(?s)```\n(.*?)```", example)[:2], sample)

    def test_a_statement_gives_nothing_away(self):
        for problem in PROBLEMS:
            statement = (problem.folder / "README.md").read_text()
            self.assertNotRegex(statement, r"\]\(|build/bin|solution\.cpp|The idea")
            self.assertTrue((problem.folder / "EDITORIAL.md").exists())

    def test_a_test_reaches_each_bound_and_the_validator_holds_it(self):
        for name, stated, test, more, cause in BOUNDS:
            with self.subTest(name=name, bound=stated):
                self.assertIn(stated, (load_problem(name).folder / "README.md").read_text())
                self.assert_exit(self.validate(name, text_of(name, test)), 42)
                self.assert_invalid(name, text_of(name, test) + more, cause)

    def test_the_bounds_on_work(self):
        answers = load_problem("conway_topswop").testdata / "largest.ans"
        self.assertEqual(sum(map(int, answers.read_text().split())), 100_000)
        self.assert_invalid(
            "conway_topswop", text_of("conway_topswop", "long_game") * 2, "reversals"
        )
        self.assertEqual(text_of("blackjack_odds", "largest").count("game"), 6)
        self.assert_invalid("blackjack_odds", "game 1\n" * 7, "6 game queries")
        shoe = text_of("blackjack_dealer", "largest").splitlines()[1]
        self.assert_invalid("blackjack_dealer", f"{shoe}\nshoe A\n", "20000 listed cards")
        self.assert_invalid("conway_longest", "13\n", "from 1 to 12")

    def test_empty_input_is_invalid(self):
        for name in {name for name, *_ in BOUNDS}:
            self.assert_invalid(name, "", "at least one line")
