"""How `cardjudge run` tells problems, sources and tests apart."""

from cardjudge import testing
from cardjudge.base.places import TESTDATA

LIMITS = 'title = "x"\ntime_limit = 2\nmemory_limit = 256\n'


class WordsTest(testing.FolderTest):
    def judged(self, *words):
        """The names of the tests that were judged. All of them must pass."""
        result = self.cardjudge(*words)
        self.assert_exit(result, 0)
        return [line.split()[1] for line in result.stdout.splitlines() if line.startswith("AC ")]

    def test_one_of_our_tests_keeps_the_problems_tolerance(self):
        sample = TESTDATA / "blackjack_odds/sample.in"
        answer = sample.with_suffix(".ans").read_text()
        self.write("a.py", f"print({answer.replace('-0.020185486280', '-0.0201854863')!r})")
        for test in (sample, sample.with_suffix(""), "blackjack_odds/sample", "sample"):
            for words in (
                ("run", "blackjack_odds", "--solution", "a.py", test),
                ("run", test, "blackjack_odds", "a.py"),
                ("run", "--solution", "a.py", "blackjack_odds", test),
                *([("a.py", test)] if test != "sample" else []),
            ):
                self.assertEqual(self.judged(*words), ["blackjack_odds/sample"], words)
        self.assertEqual(len(self.judged("run", "--tests", sample, "--solution", "a.py")), 1)

    def test_a_setters_test_keeps_its_problems_settings(self):
        self.write("p/problem.toml", LIMITS + "float_tolerance = 0.5")
        self.write_all({"p/tests/big/1.in": "", "p/tests/big/1.ans": "1.2", "a.py": "print(1)"})
        self.write_all({"p/tests/small/1.in": "", "p/tests/small/1.ans": "7"})
        for words in (("p/tests/big/1",), ("p/tests/big",), ("p", "big/1"), ("p", "tests/big/1")):
            self.assertEqual(self.judged("a.py", *words), ["p/tests/big/1"], words)
        self.assert_refused(self.cardjudge("a.py", "p", "1"), "'1' fits several tests")
        self.assert_refused(self.cardjudge("a.py", "p", "2"), "2: no such file, test or problem")

    def test_a_problem_and_a_test_judge_the_problems_own_programs(self):
        self.assertEqual(self.judged("bridgepts", "void"), ["bridgepts/void"] * 2)

    def test_another_checkouts_tests_keep_their_problems_settings(self):
        self.write_all({"k/problems/p/problem.toml": LIMITS + "float_tolerance = 0.5"})
        self.write("a.py", "print(1)")
        self.write_all({"k/testdata/p/1.in": "", "k/testdata/p/1.ans": "1.2"})
        for words in (["k/testdata/p/1.in"], ["k/problems/p"], ["--tests", "k/testdata/p"]):
            self.assertEqual(self.judged("a.py", *words), ["k/testdata/p/1"], words)

    def test_a_test_of_the_problem_in_this_folder(self):
        self.write_all({"problem.toml": LIMITS, "solution.py": "print(1)"})
        self.write_all({"tests/one.in": "", "tests/one.ans": "1", "tests/two.in": ""})
        self.assertEqual(self.judged("run", "one"), ["tests/one"])

    def test_a_stray_file_among_the_solutions_is_no_test(self):
        self.write_all({"class/a.py": "print(1)", "class/notes.txt": "", "problem.toml": LIMITS})
        self.write_all({"tests/1.in": "", "tests/1.ans": "1"})
        rows = self.cardjudge("run", "--solution", "class/a.py", "class/notes.txt").stdout
        self.assertEqual([row.split()[1] for row in rows.splitlines()[1:]], ["AC", "CE"])

    def test_tests_of_two_problems_are_refused(self):
        self.write("a.py", "")
        for words in (
            ("bridgepts/void", "cheshire_cat/digits"),
            ("bridgepts", TESTDATA / "cheshire_cat/digits.in"),
        ):
            self.assert_refused(self.cardjudge("a.py", *words), "the tests belong to ")
