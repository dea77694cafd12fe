"""Students' projects in the languages that need more than g++ and Python."""

from marking import MarkingTest, right, under

from cardjudge import testing
from cardjudge.testing import zipped

READ_JAVA = "new java.util.Scanner(System.in).nextLong()"
CALC_JAVA = "public class Calc { public static long twice(long n) { return 2 * n; } }"
READ_RUST = (
    "let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); "
    "let n: i64 = s.trim().parse().unwrap();"
)


def java(value, name="Main", start=""):
    body = f"System.out.println({value});"
    main = f"public static void main(String[] words) throws Exception {{ {body} }}"
    return f"{start}\npublic class {name} {{ {main} }}"


def go(value, imports="", more=""):
    main = f"func main() {{ var n int; fmt.Scan(&n); fmt.Println({value}) }}"
    return f'package main\nimport ("fmt"; {imports})\n{more}\n{main}\n'


USES_JAVA = java(f"Calc.twice({READ_JAVA})")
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
        "package org.apache.x",
    ),
    "lower case": ({"A.java": java("1", "A").replace("System", "system")}, "0", "package system"),
    "two mains": right({"A.java": java("1", "A"), "B.java": java(f"2 * {READ_JAVA}", "B")}),
    "one name in two packages": right(
        {
            "Main.java": java(f"a.N.one * b.N.two * {READ_JAVA}"),
            "a/N.java": "package a; public class N { public static int one = 1; }",
            "b/N.java": "package b; public class N { public static int two = 2; }",
        }
    ),
    "two versions": right(
        under("v1", {"Main.java": USES_JAVA, "Calc.java": CALC_JAVA.replace("2 *", "3 *")})
        | under("v2", {"Main.java": USES_JAVA, "Calc.java": CALC_JAVA})
    ),
    "two of one class": right({"Main.java": java("1"), "new.java": java(f"2 * {READ_JAVA}")}),
    "draft beside two errors": (
        {
            "Draft.java": java(f"1 + {READ_JAVA}", "Draft"),
            "Main.java": java("oops"),
            "util/Calc.java": CALC_JAVA[:-1],
        },
        "50",
        "util/Calc.java:1: error: reached end of file while parsing; Main.java:2: error: cannot",
    ),
    "wrong beside a test": (
        {"A.java": java(f"1 + {READ_JAVA}", "A"), "T.java": "import org.junit.Test; class T {}"},
        "50",
        "Passed 1 of 2",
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
        "missing go.sum entry",
    ),
    "no module": ({"main.go": go("1", '"a.example/b"')}, "", "cannot find package"),
    "two wrong mains": ({"a.go": go("3 * n"), "b.go": go("1 + n")}, "50", "Passed 1 of 2"),
    "two mains": right({"a.go": go("3 * n"), "b.go": go("2 * n")}),
    "draft beside an error": (
        {"hw/go.mod": "module hw\ngo 1.18\n", "hw/a.go": go("1 + n"), "hw/b/main.go": go("oops")},
        "50",
        "Does not compile: hw/b/main.go:4",
    ),
    "no program": right({"a/a.go": "package a // not main", "b/b.go": go("2 * n")}),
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
    "two broken modules": (
        {"main.rs": "mod a; mod b; fn main() {}", "a.rs": "fn f() { x; }", "b.rs": "fn f() { y; }"},
        "0",
        "in this scope; b.rs:1:10: error[E0425]",
    ),
    "forgotten module": ({"main.rs": "mod calc; fn main() {}"}, "", "not found: error[E0583]"),
    "crate": (
        {"Cargo.toml": CARGO + 'rand = "1"\n', "src/main.rs": "use rand::Rng; fn main() {}"},
        "",
        "`rand`",
    ),
    "wrong with modules": (
        {
            "main.rs": f'mod a; mod b; fn main() {{ {READ_RUST} print!("{{}}", a::ONE + n); }}',
            "a.rs": "pub use crate::b::ONE; // for main",
            "b.rs": "pub const ONE: i64 = 1;",
        },
        "50",
        "Passed 1 of 2",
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
    "writes beside itself and a library": right(
        {
            "hw/a.js": "const fs = require('fs'); fs.writeFileSync(__dirname + '/log', ''); "
            f"console.log(require('two') * {READ_JS});",
            "hw/node_modules/two/index.js": "module.exports = 2;",
        }
    ),
    "broken": ({"a.js": "let a;\nthrow Error('x'));"}, "0", "a.js:2: SyntaxError"),
    "package": (
        {"package.json": '{"dependencies": {"two": "1"}}', "a.js": "require('two')"},
        "",
        "module 'two'",
    ),
}


KOTLIN = {
    "two mains": right(
        {
            "a.kt": "fun main() = println(1)",
            "b.kt": "fun main() = println(twice(readln().toLong()))",
            "calc.kt": "fun twice(n: Long) = 2 * n",
        }
    ),
    "library": ({"a.kt": "import a.example.B\nfun main() {}"}, "", "unresolved reference"),
    "broken": ({"a.kt": "fun main() = oops()"}, "0", "unresolved reference"),
}


class LanguagesTest(MarkingTest):
    @testing.needs("bwrap", "javac", "jar")
    def test_java(self):
        self.write("library/Calc.java", CALC_JAVA)
        self.assert_exit(testing.run("javac", "Calc.java", cwd=self.folder / "library"), 0)
        jar = zipped({"Calc.class": (self.folder / "library/Calc.class").read_bytes()})
        code = {"src/App.java": java(f"Calc.twice({READ_JAVA})", "App"), "lib/calc.jar": jar}
        stale = code | {"src/Calc.java": CALC_JAVA[:-1]}
        self.check(JAVA | {"vs code": right(code), "stale jar": (stale, "0", "Calc.java:1")})

    @testing.needs("bwrap", "kotlinc")
    def test_kotlin(self):
        self.check(KOTLIN)

    @testing.needs("bwrap", "go", "rustc", "node")
    def test_go_rust_and_javascript(self):
        languages = {"go": GO, "rust": RUST, "js": JAVASCRIPT}
        self.check(
            {f"{key} {name}": each[name] for key, each in languages.items() for name in each}
        )
        reasons = {row["student"]: row["reason"] for row in self.rows()}
        for name in ("rust wrong with modules", "go two wrong mains"):
            self.assertNotIn("compile", reasons[name])
