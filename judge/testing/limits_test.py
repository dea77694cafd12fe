"""Tests of the time, memory and output limits, and of cleanup after a test or the judge ends."""

import os
import signal
import subprocess
import unittest

from harness import ESCAPING, IS_EXACT, JUDGE, MISBEHAVE, JudgeTest, exact_only

from cardjudge.testing import ALL_TESTS, is_sanitized, long_check, needs, run


class TimeTest(JudgeTest):
    def test_runaways_are_stopped_near_the_limit(self):
        for way in (["burn", "19"], ["ignore-sigterm"], ["flood-errors"]):
            with self.subTest(way):
                test = self.expect("TLE", [MISBEHAVE, *way], "-t", "0.2")
                self.assertLess(test["cpu_seconds"], 1 if IS_EXACT else 2.5)
                self.assertEqual((test["exit_code"], test["signal"]), (None, signal.SIGKILL))

    @exact_only
    def test_a_runaway_that_has_left_its_group_is_stopped_too(self):
        test = self.expect("TLE", [MISBEHAVE, "burn-in-orphan"], "-t", "0.2")
        self.assertLess(test["cpu_seconds"], 1)
        self.assertEqual((test["exit_code"], test["signal"]), (None, signal.SIGKILL))

    def test_a_sleeper_meets_the_wall_limit(self):
        test = self.expect("TLE", [MISBEHAVE, "sleep", "19"], "-t", "0.1")
        self.assertGreaterEqual(test["wall_seconds"], 1.2)
        self.assertIn("wall time", test["message"])
        self.expect("AC", [MISBEHAVE, "sleep", "0.2"], "-t", "0.1")

    def test_the_wall_limit_can_be_set(self):
        self.expect("TLE", [MISBEHAVE, "sleep", "0.6"], "--wall-limit", "0.2")
        self.expect("AC", [MISBEHAVE, "sleep", "1.3"], "-t", "0.1", "--wall-limit", "5")

    @long_check
    @exact_only
    @needs("taskset")
    def test_waiting_for_a_cpu_is_not_charged(self):
        """Ten tests share one core, so each takes about 1 s for its 0.1 s of work."""
        for number in range(2, 11):
            self.write(f"t/{number}.in", "")
            self.write(f"t/{number}.ans", "ok")
        burns = f"'{MISBEHAVE}' burn 0.1"
        in_short_children = f"for i in $(seq 50); do '{MISBEHAVE}' burn 0.002; done | tail -n 1"
        one_core = ("taskset", "-c", str(min(os.sched_getaffinity(0))), JUDGE, "run", "-j", "10")
        for solution, *more in ([burns], [in_short_children], ["read a", "--interactor", burns]):
            call = (*one_core, "--wall-limit", "0.7", *more, "t", "--", "sh", "-c", solution)
            self.assert_exit(run(*call, cwd=self.folder), 0)

    def test_a_stopped_solution_meets_the_wall_limit(self):
        self.expect("TLE", "(sleep 20; kill -CONT $$) & kill -STOP $$", "-t", "0.1")

    def test_threads_and_children_add_up(self):
        for way in ("burn-in-threads", "burn-in-children"):
            with self.subTest(way):
                self.expect("TLE", [MISBEHAVE, way, "0.35"], "-t", "0.5")
                test = self.expect("AC", [MISBEHAVE, way, "0.1"])
                self.assertGreater(test["cpu_seconds"], 0.19)

    def test_the_limit_is_checked_again_after_the_exit(self):
        self.expect("TLE", [MISBEHAVE, "burn", "0.003"], "-t", "0.001")


