"""What the judge says about a failure, as text and as the keys of --details."""

import json
import re

from harness import JUDGE, JudgeTest

from cardjudge.testing import in_terminal

RIGHT_OUTPUT = "its output was right, but a program must end with exit code 0"


class EvidenceTest(JudgeTest):
    def test_each_part_has_its_own_key(self):
        self.write("t/1.in", "question\r\n")
        test = self.expect("WA", "read x; echo OK; echo hm >&2", "--details")
        parts = {
            "cause": 'line 1, column 1: expected "ok", got "OK"',
            "notes": ["the input has CRLF line endings, which can trip scanf, cin and getline"],
            "advice": ["it would pass with --ignore-case"],
            "excerpts": "    input:  question\\r\n",
            "stderr_excerpt": "    stderr: hm\n",
        }
        self.assertEqual({key: test[key] for key in parts}, parts)
        remarks = [test["cause"], *test["notes"], *test["advice"]]
        self.assertEqual(test["message"], "; ".join(remarks))
        lines = "".join(f"    {remark}\n" for remark in remarks)
        self.assertEqual(test["evidence"], lines + test["excerpts"] + test["stderr_excerpt"])

    def test_the_report_names_the_test_that_is_explained(self):
        def explained(*command):
            report = self.judge("run", "--details", "--json", "-", "t", "--", *command).stdout
            return json.loads(report)["explained"]

        self.write_all({"t/2.in": "tiny", "t/2.ans": "ok", "t/3.in": ""})
        self.assertEqual((explained("cat"), explained("echo", "ok")), (1, None))
        self.write_all({"t/sample.in": "the longest of them", "t/sample.ans": "ok"})
        self.assertEqual(explained("cat"), 3)

    def test_an_input_that_is_not_shown_in_full_is_named(self):
        remark = "(too long to show in full: t/1.in)\n"
        for text, output, expected in (
            ("x\n" * 3, "no", "    input:  x\n            x\n            x\n"),
            (
                "x\n" * 99,
                "no",
                f"    input:  x\n            x\n            x\n            {remark}",
            ),
            ("x" * 999, "no", f"    input:  {'x' * 157}...\n            {remark}"),
            ("x\n" * 99, "ok; echo more", f"    input:  {remark}"),
        ):
            self.write("t/1.in", text)
            test = self.expect("WA", f"echo {output}", "--details")
            self.assertEqual(test["excerpts"], expected + test["output_excerpt"])

    def test_standard_error_keeps_the_end_of_a_long_line_and_spends_no_room_on_blank_lines(self):
        self.write("errors", f"{'я' * 200}: the cause\n" + "line\n\n" * 11)
        test = self.expect("WA", f"cat {self.folder}/errors >&2", "--details")
        first, *rest = test["stderr_excerpt"].splitlines()
        self.assertRegex(first, r"^    stderr: я+\.\.\.я+: the cause$")
        self.assertEqual(list(map(str.strip, rest)), ["line"] * 11)

    def test_a_right_output_before_a_wrong_exit_code(self):
        checker = ("--checker", "sh -c 'cmp -s $1 $2'")
        for options in ((), checker):
            test = self.expect("RE", "read x; echo ok; exit 3", "--details", *options)
            self.assertEqual(test["message"], f"ended with exit code 3; {RIGHT_OUTPUT}")
            self.assertTrue(test["output_was_right"])
            for solution in ("read x; echo no; exit 3", "read x; exit 3"):
                test = self.expect("RE", solution, *options)
                self.assertEqual(test["message"], "ended with exit code 3")

    def test_the_place_where_an_unfinished_output_stops(self):
        self.write_all({"t/1.ans": "1\n2\n3\n4\n5\n", "t/2.in": "", "t/2.ans": "1\n"})
        expected = (
            '    the output until then: line 5, column 1: expected "5", got the end of the output\n'
            "    answer: 3 | 3\n            4 | 4\n            5 | 5\n"
            "    output: 3 | 3\n            4 | 4\n"
        )
        for solution, excerpt in (
            ("seq 4; exit 1", expected),
            ("seq 5; exit 1", ""),
            ("seq 4", ""),
        ):
            call = ("run", "--details", "--json", "-", "-j2", "t", "--", "sh", "-c", solution)
            test = json.loads(self.judge(*call).stdout)["tests"][0]
            self.assertEqual(test["unfinished_excerpt"], excerpt)

    def test_a_missing_final_newline_changes_no_message(self):
        for answer, output in (("7", "7\ndebug"), ("7\n8", "7"), ("7 8", "7"), ("7", "7 8")):
            said = set()
            for answer_end, output_end in ("", ""), ("", "\n"), ("\n", ""), ("\n", "\n"):
                self.write_all({"answer": answer + answer_end, "output": output + output_end})
                said.add(self.judge("diff", "answer", "output").stdout)
            self.assertEqual(len(said), 1, said)
        self.write_all({"answer": "7", "output": "7\ndebug\n"})
        self.assertEqual(
            self.judge("diff", "answer", "output").stdout,
            'WA line 2, column 1: expected the end of the output, got "debug"\n',
        )


class ScreenTest(JudgeTest):
    """The terminal has 24 rows."""

    def listed(self, count, *options, on_terminal=True):
        self.write_all({f"u/{n}.{end}": f"{n}\n" for n in range(count) for end in ("in", "ans")})
        call = ("run", *options, "u", "--", "sed", "s/^7$/x/")
        if on_terminal:
            with in_terminal(JUDGE, *call, cwd=self.folder, env={"NO_COLOR": "1"}) as terminal:
                shown = terminal.read_until()
        else:
            shown = self.judge(*call).stdout
        return len(re.findall(r"(?:AC|WA)  u/", shown)), re.search(r"\d+ tests: .*", shown)[0]

    def test_only_failures_are_listed_if_the_tests_do_not_fit(self):
        self.assertEqual(self.listed(21)[0], 21)
        rows, summary = self.listed(22)
        self.assertEqual(rows, 1)
        self.assertRegex(summary, r"^22 tests: 21 AC, 1 WA; at most [\d.]+ s and [\d.]+ MiB$")

    def test_a_pipe_and_verbose_get_every_test(self):
        self.assertEqual(self.listed(30, on_terminal=False), (30, "30 tests: 29 AC, 1 WA"))
        self.assertEqual(self.listed(30, "-v")[0], 30)
