import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from cardjudge import testing
from cardjudge.base.options import Options
from cardjudge.engine.judge_binary import run_judge
from cardjudge.icpc.config import Config
from cardjudge.icpc.exported_programs import self_contained_source
from cardjudge.problem.loading import load_problem, problem_names

FOLDERS = {
    "AC": "accepted",
    "WA": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "RE": "run_time_error",
}


class ExportTest(testing.FolderTest):
    @classmethod
    def setUpClass(cls):
        cls.exports = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    def export(self, name, *options):
        """A test's own copy of a package that is exported once."""
        package = self.exports / f"{name}{len(options)}"
        if not package.exists():
            self.assert_exit(self.script("export.py", name, "-o", package, *options), 0)
        return shutil.copytree(package, self.folder / package.name)

    def assert_passes(self, package, submissions):
        result = self.script("judge.py", "--package", package, "-j", "3")
        self.assert_exit(result, 0)
        self.assertIn(f"{submissions} of {submissions} submissions", result.stdout)
        self.assertIn("ok      input_validators/validate.py", result.stdout)

    def test_every_package_has_the_problems_programs_and_tests_and_takes_its_inputs(self):
        """bundle_test and wrong_solutions_test judge those programs."""
        for name in problem_names() if testing.ALL_TESTS else ["bridgepts", "musala_player"]:
            with self.subTest(name):
                package, problem = self.export(name), load_problem(name).with_tests()
                sources = {problem.solution: "AC", problem.program_source: "AC"}
                expected = [
                    (FOLDERS[verdict], self_contained_source(source, []))
                    for source, verdict in (sources | problem.wrong_solutions()).items()
                ]
                exported = package.glob("submissions/*/*")
                self.assertCountEqual([(p.parent.name, p.read_bytes()) for p in exported], expected)
                inputs = list(package.glob("data/**/*.in"))
                self.assertEqual(
                    {path.read_bytes() for path in inputs},
                    {test.input.read_bytes() for test in problem.tests},
                )
                validator = [sys.executable, "-IS", str(package / "input_validators/validate.py")]
                results = run_judge(inputs, validator, Options().for_helper())
                self.assertEqual({result.exit_code for result in results}, {42})

    @testing.long_check
    def test_packages_with_python_wrong_solutions_and_an_interactor_pass(self):
        self.assert_passes(self.export("conway_topswop"), 5)
        self.assert_passes(self.export("musala_player"), 6)

    @testing.long_check
    @testing.needs("pandoc")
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
        self.assertIn("'1e-09'", (package / "data/secret/test_group.yaml").read_text())
        self.assertTrue((package / "data/sample/sample.in").exists())
        statement = (package / "statement/problem.en.md").read_text()
        headings = [line for line in statement.splitlines() if line.startswith("#")]
        self.assertEqual(headings, ["## Input", "## Output", "## Explanation of the example"])
        self.assertEqual(list(package.rglob("EDITORIAL*")), [])
        self.assert_exit(
            testing.run(package / "input_validators/validate.py", stdin="game 9\n"), 43
        )

    def test_it_overwrites_nothing(self):
        self.write("mine/notes", "")
        self.assert_refused(self.script("export.py", "bridgepts", "-o", "mine"), "will not write")

    @testing.long_check
    @testing.needs("pypy3")
    def test_the_python_that_travels_runs_on_pypy(self):
        for name in problem_names():
            package, problem = self.export(name), load_problem(name)
            validator, sample = (
                package / "input_validators/validate.py",
                problem.testdata / "sample.in",
            )
            for text, code in ((sample.read_text(), 42), ("?\n", 43), ("", 43)):
                self.assert_exit(testing.run("pypy3", validator, stdin=text), code)
            for wrong in (
                package.glob("submissions/wrong_answer/*.py")
                if not problem.options.interactor
                else []
            ):
                self.assert_exit(testing.run("pypy3", wrong, stdin=sample.read_text()), 0)
            if not problem.options.interactor:
                self.assert_exit(
                    made := testing.run("pypy3", problem.folder / "generate.py", "1"), 0
                )
                text = made.stdout
                self.assertEqual(text, testing.run(problem.folder / "generate.py", "1").stdout)
                answer = testing.run("pypy3", problem.folder / "reference.py", stdin=text)
                self.assert_exit(answer, 0)
                self.assertTrue(answer.stdout)
                self.assertEqual(
                    answer.stdout, testing.run(problem.folder / "reference.py", stdin=text).stdout
                )


# As testlib would: off by one earns 4 points.
CHECKER = """import sys
got, wanted = (int(open(name).read()) for name in sys.argv[2:4])
if got == wanted + 1:
    print("read it; points 4 close", file=sys.stderr)
sys.exit(7 if got == wanted + 1 else got != wanted)
"""
INTERACTOR = """import sys
print(open(sys.argv[1]).read(), flush=True)
open(sys.argv[2], "w").write(input())
"""
GROUPS = """[[group]]
name = "small"
tests = ["sample", "a b"]
points = 30
scoring = "all"
[[group]]
name = "Большие"
tests = "repeated*"
points = 70
"""


