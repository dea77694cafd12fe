"""Tests of the command line, and of the text and JSON reports."""

import json
import os
import re
import sys

from harness import JUDGE, JudgeTest, exact_only

from cardjudge.testing import in_terminal, require_tools, run


class CommandLineTest(JudgeTest):
    def test_comparison_options_reach_both_commands(self):
        self.write("t/1.ans", "Yes 100 2\n")
        cases = [
            ("Yes 100 2 \r\n", [], 0),
            ("Yes 100 2", ["--compare", "exact"], 1),
            ("Yes\n100 2", [], 1),
            ("Yes\n100 2", ["--compare=tokens"], 0),
            ("YES 100 2", [], 1),
            ("YES 100 2", ["--ignore-case"], 0),
            ("Yes 105 2", ["--float-relative-tolerance", "0.1"], 0),
            ("Yes 105 2", ["--float-absolute-tolerance", "0.1"], 1),
            ("Yes 100 2.4", ["--float-relative-tolerance", "0.1"], 1),
            ("Yes 105 2.4", ["--float-tolerance", "0.5"], 0),
            ("Yes inf nan", ["--float-absolute-tolerance", "1e300"], 1),
        ]
        for output, options, code in cases:
            self.write("output", output)
            self.assert_exit(self.judge("diff", *options, "t/1.ans", "output"), code)
            self.assert_exit(self.judge("diff", "t/1.ans", "-", *options, stdin=output), code)
            self.assert_exit(self.judge("run", *options, "t", "--", "cat", "output"), code)

    def test_wrong_calls(self):
        causes = {
            "": "judge run",
            "run t cat": "-- COMMAND",
            "run t --": "-- COMMAND",
            "run -- cat": "expected tests",
            "run -t 0 t -- cat": "--time-limit is '0'",
            "run -t 1s t -- cat": "--time-limit is '1s'",
            "run -t nan t -- cat": "--time-limit is 'nan'",
            "run -m -5 t -- cat": "--memory-limit is '-5'",
            "run -j 1.5 t -- cat": "whole number",
            "run t -j -- cat": "-j needs a value",
            "run --time 1 t -- cat": "unknown option --time",
            "run -x t -- cat": "unknown option -x",
            "run --compare fuzzy t -- cat": "lines, tokens or exact",
            "run --float-tolerance -1 t -- cat": "--float-tolerance is '-1'",
            "run --float-tolerance 1e6 t -- cat": "less than 1, such as 1e-6",
            "diff --float-relative-tolerance 1 t/1.ans t/1.ans": "less than 1",
            "run --checker true --ignore-case t -- cat": "no effect",
            "run --checker true --interactor true --protocol icpc t -- cat": "only one",
            "diff t/1.ans": "two files",
            "diff t/1.ans absent": "cannot read absent",
            "diff t/1.ans t": "cannot read t",
            "diff -j 2 t/1.ans t/1.ans": "for judge run",
        }
        for call, cause in causes.items():
            with self.subTest(call):
                self.assert_refused(self.judge(*call.split()), cause)

    def test_a_command_that_cannot_start_gets_one_message(self):
        for number in range(2, 30):
            self.write(f"t/{number}.in", "")
        self.write("here", "echo ok\n", executable=True)
        self.write("crlf", "#!/bin/sh\r\necho ok\r\n", executable=True)
        causes = {
            "absent": "no such command",
            "here": "did you mean ./here?",
            "./here": "no #! line",
            "./crlf": "CRLF",
            "t/1.in": "Permission denied",
        }
        for command, cause in causes.items():
            result = self.judge("run", "t", "--", command)
            self.assert_refused(result, cause)
            self.assertEqual(result.stdout, "")

    def test_fail_fast_reports_the_same_for_any_number_of_jobs(self):
        for number, text in enumerate(["sleep 0.2; echo ok", "echo no", "touch ran"], 1):
            self.write(f"t/{number}.in", text)
            self.write(f"t/{number}.ans", "ok")
        for jobs in ("1", "3"):
            tests = self.report("--fail-fast", "-j", jobs, "t", "--", "sh")
            self.assertEqual([test["verdict"] for test in tests], ["AC", "WA"])
            if jobs == "1":
                self.assertFalse((self.folder / "ran").exists())

    def test_tests_run_side_by_side(self):
        for mine, other in ("12", "21"):
            wait = f"for i in $(seq 300); do [ -e {other} ] && echo ok && exit; sleep 0.01; done"
            self.write(f"t/{mine}.in", f"touch {mine}; {wait}")
            self.write(f"t/{mine}.ans", "ok")
        self.assert_exit(self.judge("run", "-j", "2", "t", "--", "sh"), 0)


