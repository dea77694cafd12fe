"""The loop of a round: a source on the tests near it, --watch, add and listen."""

import http.client
import json
import tomllib

from cardjudge import testing

LIMITS = 'title = "x"\ntime_limit = 1\nmemory_limit = 64\n'


class SourceTest(testing.FolderTest):
    def test_the_tests_near_it(self):
        self.write("p/a.py", "print(1)")
        for folder in ("p", "p/samples", "p/test", "p/tests"):
            self.write_all({f"{folder}/1.in": "", f"{folder}/1.ans": "1"})
            result = self.cardjudge("p/a.py")
            self.assertRegex(result.stdout, rf"\AAC  {folder}/1 .*\n1 test")
        self.assertIn("the tests are in p/tests: p/1.in, p/samples, p/test\n", result.stderr)

    def test_a_bare_run_judges_the_problem_here(self):
        self.write_all({"problem.toml": LIMITS, "solution.py": "", "1.in": "", "1.ans": "1"})
        self.write("b.py", "print(1)")
        result = self.cardjudge("run")
        self.assert_exit(result, 1)
        self.assertIn("1 test: 1 WA", result.stdout)
        self.assert_exit(self.cardjudge("run", "--solution", "b.py"), 0)

    def test_topcoder_refuses_other_languages_by_name(self):
        for name, cause in (("a.py", "not in python"), ("a.cs", "not in .cs")):
            call = ("run", "bridgepts", "--topcoder", "--solution", self.write(name, ""))
            self.assert_refused(self.cardjudge(*call), cause)

    def test_watch_sees_a_module_in_a_subfolder(self):
        self.write_all({"a.py": "import lib.deep.v", "lib/deep/v.py": "", "1.in": "", "1.ans": "1"})
        call = (*testing.cardjudge_command(), "a.py", "--watch")
        with testing.in_terminal(*call, cwd=self.folder) as terminal:
            self.assertIn("1 WA", terminal.read_until("Ctrl-C"))
            self.write("lib/deep/v.py", "print(1)")
            self.assertIn("1 AC", terminal.read_until("1 AC"))

    def test_settings_without_a_title_serve_a_whole_round(self):
        self.write_all({"a.py": "print('Yes')", "a1.in": "", "a1.ans": "YES"})
        self.write_all({"b.py": "", "b1.in": "", "b1.ans": "7"})
        self.assert_exit(self.cardjudge("a.py"), 1)
        self.write("problem.toml", "ignore_case = true")
        self.assertIn("1 test: 1 AC", self.cardjudge("a.py").stdout)
        self.assert_exit(self.cardjudge("a.py", "--checker", "false"), 1)
        self.write("problem.toml", 'title = "A"\nignore_case = true')
        self.assertIn("2 tests: 1 AC, 1 WA", self.cardjudge("a.py").stdout)

    def test_flags_win_over_the_problem_beside_it(self):
        self.write_all({"a.py": "print(1.1)", "1.in": "", "1.ans": "1"})
        self.write("problem.toml", LIMITS + "float_tolerance = 0.2")
        self.assert_exit(self.cardjudge("run", "a.py"), 0)
        self.assert_exit(self.cardjudge("run", "a.py", "--float-tolerance", "0.01"), 1)
        for kind in ("absolute", "relative"):
            self.assert_exit(self.cardjudge("a.py", f"--float-{kind}-tolerance", "0.01"), 1)

    def test_wrong_calls(self):
        self.write("a.py", "")
        self.assert_refused(self.cardjudge("rnu"), "no command and no file")
        self.assert_refused(self.cardjudge("absent.cpp"), "no such file")
        self.assert_refused(self.cardjudge("a.py"), "no tests in")
        self.assert_refused(self.cardjudge("a.py", "--language", "cobol"), "unknown language")

    def test_every_option_has_its_help(self):
        for command in (
            "run",
            "stress",
            "bundle",
            "export",
            "new",
            "generate",
            "listen",
            "add",
            "mark",
            "match",
        ):
            text = self.cardjudge(command, "--help").stdout.split("\nexamples:")[0]
            self.assertIn(f"usage: cardjudge {command}", text)
            self.assertNotRegex(text, r"(?m)^  -\S+(?:,? [^ \n]+)*\n(?! {4})")

    def test_watch_follows_the_source_its_headers_and_the_tests(self):
        self.write_all({"tests/1.in": "", "tests/1.ans": "1", "lib/v.h": "#define V oops\n"})
        source = '#include "lib/v.h"\nint main() { printf("%d", V); }'
        self.write("a.c", source)
        with testing.in_terminal(
            *testing.cardjudge_command(), "a.c", "--watch", cwd=self.folder
        ) as terminal:
            self.assertRegex(terminal.read_until("Ctrl-C"), r"(?s)CE.*\x1b\[01;31m.{0,9}error")
            changes = [
                ("lib/v.h", "#define V 1\n", "1 test: 1 AC"),
                ("tests/2.in", "", "2 tests: 1 AC, 1 NA"),
                ("a.c", source.replace("V)", "2)"), "2 tests: 1 WA, 1 NA"),
            ]
            for name, text, summary in changes:
                self.write(name, text)
                self.assertIn(summary, terminal.read_until(summary))

    def test_add(self):
        self.assert_exit(self.cardjudge("add", stdin="1 2\n---\n3\n"), 0)
        self.write_all({"tests/7.ans": "mine", "found.in": "4", "found.ans": "5"})
        self.assert_exit(self.cardjudge("add", "found.in"), 0)
        with testing.in_terminal(*testing.cardjudge_command(), "add", cwd=self.folder) as terminal:
            terminal.read_until("Paste the input")
            terminal.type("---\n\x04")
            terminal.read_until("Paste the answer")
            terminal.type("6\n\x04")
            self.assertEqual(terminal.process.wait(), 0)
        saved = {path.name: path.read_text() for path in (self.folder / "tests").iterdir()}
        expected = {"1.in": "1 2\n", "1.ans": "3\n", "7.ans": "mine", "8.in": "4", "8.ans": "5"}
        self.assertEqual(saved, expected | {"9.in": "---\n", "9.ans": "6\n"})
        self.assert_refused(self.cardjudge("add", stdin="---\n---\n"), "one line of ---")

    def test_add_saves_no_copy(self):
        self.write_all({"tests/1.in": "1 2 \r\n", "tests/1.ans": "3", "tests/2.in": "4\n"})
        known = "tests/1.in already has this input"
        self.assert_refused(self.cardjudge("add", stdin="1 2\n---\n3\n"), known)
        self.assert_refused(self.cardjudge("add", stdin="1 2\n---\n4\n"), "with another answer")
        self.assert_exit(self.cardjudge("add", stdin="4\n---\n5\n"), 0)

    def test_what_stress_saved_is_judged_only_if_named(self):
        self.write_all({"a.py": "print(1)", "stress-b-5.in": "", "stress-b-5.ans": "2"})
        self.assert_refused(self.cardjudge("a.py"), "as in: cardjudge a.py stress-b-5.in")
        self.assert_exit(self.cardjudge("a.py", "stress-b-5.in"), 1)
        self.write_all({"a1.in": "", "a1.ans": "1"})
        result = self.cardjudge("a.py")
        self.assert_exit(result, 0)
        self.assertIn("1 of the 2 tests; of the others, stress saved stress-b-5.in", result.stdout)
        self.write_all({"tests/stress-b-5.in": "", "tests/stress-b-5.ans": "2"})
        self.assert_exit(self.cardjudge("a.py"), 1)

    def test_the_first_test_of_a_source_in_a_round_is_named_after_it(self):
        self.write_all({"a.py": "", "b.py": "", "a1.in": "1", "a1.ans": "1"})
        self.write_all({"stress-b-5.in": "1", "stress-b-5.ans": "2"})
        self.assertIn("added b_1.in", self.cardjudge("add", "stress-b-5.in").stdout)
        self.assert_refused(self.cardjudge("add", "stress-b-5.in"), "b_1.in already has")


class ListenTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_all(
            {
                "config/cardjudge/config.toml": 'template = "t.py"',
                "config/cardjudge/t.py": "print(1)",
            }
        )
        self.here = self.folder / "a/b"
        self.here.mkdir(parents=True)
        environment = {"XDG_CONFIG_HOME": str(self.folder / "config")}
        call = (*testing.cardjudge_command(), "listen", "--port", "0", "--once")
        self.terminal = self.enterContext(
            testing.in_terminal(*call, env=environment, cwd=self.here)
        )
        self.port = int(self.terminal.read_until(";").split("port ")[1].split(";")[0])

    def post(self, fields, **headers):
        usual = {"name": "A", "url": "u", "timeLimit": 1500, "memoryLimit": 64, "tests": []}
        body = fields if isinstance(fields, bytes) else json.dumps(usual | fields).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request("POST", "/", body, {"Content-Type": "application/json"} | headers)
        return connection.getresponse().status

    def test_a_contest(self):
        batch = {"batch": {"id": "x", "size": 4}}
        tests = [{"input": "я \r\n", "output": "1"}]
        named = {"input": {"type": "file", "fileName": "in.txt"}, "output": {"type": "stdout"}}
        for fields in ({"name": 'Б. "Да"/нет\n', "tests": tests}, {"name": "../.."}, named, {}):
            self.assertEqual(self.post(fields | batch, Origin="chrome-extension://x"), 200)
        self.assertEqual(self.terminal.process.wait(), 0)
        self.assertEqual(
            {path.name for path in self.here.iterdir()}, {"Б-Да-нет", "problem", "A", "A-2"}
        )
        self.assertEqual((self.here / "Б-Да-нет/tests/1.in").read_bytes(), "я \r\n".encode())
        settings = tomllib.loads((self.here / "A/problem.toml").read_text())
        self.assertEqual(
            settings,
            {
                "title": "A",
                "url": "u",
                "time_limit": 1.5,
                "memory_limit": 64,
                "input_file": "in.txt",
            },
        )
        self.assert_exit(self.cardjudge("a/b/Б-Да-нет/solution.py"), 0)

    def test_an_interactive_problem_is_not_judged_without_an_interactor(self):
        self.post({"interactive": True, "tests": [{"input": "1", "output": "1"}]})
        self.assertEqual(self.terminal.process.wait(), 0)
        for call in (["run"], ["generate"], ["export", "-o", "p"], ["mark", "a/b/A", "-o", "m"]):
            self.assert_refused(self.cardjudge(*call, "a/b/A"), "'Writing an interactor' in ")
        self.assert_exit(self.cardjudge("a/b/A/solution.py", "--interactor", "true"), 0)

    def test_limits_that_are_missing_or_meaningless_get_ours_and_a_note(self):
        for value in (None, 0, "1", -1, float("nan")):
            fields = {"timeLimit": value, "memoryLimit": value, "batch": {"id": "x", "size": 5}}
            self.assertEqual(self.post(fields), 200)
        told = self.terminal.read_until()
        self.assertEqual(told.count("2 s, 256 MiB; the site gave no usable time limit"), 5)

    def test_refusals_leave_nothing_and_it_goes_on(self):
        malformed = [
            b"{",
            b"[]",
            b"[" * 99999,
            {"name": 7},
            {"tests": [{"input": 1}]},
            {"name": "\ud800"},
        ]
        for fields in [*malformed, {"input": {"type": "file", "fileName": "../x"}}]:
            self.assertEqual(self.post(fields), 400)
        self.assertEqual(self.post({}, Origin="https://example.org"), 403)
        self.assertEqual(self.post({}, **{"Content-Type": "text/plain"}), 415)
        self.assertEqual(self.post(b"", **{"Content-Length": str(65 << 20)}), 413)
        self.assertEqual(list(self.here.iterdir()), [])
        self.assertEqual(self.post({}), 200)
        self.assertEqual(self.terminal.read_until().count("refused a post"), 10)
