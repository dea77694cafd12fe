"""Every language of the table, outside the sandbox and inside it, under German settings."""

import json
import os
import shutil

from toolchains import GermanTest

from cardjudge import testing

# Each reads n. For 0 it spins for at most 20 s, and for -1 it fills 400 MiB. Otherwise it prints
# n, which it finds by recursing that deep.
C = """#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int depth(int n) { volatile int one = 1; return n ? depth(n - 1) + one : 0; }
int main() {
  int n; scanf("%d", &n);
  while (n == 0 && clock() < 20 * CLOCKS_PER_SEC);
  volatile char* p = (char*)malloc(400 << 20);
  for (int i = 0; n < 0 && i < 400 << 20; i += 4096) p[i] = 1;
  printf("%d\\n", n < 0 ? 0 : depth(n));
}"""
PYTHON = """import sys, time
sys.setrecursionlimit(10**6)
def depth(n): return depth(n - 1) + 1 if n > 0 else 0
n = int(input())
while n == 0 and time.process_time() < 20: pass
held = b"x" * (-n * 400 << 20)
print(depth(n))"""
JAVA = """package contest;
// public class Decoy
public class Other {
  public static class Inner {}
  static int depth(int n) { return n > 0 ? depth(n - 1) + 1 : 0; }
  public static void main(String[] a) {
    int n = new java.util.Scanner(System.in).nextInt();
    for (long end = System.nanoTime() + 20_000_000_000L; n == 0 && System.nanoTime() < end;);
    byte[][] held = new byte[n < 0 ? 4000 : 0][100 << 10];
    System.out.println(depth(n));
  }
}"""
KOTLIN = """fun depth(n: Int): Int = if (n > 0) depth(n - 1) + 1 else 0
fun main() {
  val n = readln().trim().toInt()
  val end = System.nanoTime() + 20_000_000_000L
  while (n == 0 && System.nanoTime() < end) {}
  val held = Array(if (n < 0) 4000 else 0) { ByteArray(100 shl 10) }
  println(depth(n) + held.size)
}"""
RUST = """fn depth(n: i32) -> i32 { if n > 0 { 1 + depth(n - 1) } else { 0 } }
fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  let (n, start): (i32, _) = (line.trim().parse().unwrap(), std::time::Instant::now());
  while n == 0 && start.elapsed().as_secs() < 20 {}
  let held = vec![1u8; if n < 0 { 400 << 20 } else { 0 }];
  println!("{}", depth(n) + held.iter().map(|&x| x as i32).sum::<i32>());
}"""
GO = """package main
import ("bytes"; "fmt"; "time")
func depth(n int) int { if n > 0 { return depth(n-1) + 1 }; return 0 }
func main() {
  var n int
  fmt.Scan(&n)
  for start := time.Now(); n == 0 && time.Since(start) < 20*time.Second; {}
  if n < 0 { fmt.Println(len(bytes.Repeat([]byte{1}, 400<<20))) }
  fmt.Println(depth(n))
}"""
JAVASCRIPT = """const n = Number(require("fs").readFileSync("/dev/stdin", "utf8"));
const depth = (n) => (n > 0 ? depth(n - 1) + 1 : 0);
for (const end = Date.now() + 20000; n === 0 && Date.now() < end; );
const held = Buffer.alloc(n < 0 ? 400 << 20 : 0, 1);
require("fs").writeFileSync("/dev/stdout", depth(n) + "\\n");"""
OLD_C = """f(n) { if (n) return; }
main() { char* p = 0; int* q = p; int n = q; f(1); printf("%d", 7 + n); }"""
HALVES_C = """#include <locale.h>
#include <stdio.h>
int main() { double x; setlocale(LC_ALL, ""); scanf("%lf", &x); printf("%.2f", x / 2); }"""
HALVES_JAVA = """public class Main {
  public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.printf("%.2f %s%n", in.nextDouble() / 2, in.next().toUpperCase());
  }
}"""


