"""Without /proc, and so without ps, the portable path must still give the right verdicts."""

import signal

from harness import JUDGE, MISBEHAVE, JudgeTest

from cardjudge import testing


class WithoutProcTest(JudgeTest):
    wrapper = ("bwrap", "--dev-bind", "/", "/", "--tmpfs", "/proc", "--die-with-parent")

    def setUp(self):
        super().setUp()
        testing.require_tools("bwrap")
        if testing.is_sanitized():
            self.skipTest("the sanitizers need /proc")

    def test_each_verdict(self):
        self.expect("AC", [MISBEHAVE, "burn", "0.1"])
        self.expect("AC", [MISBEHAVE, "recurse", "200"])
        self.expect("AC", [MISBEHAVE, "burn-in-threads", "0.1"])
        self.expect("WA", "echo no")
        self.expect("RE", [MISBEHAVE, "abort"])
        self.expect("OLE", [MISBEHAVE, "flood-output"], "--output-limit", "1")
        self.expect("WA", "echo ok", "--checker", "false")
        self.expect("AC", 'read a; echo "$a"', "--interactor", "sh -c 'echo 1; read b; [ $b = 1 ]'")

    def test_runaways_are_stopped_with_their_children(self):
        self.assertLess(
            self.expect("TLE", [MISBEHAVE, "burn", "19"], "-t", "0.2")["cpu_seconds"], 1
        )
        self.expect("TLE", [MISBEHAVE, "burn-in-children", "19"], "-t", "0.1")
        self.expect("TLE", [MISBEHAVE, "leave-children-and-hang"], "--wall-limit", "0.2")
        self.expect("TLE", "kill -STOP $$", "--wall-limit", "0.2")
        test = self.expect("MLE", [MISBEHAVE, "grow"], "-m", "64", "-t", "10")
        self.assertEqual(test["signal"], signal.SIGKILL)
        self.assertLess(test["memory_kib"], 900 * 1024)  # misbehave stops itself at 1 GiB.

    def test_a_sandbox_is_refused_and_not_judged_blindly(self):
        call = ("run", "--relayed-end", "t", "--", JUDGE, "relay", "true")
        self.assert_refused(self.judge(*call), "cannot be measured")
