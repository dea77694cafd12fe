"""What changes or installs a checkout, tried on a copy of it."""

import os
import shutil
import sys

from cardjudge import testing
from cardjudge.base.places import ROOT, build_folder, program_path
from cardjudge.problem.loading import problem_names

# Instead of compiling it three more times.
SHARES_THE_JUDGE = """add_custom_target(judge COMMAND "${CMAKE_COMMAND}" -E copy_if_different
  "%s" "${PROJECT_BINARY_DIR}/bin/judge")"""


class CopyTest(testing.FolderTest):
    def in_copy(self, name, *arguments, copy="a copy"):
        script = self.folder / copy / "scripts" / name
        environment = {"CARDJUDGE_BUILD_DIR": "", "PYTHONPATH": "", "CMAKE_BUILD_TYPE": "None"}
        return testing.run(script, *arguments, cwd=self.folder, env=environment)

    def copy_checkout(self):
        copy = self.folder / "a copy"
        for part in ("judge", "problems", "scripts", "testdata"):
            shutil.copytree(ROOT / part, copy / part)
        shutil.copy(ROOT / "CMakeLists.txt", copy)
        (copy / "judge/CMakeLists.txt").write_text(SHARES_THE_JUDGE % program_path("judge"))
        return copy

    def check_a_new_problem(self):
        self.assertIn("no <bits/stdc++.h>", self.in_copy("new_problem.py", "card_sum").stdout)
        self.assert_exit(self.in_copy("judge.py", "card_sum"), 0)
        self.assertEqual(self.in_copy("judge.py", "card_sum").stderr, "")  # Nothing was built.
        self.assert_refused(self.in_copy("new_problem.py", "card_sum"), "already exists")

    def test_a_new_problem_works_at_once(self):
        self.copy_checkout()
        self.check_a_new_problem()

    def check_both_programs_are_judged(self, problem):
        for name, other in (("solution.cpp", "main.cpp"), ("main.cpp", "solution.cpp")):
            original = (problem / name).read_text()
            for broken, verdict in (("int main() {}", "WA "), ("int main() { oops; }", "CE ")):
                (problem / name).write_text(broken)
                result = self.in_copy("judge.py", problem.name, "-q", "-t60")
                self.assert_exit(result, 1)
                self.assertIn(f"\n{verdict} {problem.name}/{name}", result.stdout)
                self.assertRegex(result.stdout, rf"/{other}: .*\n(\d+) tests: \1 AC\n")
            (problem / name).write_text(original)

    @testing.long_check
    def test_a_built_checkout_follows_new_broken_and_moved_problems(self):
        copy = self.copy_checkout()
        self.check_both_programs_are_judged(copy / "problems/conway_topswop")

        self.check_a_new_problem()
        self.assert_exit(self.in_copy("bundle.py", "card_sum", "--verify"), 0)
        self.assert_exit(self.in_copy("stress.py", "card_sum", "--runs", "2"), 0)
        self.assert_exit(self.in_copy("export.py", "card_sum", "-o", "package"), 0)
        self.assert_exit(self.in_copy("judge.py", "--package", "package"), 0)

        # The broken file is older than the build, as one moved back from a backup would be.
        rules = copy / "problems/card_sum/solution.cpp"
        rules.write_text(rules.read_text().replace("sum = 0", "sum = 1"))
        os.utime(rules, (1e9, 1e9))
        result = self.in_copy("judge.py", "card_sum")
        self.assert_exit(result, 1)
        self.assertRegex(result.stdout, r"WA .*testdata/card_sum/sample")

        # A checkout that is copied with its build must not go on building the first one's sources.
        shutil.copytree(copy, self.folder / "second")
        rules = self.folder / "second/problems/card_sum/solution.cpp"
        rules.write_text(rules.read_text().replace("sum = 1", "sum = 0"))
        self.assert_exit(self.in_copy("judge.py", "card_sum", copy="second"), 0)

    @testing.needs("bwrap")
    def test_a_read_only_checkout_builds_in_the_cache(self):
        start = ("bwrap", "--dev-bind", "/", "/", "--ro-bind", build_folder(), build_folder())
        asking = "from cardjudge.base.places import *; print(build_folder(), cache_folder())"
        places = {"XDG_CACHE_HOME": str(self.folder), "CARDJUDGE_CACHE_DIR": ""}
        result = testing.run(*start, sys.executable, "-c", asking, env=places)
        self.assertEqual(result.stdout.count(f"{self.folder}/cardjudge/build-"), 2, result)

    def test_bad_names(self):
        for name in ("Poker", "a b", "judge", "all", "common", "x_test"):
            self.assert_refused(self.script("new_problem.py", name), name)


class InstallTest(testing.FolderTest):
    def test_a_moved_install_does_the_jobs_alone_and_not_as_root(self):
        self.assert_exit(
            testing.run("cmake", "--install", build_folder(), "--prefix", self.folder / "first"), 0
        )
        prefix = (self.folder / "first").rename(self.folder / "a prefix")
        self.assertEqual(
            sorted(os.listdir(prefix / "bin")), sorted(["cardjudge", "judge", *problem_names()])
        )
        home = self.write("home/a.py", "print(19)").parent
        user, python = [], sys.executable
        if os.geteuid() == 0:
            python = "/usr/bin/python3"  # Root's own may lie where nobody else can look.
            testing.require_tools("setpriv", python)
            user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
            self.folder.chmod(0o755)
            home.chmod(0o777)

        def installed(*arguments):
            alone = ("env", "-i", "PATH=/usr/local/bin:/usr/bin:/bin", f"HOME={home}")
            result = testing.run(
                *user, *alone, python, prefix / "bin/cardjudge", *arguments, cwd=home
            )
            self.assert_exit(result, 0)
            self.assertNotIn(str(ROOT), result.stdout + result.stderr)
            return result.stdout

        self.assertRegex(
            installed("run", "-q", "bridgepts", "cheshire_cat"),
            "(?s)bridgepts/solution.cpp.*bridgepts/main.cpp.*2 of 2 problems pass",
        )
        self.assertTrue((prefix / "libexec/cardjudge/solution/bridgepts").is_file())
        installed("new", "mine")
        if testing.ALL_TESTS:
            installed("stress", "bridgepts", "--runs", "2")
            installed("bundle", "bridgepts", "--verify")
            installed("export", "bridgepts", "-o", "bridgepts")
            installed("generate", "mine")
            self.assertIn("4 tests: 4 AC", installed("run", "mine"))
