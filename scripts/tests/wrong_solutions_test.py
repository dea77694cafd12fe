"""The tests give each wrong solution the verdict that it declares."""

from cardjudge.compile.build import Build
from cardjudge.judging.evaluate import build_and_judge, with_built_jury
from cardjudge.judging.expectation import submissions_of
from cardjudge.problem.loading import load_problem, problem_names
from cardjudge.testing import ALL_TESTS, FolderTest, long_check


class WrongSolutionsTest(FolderTest):
    def check(self, problem, submission, verdict):
        first = {"fail_fast": True}
        if verdict == "TLE":
            first["jobs"] = 1
            if problem.options.interactor:
                first["wall_limit"] = 2  # Both sides only wait.
        if verdict == "TLE" or not ALL_TESTS:
            run = build_and_judge(problem.changed(first), [submission.source], Build())
            self.assertEqual(run.verdict, verdict)
        if ALL_TESTS:  # No test gives it another verdict.
            if verdict == "TLE":
                problem = problem.changed({"time_limit": 0.2})  # One has passed the real limit.
            run = build_and_judge(problem, [submission.source], Build())
            self.assertEqual(submission.mismatch(run, {}), "")

    def check_each(self, is_chosen):
        for name in problem_names():
            problem = with_built_jury(load_problem(name).with_tests(), Build())
            verdicts = problem.wrong_solutions()
            self.assertTrue(verdicts, name)
            for submission in submissions_of(problem):
                if submission.source in verdicts and is_chosen(submission.source):
                    with self.subTest(problem=name, solution=submission.name):
                        self.check(problem, submission, verdicts[submission.source])

    def test_each_in_python_gets_its_verdict(self):
        self.check_each(lambda source: source.suffix == ".py")

    @long_check
    def test_each_in_another_language_gets_its_verdict(self):
        """These must be compiled, and some run up to the time limit."""
        self.check_each(lambda source: source.suffix != ".py")