class ReportTest(JudgeTest):
    def test_the_json_format(self):
        result = self.judge("run", "--json", "report.json", "t", "--", "sh", "-c", "cat; exit 3")
        self.assertIn("RE  t/1", result.stdout)
        report = json.loads((self.folder / "report.json").read_text())
        for key in ("cpu_seconds", "wall_seconds", "memory_kib"):
            self.assertGreater(report["tests"][0].pop(key), 0)
        test = {"name": "t/1", "verdict": "RE", "exit_code": 3, "signal": None, "points": None}
        test["message"] = "ended with exit code 3"
        self.assertEqual(report, {"version": 1, "tests": [test], "summary": {"RE": 1}})

    def test_hostile_bytes_are_escaped_and_cut_short(self):
        self.write("t/1.in", b"\0\xff\x1b[2J\xc2\x9b" * 1000)
        solution = "tee /dev/stderr"
        self.assertIn(r"\x00\xff\x1b[2J\u009b", self.expect("WA", solution)["message"])
        text = self.judge("run", "t", "--", "sh", "-c", solution).stdout
        self.assertTrue(text.replace("\n", "").isprintable(), text)
        self.assertLess(len(text), 1000)

    def test_a_failure_shows_the_input_the_difference_and_standard_error(self):
        text = self.judge("run", "t", "--", "sh", "-c", "read x; echo oh; echo oops >&2").stdout
        self.assertEqual(
            re.sub(r" +[\d.]+ s +[\d.]+ MiB", "", text),
            'WA  t/1\n1 test: 1 WA\nt/1:\n    line 1, column 2: expected "ok", got "oh"\n'
            "    input:  question\n    stderr: oops\n",
        )

    def test_samples_come_first_and_only_one_failure_is_explained(self):
        self.write_all({"t/Sample-1.in": "easy\n", "t/Sample-1.ans": "ok\n"})
        call = ("--json", "r.json", "t", "--", "sh", "-c", "read x; echo oh")
        self.assertEqual(
            re.sub(r" +[\d.]+ s +[\d.]+ MiB", "", self.judge("run", *call).stdout),
            "WA  t/Sample-1\nWA  t/1\n2 tests: 2 WA\n"
            't/Sample-1:\n    line 1, column 2: expected "ok", got "oh"\n    input:  easy\n',
        )
        tests = json.loads((self.folder / "r.json").read_text())["tests"]
        self.assertEqual([test["name"] for test in tests], ["t/1", "t/Sample-1"])
        self.assertIn("input:  question", self.judge("run", "-v", *call).stdout)

    def test_extremes_are_shown_near_their_limits(self):
        busy = "import time\nx = b'x' * (60 << 20)\nwhile time.process_time() < 0.5: pass"
        for limits, shown in ((("-t0.9", "-m999"), "slowest:"), (("-t99", "-m99"), "hungriest:")):
            call = (JUDGE, "run", *limits, self.folder / "t", "--", sys.executable, "-c", busy)
            with in_terminal(*call) as terminal:
                self.assertEqual(re.findall("slowest:|hungriest:", terminal.read_until()), [shown])

    def test_a_terminal_gets_colour_and_progress(self):
        for no_colour in ("", "1"):
            call = (JUDGE, "run", self.folder / "t", "--", "echo", "ok")
            with in_terminal(*call, env={"NO_COLOR": no_colour}) as terminal:
                screen = terminal.read_until()
            self.assertEqual("\033[32mAC" in screen, not no_colour)
            self.assertIn("[0/1]", screen)

    def test_saved_output_stays_in_its_folder_and_replaces_no_test(self):
        self.write("t/2.in", "")
        self.write("t/2.out", "answer")
        self.judge("run", "--save-output", ".", "t", "--", "echo", "mine")
        self.assertEqual((self.folder / "t/2.out").read_text(), "answer")
        self.assertEqual((self.folder / "t/2.output").read_text(), "mine\n")
        run(JUDGE, "run", "--save-output", "s", "../t", "--", "cat", cwd=self.scratch)
        self.assertEqual((self.scratch / "s/__/t/1.output").read_text(), "question\n")

    def test_the_report_replaces_no_test_and_no_solution(self):
        self.write("mine.sh", "echo ok")
        self.write("other.in", "keep")
        (self.folder / "link").symlink_to("t/1.ans")
        for path in ("t/1.in", "link", "mine.sh", "other.in"):
            before = (self.folder / path).read_text()
            result = self.judge("run", "--json", path, "t", "--", "sh", "mine.sh")
            self.assert_refused(result, "will not write")
            self.assertEqual((self.folder / path).read_text(), before)

    def test_the_report_replaces_no_source_of_any_spelling(self):
        for suffix in (".cpp", ".py", ".h", ".java", ".sh", ".md", ".csv", ""):
            source = self.write(f"other{suffix}", "keep")
            result = self.judge("run", "--json", source, "t", "--", "cat")
            self.assert_refused(result, "will not write")
            self.assertEqual(source.read_text(), "keep")

    def test_a_report_that_cannot_be_written_is_an_error(self):
        self.assert_refused(self.judge("run", "--json", "no/r", "t", "--", "cat"), "cannot write")
        require_tools("/dev/full")
        self.assert_refused(self.judge("run", "--json=/dev/full", "t", "--", "cat"), "No space")

    def test_what_a_report_may_replace(self):
        for name, before in (("a.json", "any"), ("b.JSON", "any"), ("empty.txt", "")):
            path = self.write(name, before)
            for _ in range(2):
                self.assert_exit(self.judge("run", "--json", name, "t", "--", "echo", "ok"), 0)
                self.assertEqual(json.loads(path.read_text())["summary"], {"AC": 1})
        self.write("data/c.json", "keep")
        for use in (("--copy", "data"), ("--checker", "cat data/c.json")):
            result = self.judge("run", "--json", "data/c.json", *use, "t", "--", "cat")
            self.assert_refused(result, "will not write")

    def test_a_failed_write_leaves_the_earlier_report_whole(self):
        earlier = self.write("r.json", "earlier")
        call = 'ulimit -f 0; exec "$0" run --fresh-dir --json r.json t -- cat'
        self.assert_refused(run("sh", "-c", call, JUDGE, cwd=self.folder), "cannot write r.json")
        self.assertEqual(earlier.read_text(), "earlier")
        self.assertEqual(sorted(os.listdir(self.folder)), ["r.json", "scratch", "t"])


