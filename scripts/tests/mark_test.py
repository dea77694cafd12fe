"""Marking a made-up, untidy class."""

import csv
import os
import re

from cardjudge import testing
from cardjudge.testing import zipped

PROBLEM = """title = "Double <it>"
time_limit = 0.5
memory_limit = 64
checker = "check.py"
full_points = 10
[[group]]
name = "small"
tests = "small/*"
points = 30
scoring = "all"
[[group]]
name = "large"
tests = "large/*"
points = 70
"""
# Off by one earns 4 points of 10.
CHECKER = """import sys
got, wanted = (open(name).read().split() for name in sys.argv[2:4])
if got == [str(int(wanted[0]) + 1)]:
    print("points 4 off by one", file=sys.stderr)
    sys.exit(7)
sys.exit(got != wanted)
"""
RIGHT = "print(2 * int(input()))"
CPP = '#include <cstdio>\nint main() { long n; scanf("%ld", &n); printf("%ld", 2 * n); }'
CALLS = (
    '#include <cstdio>\n#include "twice.h"\nint main() { long n; scanf("%ld", &n); printf("%ld", '
    "twice(n)); }"
)
PARTS = {
    "src/main.cpp": CALLS,
    "include/twice.h": "long twice(long);",
    "src/twice.cpp": "long twice(long n) { return 2 * n; }",
}


def nested(depth):
    return zipped({"a.py": RIGHT} if depth == 1 else {"inner.zip": nested(depth - 1)})


# Each student's files, score, verdict and a part of the reason.
CLASS = {
    "loose": ({"loose.py": RIGHT}, "100", "AC", ""),
    "capitals": ({"capitals/MAIN.CPP": CPP}, "100", "AC", ""),
    "Ирина Ли": ({"Ирина Ли_123/задача.c": CPP.replace("cstdio", "stdio.h")}, "100", "AC", ""),
    "王芳": ({"王芳.zip": zipped({"hw/a.py": RIGHT, "__MACOSX/hw/._a.py": "\0"})}, "100", "AC", ""),
    "parts": ({f"parts/{name}": text for name, text in PARTS.items()}, "100", "AC", ""),
    "includes": (
        {
            "includes/a.cpp": CALLS.replace(".h", ".cpp"),
            "includes/twice.cpp": PARTS["src/twice.cpp"],
        },
        "100",
        "AC",
        "",
    ),
    "modules": (
        {"modules/run.py": "import util\nutil.go()", "modules/util.py": f"def go(): {RIGHT}"},
        "100",
        "AC",
        "",
    ),
    "report": (
        {"report/a.py": RIGHT, "report/report.pdf": "%PDF", "report/.git/x.py": "1"},
        "100",
        "AC",
        "",
    ),
    "both": ({"both/a.py": RIGHT, "both/a.zip": zipped({"a.py": RIGHT})}, "100", "AC", ""),
    "nested": ({"nested.zip": nested(3)}, "100", "AC", ""),
    "heapq": (
        {"heapq.py": "import heapq\nprint(heapq.nlargest(1, [2 * int(input())])[0])"},
        "100",
        "AC",
        "",
    ),
    "'=1+1": ({"=1+1.py": RIGHT}, "100", "AC", ""),
    "<img src=x>": ({"<img src=x>.py": "print('</script><img src=x>')"}, "0", "WA", "large/1"),
    "overflow": (
        {"overflow.cpp": CPP.replace('%ld", 2 * n', '%d", int(2 * n)')},
        "65",
        "WA",
        "large/2",
    ),
    "close": ({"close.py": RIGHT.replace("2 *", "1 + 2 *")}, "28", "PC", "(4 of 10) on"),
    "one_small": (
        {"one_small.py": "n = int(input()); print(2 * n + (n == 1))"},
        "70",
        "PC",
        "small/1",
    ),
    "slow": (
        {
            "slow.py": "import time\nn = int(input())\nwhile n > 10**9 and "
            "time.process_time() < 9: "
            "pass\nprint(2 * n)"
        },
        "65",
        "TLE",
        "Too slow",
    ),
    "hungry": ({"hungry.py": "x = b'x' * 99_000_000"}, "0", "MLE", "memory"),
    "crash": ({"crash.c": "int main() { return *(volatile int*)0; }"}, "0", "RE", "SIGSEGV"),
    "broken": ({"broken.cpp": "int main() { oops; }"}, "0", "CE", "broken.cpp:1"),
    "syntax": ({"syntax.py": "print 2"}, "0", "CE", "SyntaxError"),
    "pdf": ({"pdf.pdf": "%PDF"}, "", "JE", "only pdf.pdf"),
    "nothing": ({"nothing/.DS_Store": ""}, "0", "NP", "Nothing was handed in"),
    "empty": ({"empty.cpp": ""}, "0", "NP", "is empty"),
    "mixed": ({"mixed/a.cpp": CPP.replace("2 *", "3 *"), "mixed/a.py": RIGHT}, "100", "AC", ""),
    "two": (
        {
            "two/a.py": "n = int(input()); print(2 * n + (n == 1))",
            "two/b.py": "print(2 * int(input()) + 1)",
        },
        "",
        "JE",
        "a.py earns 70, b.py earns 28",
    ),
    "damaged": ({"damaged.zip": "no zip"}, "", "JE", "not a readable zip"),
    "outside": ({"outside.zip": zipped({"../a.py": RIGHT})}, "", "JE", "leads outside"),
    "deep": ({"deep.zip": nested(5)}, "", "JE", "4 deep"),
    "many": (
        {"many.zip": zipped(dict.fromkeys(map(str, range(20_001)), ""))},
        "",
        "JE",
        "20000 files",
    ),
}
CLASS["Ирина Ли_123"] = CLASS.pop("Ирина Ли")
if not testing.ALL_TESTS:  # These are costly, or other default tests have the same case.
    for student in ("many", "slow", "capitals", "includes", "mixed", "modules", "report"):
        del CLASS[student]
