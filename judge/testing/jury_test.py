"""Tests of checkers and interactors, under the testlib and ICPC protocols."""

import shlex
import sys
import time

from harness import ESCAPING, MISBEHAVE, NEVER_STOPPED_SECONDS, JudgeTest

from cardjudge.base.places import ROOT
from cardjudge.testing import needs


def shell(text):
    """Return a checker or interactor command that runs `text` in sh, with its files as $1, $2..."""
    return shlex.join(["sh", "-c", text, "jury"])


class CheckerTest(JudgeTest):
    def test_testlib_arguments_and_message(self):
        checker = shell('echo $(cat "$1" "$2" "$3") "$4" >&2; exit 1')
        test = self.expect("WA", "read x; echo mine", "--checker", checker, "--checker-arg", "a b")
        self.assertEqual(test["message"], "question mine ok a b")

    def test_icpc_arguments_and_message(self):
        checker = shell('echo $(cat "$1" "$2" -) > "$3"judgemessage.txt; exit 43')
        test = self.expect("WA", "read x; echo mine", "--checker", checker, "--protocol", "icpc")
        self.assertEqual(test["message"], "question ok mine")

    def test_what_it_prints_is_its_reason(self):
        checker = shell("echo too low; echo line 1 >&2; exit 1")
        self.assertEqual(
            self.expect("WA", "cat", "--checker", checker)["message"], "too low; line 1"
        )
        flood = shell("echo too low; head -c 3000000 /dev/zero; exit 43")
        test = self.expect("WA", "cat", "--checker", flood, "--protocol", "icpc")
        self.assertTrue(test["message"].startswith("too low"))

    def test_a_low_score_with_exit_code_0_is_never_ac(self):
        for printed in ("0", " 0.0", "0.5 half", "0\nwrong", "checked\n0.99", "-1"):
            test = self.expect("JE", "cat", "--checker", shell(f"echo '{printed}'"))
            self.assertIn("a score under 1", test["message"])
        for printed in ("1", "1.0\nright", "ok, 0 faults", "100"):
            self.expect("AC", "cat", "--checker", shell(f"echo '{printed}'"))
        self.expect("WA", "cat", "--checker", shell("echo 0; exit 1"))

    def test_exit_codes(self):
        meanings = {
            "testlib": {0: "AC", 1: "WA", 2: "WA", 4: "WA", 8: "WA", 3: "JE", 7: "JE", 42: "JE"},
            "icpc": {42: "AC", 43: "WA", 0: "JE", 1: "JE"},
        }
        for protocol, verdicts in meanings.items():
            for code, verdict in verdicts.items():
                for role in ("--checker", "--interactor"):
                    self.expect(
                        verdict, "true", role, shell(f"exit {code}"), "--protocol", protocol
                    )

    def test_partial_credit(self):
        cases = [
            ("partially correct (0) nothing", 0, "PC", 0),
            ("debugging\npartially correct (3) some", 3, "PC", 3),
            ("partially correct (42)", 42, "PC", 42),
            ("partially correct (256)", 0, "AC", 256),
            ("points 12.5 half", 7, "PC", 12.5),
            ("points 100", 7, "AC", 100),
            ("points points_info=x", 7, "PC", None),
            ("read 1 partially correct (0) nothing", 0, "PC", 0),
            ("ok so far\npartially correct (0)", 0, "PC", 0),
            ("read 1 points 0 of max points 100", 7, "PC", 0),
            ("has points 100\npoints 3", 7, "PC", 3),
            ("read 1 wrong answer got partially correct (1)", 1, "WA", None),
            ("points many", 7, "JE", None),
            ("wrong answer got\npartially correct (1)", 1, "WA", None),
        ]
        for message, code, verdict, points in cases:
            for role in ("--checker", "--interactor"):
                jury = shell(f"echo '{message}' >&2; exit {code}")
                test = self.expect(verdict, "true", role, jury, "--full-points", "100")
                self.assertEqual(test["points"], points, message)
        self.expect("RE", "sleep 0.1; exit 1", "--interactor", shell("echo points 1 >&2; exit 7"))

    def test_an_argument_that_testlib_would_overwrite_is_refused(self):
        self.write("conf.txt", "mine")
        for before in ((), ("--checker-arg=--group", "--checker-arg=a")):
            call = ("run", "--checker", "true", *before, "--checker-arg", "conf.txt", "t")
            self.assert_refused(self.judge(*call, "--", "true"), "result file")
        icpc = ("--checker", shell("exit 42"), "--protocol", "icpc")
        self.expect("AC", "true", *icpc, "--checker-arg", "conf.txt")

    def test_a_crash_or_a_hang_is_je(self):
        test = self.expect("JE", "true", "--checker", shell("kill -SEGV $$"))
        self.assertIn("the checker ended with signal SIGSEGV", test["message"])
        options = ("--checker", shell("sleep 19 & sleep 19"), "--checker-time-limit", "0.2")
        self.assertIn("took more than 0.2 s", self.expect("JE", "true", *options)["message"])

    def test_an_exception_is_je_and_a_plain_exit_is_wa(self):
        for role in ("--checker", "--interactor"):
            test = self.expect("JE", "true", role, shlex.join([sys.executable, "-c", "1 / 0"]))
            self.assertIn("died of an exception: ZeroDivisionError", test["message"])
            self.expect("WA", "true", role, shlex.join([sys.executable, "-c", "exit('too low')"]))

    def test_it_is_not_asked_about_a_failed_solution_or_without_an_answer(self):
        self.expect("RE", "exit 1", "--checker", shell("exit 3"))
        (self.folder / "t/1.ans").unlink()
        self.expect("NA", "true", "--checker", "true")

    def test_feedback_does_not_pass_to_the_next_test(self):
        self.write("t/2.in", "")
        self.write("t/2.ans", "")
        checker = shell('[ -s "$1" ] && echo first > "$3"/judgemessage.txt; exit 42')
        tests = self.report("-j1", "--checker", checker, "--protocol=icpc", "t", "--", "true")
        self.assertEqual([test["message"] for test in tests], ["first", ""])

    def test_the_command_is_split_without_a_shell(self):
        self.write("my dir/check", "#!/bin/sh\n", executable=True)
        self.expect("AC", "true", "--checker", "'my dir/check'")
        causes = {
            "true $(touch made)": "substitute",
            "true $NO_SUCH_VARIABLE": "not set",
            "true | true": "quoted",
            "'true": "not closed",
            "": "empty",
            "./absent": "cannot start ./absent",
        }
        for command, cause in causes.items():
            self.assert_refused(self.judge("run", "--checker", command, "t", "--", "true"), cause)
        self.assertFalse((self.folder / "made").exists())


