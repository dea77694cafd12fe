"""Which of a student's files earns the score, and what the teacher is told about the others."""

import unittest

from marking import PY, C, MarkingTest, right, under

from cardjudge.base.model import Result
from cardjudge.judging.scoring import Scheme, points_text
from cardjudge.problem.manifest import Group
from cardjudge.testing import zipped

BROKEN = "print(2 * int(input())\n"
HALF = "print(1 + int(input()))\n"  # Right on the first test only.
CONSTANT = "print(2)\n"  # Likewise, without reading.
STARTER = "n = int(input())\n# TODO\n"
NOTEBOOK = {"work.ipynb": "{}"}
NOT_COUNTED = "Not counted: scratch.py earns 50, but reads no input."

IDLE_FILES = {
    "scratch beside an error": ({"main.py": BROKEN, "scratch.py": CONSTANT}, "0", NOT_COUNTED),
    "scratch beside c": ({"main.c": C[:-3], "scratch.py": CONSTANT}, "0", "compile: main.c:2"),
    "scratch beside a zero": ({"a.py": "print(input())", "scratch.py": CONSTANT}, "0", NOT_COUNTED),
    "scratch beside a half": ({"a.py": HALF, "scratch.py": CONSTANT}, "50", 'got "22"'),
    "scratch beside a crash": (
        {"main.py": "oops", "scratch.py": CONSTANT},
        "",
        "main.py prints nothing, scratch.py reads no input; scratch.py earns 50",
    ),
    "scratch beside no main": (
        {"solve.c": "int solve(void) { return 1; }", "scratch.py": CONSTANT},
        "",
        "scratch.py reads no input, and there is solve.c",
    ),
    "constant and its copy": ({"a.py": CONSTANT, "old/a.py": CONSTANT}, "50", "Passed 1 of 2"),
    "starter alone": ({"main.py": STARTER}, "0", "Wrong answer"),
    "starter": ({"main.py": STARTER} | NOTEBOOK, "", "prints nothing, and there is work.ipynb"),
    "starter that raises": ({"main.py": f"{STARTER}raise Exception"} | NOTEBOOK, "", "work.ipynb"),
    "starter and a scrap": ({"main.py": STARTER, "b.py": BROKEN} | NOTEBOOK, "", "work.ipynb"),
    "starter that prints": (
        {"a.py": f"{STARTER}print(2)"} | NOTEBOOK,
        "",
        "a.py prints the same for every test, and there is work.ipynb",
    ),
    "draft and a notebook": ({"a.py": HALF} | NOTEBOOK, "50", "Not run: work.ipynb."),
    "starter and a bad zip": ({"main.py": STARTER, "hw.zip": "no zip"}, "", "hw.zip (refused"),
    "draft and a bad zip": ({"a.py": HALF, "hw.zip": "no zip"}, "", "may be in hw.zip (refused"),
    "reads by name": (
        {"a.py": "print(1 + int(open('/dev/stdin').read()))", "b.py": BROKEN},
        "50",
        "Does not compile: b.py:1",
    ),
}

