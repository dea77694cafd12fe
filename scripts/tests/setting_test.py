"""Setting a problem outside the checkout."""

from cardjudge import testing

GROUPS = """
[[group]]
name = "small"
tests = "small/*"
points = 30
scoring = "all"
[[group]]
name = "rest"
tests = ["large/*", "sample"]
points = 70
"""


class SettingTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.assert_exit(self.cardjudge("new", "my problems/sum"), 0)
        self.problem = self.folder / "my problems/sum"

    def change(self, name, old, new):
        path = self.problem / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def files(self):
        return {path: path.read_bytes() for path in self.problem.rglob("*") if path.is_file()}

    def test_it_works_at_once(self):
        for command in (
            ["run"],
            ["stress", "--runs", "3"],
            ["bundle", "--verify"],
            ["export", "-o", "p"],
        ):
            self.assert_exit(self.cardjudge(command[0], self.problem, *command[1:]), 0)
        self.assert_exit(self.cardjudge("run", "--package", "p"), 0)
        self.assert_refused(self.cardjudge("new", self.problem), "already exists")

    def test_generate_repeats_itself_and_follows_the_table(self):
        self.write("my problems/sum/tests/mine.in", "2\n3 4\n")
        self.assertIn("5 files written", self.cardjudge("generate", self.problem).stdout)
        self.assertEqual((self.problem / "tests/mine.ans").read_text(), "7\n")
        before = self.files()
        self.assertIn("0 files written", self.cardjudge("generate", self.problem).stdout)
        self.assertEqual(self.files(), before)
        self.change("problem.toml", '"1 5"\n"large/1" = "2 100000"', '"1 6"')
        self.change("tests/mine.in", "4", "5")
        self.assert_exit(self.cardjudge("generate", self.problem), 0)
        self.assertIn("4 tests: 4 AC", self.cardjudge("run", self.problem).stdout)

    @testing.long_check
    def test_generate_changes_nothing_on_a_fault(self):
        faults = [
            ("problem.toml", '"small/1"', '"sample"', "will not write over"),
            (
                "problem.toml",
                '"1 5"',
                '"1 0"',
                "small/1.in: the reference ended with exit code 1: expected n",
            ),
            ("problem.toml", '"1 5"', '"x"', "the generator ended with exit code 1: ValueError"),
            ("generate.py", "random.seed(", "int(", "two different inputs"),
        ]
        for name, old, new, cause in faults:
            original = (self.problem / name).read_text()
            self.change(name, old, new)
            before = self.files()
            self.assert_refused(self.cardjudge("generate", self.problem), cause)
            self.assertEqual(self.files(), before)
            (self.problem / name).write_text(original)

    def test_all_shows_the_margin_the_scores_and_a_wrong_solution_that_passes(self):
        self.change("problem.toml", "# Without groups", GROUPS + "#")
        self.assert_refused(self.cardjudge("run", self.problem), "'small' matches no test")
        self.assert_exit(self.cardjudge("generate", self.problem), 0)
        self.assertIn("score: 100 of 100", self.cardjudge("run", self.problem).stdout)
        result = self.cardjudge("run", self.problem, "--all")
        self.assert_exit(result, 0)
        self.assertRegex(
            result.stdout, r"ok +solution.cpp +AC on 4 of 4; slowest .* of the time limit"
        )
        self.assertRegex(result.stdout, r"ok +wrong/repeats_count_once.py +WA .*rest 35 of 70")
        self.change("wrong/repeats_count_once.py", "(set(", "(list(")
        result = self.cardjudge("run", self.problem, "--all")
        self.assert_exit(result, 1)
        self.assertIn("expected WA, which no test gave", result.stdout)

    @testing.long_check
    def test_named_files_reach_run_stress_and_generate(self):
        self.change("problem.toml", "# checker", 'input_file = "i"\noutput_file = "o"\n#')
        self.assert_exit(self.cardjudge("run", self.problem), 1)
        self.change(
            "solution.cpp",
            "main() {",
            'main() {\nfreopen("i", "r", stdin); freopen("o", "w", stdout);',
        )
        self.change("reference.py", "import sys", 'import sys\nsys.stdout = open("o", "w")')
        for command in (["generate"], ["run", "--all"], ["stress", "--runs", "3"]):
            self.assert_exit(self.cardjudge(command[0], self.problem, *command[1:]), 0)
        self.assert_refused(self.cardjudge("export", self.problem, "-o", "p"), "input_file")
