"""Warm runs of Python helpers give what fresh processes give."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from unittest import mock

from cardjudge import testing
from cardjudge.base.options import Options
from cardjudge.compile.build import Build
from cardjudge.judging import helpers
from cardjudge.judging.helpers import Helper, build_trusted
from cardjudge.problem.loading import load_problem, problem_names

DEEP = """import sys, threading
sys.setrecursionlimit(10**6)
threading.stack_size(256 << 20)
depth = lambda n: n and 1 + depth(n - 1)
threading.Thread(target=lambda: print(input(), depth(50000))).start()"""
BUFFERED = """import atexit, io, os, sys
sys.stdout = io.StringIO()
atexit.register(lambda: os.write(1, sys.stdout.getvalue().encode()))
print(input())"""
IN_THREAD = "import threading; threading.Thread(target=lambda: %s).start()"
# What contestants write. Each must stay warm, and print what it prints in a fresh process.
USUAL = [
    "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "print(open(0).read())",
    "print(open('/dev/stdin').read())",
    "import os; os.write(1, os.read(0, os.fstat(0).st_size))",
    "print(ascii(input()), end='')",
    "import sys; sys.stdin = open(0); sys.stdout = open(1, 'w'); print(input())",
    "out = open(1, 'w'); print(input(), file=out)",
    "print('a', flush=True); print(input(), file=open('/dev/stdout', 'w'))",
    "import sys; print(input()); sys.stdout.close()",
    "print(input()); exit(); print('never')",
    "import os; print(input(), flush=True); print('lost'); os._exit(0)",
    "import fileinput; print(*fileinput.input())",
    "import beside; beside.seen.append(input()); print(beside.seen)",
    "import json; print(hasattr(json, 'mine'), input()); json.mine = 1",
    "import os, sys; print(__name__, __file__, sys.argv, sys.path[0], os.listdir(), input())",
    "import dataclasses, pickle\n@dataclasses.dataclass\nclass A: n: str\n"
    "print(pickle.loads(pickle.dumps(A(input()))))",
    IN_THREAD % "print(input()) or exit()",
    DEEP,
    BUFFERED,
]
# A warm run cannot do these, so the helper goes on with fresh processes.
UNUSUAL = [
    "import os; print(os.listdir(), input()); open('scratch', 'w')",
    "import sys; sys.stdin.read(); sys.stdin.seek(0); print(input())",
    "import time; time.sleep(1.2 * (input() == '0')); print(1)",
]
IS_WARM = "import sys\nis_warm = 'warm_server' in ' '.join(sys.orig_argv)\n"
ECHO = "#!/bin/sh\nexec cat\n"


class WarmCase(testing.FolderTest):
    def setUp(self):
        super().setUp()
        if sys.platform != "linux":
            raise testing.lacking("safe fork")


class HelperTest(WarmCase):
    def outputs(self, source, count=4, **changes):
        """Returns the outputs, and whether the runs stayed warm."""
        self.write_all({"a.py": source, "beside.py": "seen = []"})
        inputs = [self.write(f"batch/{n}.in", f"{n}\r\n"[: 1 + n]) for n in range(count)]
        paths = [path.with_suffix(".tmp") for path in inputs]
        program = build_trusted(self.folder / "a.py", "reference", Build())
        with Helper(program, Options(jobs=1).for_helper()._replace(**changes)) as helper:
            outputs = helper.run(inputs, paths, self.folder, needs_causes=True)
            return [each.fault or each.path.read_bytes() for each in outputs], helper.is_warm

    def assert_as_fresh(self, source, *, stays_warm):
        with self.subTest(source):
            with mock.patch.dict(os.environ, CARDJUDGE_FRESH_PYTHON="1"):
                fresh, is_warm = self.outputs(source)
            self.assertEqual(({type(each) for each in fresh}, is_warm), ({bytes}, False))
            self.assertEqual(self.outputs(source), (fresh, stays_warm))

    def test_what_contestants_write(self):
        for source in USUAL:
            self.assert_as_fresh(source, stays_warm=True)

    def test_what_needs_a_fresh_process_gets_one(self):
        for source in UNUSUAL:
            self.assert_as_fresh(source, stays_warm=False)

    def test_unseeded_random_numbers_differ(self):
        outputs, is_warm = self.outputs("import random; print(random.getrandbits(64))", 20)
        self.assertEqual((len(set(outputs)), is_warm), (20, True))

    def test_a_generator_gets_many_orders_of_a_set(self):
        source = self.write("gen.py", "print(*set(map(str, range(99))))")
        paths = [self.folder / str(number) for number in range(20)]
        program = build_trusted(source, "generator", Build())
        with (
            mock.patch.object(helpers, "_INPUTS_PER_SERVER", 7),
            Helper(program, Options(jobs=1)) as helper,
        ):
            for part in (paths[:5], paths[5:]):
                helper.generate([""] * len(part), part, self.folder)
        self.assertEqual((len({path.read_text() for path in paths}), helper.is_warm), (3, True))

    def test_a_file_beside_the_script_hides_no_standard_module(self):
        self.write("fractions.py", "1 / 0")
        source = "import beside, fractions; print(beside.seen)"
        self.assertEqual(self.outputs(source, 1), ([b"[]\n"], True))

    def test_only_the_standard_library_is_loaded_ahead(self):
        source = (
            "import sys; print({'beside', 'fractions'} & {*sys.modules}); import beside, fractions"
        )
        self.assertEqual(self.outputs(source, 2)[0], [b"set()\n", b"{'fractions'}\n"])

    def test_a_failure_or_a_limit_gets_the_message_of_a_fresh_run(self):
        for source, changes, cause in (
            (IN_THREAD % "1 / 0", {}, "exit code 1: ZeroDivisionError"),
            (IN_THREAD % "exit(3)", {}, "exit code 3"),
            ("1 / 0", {}, "exit code 1: ZeroDivisionError"),
            ("print('x' * (2 << 20))", {"output_limit": 1}, "printed more than 1 MiB"),
            ("import time; x = b'x' * (99 << 20); time.sleep(5)", {"memory_limit": 60}, "60 MiB"),
            ("import time\nwhile time.process_time() < 9: pass", {"time_limit": 0.2}, "0.2 s"),
        ):
            self.assertIn(cause, self.outputs(source, 1, **changes)[0][0])


class StressTest(WarmCase):
    def setUp(self):
        super().setUp()
        self.write("echo", ECHO, executable=True)
        self.write_all({"gen.py": "import sys; print(sys.argv[1])", "brute.py": "print(input())"})

    def test_a_difference_that_only_a_warm_run_shows_is_not_reported(self):
        self.write("brute.py", IS_WARM + "print(int(input()) + is_warm)")
        self.assert_exit(self.cardjudge("stress", "echo", "brute.py", "gen.py", "--runs=5"), 0)

    def test_a_helper_that_dies_in_a_thread_has_failed(self):
        self.write("dies.py", IN_THREAD % "[][0]")
        early = self.write("site/sitecustomize.py", "import threading").parent
        for role, env in {
            "reference": {},
            "generator": {"CARDJUDGE_FRESH_PYTHON": "1"},
            "validator": {"PYTHONPATH": str(early)},
        }.items():
            result = self.cardjudge("stress", "echo", f"--{role}=dies.py", "--runs=2", env=env)
            self.assert_refused(result, f"the {role} ")
            self.assertRegex(result.stdout, r'(?s)Traceback.*dies.py", line 1.*IndexError')
        limits = 'title = "x"\ntime_limit = 2\nmemory_limit = 64'
        self.write_all(
            {"p/problem.toml": limits, "p/1.in": "", "p/reference.py": IN_THREAD % "[][0]"}
        )
        result = self.cardjudge("generate", "p")
        self.assert_refused(result, "the reference ended with exit code 1: IndexError")
        self.assertIn("Traceback", result.stdout)

    def test_a_shrunk_input_is_confirmed(self):
        self.write("brute.py", IS_WARM + "n = int(input()); print(n + (n > 6 or is_warm))")
        self.cardjudge("stress", "echo", "brute.py", "gen.py", "--seed=99", "--shrink", "--save=s")
        self.assertEqual(
            [(self.folder / name).read_text() for name in ("s.in", "s.ans")], ["7\n", "8\n"]
        )

    def test_generate_writes_what_a_fresh_process_prints(self):
        limits = 'title = "x"\ntime_limit = 2\nmemory_limit = 64\n[generate]\na = "1"'
        self.write_all({"p/problem.toml": limits, "p/generate.py": IS_WARM + "print(is_warm)"})
        self.write("p/reference.py", IS_WARM + "print(input(), is_warm)")
        self.assert_exit(self.cardjudge("generate", "p"), 0)
        self.assertEqual((self.folder / "p/tests/a.ans").read_text(), "False False\n")

    def test_ctrl_c_saves_the_smallest_input_and_leaves_no_process(self):
        self.write("gen.py", "print(*range(1000), sep='\\n')")
        self.write("brute.py", "print(len(open(0).read()))")
        self.write("slow", "#!/bin/sh\n[ $(wc -l) -gt 300 ] || sleep 19", executable=True)
        call = (*testing.cardjudge_command(), "stress", "slow", "brute.py", "gen.py", "--shrink")
        mark = {"STRESS_TEST_MARK": str(self.folder)}
        with testing.in_terminal(*call, "--save=s", "-t30", cwd=self.folder, env=mark) as terminal:
            terminal.read_until("shrinking: 500 lines")
            terminal.process.send_signal(signal.SIGINT)
            self.assertEqual(terminal.process.wait(), -signal.SIGINT)
        self.assertEqual((self.folder / "s.in").read_text().count("\n"), 500)
        for path in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                self.assertNotIn(f"STRESS_TEST_MARK={self.folder}".encode(), path.read_bytes())

    def test_ctrl_c_ends_the_search_during_a_warm_run(self):
        mark = self.folder / "started"
        self.write(
            "brute.py", f"import time\nopen({str(mark)!r}, 'w')\ntime.sleep(0.5)\nprint(input())"
        )
        call = (*testing.cardjudge_command(), "stress", "echo", "brute.py", "gen.py", "--runs=9")
        with testing.in_terminal(*call, cwd=self.folder) as terminal:
            while not mark.exists() and terminal.process.poll() is None:
                time.sleep(0.01)
            terminal.process.send_signal(signal.SIGINT)
            self.assertEqual(terminal.process.wait(), -signal.SIGINT)

    def test_a_generator_whose_randomness_is_the_order_of_a_set_gets_fresh_processes(self):
        self.write("gen.py", "print(*set(map(str, range(99))))")
        result = self.cardjudge("stress", "echo", "brute.py", "gen.py", "--runs=20")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_reference_that_disagrees_with_itself_is_named(self):
        self.write("brute.py", "import os; print(os.urandom(8))")
        result = self.cardjudge("stress", "echo", "brute.py", "gen.py")
        self.assert_refused(result, "the reference gave two different results")

    def test_the_progress_line_gives_the_speed(self):
        call = (*testing.cardjudge_command(), "stress", "echo", "brute.py", "gen.py", "--runs=3")
        with testing.in_terminal(*call, cwd=self.folder) as terminal:
            self.assertRegex(terminal.read_until(), r"\d+ inputs agree, \d+ a second")

    @testing.long_check
    def test_our_problems_give_the_same_result_warm_and_fresh(self):
        for problem in map(load_problem, problem_names()):
            if problem.options.interactor:
                continue
            wrong = next(path for path, kind in problem.wrong_solutions().items() if kind == "WA")
            results = []
            for fresh in ("", "1"):
                call = (
                    "stress",
                    problem.name,
                    "--solution",
                    wrong,
                    "--seed=1",
                    f"--save=s{fresh}/s",
                    "--shrink-time=600",
                )
                result = self.cardjudge(*call, env={"CARDJUDGE_FRESH_PYTHON": fresh})
                self.assert_exit(result, 1)
                saved = sorted((self.folder / f"s{fresh}").iterdir())
                results.append({path.name: path.read_bytes() for path in saved})
                for path in saved:
                    path.unlink()
            self.assertEqual(*results, problem.name)
