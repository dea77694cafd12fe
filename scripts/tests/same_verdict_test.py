"""One table of programs, which must get the same verdicts with and without the sandbox."""

import json
import sysconfig

from cardjudge import testing

NAMED = ("--input-file", "i", "--output-file", "o")
ACCEPTS_ANY_TEXT = "import sys\nsys.exit(not open(sys.argv[2]).read().strip())\n"
CHECKED = (*NAMED, "--checker", "check.py")
INTERACTIVE = ("--interactor", "sh -c 'echo 1; read n; [ \"$n\" = 2 ]'")
FILES = {
    "tests/1.in": "1\n",
    "tests/1.ans": "2\n",
    "check.py": ACCEPTS_ANY_TEXT,
    "extra": "2",
    "heapq.py": "",
    "two.py": "TWO = 2\n",
    "shapes/__init__.py": "__all__ = ['deep']\nONE = 1\n",
    "shapes/deep/__init__.py": "",
    "shapes/deep/sums.py": "from .. import (\n    ONE,\n)\nfrom two import TWO\nN = ONE * TWO\n",
    "loose/part.py": "from . import other\nN = other.N\n",
    "loose/other.py": "N = 2\n",
}
# A program, its options, its verdict, and the start of its message. The answer is 2.
EACH_VERDICT = [
    ("print(2 * int(input()))", (), "AC", ""),
    ("print(2 * int(open('/dev/stdin').read()))", (), "AC", ""),
    ("print(3)", (), "WA", 'line 1, column 1: expected "2", got "3"; it read none'),
    ("print(2); exit(137)", (), "RE", "ended with exit code 137"),
    ("import os; os.abort()", (), "RE", "ended with signal SIGABRT"),
    ("import time\nwhile time.process_time() < 20: pass", ("-t0.3",), "TLE", "used more than 0.3"),
    ("import time; time.sleep(19)", ("--wall-limit=0.5",), "TLE", "took more than 0.5 s"),
    ("held = b'x' * (99 << 20)", ("-m50",), "MLE", "used more than 50 MiB"),
    ("print('x' * (2 << 20))", ("--output-limit=1",), "OLE", "printed more than 1 MiB"),
]
RARE_CASES = [
    ("import os; print(2 + len(os.listdir()))", (), "AC", ""),
    ("import locale; print(2 if locale.getencoding() == 'UTF-8' else 0)", (), "AC", ""),
    ("import os; print(2); os._exit(0)", (), "WA", "line 1"),  # It never flushes.
    ("print(open('extra').read())", ("--copy", "extra"), "AC", ""),
    ("open('o', 'w').write(str(2 * int(open('i').read()))); print(7)", NAMED, "AC", ""),
    ("import os; os.write(os.open('o', os.O_CREAT | os.O_WRONLY, 0o600), b'2')", NAMED, "AC", ""),
    ("print(2)", NAMED, "WA", "it did not write the file o"),
    ("pass", CHECKED, "WA", "it did not write the file o"),
    ("import os; os.symlink('i', 'o')", CHECKED, "WA", "it did not write the file o"),
    ("import os; os.mkdir('o')", CHECKED, "WA", "it did not write the file o"),
    ("open('o', 'w').write('x')", CHECKED, "AC", ""),
    ("exit(3)", NAMED, "RE", "ended with exit code 3"),
    ("open('o', 'w').write('x' * (2 << 20))", (*NAMED, "--output-limit=1"), "OLE", "printed"),
    ("print(2 * int(input()))", INTERACTIVE, "AC", ""),
    ("print(input())", INTERACTIVE, "WA", ""),
    ("import heapq; print(*heapq.nlargest(1, [2]))", (), "AC", ""),
    ("import os, two as t; print(t.TWO)", (), "AC", ""),
    ("import shapes.deep.sums as s; print(s.N)", (), "AC", ""),
    ("from shapes import *; print(__import__('shapes.deep.sums').deep.sums.N)", (), "AC", ""),
    ("from loose import (\n    part,\n)\nprint(part.N)", (), "AC", ""),
    ("import installed; print(installed.N)", (), "AC", ""),
    ("print(", (), "CE", ""),
]


class SameVerdictTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_all(FILES)
        base = self.folder / "user"
        packages = sysconfig.get_path("purelib", "posix_user", {"userbase": str(base)})
        self.write(f"{packages}/installed.py", "N = 2\n")  # As `pip install --user` leaves it.
        self.environment = {
            "PYTHONUSERBASE": str(base),
            "LC_ALL": "POSIX",
            "LANG": "de_DE",
            "PYTHONUNBUFFERED": "1",
        }

    def result_of(self, source, *options):
        command = (*testing.cardjudge_command(), self.write("a.py", source), *options)
        report = testing.run(
            *command, "--case-time=0", "--json=-", cwd=self.folder, env=self.environment
        )
        self.assertTrue(report.stdout, report.stderr)
        [test] = json.loads(report.stdout)["tests"]
        return test

    def check_table(self, *more):
        for source, options, verdict, message in EACH_VERDICT + (
            RARE_CASES if testing.ALL_TESTS else []
        ):
            with self.subTest(source):
                test = self.result_of(source, *options, *more)
                self.assertEqual(test["verdict"], verdict, test)
                self.assertTrue(test["message"].startswith(message), test)

    def test_outside(self):
        self.check_table()

    @testing.needs("bwrap")
    def test_inside(self):
        self.check_table("--sandbox")

    @testing.long_check
    @testing.needs("bwrap")
    def test_copying_data_into_the_sandbox_is_not_the_programs_time(self):
        self.write_all({f"data/{number}": "x" * 40_000 for number in range(4000)})
        program = self.write("a.sh", "#!/bin/sh\necho 2", executable=True)
        result = self.cardjudge(program, "--sandbox", "--copy", "data", "-t0.1")
        self.assert_exit(result, 0)