class InteractorTest(JudgeTest):
    ASKS = shell('echo "$(cat "$1")"; read reply; [ "$reply" = "re: question" ] || exit 1')
    REPLIES = 'read line; echo "re: $line"'
    more_options = ()

    def talk(self, verdict, solution, interactor, *options):
        return self.expect(
            verdict, solution, "--interactor", interactor, *options, *self.more_options
        )

    def test_a_conversation_needs_no_answer_file(self):
        (self.folder / "t/1.ans").unlink()
        self.talk("AC", self.REPLIES, self.ASKS)
        self.talk("WA", "read line; echo what", self.ASKS)
        self.talk("AC", "true", shell('[ $# = 2 ] && [ -f "$2" ]'))
        icpc = shell('cat "$2" && [ -d "$3" ] && exit 42')
        self.talk("AC", "true", icpc, "--protocol", "icpc")

    def test_the_manuals_example(self):
        manual = (ROOT / "judge/README.md").read_text().partition("# Writing an interactor")[2]
        example = self.write("guess.py", manual.split("```python\n")[1].partition("```")[0])
        self.write("t/1.in", "3\n")
        counts_up = 'i=0; until [ "$reply" = = ]; do i=$((i+%d)); echo $i; read reply || exit; done'
        for step, verdict in ((1, "AC"), (2, "WA")):
            self.talk(verdict, counts_up % step, shlex.join([sys.executable, str(example)]))
        self.talk("WA", "echo what; cat", shlex.join([sys.executable, str(example)]))

    def test_an_early_wa_stands_whatever_the_solution_does_next(self):
        rejects = shell("read guess; exit 1")
        self.talk("WA", "echo 1; read reply || kill -SEGV $$", rejects)
        self.talk("WA", "echo 1; sleep 19", rejects, "-t", "30")
        self.talk("WA", f"echo 1; exec '{MISBEHAVE}' flood-output", rejects, "-t", "30")

    def test_the_solutions_own_fault_comes_first_otherwise(self):
        self.talk("RE", "exit 3", self.ASKS)
        self.talk("RE", "cat; exit 3", shell("exit 0"))
        self.talk("MLE", [MISBEHAVE, "grow"], self.ASKS, "-m", "64", "-t", "10")

    def test_a_solution_that_never_flushes(self):
        solution = 'read line; echo "re: $line" > unflushed; read more'
        self.assertIn("flush", self.talk("TLE", solution, self.ASKS, "-t", "0.1")["message"])

    def test_asking_without_end_is_tle_and_waiting_for_a_hung_interactor_is_je(self):
        start = time.monotonic()
        slow = shell("for i in $(seq 200); do read question; sleep 0.1; echo 1; done")
        self.talk("TLE", "exec yes", slow, "--wall-limit", "0.2")
        self.assertLess(time.monotonic() - start, NEVER_STOPPED_SECONDS)
        limits = ("--wall-limit", "0.1", "--checker-time-limit", "1.3")
        self.talk("JE", "echo question; read reply", shell("sleep 19"), *limits)

    def test_a_wrong_guess_and_an_exit_is_always_wa(self):
        for number in range(200):
            self.write(f"many/{number}.in", "")
        interactor = shell("read guess; echo higher; read guess || exit 1")
        options = ("--interactor", interactor, "-j", "4", *self.more_options)
        tests = self.report(*options, "many", "--", "echo", "1")
        self.assertEqual([test["verdict"] for test in tests], ["WA"] * 200)

    def test_a_crash_or_a_hang_is_je(self):
        self.talk("JE", "sleep 19", shell("kill -ABRT $$"), "-t", "30")
        self.talk("JE", "exit 1", shell("cat; kill -ABRT $$"))
        self.talk("JE", "true", shell("sleep 19"), "--checker-time-limit", "0.2")

    def test_its_clock_starts_when_the_solution_ends(self):
        self.talk("AC", "sleep 1.2", shell("cat"), "--checker-time-limit", "1")

    def test_its_time_and_memory_are_not_the_solutions(self):
        work = f"{shlex.quote(str(MISBEHAVE))} touch 100; {shlex.quote(str(MISBEHAVE))} burn 0.6"
        test = self.talk("AC", "read a; read b", shell(f"({work}) & wait"), "-m", "64", "-t", "10")
        self.assertLess(test["cpu_seconds"], 0.5)

    def test_writing_to_a_side_that_has_ended_does_not_block(self):
        self.talk("WA", "true", shell("head -c 3000000 /dev/zero; exit 1"))
        self.talk("AC", "head -c 3000000 /dev/zero", shell("exit 0"))

    def test_nothing_is_lost_when_the_writer_ends_first(self):
        counts = shell('sleep 0.1; [ "$(wc -c)" = 100000 ]')
        self.talk("AC", "head -c 100000 /dev/zero", counts)

    @needs("/proc/self")
    def test_children_of_both_sides_are_killed(self):
        leaves = shell(f"exec {shlex.quote(str(MISBEHAVE))} leave-children {ESCAPING}")
        self.talk("AC", [MISBEHAVE, "leave-children", ESCAPING], leaves)

    def test_a_checker_judges_the_interactors_output(self):
        records = shell('cat > "$2"')
        checker = ("--checker", shell('cmp "$2" "$3"'))
        self.talk("AC", "echo ok", records, *checker)
        self.talk("WA", "echo no", records, *checker)
        result = self.judge("run", "--interactor", records, "t", "--", "echo", "no")
        self.assert_exit(result, 0)
        self.assertIn("warning: t/1: the interactor wrote an output", result.stderr)


class RelayedInteractorTest(InteractorTest):
    """To save a transcript, the judge relays the conversation. The verdicts must stay the same."""

    more_options = ("--save-output", "saved")

    def test_the_transcript_shows_both_sides(self):
        self.talk("AC", self.REPLIES, self.ASKS)
        transcript = (self.folder / "saved/t/1.output").read_text()
        self.assertEqual(transcript, "< question\n> re: question\n")

    def test_the_transcript_stops_at_the_output_limit(self):
        self.talk("AC", "head -c 3000000 /dev/zero", shell("cat >/dev/null"), "--output-limit=1")
        self.assertEqual((self.folder / "saved/t/1.output").stat().st_size, 1 << 20)
