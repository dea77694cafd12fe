"""A test that changes during a run stays as it is, and its earlier content is kept elsewhere."""

import re
import signal
import time
from pathlib import Path

from cardjudge import testing

ANSWER = "2\n4\n6\n"
TRIPLES = "for _ in range(int(input())): print(3 * int(input()))\n"
CLEAR = "\033[2J"


class ChangedTestsTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_all({f"tests/{n}.in": "3\n1\n2\n3\n" for n in "12"})
        self.write_all({f"tests/{n}.ans": ANSWER for n in "12"})
        self.answer, self.runs = self.folder / "tests/2.ans", self.write("runs", "")
        self.write("temporary/.keep", "")
        self.env = {"TMPDIR": str(self.folder / "temporary"), "NO_COLOR": "1"}
        self.counts = f"open({str(self.runs)!r}, 'a').write('x')\n"
        self.overwrites = f"print(7, file=open({str(self.answer)!r}, 'w'), flush=True)\n"

    def kept(self, said):
        return Path(
            re.search(r"2.ans changed during the run; its earlier content is in (.*)", said)[1]
        )

    def start(self, *arguments):
        call = (*testing.cardjudge_command(), *arguments)
        return self.enterContext(testing.in_terminal(*call, cwd=self.folder, env=self.env))

    def wait_until(self, condition):
        deadline = time.monotonic() + testing.PATIENCE_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_a_program_that_overwrites_an_answer_is_not_run_again(self):
        self.write("a.py", self.counts + self.overwrites + TRIPLES)
        result = self.cardjudge("a.py", "--add", env=self.env)
        self.assert_exit(result, 2)
        self.assertIn("2 tests: 1 WA, 1 JE", result.stdout)
        self.assertIn("nothing was added, since tests/2.ans changed", result.stderr)
        self.assertEqual(self.kept(result.stderr).read_text(), ANSWER)
        self.assertEqual(self.runs.read_text(), "xx")
        self.assertEqual(len(list(self.folder.glob("tests/*"))), 4)

    def test_no_other_program_is_judged_on_what_it_wrote(self):
        self.write_all({"a.py": self.overwrites, "b.py": self.counts + "print(7)"})
        result = self.cardjudge("a.py", "b.py", env=self.env)
        self.assert_exit(result, 2)
        self.assertIn("judging stops, since tests/2.ans changed while a program ran", result.stderr)
        self.assertEqual(self.runs.read_text(), "")

    def test_after_ctrl_c_it_says_where_the_earlier_content_is(self):
        self.write("a.py", self.overwrites + "import time\ntime.sleep(19)")
        terminal = self.start("a.py", "-t30")
        self.wait_until(lambda: self.answer.read_text() == "7\n")
        terminal.process.send_signal(signal.SIGINT)
        self.assertEqual(self.kept(terminal.read_until()).read_text(), ANSWER)

    def test_watch_judges_an_edit_again_and_leaves_the_message_on_the_screen(self):
        go = self.folder / "go"
        waits = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.01)\n"
        source = self.write("a.py", self.counts + waits + TRIPLES)
        terminal = self.start("a.py", "tests/2.in", "--watch", "-t30")
        self.wait_until(self.runs.read_text)
        self.answer.write_text("3\n6\n9\n")
        go.touch()
        shown = terminal.read_until("1 test: 1 AC")
        source.write_text("print(0)")
        shown += terminal.read_until("1 test: 1 WA")
        self.assertEqual(self.kept(shown).read_text(), ANSWER)
        self.assertNotIn(CLEAR, shown.partition("changed during the run")[2])
        self.assertEqual(self.answer.read_text(), "3\n6\n9\n")

    def test_watch_does_not_run_for_ever_a_program_that_overwrites_an_answer(self):
        source = self.write("a.py", self.counts + self.overwrites)
        terminal = self.start("a.py", "--watch")
        terminal.read_until("tests/2.ans got the same content in two runs in a row")
        source.write_text("print(7)")
        terminal.read_until("1 AC, 1 WA")
        self.assertEqual(self.runs.read_text(), "xx" * 2)

    def test_watch_outlasts_any_number_of_edits(self):
        writes = f"open({str(self.answer)!r}, 'w').write(str(n))"
        edits = f"n = len(open({str(self.runs)!r}).read())\nif n < 5: {writes}\nprint(4)"
        self.write("a.py", self.counts + edits)
        self.start("a.py", "tests/2.in", "--watch").read_until("1 test: 1 AC")