class EvidenceTest(JudgeTest):
    def text(self, solution, *options):
        return self.judge("run", *options, "t", "--", "sh", "-c", solution).stdout

    def test_both_ends_of_standard_error(self):
        solution = "echo first >&2; seq 100000 >&2; echo cause >&2; exit 1"
        self.assertRegex(self.text(solution), r"(?s)stderr: first.*\.\.\..*100000\n +cause\n")
        self.assertRegex(self.expect("RE", solution)["message"], r"stderr: first.*cause\\n$")

    def test_the_lines_around_a_difference_and_no_guess_at_their_input(self):
        numbers = range(1000, 31000)
        self.write("t/1.ans", "".join(f"{number}\n" for number in numbers))
        self.write("t/1.in", "".join(f"{number} seen\n" for number in numbers))
        text = self.text("sed -n 's/^30000 /7 /; s/ seen//p'")
        self.assertIn("input:  (too long to show in full: t/1.in)\n", text)
        self.assertRegex(text, r"answer: 28999 \| 29998\n.*\n +29001 \| 30000\n.*\n +29003 \|")
        self.assertRegex(text, r"output: 28999 \| 29998\n.*\n +29001 \| 7\n")
        self.assertIn("input:  1000 seen\n", self.text("echo 7"))
        self.write("t/1.in", "one line\n")
        self.assertIn("input:  one line", self.text("seq 1000 1005"))

    def test_hidden_bytes_are_named_only_with_a_failure(self):
        self.write("t/1.in", "\ufeff1\r\n")
        self.assertIn("byte order mark and has CRLF", self.text("echo no"))
        self.assertIn("byte order mark", self.expect("WA", "echo no")["message"])
        self.assertEqual(self.expect("AC", "echo ok")["message"], "")

    def test_a_near_miss_names_options_that_pass(self):
        cases = [
            ("2 5", "2.0000000001 5.000001", (), "--float-tolerance 1e-6"),
            ("0.5", "0.50003", ("--float-tolerance=1e-9",), "--float-tolerance 1e-4"),
            ("YES\n1 2", "Yes 1\n2", (), "--compare tokens --ignore-case"),
            ("1 2\n", "1  2", ("--compare=exact",), "--compare lines"),
            ("YES 1", "yes 2", (), ""),
            ("10000000000", "10000000001", (), ""),
            ("0.5", "0.6", (), ""),
        ]
        for answer, output, given, wanted in cases:
            self.write_all({"t/1.ans": answer, "t/1.in": output})
            message = self.expect("WA", "cat", *given)["message"]
            self.assertEqual(message.partition("; it would pass with ")[2], wanted, message)
            if wanted:
                self.expect("AC", "cat", *given, *wanted.split())

    def test_verbose_shows_an_accepted_test(self):
        text = self.text("echo ok; echo note >&2", "-v")
        self.assertIn("input:  question\n    output: ok\n    stderr: note\n", text)