ECHO = {"main.py": "print(input())\n"}
# As `python -m venv` and virtualenv make it, with a library.
ENVIRONMENT = {
    "pyvenv.cfg": "home = /usr/bin\n",
    "CACHEDIR.TAG": "Signature\n",
    "lib64": "lib",  # A link, after a zip tool has made it a file.
    "bin/activate": "export PATH\n",
    "bin/activate_this.py": "import os\n",
    "lib/python3.11/site-packages/six.py": "import sys\n",
    "Lib/site-packages/pip/main.py": "import re\n",
}
NO_CODE = {
    "Report.PDF": "%PDF",
    "README": "hi",
    "Makefile": "all:",
    "hw.vcxproj.filters": "<a/>",
    "README.md": "hi",
    "CMakeLists.txt": "project(hw)",
    "screen.png": "PNG",
    "main": "\x7fELF",
    ".gitignore": "main",
    ".idea/misc.xml": "<a/>",
    ".git/hooks/update.sample": "exit",
    ".ipynb_checkpoints/main-checkpoint.py": ECHO["main.py"],
    "main.py~": ECHO["main.py"],
    "cmake-build-debug/CMakeFiles/id.c": "int main() {}",
}
UNTRIED_CODE = {
    "echo": (ECHO | NOTEBOOK, "", "main.py earns 0, and there is work.ipynb, which was not run"),
    "error": ({"a.py": BROKEN} | NOTEBOOK, "", "a.py does not compile, and there is work.ipynb"),
    "library too": ({"a.py": "import absent"} | NOTEBOOK, "", "'absent'; there is work.ipynb"),
    "c sharp": (ECHO | NO_CODE | {"z/P.cs": "class P {}"}, "", "there is z/P.cs, which"),
    "unknown language": (ECHO | {"a.xyz": "say 2", "b": "say 2"}, "", "a.xyz, b, which were not"),
    "notepad": (ECHO | {"work.py.txt": PY}, "", "there is work.py.txt"),
    "printed": (ECHO | {"main.py.pdf": "%PDF"}, "", "there is main.py.pdf"),
    "rich text": (ECHO | {"work.rtf": f"{{\\rtf1 {PY}}}"}, "", "there is work.rtf"),
    "pasted": ({"a.py": BROKEN, "solution.txt": PY.encode("utf-16")}, "", "is solution.txt"),
    "pasted beside luck": ({"a.py": f"{STARTER}print(2)", "solution.txt": PY}, "", "solution.txt"),
    "notes": (
        {"main.py": STARTER, "notes.txt": "Sorry"},
        "",
        "there is notes.txt, which was not run and may hold code",
    ),
    "readme": ({"main.py": STARTER, "README.txt": "Sorry"}, "0", "Not run: README.txt."),
    "empty zip": ({"hw.zip": zipped({})}, "0", "Nothing was handed in"),
    "hidden in a zip": ({"hw.zip": zipped({".old/a.py": PY})}, "", "only hw.zip/.old/a.py"),
    "header": (ECHO | {"work.h": C}, "", "there is work.h"),
    "zipped notebook": (ECHO | {"hw.zip": zipped(NOTEBOOK)}, "", "there is hw.zip"),
    "hidden": (ECHO | {".old/hw/main.py": PY}, "", "there is .old/hw/main.py, which"),
    "hidden notebook": (ECHO | under(".old", NOTEBOOK), "", "there is .old/work.ipynb"),
    "hidden alone": (under(".venv", ENVIRONMENT | {"main.py": PY}), "", "only .venv/main.py"),
    "among scripts": (
        ECHO | under("venv", ENVIRONMENT | {"Scripts/hw.py": PY}),
        "",
        "there is venv/Scripts/hw.py, which",
    ),
    "among build output": (ECHO | {"cmake-build-debug/a.c": C}, "", "cmake-build-debug/a.c"),
    "in a visible environment": right(under("venv", ENVIRONMENT | {"main.py": PY})),
    "hidden beside points": ({"a.py": HALF, ".old/a.py": PY}, "50", "Not run: .old/a.py."),
    "no other code": (
        ECHO | NO_CODE | {"input.txt": "AS", "mine.txt": "1 -2"},
        "0",
        "Wrong answer",
    ),
    "libraries": (ECHO | under(".venv", ENVIRONMENT) | under("env", ENVIRONMENT), "0", "Wrong"),
    "only libraries": (under(".venv", ENVIRONMENT), "0", "Nothing was handed in"),
    "crash and a report": ({"a.py": "oops", "a.pdf": "%PDF"}, "0", "Not run: a.pdf."),
}


