"""Students' projects, as their editors lay them out."""

import zipfile

from marking import PY, C, MarkingTest, under

from cardjudge import testing
from cardjudge.testing import zipped

CALLS = 'int main(void) { long n; scanf("%ld", &n); printf("%ld", twice(n)); }\n'
MAIN_C = f'#include <stdio.h>\n#include "calc.h"\n{CALLS}'
CALC_C = "long twice(long n) { return 2 * n; }\n"
PARTS_C = {"main.c": MAIN_C, "calc.h": "long twice(long);\n", "calc.c": CALC_C}
CALC_PY = "def twice(n):\n    return 2 * n\n"
USES_PY = "print(twice(int(input())))\n"
FACTOR_PY = "print(int(open({}).read()) * int(input()))\n"
READ_JAVA = "new java.util.Scanner(System.in).nextLong()"
CALC_JAVA = "public class Calc { public static long twice(long n) { return 2 * n; } }"
READ_RUST = (
    "let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); "
    "let n: i64 = s.trim().parse().unwrap();"
)


def right(files):
    return files, "100", ""


def java(value, name="Main", start=""):
    body = f"System.out.println({value});"
    main = f"public static void main(String[] words) throws Exception {{ {body} }}"
    return f"{start}\npublic class {name} {{ {main} }}"


def go(value, imports="", more=""):
    main = f"func main() {{ var n int; fmt.Scan(&n); fmt.Println({value}) }}"
    return f'package main\nimport ("fmt"; {imports})\n{more}\n{main}\n'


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
            "hw/setup.py": "open('/tmp/ran', 'w')",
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
    "two": ({"a.py": PY, "b.py": PY + "\n"}, "0", "each of a.py, b.py"),
    "two versions": (
        under("v1", {"a.py": f"from calc import *\n{USES_PY}", "calc.py": CALC_PY})
        | under("v2", {"a.py": f"from calc import *\n{USES_PY}", "calc.py": CALC_PY + "\n"}),
        "0",
        "Cannot tell",
    ),
    "colon": (
        {"a.py": "try:\n    pass\nexcept ValueError\n    pass\n"},
        "0",
        "a.py:3: SyntaxError: expected ':'",
    ),
    "crash": ({"a.py": "int('x')"}, "0", "exit code 1: ValueError: invalid literal"),
    "cyrillic": ({"a.py": f"# да\n{PY}".encode("cp1251")}, "", "a.py is saved in an encoding"),
    "declared": right({"a.py": f"# coding: cp1251\n# да\n{PY}".encode("cp1251")}),
    "wide": ({"a.py": PY.encode("utf-16")}, "0", "UTF-16"),
    "forgot a module": ({"a.py": "import calc_of_mine"}, "0", "ModuleNotFoundError"),
    "library": ({"a.py": "import fastcalc", ".venv/pyvenv.cfg": ""}, "", "imports fastcalc"),
    "way up": ({"src/a.py": FACTOR_PY.format("'../two'"), "two": "2"}, "", "reads ../two"),
    "rar": ({"hw.rar": "Rar!"}, "", "hw.rar is packed"),
    "other language": ({"Program.cs": "class P {}"}, "", "Program.cs is in a language"),
    "only the program": ({"a.exe": "MZ"}, "0", "only a.exe"),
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
    "old comment": ({"a.c": "// für\nint main() { oops; }".encode("cp1252")}, "0", "oops"),
    "wide": ({"a.c": C.encode("utf-16")}, "", "a.c is saved in the encoding UTF-16"),
    "conio": ({"a.c": f"#include <conio.h>\n{C}"}, "", "only Windows"),
}

JAVA = {
    "eclipse": right(
        {
            "hw/.classpath": "",
            "hw/bin/hw/Main.class": "stale",
            "hw/doc/script.js": "show()",
            "hw/src/module-info.java": "module hw { requires junit; }",
            "hw/src/hw/Main.java": java(
                f"Calc.twice({READ_JAVA})", start="// für\npackage hw; import hw.util.Calc;"
            ).encode("cp1252"),
            "hw/src/hw/util/Calc.java": "package hw.util; "
            + CALC_JAVA.replace("{", "{ public static void main(String[] words) {}", 1),
            "hw/src/hw/Unfinished.java": "package hw; class Unfinished {",
        }
    ),
    "intellij": right(
        {
            "pom.xml": "",
            "target/generated-sources/A.java": java("1", "A"),
            "src/main/resources/two": "2",
            "src/main/java/hw/App.java": java(
                f"(App.class.getResourceAsStream(\"/two\").read() - '0') * {READ_JAVA}",
                "App",
                "package hw;",
            ),
            "src/test/java/hw/AppTest.java": "import org.junit.Test; class AppTest {}",
        }
    ),
    "quoted error": (
        {"Main.java": java("new Error(oops)")},
        "0",
        "Main.java:2: error: cannot find symbol",
    ),
    "crash": ({"Main.java": java("1 / words.length")}, "0", "ArithmeticException"),
    "old string": ({"Main.java": java('"für"').encode("cp1252")}, "", "not UTF-8"),
    "library": (
        {"pom.xml": "org.apache.commons", "A.java": java("1", "A", "import org.apache.x.Y;")},
        "",
        "the library org.apache",
    ),
}

