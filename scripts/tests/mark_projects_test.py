"""Students' projects in Python and C, as their editors lay them out."""

import zipfile

from marking import PY, C, MarkingTest, right, under

from cardjudge import testing
from cardjudge.testing import zipped

CALLS = 'int main(void) { long n; scanf("%ld", &n); printf("%ld", twice(n)); }\n'
MAIN_C = f'#include <stdio.h>\n#include "calc.h"\n{CALLS}'
CALC_C = "long twice(long n) { return 2 * n; }\n"
PARTS_C = {"main.c": MAIN_C, "calc.h": "long twice(long);\n", "calc.c": CALC_C}
CALC_PY = "def twice(n):\n    return 2 * n\n"
USES_PY = "print(twice(int(input())))\n"
HALF_PY = "print(1 + int(input()))\n"  # Right on the first test only.
FACTOR_PY = "print(int(open({}).read()) * int(input()))\n"

PYTHON = {
    "pycharm": right(
        {
            "hw/.idea/misc.xml": "",
            "hw/venv/pyvenv.cfg": "",
            "hw/venv/bin/activate_this.py": "print(1)",
            "hw/main.py": "def print_hi(name):\n    print(name)\nprint_hi('PyCharm')\n",
            "hw/src/solve.py": f"from src.calc import twice\n{USES_PY}",
            "hw/src/calc.py": f"{CALC_PY}if __name__ == '__main__':\n    print(twice(4))\n",
            "hw/tests/test_calc.py": "import unittest\nunittest.main()\n",
            "hw/setup.py": "from some_builder import setup",
        }
    ),
    "package": right(
        {
            "hw/__init__.py": "",
            "hw/__main__.py": f"from .calc import twice\n{USES_PY}",
            "hw/calc.py": CALC_PY,
        }
    ),
    "environment around it": right({"pyvenv.cfg": "", "bin/pip.py": "print(1)", "a.py": PY}),
    "unused module": right({"a.py": PY, "calc.py": CALC_PY, "tempCodeRunnerFile.py": "print("}),
    "program named test": right({"test.py": f"from calc import *\n{USES_PY}", "calc.py": CALC_PY}),
    "own test": right({"a.py": PY, "test_a.py": "import os\nos.system('echo 1 | python a.py')"}),
    "data": right({"a.py": FACTOR_PY.format("'data/two.txt'"), "data/two.txt": "2"}),
    "data at the top": right({"hw/src/a.py": FACTOR_PY.format("'.two'"), "hw/.two": "2"}),
    "data beside": right({"hw/src/a.py": FACTOR_PY.format("'two'"), "hw/src/two": "2"}),
    "large data": right({"a.py": FACTOR_PY.format("'two'"), "two": "2" + " " * 3_000_000}),
    "zipped data": right(
        {
            "a.py": "import zipfile\nprint(int(zipfile.Path('d.zip', 'two.txt').read_text()) "
            "* int(input()))",
            "d.zip": zipped({"two.txt": "2"}),
        }
    ),
    "many files": right(
        {"a.py": FACTOR_PY.format("'two'"), "two": "2"} | {f"x/{n}.png": "" for n in range(250)}
    ),
    "writes beside itself": right({"a.py": f"open(__file__ + '.log', 'x')\n{PY}"}),
    "own input": right(
        {
            "a.py": "import os, sys\n"
            f"if os.path.exists('in.txt'): sys.stdin = open('in.txt')\n{PY}",
            "in.txt": "7",
        }
    ),
    "stray zip": right({"a.py": PY, "old.zip": "no zip"}),
    "beside its user": right({"lab.py": PY, "benchmark.py": "import lab", "a/a.py": "print(1)"}),
    "named like a test": right({"Test 1/sum_test.py": PY, "draft.py": HALF_PY}),
    "two": right({"a.py": PY, "b.py": PY + "\n"}),
    "two versions": right(
        under("v1", {"a.py": f"from calc import *\n{USES_PY}", "calc.py": "twice = int"})
        | under("v2", {"a.py": f"from calc import *\n{USES_PY}", "calc.py": CALC_PY})
    ),
    "one earns": (
        {"b.py": HALF_PY, "a.py": "print(input())", "c.py": "print(", "d.py": "", "README": "hi"},
        "50",
        'expected "42", got "22"',
    ),
    "two earn alike": ({"a.py": HALF_PY, "old/a.py": HALF_PY}, "50", "Passed 1 of 2"),
    "the one that reads": ({"a.py": "print(0)", "b.py": "print(input())"}, "0", 'got "1"'),
    "too many": (
        {f"{n}.py": f"print(input(), {n})" for n in range(25)} | {"last.py": PY},
        "",
        "more than 20 programs",
    ),
    "broken module": (
        {"a.py": "import calc", "calc.py": "def f(", "README": "hi"},
        "0",
        "calc.py:1",
    ),
    "own input beside itself": right(
        {
            "src/a.py": "import os, sys\nname = os.path.dirname(__file__) + '/x' + '.txt'\n"
            f"if os.path.exists(name): sys.stdin = open(name)\n{PY}",
            "src/x.txt": "1",
        }
    ),
    "only own input": (
        {"a.py": "print(2 * int(open('in.txt').read()))", "in.txt": "1"},
        "",
        "a.py reads no input; see whether it works with the student's own data, in.txt",
    ),
    "reads nothing": ({"a.py": "print(2)"}, "50", "Passed 1 of 2"),
    "notebook": ({"a.ipynb": "{}", "calc.py": CALC_PY}, "", "there is a.ipynb"),
    "too much data": (
        {"a.py": HALF_PY} | {f"x/{n}.png": "x" * n for n in range(1001)},
        "",
        "without x/1000.png",
    ),
    "colon": (
        {"a.py": "try:\n    pass\nexcept ValueError\n    pass\n"},
        "0",
        "a.py:3: SyntaxError: expected ':'",
    ),
    "crash": ({"a.py": "int('x')"}, "0", "exit code 1: ValueError: invalid literal"),
    "cyrillic": ({"a.py": f"# да\n{PY}".encode("cp1251")}, "", "a.py is saved in an encoding"),
    "declared": right({"a.py": f"# coding: cp1251\n# да\n{PY}".encode("cp1251")}),
    "wide": ({"a.py": PY.encode("utf-16")}, "", "not UTF-8"),
    "library beside a draft": ({"a.py": "import bar", "b.py": HALF_PY}, "", "'bar'; b.py earns 50"),
    "late import": ({"a.py": "if input() != '1': import bar\nprint(2)"}, "", "named 'bar'"),
    "quotes the words": ({"a.py": "input() + 1  # ModuleNotFoundError: x"}, "0", "TypeError"),
    "library": ({"a.py": "import fastcalc", ".venv/pyvenv.cfg": ""}, "", "named 'fastcalc'"),
    "way up": (
        {"src/a.py": FACTOR_PY.format("'../two'"), "two": "2"},
        "",
        "src/a.py prints nothing, and there is two",
    ),
    "rar": ({"hw.rar": "Rar!"}, "", "only hw.rar"),
    "other language": ({"Program.cs": "class P {}"}, "", "only Program.cs"),
    "only the program": ({"a.exe": "MZ"}, "", "only a.exe"),
}

