import csv
import json
import sys
from xml.etree import ElementTree

from cardjudge import testing
from cardjudge.base.errors import UserError
from cardjudge.base.options import Options
from cardjudge.base.places import ROOT
from cardjudge.problem.manifest import read_manifest

ECHO_C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", abs(n)); }'
ECHO_CPP = "#include <cstdio>\nint main() { std::putchar(std::getchar()); }"
GLOBAL_COUNTERS = """#include <cstdio>
#include <cstdlib>
#include <vector>
int lengths[4], points;
struct BridgePts {
  int pointValue(std::vector<int> hand) {
    puts("debugging");
    for (int c : hand) ++lengths[--c / 13], points += c % 13 == 0 ? 4 : c % 13 > 9 ? c % 13 - 9 : 0;
    for (int n : lengths) points += n < 3 ? 3 - n : 0;
    return points;
  }
};
int main() { return 1; }
"""


class SolutionsTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        for number in "12":
            self.write(f"t/{number}.in", number)
            self.write(f"t/{number}.ans", number)

    def judge(self, *arguments, **environment):
        return self.script("judge.py", "--tests", "t", "--solution", *arguments, env=environment)

    def test_our_own_problems(self):
        result = self.script(
            "judge.py", "bridgepts", ROOT / "problems/conway_topswop/", "--json", "-"
        )
        self.assert_exit(result, 0)
        names = {test["name"].split("testdata/")[1] for test in json.loads(result.stdout)["tests"]}
        self.assertLessEqual({"bridgepts/void", "conway_topswop/sample"}, names)

    def test_a_full_pass_ends_with_the_count_of_all_the_tests(self):
        solution = ROOT / "problems/bridgepts/solution.cpp"
        result = self.script("judge.py", "bridgepts", "--solution", solution)
        self.assert_exit(result, 0)
        count = len(list((ROOT / "testdata/bridgepts").rglob("*.in")))
        self.assertIn(f"{count} tests: {count} AC", result.stdout.splitlines()[-1])

    @testing.long_check
    def test_a_terminal_gets_a_line_for_each_problem_and_the_failures(self):
        call = (sys.executable, ROOT / "scripts/judge.py", "bridgepts", "blackjack_odds")
        self.assert_exit(testing.run(*call), 0)  # So that nothing is left to build.
        with testing.in_terminal(*call, env={"NO_COLOR": "1"}) as terminal:
            lines = terminal.read_until().splitlines()
        self.assertEqual(len(lines), 4, lines)
        self.assertRegex(lines[0], r"^bridgepts +solution.cpp (\d+) of \1 AC  main.cpp (\d+) of \2")
        with testing.in_terminal(*call, "-m", "0.01", env={"NO_COLOR": "1"}) as terminal:
            shown = terminal.read_until()
        self.assertRegex(shown, r"MLE bridgepts/main.cpp on \S*bridgepts/sample and \d+ more\n")
        self.assertEqual(shown.count("used more than"), 1, shown)

    @testing.long_check
    def test_a_topcoder_class_gets_a_new_process_for_each_case(self):
        for change, verdict in (
            (("", ""), "AC"),
            (("3 - n", "2 - n"), "WA"),
            (("puts(", "abort(), puts("), "RE"),
        ):
            source = self.write("BridgePts.cpp", GLOBAL_COUNTERS.replace(*change))
            result = self.script("judge.py", "bridgepts", "--topcoder", "--solution", source)
            self.assert_exit(result, int(verdict != "AC"))
            self.assertRegex(result.stdout, rf"{verdict} .*/random")
        for name in ("BridgePts.cpp", "BridgePts.h"):
            source = self.write(name, GLOBAL_COUNTERS.replace("main", "other"))
            self.assertIn("give --topcoder", self.script("judge.py", "bridgepts", source).stderr)
        self.assert_refused(self.script("judge.py", "cheshire_cat", "--topcoder"), "no TopCoder")

    def test_a_class_gets_a_table_csv_and_junit(self):
        sources = {
            "old.c": ECHO_C,
            "=cmd|'x'.py": "print(1)",
            'a,"b"<&\x01.py': "import sys; sys.exit('\\0\\x1b]]>')",
            "broken.cpp": "int main() { return oops; }",
            "syntax.py": "print(",
        }
        for name, text in sources.items():
            self.write(name, text)
        result = self.judge(*sources, "--csv", "marks.csv", "--junit", "marks.xml")
        self.assert_exit(result, 1)
        verdicts = ["AC", "WA", "RE", "CE", "CE"]
        self.assertEqual([line.split()[1] for line in result.stdout.splitlines()[1:]], verdicts)

        with open(self.folder / "marks.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([row["verdict"] for row in rows], verdicts)
        self.assertEqual(
            [row["solution"] for row in rows[1:3]], ["'=cmd|'x'.py", 'a,"b"<&\\x01.py']
        )
        self.assertEqual([rows[1][key] for key in ("passed", "t/1", "t/2")], ["1", "AC", "WA"])

        root = ElementTree.parse(self.folder / "marks.xml").getroot()
        self.assertEqual((root.get("tests"), root.get("failures")), ("8", "5"))
        self.assertIn("oops", root[3].find("testcase/failure").text)

    def test_a_compile_error_is_ce(self):
        result = self.judge(self.write("a.cpp", '#include "absent.h"'))
        self.assert_exit(result, 1)
        self.assertRegex(result.stdout, r"CE  a.cpp\n.*absent.h")

    def test_one_file_that_cannot_start_costs_only_its_row(self):
        self.write_all(
            {"a.py": "import heapq, mine\nprint(heapq.nlargest(1, [mine.n])[0])", "report.pdf": ""}
        )
        self.write_all({"heapq.py": "print(7)", "mine.py": "n = input()"})
        self.write("noshebang", "echo 1", executable=True)
        result = self.judge("noshebang", "report.pdf", "a.py")
        self.assert_exit(result, 1)
        rows = [line.split()[1:4] for line in result.stdout.splitlines()[1:]]
        self.assertEqual(rows, [["CE", "0", "2"], ["CE", "0", "2"], ["AC", "2", "2"]])

    def test_each_program_has_its_row(self):
        self.assert_exit(self.script("judge.py", "bridgepts", "musala_stocks", "--csv", "m"), 0)
        rows = [line.split(",")[:4] for line in (self.folder / "m").read_text().splitlines()[1:]]
        expected = []
        for name in ("bridgepts", "musala_stocks"):
            count = str(len(list((ROOT / "testdata" / name).rglob("*.in"))))
            for source in ("solution.cpp", "main.cpp"):
                expected.append([f"{name}/{source}", "AC", count, count])
        self.assertEqual(rows, expected)

    def test_a_setters_problem_with_both_programs(self):
        self.write("problem.toml", 'title = "x"\ntime_limit = 2\nmemory_limit = 256\n')
        self.write_all({"solution.py": "print(1)", "main.cpp": ECHO_CPP})
        for options in ((), ("--debug",)):
            result = self.cardjudge("run", *options)
            self.assert_exit(result, 1)
            self.assertIn("\nWA  solution.py on ./t/2\n", result.stdout)
            self.assertIn("2 tests: 2 AC", result.stdout)

    def test_a_zip_of_tests(self):
        self.write(
            "t.zip", testing.zipped({"in/a.txt": "1", "out/a.txt": "1", "__MACOSX/1.in": ""})
        )
        self.write("bad.zip", testing.zipped({"../1.in": "1"}))
        call = ("judge.py", "--solution", self.write("a.py", "print(1)"), "--tests")
        self.assertRegex(
            self.script(*call, "t.zip").stdout, r"\AAC  t.zip/in/a.txt .*\n1 test: 1 AC"
        )
        self.assert_refused(self.script(*call, "bad.zip"), "leads outside")

    def test_a_test_in_a_zip_runs_again_by_its_name(self):
        tests = {"t/1.in": "", "t/1.ans": "1", "t/2.in": "", "t/2.ans": "2"}
        self.write_all({"a.py": "print(1)", "all.zip": testing.zipped(tests)})
        self.write("far/notes", "")
        for words in (
            ["all.zip/t/2"],
            ["all.zip", "all.zip/t/2.in"],
            ["--tests", "all.zip", "all.zip/t/2"],
        ):
            result = self.cardjudge("a.py", *words)
            self.assertRegex(result.stdout, r"\AWA  all.zip/t/2 .*\n1 test: 1 WA")
        call = (*testing.cardjudge_command(), "../a.py")
        for word in (self.folder / "all.zip", "../all.zip/t/2"):
            result = testing.run(*call, word, cwd=self.folder / "far")
            self.assertIn("\n../all.zip/t/2:\n", result.stdout)
        for name in ("t/3", "../all.zip"):
            result = self.cardjudge("a.py", f"all.zip/{name}")
            self.assert_refused(result, f"all.zip has no test named {name}")

    def test_a_report_replaces_an_earlier_one_but_nothing_that_the_run_reads(self):
        self.write_all(
            {
                "a.c": 'int main() { printf("%d",\n#include "v.csv"\n); }',
                "v.csv": "1",
                "c.json": "#!/bin/sh\n",
            }
        )
        for kind in ("--csv", "--json", "--junit", "--csv"):
            self.assert_exit(self.judge("a.c", kind, "report.txt"), 1)
        self.assert_refused(self.judge("a.c", "--csv", "v.csv"), "will not write over v.csv")
        self.assert_refused(
            self.judge("a.c", "--checker", "sh c.json", "--json", "c.json"), "will not"
        )
        self.assertEqual((self.folder / "v.csv").read_text(), "1")

    def test_sanitizers_turn_static_linking_off(self):
        self.assert_exit(self.judge(self.write("a.c", ECHO_C), CFLAGS="-fsanitize=address"), 0)

    def test_the_judges_options_are_passed_on(self):
        self.write("a.py", "print(1.5)")
        self.assert_exit(self.judge("a.py", "--float-absolute-tolerance", "0.5"), 0)
        self.assert_exit(self.judge("a.py", "--checker", self.write("check.py", "pass")), 0)
        self.assert_exit(self.judge("a.py", "--checker", self.write("check.py", "exit(3)")), 2)
        self.assert_refused(self.judge("a.py", "-t", "soon"), "--time-limit is 'soon'")

    def test_bad_input_gets_one_line(self):
        self.write("a.cpp", "int main() {}")
        self.write("Main.hs", "")
        self.assert_refused(self.script("judge.py", "poker"), "unknown problem 'poker'")
        self.assert_refused(self.script("judge.py", "--solution", "a.cpp"), "needs one PROBLEM")
        self.assert_refused(self.judge("absent.py"), "no such file")
        self.assert_refused(self.judge("Main.hs"), "expected an executable, or a source")
        self.assert_refused(self.judge("a.cpp", CXX="no-such-compiler"), "no-such-compiler")
        self.assert_refused(self.judge("a.cpp", "--csv", "no/marks.csv"), "cannot write")
        for precious in ("a.cpp", "t/1.ans"):
            self.assert_refused(self.judge("a.cpp", "--junit", precious), "will not write over")

    def test_a_report_replaces_no_source_of_any_spelling(self):
        self.write("a.py", "print(1)")
        for suffix in (".c", ".cpp", ".cc", ".cxx", ".c++", ".C", ".h", ".hpp", ".py", ".py3"):
            source = self.write(f"other{suffix}", "keep")
            self.assert_refused(self.judge("a.py", "--csv", source), "will not write over")
            self.assertEqual(source.read_text(), "keep")


class ManifestTest(testing.FolderTest):
    VALID = 'title = "x"\ntime_limit = 1.5\nmemory_limit = 64\n'

    def test_a_file_saved_by_notepad(self):
        text = "\ufeff" + (self.VALID + 'compare = "exact"\n').replace("\n", "\r\n")
        manifest = read_manifest(self.write("p/problem.toml", text))
        self.assertEqual(manifest.title, "x")
        self.assertEqual(manifest.options, Options(1.5, memory_limit=64, compare="exact"))

    def test_faults_are_named(self):
        causes = {
            self.VALID + "timelimit = 1": "unknown key 'timelimit'",
            self.VALID + 'compare = "fuzzy"': "compare is 'fuzzy'",
            self.VALID + "float_tolerance = nan": "float_tolerance is nan",
            self.VALID + "float_tolerance = 1e6": "less than 1, such as 1e-6",
            self.VALID.replace("1.5", "true"): "time_limit is True",
            self.VALID.replace("64", '"64"'): "memory_limit is '64'",
            'ignore_case = "yes"': "ignore_case is 'yes'; expected true or false",
            'ignore_case = true\nchecker = "c.py"': "ignore_case would have no effect",
            self.VALID + 'checker = "absent.cpp"': "the checker .* does not exist",
            self.VALID + "full_points = 5": "full_points would have no effect",
            self.VALID + 'input_file = "a/b"': "input_file is 'a/b'",
            self.VALID + "[generate]\na = 7": "a is 7",
            self.VALID + '[generate]\n"../a" = ""': "no test's name",
            self.VALID + '[[group]]\nname = "a"\ntests = "*"': "group 1: points is missing",
            self.VALID + "[[group]]\npoint = 1": "group 1: unknown key 'point'",
            "title = \n": "line 1",
            self.VALID.encode("utf-16"): "encoding",
        }
        for text, cause in causes.items():
            with self.assertRaisesRegex(UserError, f"problem.toml: .*{cause}"):
                read_manifest(self.write("p/problem.toml", text))
