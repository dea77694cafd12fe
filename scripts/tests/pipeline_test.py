"""What is the same in every command: options, the names of crashes, writing files, and ending."""

import csv
import errno
import os
import resource
import signal
import subprocess
import time

from cardjudge import testing
from cardjudge.base.files import write_files

LIMITS = 'title = "x"\ntime_limit = 2\nmemory_limit = 256\n'
PRINTS_2 = '#include <stdio.h>\nint main(void) { puts("2"); }\n'


class OptionsTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("lib/two.h", PRINTS_2)
        for name in "pq":
            self.write_all({f"{name}/tests/1.in": "1\n", f"{name}/tests/1.ans": "2\n"})
            self.write_all(
                {f"{name}/problem.toml": LIMITS, f"{name}/solution.c": "#include <two.h>"}
            )

    def test_a_folder_of_headers_reaches_every_program(self):
        self.write_all(
            {"class/a.c": "#include <two.h>", "gen.py": "import sys; print(sys.argv[1])"}
        )
        solution = "p/solution.c"
        for call in (
            ("run", "./p", "./q"),
            ("run", "./p", "./q", "--all"),
            ("stress", solution, solution, "gen.py", "--runs", "2"),
            ("bundle", solution, "--verify"),
            ("mark", "class", "p", "-o", "out", "--no-sandbox"),
        ):
            with self.subTest(call):
                self.assert_exit(self.cardjudge(*call, "-I", "lib"), 0)
        self.assertIn("a,100,", (self.folder / "out/marks.csv").read_text())

    def test_an_option_that_would_do_nothing_is_refused_by_name(self):
        for call in (
            ("run", "./p", "./q", "--debug"),
            ("run", "./p", "--all", "--fail-fast"),
            ("run", "./p", "./q", "--sandbox"),
            ("mark", "class", "p", "-o", "out", "--fail-fast"),
        ):
            self.assert_refused(self.cardjudge(*call), call[-1])

    @testing.needs("bwrap")
    def test_a_signal_and_an_exit_code_are_told_apart_in_the_sandbox_too(self):
        self.write("class/killed.py", "import os; os.kill(os.getpid(), 11)")
        self.write("class/leaves.py", "exit(139)")
        for options in ((), ("--no-sandbox",)):
            self.assert_exit(self.cardjudge("mark", "class", "p", "-o", "out", *options), 0)
            with open(self.folder / "out/marks.csv", encoding="utf-8-sig") as file:
                killed, leaves = (row["reason"] for row in csv.DictReader(file))
            self.assertIn("SIGSEGV", killed)
            self.assertIn("exit code 139", leaves)
            self.assertNotIn("SIG", leaves)
        self.assertIn("SIGSEGV", self.cardjudge("p", "class/killed.py", "--sandbox").stdout)


class WritingTest(testing.FolderTest):
    def contents(self):
        files = (path for path in self.folder.rglob("*"))
        return {path: path.is_file() and path.read_bytes() for path in files}

    def test_all_files_are_written_or_none(self):
        old, folder = self.write("old", "1"), self.write("folder/a", "").parent
        before = self.contents()
        with self.assertRaises(FileExistsError):
            write_files({self.folder / "new/deep/a": b"2", old: b"2"})
        with self.assertRaises(IsADirectoryError):
            write_files({old: b"2", folder: b"2"}, replace=True)
        self.assertEqual(self.contents(), before)

    def test_a_link_and_a_mode_are_kept(self):
        target = self.write("target", "1", executable=True)
        (link := self.folder / "link").symlink_to(target)
        write_files({link: b"2"}, replace=True)
        self.assertEqual((link.is_symlink(), target.read_text()), (True, "2"))
        self.assertTrue(os.access(target, os.X_OK))

    def test_a_failed_write_leaves_the_earlier_files_in_every_command(self):
        """A limit on the size of a file stands in for a full disk."""
        long = "7" * 9000
        self.write_all({"a.c": PRINTS_2, "long.c": f"// {long}\n", "in": long, "ans": "2"})
        self.write_all({f"tests/{n}.{end}": "2" for n in range(200) for end in ("in", "ans")})
        self.write_all({"a.py": "print(2)", "old.csv": "mine", "old.xml": "mine"})
        self.assert_exit(self.cardjudge("bundle", "a.c", "-o", "old.c"), 0)
        self.assert_exit(self.cardjudge("a.c", "-q"), 0)
        before = self.contents()
        for call in (
            ("bundle", "long.c", "-o", "old.c"),
            ("add", "in", "ans"),
            ("new", "./mine"),
            ("export", "bridgepts", "-o", "package"),
            ("run", "--tests", "tests", "--solution", "/bin/cat", "/bin/cat", "--csv", "old.csv"),
            ("run", "--tests", "tests", "--solution", "/bin/cat", "/bin/cat", "--junit", "old.xml"),
        ):
            with self.subTest(call):
                result = subprocess.run(
                    (*testing.cardjudge_command(), *call),
                    cwd=self.folder,
                    env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
                    capture_output=True,
                    text=True,
                    check=False,
                )
                self.assert_refused(result, os.strerror(errno.EFBIG))
                self.assertEqual(self.contents(), before)


class EndingTest(testing.FolderTest):
    def test_a_closed_terminal_cleans_up_like_ctrl_c(self):
        started = self.folder / "started"
        sleeps = f"import os, time; print(os.getpid(), file=open('{started}', 'w')); time.sleep(19)"
        self.write_all({"class/a.py": sleeps, "b.py": "print(2)", "t/1.in": "", "t/1.ans": ""})
        self.write("gen.py", "import sys; print(sys.argv[1])")
        (scratch := self.folder / "tmp").mkdir()
        for call in (
            ("stress", "class/a.py", "b.py", "gen.py", "-j", "1"),
            ("mark", "class", "--tests", "t", "-o", "out", "--no-sandbox"),
            ("run", "class/a.py", "--tests", "t"),
        ):
            for number in (signal.SIGHUP, signal.SIGINT):
                started.write_text("")
                command = (*testing.cardjudge_command(), *call)
                with testing.in_terminal(*command, cwd=self.folder, env={"TMPDIR": scratch}) as tty:
                    while not started.read_text() and tty.process.poll() is None:
                        time.sleep(0.01)
                    tty.process.send_signal(number)
                    self.assertEqual(tty.process.wait(), -number)
                self.assertEqual(os.listdir(scratch), [], call)
                self.assertRaises(ProcessLookupError, os.kill, int(started.read_text()), 0)