class SettersProblemTest(testing.FolderTest):
    def make(self, settings):
        self.assert_exit(self.cardjudge("new", "./p"), 0)
        limits = 'title = "5% of \\\\x_{1} & *Ёж*"\ntime_limit = 2\nmemory_limit = 256\n'
        self.write_all(
            {"p/problem.toml": limits + settings, "p/check.py": CHECKER, "p/talk.py": INTERACTOR}
        )
        self.write_all({"p/tests/a b.in": "1\n2\n", "p/tests/a b.ans": "2\n"})

    def judged(self, *options):
        self.assert_exit(self.cardjudge("export", "p", "-o", *options), 0)
        result = self.cardjudge("run", "--package", options[0])
        self.assert_exit(result, 0)
        return result.stdout

    @testing.long_check
    @testing.needs("pandoc")
    def test_groups_and_partial_credit_score_as_they_do_here(self):
        self.make(f'checker = "check.py"\nfull_points = 10\n{GROUPS}')
        self.write(
            "p/wrong/close.py", "# Verdict: PC\ninput()\nprint(1 + sum(map(int, input().split())))"
        )
        self.assertRegex(
            self.cardjudge("run", "p", "--all").stdout,
            r"(?s)close.py.*score 28 of.*once.py.*score 30 of",
        )
        for options in (["current"], ["legacy", "--legacy"]):
            self.assertRegex(
                self.judged(*options),
                r"(?s)p.cpp: AC, score 100\n.*close.py: WA, score 28\n.*once.py: WA, score 30\n",
            )
        self.assertTrue((self.folder / "current/data/secret/01-small/a_b.in").exists())

    @testing.long_check
    @testing.needs("pandoc")
    def test_domjudges_zip_has_a_group_for_each_test_and_a_validation_that_it_knows(self):
        self.make(f'checker = "check.py"\nfull_points = 10\n{GROUPS}')
        self.assertRegex(self.judged("p.zip"), r"(?s)p.cpp: AC, score 100\n.*once.py: WA, score 30")
        with zipfile.ZipFile(self.folder / "p.zip") as archive:
            self.assertIn(b"validation: custom\n", archive.read("problem.yaml"))
            folders = [name.rpartition("/")[0] for name in archive.namelist() if name[-3:] == ".in"]
            entries = set(archive.namelist())
        self.assertLessEqual({f"{folder}/" for folder in folders} | {"submissions/"}, entries)
        self.assertEqual((len(folders), len(set(folders))), (4, 4))

    @testing.needs("pandoc")
    def test_a_zip_with_legacy_is_for_kattis(self):
        result = self.cardjudge("export", "bridgepts", "--legacy", "-o", "x.zip")
        self.assertEqual(result.stdout, "wrote x.zip, in the legacy format, for Kattis\n")
        self.assertNotIn(b"problem.html", (self.folder / "x.zip").read_bytes())

    @testing.long_check
    @testing.needs("javac")
    def test_each_submission_gets_a_name_that_contest_systems_can_run(self):
        self.make("")
        java = (
            "// Verdict: WA\npackage a.b;\n%s class Sum { public static void main(String[] a) {} }"
        )
        self.write_all({"p/wrong/a b.JAVA": java % "public", "p/wrong/c.java": java % ""})
        self.write("p/wrong/1-d.kt", "// Verdict: WA\npackage a\nfun main() {}")
        self.write_all({"p/wrong/e.x.RS": "// Verdict: WA", "p/wrong/random.py3": "# Verdict: WA"})
        self.assert_exit(self.cardjudge("export", "p", "-o", "out"), 0)
        wrong = self.folder / "out/submissions/wrong_answer"
        files = {str(path.relative_to(wrong)): path.read_text() for path in wrong.rglob("*.*")}
        names = "a_b/Sum.java c/Sum.java 1_d/Main.kt e_x.rs a_random_solution.py"
        self.assertCountEqual(files, [*names.split(), "repeats_count_once.py"])
        self.assertNotIn("package", "".join(files.values()))
        self.write("p/wrong/c.java", java % "public class Other {}")
        self.assert_refused(self.cardjudge("export", "p", "-o", "other"), "move main from Sum")

    @testing.long_check
    def test_an_interactor_and_its_checker_travel_behind_the_adapter(self):
        self.make('checker = "check.py"\ninteractor = "talk.py"')
        self.assertIn("2 of 2 submissions", self.judged("current"))

    @testing.needs("pandoc")
    def test_a_zip_for_domjudge_and_a_rich_statement(self):
        self.make("float_tolerance = 1e-6")
        self.write(
            "p/README.md",
            "# T\n\nСумма $x^2$, 5% \\\\input <b> `a_b`\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
        )
        self.assertIn("time limit: 2 s", self.judged("p.zip"))
        with zipfile.ZipFile(self.folder / "p.zip") as archive:
            self.assertIn(b"float_tolerance 1e-06", archive.read("problem.yaml"))
            page = archive.read("problem.html").decode()
            tex = archive.read("problem_statement/problem.en.tex").decode()
        for part in ("Сумма", "<math", "<table", "&lt;b&gt;", "1 5 13"):
            self.assertIn(part, page)
        for part in (
            r"\problemname{5\% of \textbackslash x\_\{1\} \& *Ёж*}",
            r"Сумма \(x^2\), 5\% \textbackslash input",
            "longtable",
        ):
            self.assertIn(part, tex)
        self.assert_refused(self.cardjudge("export", "p", "-o", "p.zip"), "will not write over")

    def test_what_a_package_cannot_express_is_named(self):
        self.make(GROUPS.replace("70", "70.5"))
        self.assert_refused(self.cardjudge("export", "p", "-o", "out"), "70.5 points")
        self.assertFalse((self.folder / "out").exists())

    def test_ignore_case_travels_and_a_title_is_needed(self):
        self.make("ignore_case = true\n")
        self.assert_exit(self.cardjudge("export", "p", "-o", "out"), 0)
        settings = Config(self.folder / "out/data/secret/test_group.yaml")
        self.assertEqual(settings.words("output_validator_args"), [])
        self.write("p/problem.toml", "ignore_case = true\n")
        self.assert_refused(self.cardjudge("export", "p", "-o", "other"), "needs a title")
