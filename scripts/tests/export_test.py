from cardjudge import testing
from cardjudge.icpc.config import Config
from cardjudge.icpc.statement import tex_escape
from cardjudge.problems import load_problem, problem_names


class ExportTest(testing.FolderTest):
    def export(self, name, *options):
        package = self.folder / f"{name}{len(options)}"
        self.assert_exit(self.script("export.py", name, "-o", package, *options), 0)
        return package

    def assert_passes(self, package, submissions):
        result = self.script("judge.py", "--package", package)
        self.assert_exit(result, 0)
        self.assertIn(f"{submissions} of {submissions} submissions", result.stdout)
        self.assertIn("ok      input_validators/validate.py", result.stdout)

    def test_every_package_passes_so_the_tests_catch_every_wrong_solution(self):
        for name in problem_names():
            with self.subTest(name):
                wrong = load_problem(name).wrong_solutions()
                self.assertTrue(wrong)
                self.assert_passes(self.export(name), 2 + len(wrong))

    def test_the_legacy_format(self):
        package = self.export("bridgepts", "--legacy")
        self.assert_passes(package, 5)
        statement = (package / "problem_statement/problem.en.tex").read_text()
        self.assertTrue(statement.startswith("\\problemname{Bridge Points}\n"))
        self.assertIn("\\section*{Input}", statement)
        self.assertEqual(Config(package / "problem.yaml").get("validator_flags"), "case_sensitive")

    def test_what_a_package_holds(self):
        package = self.export("blackjack_odds")
        config = Config(package / "problem.yaml")
        self.assertEqual(config.get("problem_format_version"), "2025-09")
        self.assertEqual(config.get("uuid"), "fc2a3690-f0df-5185-b892-590042682068")
        arguments = Config(package / "data/secret/test_group.yaml").words("output_validator_args")
        self.assertEqual(arguments, ["case_sensitive", "float_tolerance", "1e-09"])
        self.assertTrue((package / "data/sample/sample.in").exists())
        self.assertEqual(list(package.rglob("lenient")), [])
        self.assert_exit(
            testing.run(package / "input_validators/validate.py", stdin="game 9\n"), 43
        )

    def test_it_overwrites_nothing(self):
        self.write("mine/notes", "")
        self.assert_refused(self.script("export.py", "bridgepts", "-o", "mine"), "will not write")

    def test_tex_stays_text(self):
        self.assertEqual(tex_escape("5% \\x{_}\n\n&"), r"5\% \textbackslash{}x\{\_\} \&")
