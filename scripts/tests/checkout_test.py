"""What changes or installs a checkout, tried on a copy of it."""

import os
import shutil

from cardjudge import testing
from cardjudge.places import ROOT, build_folder
from cardjudge.problems import problem_names


class CopyTest(testing.FolderTest):
    def in_copy(self, name, *arguments, copy="a copy"):
        script = self.folder / copy / "scripts" / name
        environment = {"CARDJUDGE_BUILD_DIR": "", "PYTHONPATH": "", "CMAKE_BUILD_TYPE": "None"}
        return testing.run(script, *arguments, cwd=self.folder, env=environment)

    def test_a_new_problem_works_at_once_and_a_broken_one_is_named(self):
        copy = self.folder / "a copy"
        for part in ("judge", "problems", "scripts", "testdata"):
            shutil.copytree(ROOT / part, copy / part)
        shutil.copy(ROOT / "CMakeLists.txt", copy)

        self.assert_exit(self.in_copy("new_problem.py", "card_sum"), 0)
        self.assert_exit(self.in_copy("judge.py", "card_sum"), 0)
        self.assertEqual(self.in_copy("judge.py", "card_sum").stderr, "")  # Nothing was built.
        self.assert_exit(self.in_copy("bundle.py", "card_sum", "--verify"), 0)
        self.assert_exit(self.in_copy("stress.py", "card_sum", "--runs", "2"), 0)
        self.assert_exit(self.in_copy("export.py", "card_sum", "-o", "package"), 0)
        self.assert_exit(self.in_copy("judge.py", "--package", "package"), 0)
        self.assert_refused(self.in_copy("new_problem.py", "card_sum"), "already exists")

        # The broken file is older than the build, as one moved back from a backup would be.
        rules = copy / "problems/card_sum/rules.hpp"
        rules.write_text(rules.read_text().replace("cards.end(), 0", "cards.end(), 1"))
        os.utime(rules, (1e9, 1e9))
        result = self.in_copy("judge.py", "card_sum")
        self.assert_exit(result, 1)
        self.assertRegex(result.stdout, r"WA .*testdata/card_sum/sample")

        # A checkout that is copied with its build must not go on building the first one's sources.
        shutil.copytree(copy, self.folder / "second")
        rules = self.folder / "second/problems/card_sum/rules.hpp"
        rules.write_text(rules.read_text().replace("cards.end(), 1", "cards.end(), 0"))
        self.assert_exit(self.in_copy("judge.py", "card_sum", copy="second"), 0)

    def test_bad_names(self):
        for name in ("Poker", "../x", "a b", "judge", "all", "common", "x_test"):
            self.assert_refused(self.script("new_problem.py", name), name)


class InstallTest(testing.FolderTest):
    def test_the_installed_judge_judges_the_installed_solutions(self):
        self.assert_exit(
            testing.run("cmake", "--install", build_folder(), "--prefix", self.folder), 0
        )
        self.assertEqual(
            sorted(os.listdir(self.folder / "bin")), sorted(["judge", *problem_names()])
        )
        call = ("run", "share/cardjudge/testdata/bridgepts", "--", "bin/bridgepts")
        self.assert_exit(testing.run(self.folder / "bin/judge", *call, cwd=self.folder), 0)