class MemoryTest(JudgeTest):
    def expect_with_time(self, verdict, *way, limit="256"):
        return self.expect(verdict, [MISBEHAVE, *way], "-m", limit, "-t", "10")

    def test_the_stack_may_use_all_of_it(self):
        test = self.expect_with_time("AC", "recurse", "200")
        self.assertGreater(test["memory_kib"], 200 * 1024)
        self.expect_with_time("MLE", "recurse", "400")

    def test_a_stack_that_the_system_denies_gets_a_warning(self):
        call = ("sh", "-c", 'ulimit -s 8192; exec "$0" run t -- "$@"', JUDGE, MISBEHAVE, "recurse")
        result = run(*call, "1", cwd=self.folder)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertIn("limits the stack to 8192 KiB", run(*call, "20", cwd=self.folder).stderr)

    def test_a_crash_that_did_not_fill_the_stack_gets_no_warning(self):
        call = ("sh", "-c", 'ulimit -s 65536; exec "$0" run t -- sh -c "$1"', JUDGE)
        for solution in ("exit 1", "kill -SEGV $$"):
            result = run(*call, solution, cwd=self.folder)
            self.assertEqual((result.returncode, result.stderr), (1, ""))

    def test_a_tiny_limit_does_not_hurt_the_judge(self):
        self.expect_with_time("MLE", "nothing", limit="0.01")

    def test_touching_too_much(self):
        self.expect_with_time("MLE", "touch", "300")
        self.expect_with_time("MLE", "touch-in-children", "150", limit="128")

    @exact_only
    def test_several_processes_add_up_and_one_without_its_main_thread_is_seen(self):
        self.expect_with_time("MLE", "touch-in-children", "80", limit="128")
        self.assert_stopped("grow-after-main-thread")

    def assert_stopped(self, way):
        test = self.expect_with_time("MLE", way, limit="128")
        self.assertEqual(test["signal"], signal.SIGKILL)
        self.assertLess(test["memory_kib"], 900 * 1024)  # misbehave stops itself at 1 GiB.

    def test_endless_growth_is_stopped(self):
        self.assert_stopped("grow")

    def test_shared_pages_count_once(self):
        self.expect_with_time("AC", "share-with-children", "80", limit="128")
        self.expect_with_time("AC", "touch-and-spawn", "80", limit="128")

    def test_reserving_and_aborting_are_not_mle(self):
        self.expect_with_time("AC", "reserve-terabytes")
        self.assertIn("SIGABRT", self.expect_with_time("RE", "abort")["message"])

    @unittest.skipIf(is_sanitized(), "a sanitizer's own memory would be measured")
    def test_a_huge_answer_neither_grows_the_judge_nor_the_next_figure(self):
        (self.folder / "t/0.in").touch()
        with open(self.folder / "t/0.ans", "wb") as answer:
            answer.truncate(200_000_000)  # One token of NUL bytes.
        solution = "if read x; then echo ok; else head -c 200000000 /dev/zero; fi"
        options = ("-j", "1", "-t", "20", "--output-limit", "300")
        tests = self.report(*options, "t", "--", "sh", "-c", solution)
        self.assertEqual([test["verdict"] for test in tests], ["AC", "AC"])
        self.assertLess(tests[1]["memory_kib"], 8 * 1024)

    @unittest.skipIf(is_sanitized(), "a sanitizer's own memory would be measured")
    def test_the_judge_stays_under_16_mib(self):
        """An outer judge measures an inner judge, including its worker and its solution."""
        with open(self.folder / "huge", "wb") as huge:
            huge.truncate(200_000_000)
        self.write("t/1.ans", "")
        self.expect("AC", [JUDGE, "diff", "huge", "huge"], "-m", "16", "-t", "10")
        for way in ("flood-output", "flood-errors"):
            inner = [JUDGE, "run", "-j", "1", "-t", "0.3", "t", "--", MISBEHAVE, way]
            self.assertEqual(self.expect("RE", inner, "-m", "16", "-t", "10")["exit_code"], 1)


