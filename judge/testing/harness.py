"""Shared helpers for the tests that run the real judge binary."""

import json
import os
import time
import unittest
from contextlib import suppress
from pathlib import Path

from cardjudge import testing
from cardjudge.base.places import build_folder, program_path

JUDGE = program_path("judge")
MISBEHAVE = build_folder() / "test" / "misbehave"
# A misbehaving program ends by itself after 20 s, so a run this long means the judge missed it.
NEVER_STOPPED_SECONDS = 15
IS_EXACT = "CARDJUDGE_PORTABLE:BOOL=ON" not in (build_folder() / "CMakeCache.txt").read_text()
IS_EXACT &= Path("/proc/self/stat").exists()
# The argument that tells misbehave whether to call setsid. The portable path loses such a child.
ESCAPING = str(int(IS_EXACT))
exact_only = unittest.skipUnless(IS_EXACT, "the manual lists this as beyond the portable path")


class JudgeTest(testing.FolderTest):
    """Starts with one test in t/, whose answer is "ok". Each run must clean up after itself."""

    wrapper = ()  # A command prefix that the judge is run under.

    def setUp(self):
        super().setUp()
        self.write("t/1.in", "question\n")
        self.write("t/1.ans", "ok\n")
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.scratch)}

    def survivors(self):
        """Return the IDs of this test's processes that still run, found by their TMPDIR."""
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if f"TMPDIR={self.scratch}\0".encode() in path.read_bytes():
                    found.append(int(path.parent.name))
        return found

    def assert_nothing_left(self):
        self.assertEqual(self.survivors(), [])
        self.assertEqual(list(self.scratch.iterdir()), [])

    def wait_until(self, condition):
        deadline = time.monotonic() + NEVER_STOPPED_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def judge(self, *arguments, stdin=b""):
        call = (*self.wrapper, JUDGE, *arguments)
        result = testing.run(*call, stdin=stdin, cwd=self.folder, env=self.environment)
        self.assert_nothing_left()
        return result

    def report(self, *arguments):
        """Run the judge, check its exit code and summary, and return the JSON report's tests."""
        result = self.judge("run", "--json", "-", *arguments)
        self.assertTrue(result.stdout, result.stderr)
        report = json.loads(result.stdout)
        verdicts = [test["verdict"] for test in report["tests"]]
        self.assertEqual(report["summary"], {name: verdicts.count(name) for name in set(verdicts)})
        self.assert_exit(result, 2 if "JE" in verdicts else int(set(verdicts) != {"AC"}))
        return report["tests"]

    def expect(self, verdict, command, *options):
        """Judge t/, assert the verdict, and return its JSON entry. A string command runs in sh."""
        words = ["sh", "-c", command] if isinstance(command, str) else command
        [test] = self.report(*options, "t", "--", *words)
        self.assertEqual(test["verdict"], verdict, test)
        self.assertLess(test["wall_seconds"], NEVER_STOPPED_SECONDS)
        return test