class LanguagesTest(GermanTest):
    def setUp(self):
        super().setUp()
        for name, (given, answer) in {
            "1": (100_000, 100_000),
            "2": (3, 4),
            "3": (0, 0),
            "4": (-1, 0),
        }.items():
            self.write_all({f"tests/{name}.in": f"{given}\n", f"tests/{name}.ans": f"{answer}\n"})

    def verdicts(self, *arguments, seconds="1.5"):
        result = self.cardjudge(*arguments, "-t", seconds, "--json", "-")
        self.assertTrue(result.stdout, result.stderr)
        tests = json.loads(result.stdout)["tests"]
        return [test["verdict"] for test in tests], [test["message"] for test in tests]

    def check(self, tool, name, source, *options):
        testing.require_tools(tool)
        self.write(name, "\ufeff" + source)
        found, messages = self.verdicts(name, *options)
        self.assertEqual(found, ["AC", "WA", "TLE", "MLE"], messages)
        self.write(name, source + "\n) oops (")
        found, messages = self.verdicts(name, *options)
        self.assertEqual(found, ["CE"])
        self.assertIn(name, messages[0])

        testing.require_tools("bwrap")
        self.write(name, source)
        found, messages = self.verdicts(name, *options, "--sandbox")
        self.assertEqual(found, ["AC", "WA", "TLE", "MLE"], messages)

    def test_c(self):
        self.with_each("gcc", lambda: self.check("gcc", "a.c", C + "\nint class;"))

    def test_cpp(self):
        self.with_each("g++", lambda: self.check("g++", "a.C", C + "\nclass A {};"))
        self.write("b.Cpp", C + "\nclass A {};")
        self.assertEqual(self.verdicts("b.Cpp", "--tests", "tests/1.in")[0], ["AC"])

    def test_python(self):
        self.check("python3", "a.PY", PYTHON)

    def test_pypy(self):
        self.check("pypy3", "a.py", "import __pypy__\n" + PYTHON, "--language", "pypy")

    def test_java(self):
        self.with_each("javac", lambda: self.check("javac", "my solution.JAVA", JAVA))

    def test_kotlin(self):
        self.check("kotlinc", "a.kt", KOTLIN)

    def test_rust(self):
        self.check("rustc", "a b.rs", RUST)

    def test_go(self):
        self.check("go", "a_test.GO", GO)

    def test_javascript(self):
        self.check("node", "a.js", JAVASCRIPT)

    def assert_prints(self, name, source, given, answer, *options, env=None):
        self.write_all({name: source, "e.in": given, "e.ans": answer})
        self.assert_exit(self.cardjudge(name, "e.in", "-t", "20", *options, env=env), 0)

    def test_old_c(self):
        self.with_each("gcc", lambda: self.assert_prints("a.c", OLD_C, "", "7"))
        testing.require_tools("clang")
        self.assert_prints("a.c", OLD_C, "", "7", env={"CC": "clang"})

    def test_cpp20_is_the_default_and_cpp23_can_be_chosen(self):
        source = "#include <bits/stdc++.h>\nusing namespace std;\n%s\nint main() { cout << %s; }"

        def check():
            self.assert_prints("a.cpp", source % ("int expected;", "expected"), "", "0")
            newer = source % ("", 'string("abc").contains("b")')
            self.assert_prints("a.cpp", newer, "", "1", env={"CXXFLAGS": "-std=gnu++23"})
            self.assert_prints("a.cpp", source % ("", 7), "", "7", "--sandbox")

        self.with_each("g++", check)

    @testing.needs("rustc")
    def test_rusts_edition_can_be_chosen(self):
        # `async` is a keyword from 2018 on. The module shows that the cache still follows files.
        source = 'mod v;\nfn main() { let async = v::V; print!("{}", async); }'
        environment = {"XDG_CONFIG_HOME": str(self.folder)}
        for value, flags in enumerate(("--edition=2015", "--edition=2015", "-g --edition 2015")):
            self.write("cardjudge/config.toml", f'[languages.rust]\nflags = "{flags}"')
            self.write("v.rs", f"pub const V: usize = {value};")
            self.assert_prints("a.rs", source, "", str(value), env=environment)
        self.assertEqual(self.verdicts("a.rs", "e.in")[0], ["CE"])

    def test_numbers_and_letters_do_not_follow_the_users_language(self):
        given, answer = "3.5 \u00e9", "1.75 \u00c9"

        def check_java():
            # On macOS the JVM takes the language from the system, which these options stand for.
            for tool, options in {
                "javac": "",
                "java": "-Duser.language=de -Duser.country=DE",
            }.items():
                script = f'#!/bin/sh\nexec {shutil.which(tool)} {options} "$@"'
                self.write(f"jdk/{tool}", script, executable=True)
            path = f"{self.folder}/jdk:{os.environ['PATH']}"
            self.assert_prints("a.java", HALVES_JAVA, given, answer, env={"PATH": path})

        self.with_each("javac", check_java)
        self.assert_prints("a.c", HALVES_C, "3.5", "1.75")
        self.assert_prints(
            "a.py", "print(input().upper())", given, "3.5 \u00c9", env={"PYTHONIOENCODING": "ascii"}
        )

    def test_the_users_options_for_java_do_not_reach_the_program(self):
        names = ("_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")
        options = dict.fromkeys(names, "-XX:+UseG1GC")  # It clashes with our choice of collector.
        self.with_each("javac", lambda: self.assert_prints("a.java", JAVA, "3", "3", env=options))

    @testing.needs("node", "bwrap")
    def test_javascript_prints_no_colours_and_finds_its_modules(self):
        self.write_all({"lib/n.js": 'module.exports = require("../n.json")', "n.json": "3"})
        for options in ((), ("--sandbox",)):
            source = 'console.log(require("./lib/n"))'
            self.assert_prints("a.js", source, "", "3", *options, env={"FORCE_COLOR": "1"})

    def test_a_java_stack_trace_names_the_users_file(self):
        def check():
            for start in ("class A", "public class Main"):
                source = start + " { public static void main(String[] a) {\n a[0] = null; } }"
                self.write("my b\u00e9.java", source)
                _, messages = self.verdicts("my b\u00e9.java", "tests/2.in", seconds="20")
                self.assertIn("(my b\u00e9.java:2)", messages[0])

        self.with_each("javac", check)

    def test_one_huge_request_for_memory_is_mle(self):
        sources = {
            ("c++", "a.cpp"): "char* volatile p; int main() { p = new char[1L << 45]; }",
            ("python3", "a.py"): "[0] * (1 << 45)",
            ("javac", "a.java"): "class A { public static void main(String[] a) "
            "{ a = new String[1 << 29]; } }",
            ("rustc", "a.rs"): 'fn main() { println!("{:p}", vec![1u8; 1 << 45].as_ptr()); }',
            ("go", "a.go"): "package main\nvar a []byte\nfunc main() { a = make([]byte, 1<<45) }",
            ("node", "a.js"): "new Array(3e7).fill(0.5).concat(new Array(3e7).fill(0.5))",
        }
        for (tool, name), source in sources.items():
            with self.subTest(name):
                testing.require_tools(tool)
                found, messages = self.verdicts(
                    self.write(name, source), "--tests", "tests/1.in", seconds="60"
                )
                self.assertEqual(found, ["MLE"], messages)

    def test_a_template_finds_itself_on_an_online_judge(self):
        java = 'System.getProperty("ONLINE_JUDGE") != null && System.getenv("ONLINE_JUDGE") != null'
        sources = {
            ("cc", "a.c"): '#include <stdlib.h>\nint main() { return !getenv("ONLINE_JUDGE"); }',
            ("python3", "a.py"): "import os; os.environ['ONLINE_JUDGE']",
            ("javac", "a.java"): "class A { public static void main(String[] a) "
            f'{{ System.exit({java} && System.getProperty("LOCAL") == null ? 0 : 1); }} }}',
            ("rustc", "a.rs"): 'fn main() { assert!(cfg!(ONLINE_JUDGE)); env!("ONLINE_JUDGE"); }',
            ("go", "a.go"): 'package main\nimport "os"\n'
            'func main() { _ = os.Getenv("ONLINE_JUDGE")[0] }',
            ("node", "a.js"): "process.env.ONLINE_JUDGE.length",
        }
        self.write_all({"e.in": "", "e.ans": ""})
        for (tool, name), source in sources.items():
            for options in ((), ("--debug",), ("--sandbox",)):
                with self.subTest(name, options=options):
                    testing.require_tools(tool, "bwrap")
                    found, messages = self.verdicts(self.write(name, source), "e.in", *options)
                    self.assertEqual(found, ["AC"], messages)

    @testing.needs("node")
    def test_javascript_loses_no_output_at_an_exit_and_is_seen_to_read(self):
        self.write_all({"1.in": "300000", "1.ans": "7\n" * 300_000, "2.in": "1", "2.ans": ""})
        prints = 'console.log("7\\n".repeat(readFileSync("/dev/stdin", "utf8"))); process.exit();'
        for name, start in (
            ("a.js", 'const { readFileSync } = require("fs");'),
            ("a.mjs", 'import { readFileSync } from "fs";'),
        ):
            found, messages = self.verdicts(self.write(name, start + prints), "1.in", "2.in")
            self.assertEqual(found, ["AC", "WA"], messages)
            self.assertNotIn("read none", messages[1])

    @testing.needs("node")
    def test_javascript_waits_for_a_slow_pipe(self):
        source = 'process.stdin; console.log(require("fs").readFileSync("/dev/stdin", "utf8"));'
        self.write("a.js", source)
        script = '(sleep 3; printf late) | "$@" a.js -'
        result = testing.run(
            "sh", "-c", script, "sh", *testing.cardjudge_command(), cwd=self.folder
        )
        self.assertEqual(result.stdout, "late\n", result.stderr)

    def test_a_missing_compiler_gets_one_line(self):
        result = self.cardjudge(self.write("a.go", GO), env={"PATH": "/absent"})
        self.assert_refused(result, "go was not found; to install it, run: sudo apt-get install")

    def test_debians_kotlin_is_not_advised(self):
        result = self.cardjudge(self.write("a.kt", KOTLIN), env={"PATH": "/absent"})
        self.assert_refused(result, "run: conda install -c conda-forge kotlin")

    def test_the_persons_own_languages_flags_and_headers(self):
        def with_config(text, source):
            self.write("config/cardjudge/config.toml", text)
            environment = {"XDG_CONFIG_HOME": str(self.folder / "config")}
            return self.cardjudge(source, "--tests", "tests/2.in", env=environment)

        own = (
            '[languages.shell]\nendings = [".shell"]\ncompile = "cp {source} {program}"\nrun = '
            '["sh", "{program}"]'
        )
        for printed, code in (("4", 0), ("5", 1)):
            self.assert_exit(with_config(own, self.write("a b.shell", f"echo {printed}")), code)
        self.write_all(
            {
                "config/cardjudge/lib/v.h": "#define V 2",
                "a.c": '#include <v.h>\nint main() { printf("%d", V * W); }',
            }
        )
        self.assert_exit(with_config('include = ["lib"]\n[languages.c]\nflags = "-DW=2"', "a.c"), 0)
        faults = {
            "includes = []": "unknown key 'includes'",
            'template = "absent.cpp"': "does not exist",
            '[languages.x]\nendings = ".x"': "run is missing",
            '[languages.x]\nrun = "x {file}"': "unknown placeholder {file}",
        }
        for text, cause in faults.items():
            self.assert_refused(with_config(text, "a.c"), cause)