FILES = {name: text for files, *_ in CLASS.values() for name, text in files.items()}


class MarkTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_all({"p/problem.toml": PROBLEM, "p/check.py": CHECKER})
        for name, number in {
            "small/1": 1,
            "small/2": 5,
            "large/1": 10**6,
            "large/2": 10**10,
        }.items():
            self.write_all(
                {f"p/tests/{name}.in": f"{number}\n", f"p/tests/{name}.ans": f"{2 * number}\n"}
            )

    def mark(self, students, *options, code=0, **environment):
        self.assert_exit(
            self.cardjudge("mark", students, "p", "-o", "out", *options, env=environment), code
        )
        with open(self.folder / "out/marks.csv", encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def check_class(self, rows):
        self.assertEqual(list(rows[0])[:5], ["student", "score", "max_score", "verdict", "reason"])
        self.assertEqual(sorted(row["student"] for row in rows), sorted(CLASS))
        for row in rows:
            _, score, verdict, reason = CLASS[row["student"]]
            self.assertEqual(
                (row["score"], row["max_score"], row["verdict"]), (score, "100", verdict), row
            )
            self.assertIn(reason, row["reason"])

    @testing.needs("bwrap")
    def test_a_folder_in_the_sandbox(self):
        self.write_all({f"class/{name}": text for name, text in FILES.items()})
        self.check_class(self.mark("class", code=2))
        self.assertEqual(len(os.listdir(self.folder / "out/feedback")), len(CLASS))
        self.assertRegex(
            (self.folder / "out/feedback/overflow.txt").read_text(),
            r"(?s)65 of 100.*input:  10000000000\n +answer: 20000000000\n +output: ",
        )
        broken = (self.folder / "out/feedback/broken.txt").read_text()
        self.assertRegex(broken, r"(?s)Built with: [^\n]*\d+\.\d+.*oops")
        page = (self.folder / "out/index.html").read_text()
        self.assertEqual((page.count("<tr data-"), page.count("</script>")), (len(CLASS), 2))
        self.assertNotRegex(page, "<img|<it>")

    @testing.long_check
    def test_a_zip_of_the_folder_without_the_sandbox(self):
        self.write("hw.zip", zipped({f"class/{name}": text for name, text in FILES.items()}))
        self.check_class(self.mark("hw.zip", "--no-sandbox", code=2))

    @testing.long_check
    @testing.needs("javac", "bwrap")
    def test_several_java_files(self):
        main = "class A { public static void main(String[] a) { System.out.println(B.twice()); } }"
        other = (
            "public class B { static long twice() { return 2 * new "
            "java.util.Scanner(System.in).nextLong(); } }"
        )
        self.write_all({"class/x/a.java": main, "class/x/b.java": other})
        self.assertEqual(self.mark("class", "-t", "5", "-m", "256")[0]["score"], "100")

    def test_links_same_names_and_too_large_a_zip(self):
        self.write_all({"class/a.py": RIGHT, "class/a.pdf": "", "class/b/notes.txt": ""})
        (self.folder / "class/b/a.py").symlink_to("../a.py")
        # The size that it declares is refused before anything is unpacked.
        large = zipped({"a.py": "#" * 0x1234}).replace(b"\x34\x12\0\0", b"\x34\x12\0\x70")
        self.write("class/c.zip", large)
        rows = self.mark("class", "--no-sandbox", code=2)
        self.assertEqual(
            [(row["student"], row["score"]) for row in rows],
            [("a.pdf", "0"), ("a.py", "100"), ("b", "0"), ("c", "")],
        )
        self.assertIn("is a link", rows[2]["reason"])
        self.assertIn("512 MiB", rows[3]["reason"])

    def test_a_second_run_compiles_only_what_changed(self):
        log = self.folder / "log"
        compiler = self.write(
            "cxx", f'#!/bin/sh\necho "$@" >> {log}\nexec g++ "$@"', executable=True
        )
        self.write_all({"class/a.cpp": CPP, "class/b.cpp": CPP})
        self.mark("class", "--no-sandbox", CXX=str(compiler))
        log.unlink()
        self.write("class/b.cpp", CPP.replace("2 *", "3 *"))
        rows = self.mark("class", "--no-sandbox", CXX=str(compiler))
        self.assertEqual([row["score"] for row in rows], ["100", "0"])
        self.assertEqual(re.findall(r"(\w\.cpp).* -o ", log.read_text()), ["b.cpp"])

    def test_an_interruption_leaves_the_earlier_marks(self):
        self.write("class/a.py", RIGHT)
        self.mark("class", "--no-sandbox")
        before = (self.folder / "out/marks.csv").read_bytes()
        self.write("class/b.py", "import time; time.sleep(19)")
        call = (
            *testing.cardjudge_command(),
            "mark",
            "class",
            "p",
            "-o",
            "out",
            "--no-sandbox",
            "-t",
            "30",
        )
        with testing.in_terminal(*call, cwd=self.folder) as terminal:
            terminal.read_until("[1/2]")
            terminal.process.terminate()
            self.assertEqual(terminal.process.wait(15), -15)
        self.assertEqual((self.folder / "out/marks.csv").read_bytes(), before)

    def test_faults_that_are_no_students(self):
        self.write_all({"class/a.py": RIGHT, "class/b.pdf": "", "p/check.py": "exit(3)"})
        rows = self.mark("class", "--no-sandbox", code=2)
        self.assertEqual(
            [(row["verdict"], row["score"]) for row in rows], [("JE", ""), ("NP", "0")]
        )
        call = ("mark", "class", "p", "-o")
        self.write("mine/index.html", "mine")
        self.assert_refused(self.cardjudge(*call, "mine", "--no-sandbox"), "will not write over")
        self.write("bin/bwrap", "#!/bin/sh\necho no namespaces >&2; exit 1", executable=True)
        path = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        result = self.cardjudge(*call, "out", env=path)
        self.assert_refused(result, "cannot run here: no namespaces; ")
        self.assertIn("--no-sandbox", result.stderr)
        self.write("p/tests/3.in", "")
        self.assert_refused(self.cardjudge(*call, "out"), "3.in has no answer")