GO = {
    "module": right(
        {
            "hw/go.mod": "module example/hw\n\ngo 1.99.1\n\ntoolchain go1.99.2\n",
            "hw/cmd/hw/main.go": go("calc.Two * same(n)", '"example/hw/internal/calc"'),
            "hw/cmd/hw/same.go": "package main\nfunc same(n int) int { return n }\n",
            "hw/cmd/hw/main_test.go": 'package main\nimport "testing"\nfunc TestA(*testing.T) {}\n',
            "hw/internal/calc/calc.go": "package calc\nconst Two = 2\n",
        }
    ),
    "embedded": right(
        {
            "go.mod": "module hw\ngo 1.18\n",
            "main.go": go("len(two) * n", '_ "embed"', "//go:embed two.txt\nvar two string"),
            "two.txt": "ab",
        }
    ),
    "broken": ({"go.mod": "module hw\ngo 1.18\n", "main.go": go("oops")}, "0", "main.go:4"),
    "library": (
        {"go.mod": "module hw\nrequire a.example/b v1.0.0\n", "main.go": go("1", '"a.example/b"')},
        "",
        "requires modules",
    ),
}

CARGO = '[package]\nname = "my-hw"\nedition = "2024"\n[dependencies]\n'
RUST = {
    "cargo": right(
        {
            "Cargo.toml": CARGO,
            "build.rs": "fn main() { panic!() }",
            "src/main.rs": f'fn main() {{ {READ_RUST} println!("{{}}", my_hw::calc::twice(n)); }}',
            "src/lib.rs": "pub mod calc;",
            "src/calc.rs": "pub fn twice(n: i64) -> i64 { 2 * n }",
            "examples/show.rs": "fn main() {}",
            "target/debug/build/out.rs": "fn main() {}",
        }
    ),
    "broken": ({"a.rs": "fn main() { oops; }"}, "0", "a.rs:1:13: error[E0425]"),
    "crate": (
        {"Cargo.toml": CARGO + 'rand = "1"\n', "src/main.rs": "use rand::Rng; fn main() {}"},
        "",
        "the crate rand",
    ),
}

READ_JS = "Number(fs.readFileSync(0, 'utf8'))"
JAVASCRIPT = {
    "npm": right(
        {
            "package.json": '{"type": "module", "main": "src/index.js"}',
            "src/index.js": f"import fs from 'fs'; import two from 'two'; "
            f"console.log(two * {READ_JS});",
            "src/other.js": "console.log(1)",
            "node_modules/two/index.js": "module.exports = 2;",
            "node_modules/two/package.json": "{}",
            "eslint.config.js": "export default [];",
        }
    ),
    "broken": ({"a.js": "let a;\nthrow Error('x'));"}, "0", "a.js:2: SyntaxError"),
    "package": (
        {"package.json": '{"dependencies": {"two": "1"}}', "a.js": "require('two')"},
        "",
        "the package two",
    ),
}


class ProjectsTest(MarkingTest):
    @testing.needs("bwrap")
    def test_python_and_c(self):
        self.check(PYTHON | {f"c {name}": work for name, work in NATIVE.items()})

    def test_python_without_the_sandbox(self):
        self.check(PYTHON, "--no-sandbox")

    @testing.long_check
    @testing.needs("bwrap", "javac", "jar")
    def test_java(self):
        self.write("library/Calc.java", CALC_JAVA)
        self.assert_exit(testing.run("javac", "Calc.java", cwd=self.folder / "library"), 0)
        jar = zipped({"Calc.class": (self.folder / "library/Calc.class").read_bytes()})
        code = {"src/App.java": java(f"Calc.twice({READ_JAVA})", "App"), "lib/calc.jar": jar}
        self.check(JAVA | {"vs code": right(code)})

    @testing.long_check
    @testing.needs("bwrap", "go", "rustc", "node")
    def test_go_rust_and_javascript(self):
        languages = {"go": GO, "rust": RUST, "js": JAVASCRIPT}
        self.check(
            {f"{key} {name}": each[name] for key, each in languages.items() for name in each}
        )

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

    @testing.needs("bwrap")
    def test_an_input_file_arrives_whole_and_replaces_the_students_own(self):
        self.write_all({"t/3.in": b"1" * 70_000_000, "t/3.ans": "70000000"})
        self.write_all({"t/1.ans": "2", "t/2.ans": "3"})
        program = "import os\nprint(os.path.getsize('in.txt'))"
        self.check({"a": right({"a.py": program, "in.txt": "mine"})}, "--input-file", "in.txt")