class ChoiceTest(MarkingTest):
    def call(self, students, *options):
        return super().call(students, "--no-sandbox", *options)

    def text_of(self, name):
        return (self.folder / "out" / name).read_text()

    def assert_summary(self, pattern):
        self.assertRegex(self.result.stdout, pattern)
        self.assertRegex(self.text_of("index.html"), pattern)

    def test_a_file_that_reads_or_prints_nothing_is_not_the_program(self):
        self.check(IDLE_FILES)
        feedback = self.text_of("feedback/scratch beside a half.txt")
        self.assertIn("Also tried: scratch.py, which reads no input", feedback)

    def test_a_zero_stands_only_if_all_the_code_was_tried(self):
        self.check(UNTRIED_CODE)
        self.assertIn(
            "Not run: work.ipynb.\nThe results below are those of main.py alone, and are not your",
            self.text_of("feedback/echo.txt"),
        )
        self.assertIn("Not run: .venv/main.py.", self.text_of("feedback/hidden alone.txt"))

    def test_silence_earns_nothing_where_an_answer_is_empty(self):
        self.write("t/1.ans", "")
        self.check({"a": ({"main.py": STARTER} | NOTEBOOK, "", "main.py prints nothing")})

    def test_with_an_input_file_a_program_reads_if_its_output_varies(self):
        half = "print(1 + int(open('in').read()))"
        crashes = "print(2 // (open('in').read() == '1\\n'))"
        works = {
            "constant": ({"a.py": CONSTANT, "b.py": BROKEN}, "0", "shows no sign of reading"),
            "half": ({"a.py": half, "b.py": BROKEN}, "50", "b.py:1"),
            "crashes once": ({"a.py": crashes, "b.py": BROKEN}, "50", "b.py:1"),
            "beside hidden code": ({"a.py": half, ".old/a.py": PY}, "50", "Not run: .old/a.py."),
            "alone": ({"a.py": CONSTANT}, "50", "Passed 1 of 2"),
        }
        self.check(works, "--input-file", "in")

    def test_an_answer_on_the_screen_is_told_apart_from_no_answer(self):
        prints = "print(2 * int(open('sum.in').read()))"
        told = "it did not write the file out; it printed on standard output, which is not judged"
        works = {
            "report": ({"a.py": prints, "a.pdf": "%PDF"}, "0", told),
            "own input": ({"a.py": prints, "sum.in": "7"}, "0", told),
            "silent": ({"a.py": "pass"}, "0", "it did not write the file out. Passed"),
            "old output": ({"a.py": "pass", "out": "two"}, "0", "Not run: out."),
            "empty file": (
                {"a.py": f"open('out', 'w')\n{prints}"} | NOTEBOOK,
                "",
                "a.py writes nothing to out, and there is work.ipynb",
            ),
        }
        self.check(works, "--input-file", "sum.in", "--output-file", "out")
        self.assertIn(told, self.text_of("feedback/report.txt"))

    def test_every_source_that_does_not_compile_is_named(self):
        unlinked = "long twice(long);\nint main(void) { return twice(1); }"
        works = {
            "ann": ({"main.py": BROKEN, "draft.py": HALF, "old/b.py": "\nprint 2"}, "50", "Passed"),
            "bob": ({"a.c": C.replace("2 *", "1 +"), "part.c": "\nint f( {"}, "50", "part.c:2"),
            "cy": ({"main.c": unlinked}, "0", "compile: main.c: undefined reference"),
            "dee": ({"a.py": "import absent", "b.py": BROKEN}, "", "Does not compile: b.py:1"),
            "eve": right({"a.py": BROKEN, "b.py": PY}),
        }
        self.check(works)
        rows = self.rows()
        for text in (rows[0]["reason"], *map(self.text_of, ("feedback/ann.txt", "index.html"))):
            self.assertRegex(text, "main.py:1: SyntaxError.*; old/b.py:2: SyntaxError")
        self.assertEqual(rows[-1]["reason"], "")
        self.assert_summary("4 did not compile with .*, including 2 whose score is from another")

    def test_a_source_that_only_compiles_when_included_is_not_named(self):
        main = '#include <stdio.h>\n#include "part.c"\n' + C.replace("2 *", "1 +")
        self.check({"a": ({"main.c": main, "part.c": "FILE* log_file;"}, "50", "Passed 1 of 2")})
        self.assertNotIn("compile", self.rows()[0]["reason"] + self.result.stdout)

    def test_the_summary_counts_work_that_crashes_on_every_test(self):
        works = {
            "exit code": (
                {"a.c": C.replace("n); }", "n); return 3; }")},
                "0",
                "The output of a.c was right on 2 of 2 tests, but a program must also end with "
                "exit code 0, as by `return 0` from `int main`.",
            ),
            "half right": (
                {"a.py": f"{HALF}input()"},
                "0",
                "right on 1 of 2 tests, but a program must also end with exit code 0.",
            ),
            "wrong name": ({"a.py": "input(); open('Word')", "words.txt": "a"}, "", "'Word'"),
            "hidden": ({"main.py": "oops", "b.py": HALF}, "50", "main.py crashed on every test"),
            "once": ({"a.py": "print(2 // (input() == '1'))"}, "50", "Crashed on test 2"),
            "library": ({"a.py": "import absent"}, "", "named 'absent'"),
        }
        self.check(works)
        self.assertIn("`return 0` from `int main`", self.text_of("feedback/exit code.txt"))
        self.assert_summary(r"\b4 crashed on every test, including 1 whose score is from another")

    def test_a_name_that_cannot_be_imported_is_left_to_the_teacher(self):
        words = "a.py needs something that was not found: ImportError: cannot import name 'f'"
        circle = {"a.py": "from b import f\ng = 1", "b.py": "from a import g\nf = 1"}
        self.check(
            {
                "newer": ({"a.py": f"from itertools import f\n{PY}"}, "", words),
                "own module": ({"a.py": f"from b import f\n{PY}", "b.py": "g = 1"}, "", words),
                "circle": (circle, "", words),
            }
        )

    def test_the_table_rounds_no_score_to_full_marks_or_to_zero(self):
        group = '[[group]]\nname = "{0}"\ntests = "{0}"\npoints = {1}\n'
        start = 'title = "P"\ntime_limit = 5\nmemory_limit = 256\n'
        self.write("p/problem.toml", start + group.format(1, 0.004) + group.format(2, 99.996))
        (self.folder / "t").rename(self.folder / "p/tests")
        self.write_all(under("class", {"a.py": HALF, "b.py": "print(21 + int(input()))"}))
        self.assert_exit(self.cardjudge("mark", "class", "p", "-o", "out", "--no-sandbox"), 0)
        self.assertEqual([row["score"] for row in self.rows()], ["0.01", "99.99"])
        self.assertIn("Score: 99.99 of 100", self.text_of("feedback/b.txt"))


class RoundingTest(unittest.TestCase):
    def test_only_full_marks_show_as_full_and_only_nothing_as_zero(self):
        cases = {99.995: "99.99", 100: "100", 0.004: "0.01", 0: "0", 200 / 3: "66.67", 120: "120"}
        self.assertEqual({points: points_text(points, 100) for points in cases}, cases)
        self.assertEqual(points_text(33.331, 100 / 3), "33.32")

    def test_the_score_of_a_run(self):
        scheme = Scheme({Group("a", (), 10): ["1"]}, 1)
        results = {"1": Result("1", "PC", points=0.9999)}
        self.assertEqual(scheme.text(results), "9.99 of 10 (a 9.99 of 10)")