NATIVE = {
    "clion": right(
        {
            "CMakeLists.txt": "add_executable(hw src/main.c src/calc.c)\n# old.c\n",
            "src/main.c": MAIN_C.replace('"calc.h"', "<hw/calc.h>"),
            "src/calc.c": CALC_C,
            "src/old.c": C,
            "include/hw/calc.h": PARTS_C["calc.h"],
            "include/stdio.h": "#error not the system's",
            "cmake-build-debug/CMakeFiles/CMakeCCompilerId.c": "int main() {}",
            "build/CMakeCache.txt": "",
            "build/probe.c": "int main() {}",
            "tests/calc_test.c": "long twice(long);\nint main() { return twice(1) != 2; }",
        }
    ),
    "code runner": right({"a.c": C, "tempCodeRunnerFile.c": "puts", "a": "\x7fELF", "a.o": ""}),
    "abandoned": right(PARTS_C | {"calc_old.c": CALC_C + "\n", "notes.c": "to do"}),
    "windows spelling": right(
        {
            "main.c": MAIN_C.replace("calc.h", "lib\\Calc.H"),
            "lib/calc.h": PARTS_C["calc.h"],
            "lib/calc.c": CALC_C,
        }
    ),
    "data": right(
        {
            "a.c": C.replace("long n;", 'long n, f; fscanf(fopen("two", "r"), "%ld", &f);').replace(
                "2 *", "f *"
            ),
            "two": "2",
        }
    ),
    "broken part": (PARTS_C | {"calc.c": "long twice(long n) {"}, "0", "calc.c:1"),
    "missing part": ({"a.c": f"#include <stdio.h>\n{CALLS}"}, "0", ": undefined reference to"),
    "warning first": (
        {"errors.c": '#warning x: error: y\nint main() {\n  int error = "";\n  oops;\n}'},
        "0",
        "errors.c:4:3: error: ",
    ),
    "old comment": ({"a.c": "// für\nint main() { oops; }".encode("cp1252")}, "", "not UTF-8"),
    "wide": ({"a.c": C.encode("utf-16")}, "", "a.c is saved in an encoding"),
    "conio": ({"a.c": f"#include <conio.h>\n{C}"}, "", "conio.h"),
    "quotes the words": (
        {"a.c": "int main() { return 0 } // a: fatal error: conio.h: No such file or directory"},
        "0",
        "a.c:1:",
    ),
    "slip beside a report": ({"a.c": "int main() { return 0 }", "a.pdf": "%PDF"}, "0", "a.c:1:"),
    "library in a part": (PARTS_C | {"calc.c": f"#include <bar.h>\n{CALC_C}"}, "", "bar.h"),
    "library in no part": (
        PARTS_C | {"calc.c": CALC_C.replace("2 *", "1 +"), "check.c": "#include <bar.h>"},
        "50",
        "Passed 1 of 2",
    ),
    "two versions of a part": right(PARTS_C | {"a.c": CALC_C.replace("2", "3")}),
    "two versions": right(
        under("v1", PARTS_C | {"calc.c": CALC_C.replace("2", "3")}) | under("v2", PARTS_C)
    ),
    "one name in two folders": right(
        PARTS_C
        | {
            "calc.c": "long two(void);\nlong twice(long n) { return two() * n; }",
            "more/calc.c": "long two(void) { return 2; }",
            "a.c": "int main() {}",
        }
    ),
    "zipped header": right(
        {"main.c": MAIN_C, "calc.c": CALC_C, "h.zip": zipped({"calc.h": PARTS_C["calc.h"]})}
    ),
    "with c++": right(
        PARTS_C
        | {
            "calc.c": "#include <stdlib.h>\nlong twice(long n) { int* class = 0; return 2 * n; }",
            "main.c": "",
            "a.cpp": MAIN_C.replace('#include "calc.h"', 'extern "C" long twice(long);'),
        }
    ),
    "main from a macro": right(
        {
            "a.c": '#include "go.h"\n' + C.replace("main", "GO"),
            "go.h": "#define GO main",
            "b.c": "int main() {}",
        }
    ),
    "no main": ({"calc.c": CALC_C}, "0", "No source has a main"),
    "in a template": (
        {"a.cpp": "#include <algorithm>\nstruct A {} a[2];\nint main() {\n std::sort(a, a + 2); }"},
        "0",
        "compile: a.cpp:4: error: ",
    ),
}