class StreamTest(JudgeTest):
    def test_endless_output_is_ole_and_saves_no_more_than_the_limit(self):
        options = ("--output-limit", "1", "--save-output", "saved")
        self.expect("OLE", [MISBEHAVE, "flood-output"], *options)
        self.assertEqual((self.folder / "saved/t/1.output").stat().st_size, 1 << 20)
        self.expect("OLE", [MISBEHAVE, "flood-output"], "--output-limit", "1", "--checker", "true")

    def test_the_output_limit_is_exact(self):
        self.expect("WA", "head -c 1048576 /dev/zero", "--output-limit", "1")
        self.expect("OLE", "head -c 1048577 /dev/zero; exit 3", "--output-limit", "1")

    def test_an_unread_input_and_an_early_close_do_not_hang(self):
        os.truncate(self.folder / "t/1.in", 100_000_000)
        self.expect("AC", [MISBEHAVE, "nothing"])
        self.expect("AC", "echo ok; exec >&- 2>&-; sleep 0.1")
        self.expect("RE", "echo ok; exec >&-; sleep 0.1; exit 3")

    def test_a_later_fault_outranks_a_wrong_answer(self):
        self.expect("RE", "echo wrong; head -c 500000 /dev/zero; exit 1")
        self.expect("TLE", "echo wrong; sleep 19", "-t", "0.1")

    def test_standard_error_changes_nothing(self):
        self.expect("AC", "head -c 3000000 /dev/zero >&2; echo ok", "--output-limit", "1")


class CleanUpTest(JudgeTest):
    def start(self, *options, **keywords):
        call = [JUDGE, "run", "-j", "1", "-t", "30", *options, "t", "--", MISBEHAVE]
        process = subprocess.Popen(
            [*call, "leave-children-and-hang", ESCAPING],
            cwd=self.folder,
            env=self.environment,
            **keywords,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.wait_until(lambda: len(self.survivors()) >= 6)
        return process

    @needs("/proc/self")
    def test_children_left_behind_are_killed(self):
        self.expect("AC", [MISBEHAVE, "leave-children", ESCAPING])
        self.expect("TLE", [MISBEHAVE, "leave-children-and-hang", ESCAPING], "-t", "0.1")

    @needs("/proc/self")
    def test_a_signal_ends_everything_and_shows_in_the_status(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start("--checker", "true", "--json", "report.json")
            self.wait_until(lambda: list(self.scratch.iterdir()))
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assert_nothing_left()
            self.assertFalse((self.folder / "report.json").exists())

    @needs("/proc/self")
    def test_even_sigkill_leaves_nothing_for_long(self):
        self.start("--checker", "true").kill()
        self.wait_until(lambda: not self.survivors())
        self.assert_nothing_left()

    def test_a_solution_that_signals_its_group_spares_the_judge(self):
        self.expect("RE", "kill -TERM 0")

    def test_a_dead_job_slot_is_an_error_and_no_hang(self):
        result = self.judge("run", "t", "--", "sh", "-c", "kill -KILL $PPID")
        self.assert_refused(result, "a job slot died")

    @needs("/proc/self")
    def test_a_solution_gets_clean_signals_and_descriptors(self):
        self.write("t/1.ans", "0 1 2 3\nSigBlk: 0000000000000000\n")  # ls itself opens 3.
        self.expect("AC", "echo $(ls /proc/self/fd); exec grep SigBlk /proc/self/status")

    @needs("/proc/self")
    def test_the_callers_descriptors_are_not_inherited(self):
        call = """exec "$0" run t -- sh -c '[ -e /proc/self/fd/7 ] || echo ok' 7> report"""
        self.assert_exit(run("sh", "-c", call, JUDGE, cwd=self.folder), 0)

    def test_closed_standard_streams_and_an_ignored_sigchld(self):
        call = 'trap "" CHLD; exec "$0" run t -- echo ok <&- 2>&-'
        self.assert_exit(run("bash", "-c", call, JUDGE, cwd=self.folder), 0)

    @long_check
    def test_thousands_of_tests_on_eight_jobs_leak_nothing(self):
        count = 10_000 if ALL_TESTS and not is_sanitized() else 1000
        for number in range(count):
            self.write(f"many/{number}.in", str(number))
            self.write(f"many/{number}.ans", str(number + (number % 7 == 0)))
        # Leaking one descriptor per test would soon exceed this limit.
        call = 'ulimit -n 32; exec "$0" run -j 8 many -- cat'
        result = run("sh", "-c", call, JUDGE, cwd=self.folder, env=self.environment)
        lines = [line.split()[:2] for line in result.stdout.splitlines() if line[0].isupper()]
        expected = [["AC" if number % 7 else "WA", f"many/{number}"] for number in range(count)]
        self.assertTrue(lines == expected, result.stderr)
        self.assert_nothing_left()