class CallerTest(JudgeTest):
    def test_details_give_the_cause_apart_from_standard_error(self):
        test = self.expect("RE", "echo ho; echo oops >&2; exit 3", "--details")
        self.assertEqual((test["cause"], test["stderr"]), ("ended with exit code 3", "oops\n"))
        self.assertIn("question", test["evidence"])
        self.assertNotIn("cause", self.expect("RE", "exit 3"))

    def test_details_tell_a_command_that_cannot_start(self):
        self.write("text", "no program", executable=True)
        result = self.judge("run", "--details", "--json", "-", "t", "--", "./text")
        self.assert_refused(result, "cannot start")
        self.assertTrue(json.loads(result.stdout)["cannot_start"])

    def test_a_runtimes_word_for_no_memory_turns_only_a_failure_into_mle(self):
        option = "--out-of-memory-text=NoRoom"
        self.expect("MLE", "echo NoRoom >&2; exit 1", option)
        self.expect("AC", "echo NoRoom >&2; echo ok", option)
        self.expect("RE", "echo NoRoom >&2; exit 1")

    def test_own_streams_reach_the_command(self):
        call = ("run", "--own-streams", "--json", "r.json", "t", "--", "cat")
        self.assertEqual(self.judge(*call, stdin="from the caller").stdout, "from the caller")

    @exact_only
    def test_a_relay_tells_a_signal_from_an_exit_code(self):
        for code, ends in (("kill -SEGV $$", (None, 11)), ("exit 139", (139, None))):
            test = self.expect("RE", [JUDGE, "relay", "sh", "-c", code], "--relayed-end")
            self.assertEqual((test["exit_code"], test["signal"]), ends)
        self.expect("JE", "exit 1", "--relayed-end")