PROJECTS = PYTHON | {f"c {name}": work for name, work in NATIVE.items()}
# The sandbox triples the cost, so by default it gets one project for each way of using files.
SANDBOXED = ("package", "data at the top", "writes beside itself", "own input", "c data")
# Each of these takes many runs of a compiler, or copies many files.
COSTLY = (
    "too many", "too much data", "many files", "c in a template", "c with c++", "c two versions",
    "c one name in two folders", "c library in no part", "c main from a macro",
    "c two versions of a part", "c zipped header", "c library in a part",
)  # fmt: skip


class ProjectsTest(MarkingTest):
    @testing.needs("bwrap")
    def test_in_the_sandbox(self):
        self.check(PROJECTS if testing.ALL_TESTS else {name: PROJECTS[name] for name in SANDBOXED})

    def test_without_the_sandbox(self):
        left_out = () if testing.ALL_TESTS else (*SANDBOXED, *COSTLY)
        projects = {name: work for name, work in PROJECTS.items() if name not in left_out}
        self.check(projects, "--no-sandbox")

    def check_named_files_beside_the_source(self, *options):
        program = (
            "import os\nhere = os.path.dirname(__file__)\nn = int(open(here + '/in.txt').read())\n"
            "print(2 * n, file=open(here + '/out.txt', 'a'))"
        )
        old = {"in.txt": "1", "out.txt": "2"}
        package = {"__init__.py": "", "a.py": f"from . import *\n{program}"}
        works = {
            "top": right({"a.py": program}),
            "deep": right(under("-my hw/src", {"a.py": program} | old)),
            "package": right(under("hw/lab", package)),
            "old output": (under("hw", {"a.py": "pass"} | old), "0", "did not write the file"),
        }
        self.check(works, "--input-file", "in.txt", "--output-file", "out.txt", *options)

    def test_a_script_finds_the_named_files_beside_itself_wherever_it_lies(self):
        self.check_named_files_beside_the_source("--no-sandbox")

    @testing.long_check
    @testing.needs("bwrap")
    def test_a_script_finds_the_named_files_beside_itself_in_the_sandbox(self):
        self.check_named_files_beside_the_source()

    @testing.needs("bwrap")
    def test_links_are_never_followed_out_of_the_students_tree(self):
        def link(name):
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o120777 << 16
            return member

        answer = str(self.folder / "t/1.ans")
        environment = {".venv/pyvenv.cfg": "", link(".venv/bin/python"): "python3"}
        reads = {"a.py": FACTOR_PY.format("'two'")}
        self.write("class/a.zip", zipped({"a.py": PY} | environment))
        self.write("class/b.zip", zipped(reads | {"d/real": "2", link("two"): "d/real"}))
        self.write("class/c.zip", zipped(reads | {link("two"): answer}))
        self.write_all(under("class/d", reads))
        (self.folder / "class/d/two").symlink_to(answer)
        self.assertEqual([row["score"] for row in self.mark("class")], ["100", "100", "0", "0"])

    @testing.long_check
    @testing.needs("bwrap")
    def test_an_input_file_arrives_whole_and_replaces_the_students_own(self):
        self.write_all({"t/3.in": b"1" * 70_000_000, "t/3.ans": "70000000"})
        self.write_all({"t/1.ans": "2", "t/2.ans": "3"})
        program = "import os\nprint(os.path.getsize('in.txt'))"
        self.check({"a": right({"a.py": program, "in.txt": "mine"})}, "--input-file", "in.txt")
