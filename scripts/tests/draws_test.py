"""Shrinking through the generator."""

import itertools
import marshal
import math
import os
import runpy
import signal
import subprocess
import sys
import time
from unittest import mock

from cardjudge import testing
from cardjudge.base.model import Program
from cardjudge.base.options import Options
from cardjudge.base.places import SCRIPTS
from cardjudge.compile.build import Build
from cardjudge.judging.helpers import Helper, build_trusted
from cardjudge.stress.draw_shrinker import DrawShrinker, Generated, Recipe
from cardjudge.stress.draws import Draw
from cardjudge.stress.trial import RECORDS, Trial

START = "import os, sys\nfrom random import *\n"
SEEDED = START + "seed(int(sys.argv[1]))\n"
EVERY_FUNCTION = """
for r in (sys.modules["random"], Random(%s)):
    shuffled = list(range(9))
    r.shuffle(shuffled)
    print(r.randint(-5, 10**30), r.randrange(3, 99, 7), r.choice("abc"), r.random(), shuffled)
    print(r.choices("abc", k=9), r.choices("ab", [1, 3]), r.uniform(1, 9), r.getrandbits(70))
    print(r.sample(range(9), 9), r.sample(range(10**9), 3), r.gauss(0, 1))
"""
ARRAY = "n = randint(1, 30)\nprint(n)\nprint(*(randint(1, 99) for _ in range(n)))\n"


class DrawsTest(testing.FolderTest):
    def start(self, source):
        script, options = self.write("gen.py", source), Options(jobs=1).for_helper()
        program = build_trusted(script, "generator", Build(), self.folder / RECORDS)
        generator = self.enterContext(Helper(program, options))
        self.trial = Trial(Program([]), None, generator, None, options, self.folder)

    def replay(self, recipes, seeds=()):
        given = [marshal.dumps((seeds, list(map(tuple, r.draws)), math.inf, 0)) for r in recipes]
        outputs = self.trial.run_generator([recipe.seed for recipe in recipes], given)
        return [
            Generated(out.path.read_bytes(), r.seed, [Draw(*d) for d in self.trial.record(at)[1]])
            for at, (r, out) in enumerate(zip(recipes, outputs, strict=True))
        ]

    def shrunk(self, source, fails):
        def first_that_fails(texts):
            rows = ([line.split() for line in text.decode().splitlines()] for text in texts)
            return next((at for at, each in enumerate(rows) if fails(each)), None)

        self.start(SEEDED + source)
        made = (self.replay([Recipe(seed, [])])[0] for seed in range(1000))
        first = next(each for each in made if first_that_fails([each.text]) == 0)
        shrinker = DrawShrinker(first, self.replay, first_that_fails)
        shrinker.shrink()
        return shrinker.best.text.decode()

    def test_the_draws_give_the_input_of_the_search_again(self):
        for fresh, source in (
            ("", SEEDED + EVERY_FUNCTION % "sys.argv[1]"),
            ("", START + EVERY_FUNCTION % ""),
            ("", START + "seed(os.urandom(9))" + EVERY_FUNCTION % "os.getpid()"),
            ("1", START + "seed(os.urandom(9))" + EVERY_FUNCTION % ""),
        ):
            with self.subTest(source), mock.patch.dict(os.environ, CARDJUDGE_FRESH_PYTHON=fresh):
                self.start(source)
                text = self.trial.run_generator([17])[0].path.read_bytes()
                if source.startswith(SEEDED):
                    call = [sys.executable, self.folder / "gen.py", "17"]
                    self.assertEqual(text, subprocess.check_output(call))
                [first] = self.replay([Recipe(17, [])], self.trial.record(0)[0])
                [second] = self.replay([Recipe(18, first.draws)])
                self.assertEqual([first.text, second.text], [text, text])

    def test_a_generator_without_a_seed_gets_new_numbers_on_every_run(self):
        self.start(START + "print(random(), Random().random(), Random().random())")
        texts = [output.path.read_bytes() for output in self.trial.run_generator(range(9))]
        self.assertEqual(len(set(b"".join(texts).split())), 27)

    def test_a_generator_that_repeats_its_numbers_has_no_draws_to_change(self):
        for source in (
            "for _ in 'ab': seed(5); print(random())",
            "state = getstate(); print(random()); setstate(state); print(random())",
        ):
            self.start(START + source)
            self.assertEqual(self.replay([Recipe(1, [])])[0].draws, [])

    def test_what_only_luck_kept_different_stays_different(self):
        source = "for _ in 'ab': print(randint(1, 10**6), ''.join(choices('ab', k=6)))"
        words = self.shrunk(source, lambda _: True).split()
        self.assertEqual((words[::2], len(set(words))), (["1", "2"], 4))

    def test_a_rare_item_is_kept_in_both_of_two_arrays(self):
        source = ARRAY + "print(*(randint(-3, 3) for _ in range(n)))"
        text = self.shrunk(source, lambda rows: ("37", "-2") in zip(*rows[1:], strict=True))
        self.assertEqual(text, "1\n37\n-2\n")

    @testing.long_check
    def test_other_structures_come_down_to_their_smallest_form(self):
        cases = "print(t := randint(1, 20))\nfor _ in range(t):\n " + ARRAY.replace("\n", "; ")
        grid = (
            "n, m = randint(1, 9), randint(1, 9)\nprint(n, m)\n"
            "for _ in range(n): print(*(randint(1, 30) for _ in range(m)))"
        )
        tree = (
            "print(n := randint(2, 40))\nshuffle(p := list(range(1, n + 1)))\n"
            "shuffle(edges := [(p[randrange(v)], p[v]) for v in range(1, n)])\n"
            "for edge in edges: print(*edge)"
        )

        def has_seven_over_nine(rows):
            pairs = itertools.pairwise(rows[1:])
            return any(("7", "9") in zip(*pair, strict=True) for pair in pairs)

        def has_five_children(rows):
            return any(sum(row[0] == other[0] for other in rows[1:]) > 4 for row in rows[1:])

        for source, fails, smallest in (
            (cases, lambda rows: any(row[:2] == ["17", "71"] for row in rows), "1\n2\n17 71\n"),
            (ARRAY, lambda rows: len(set(rows[1])) < len(rows[1]), "2\n1 1\n"),
            (grid, has_seven_over_nine, "2 1\n7\n9\n"),
            (tree, has_five_children, "6\n1 2\n1 3\n1 4\n1 5\n1 6\n"),
        ):
            with self.subTest(source):
                self.assertEqual(self.shrunk(source, fails), smallest)


class CommandTest(testing.FolderTest):
    def call(self, generator, solution, reference="print(0)"):
        """The solution is a program for awk."""
        self.write_all({"gen.py": generator, "brute.py": reference})
        self.write("a", f"#!/bin/sh\nexec awk '{solution}'", executable=True)
        return "stress", "a", "brute.py", "gen.py", "--seed=1"

    def read(self, name):
        return (self.folder / name).read_text()

    def test_the_small_input_is_added_and_is_not_cut_as_text(self):
        generator = START + "print(n := randint(2, 30)); print(*sample(range(1, n + 1), n))"
        call = self.call(generator, "NR == 2 { print ($1 > $2) }")
        result = self.cardjudge(
            *call, "--add", "--shrink", "--shrink-time=600", env={"TMPDIR": str(self.folder)}
        )
        self.assert_exit(result, 1)
        self.assertEqual(
            [self.read("tests/a_1.in"), self.read("tests/a_1.ans")], ["2\n2 1\n", "0\n"]
        )
        self.assertEqual(list(self.folder.glob("stress-*")), [])

    @testing.long_check
    def test_a_crash_a_failing_reference_or_an_endless_generator_loses_only_that_attempt(self):
        generator = SEEDED + "n = randint(0, 99)\nwhile n == 0: pass\nwhile n == 1: random()\n"
        reference = "assert int(input()) != 4; print(0)"
        call = self.call(
            generator + "print(n + 0 // (n - 2))", "{ print; exit $1 == 3 }", reference
        )
        result = self.cardjudge(*call, "--save=s", "--shrink-time=600")
        self.assertRegex(result.stdout, r"seed 1: WA.*\nshrunk from 3 bytes to 2:\n")
        self.assertEqual([self.read("s.in"), self.read("s.unshrunk.in")], ["5\n", "17\n"])

    def test_a_wrong_answer_does_not_turn_into_a_crash(self):
        call = self.call(SEEDED + "print(randint(1, 99))", "{ print; exit $1 < 3 }")
        self.cardjudge(*call, "--save=s", "--shrink-time=600")
        self.assertEqual(self.read("s.in"), "3\n")

    def test_the_text_is_cut_afterwards_if_a_validator_checks_it(self):
        call = self.call(SEEDED + "print(randint(50, 59), 'extra')", "{ print 1 }")
        self.write("valid", "#!/bin/sh\nread n rest; [ $n -ge 40 ]", executable=True)
        self.cardjudge(*call, "--validator=valid", "--save=s", "--shrink-time=600")
        self.assertEqual(self.read("s.in"), "40\n")

    def test_a_generator_without_draws_gets_more_seeds_and_its_arguments(self):
        call = self.call(
            "import sys; print(*sys.argv[2:] * (4 - int(sys.argv[1]) % 4))", "{ print }"
        )
        result = self.cardjudge(*call, "--save=s", "--shrink-time=600", "--", "-x", "y")
        self.assertIn("a Python generator that uses `random` would shrink further", result.stdout)
        self.assertEqual(self.read("s.in"), "-x y\n")
        self.write("gen.py", "import sys; print(*sys.argv[1:])")
        self.cardjudge(*call, "--save=t", "--shrink-time=0", "--", "n=5", "seed={seed}")
        self.assertEqual(self.read("t.in"), "n=5 seed=1\n")
        self.assert_refused(self.cardjudge(*call, "--", "a b"), "must be one word")

    def test_it_stops_in_the_middle_of_a_run_when_the_time_is_up(self):
        reference = "import time; time.sleep(0 if input() == '17' else 600); print(0)"
        call = self.call(SEEDED + "print(randint(0, 99))", "{ print }", reference)
        result = self.cardjudge(*call, "--save=s", "--shrink-time=0.2")
        self.assertIn("shrinking stopped after 0.2 s", result.stdout)
        self.assertEqual([path.name for path in self.folder.glob("s.*in")], ["s.in"])

    def test_ctrl_c_adds_the_smallest_input_so_far(self):
        generator = SEEDED + "n = randint(0, 99)\nprint('x' * n)"
        # Only 17 and 9 fail. Shrinking tries 7 after it has found 9.
        mark = self.folder / "mark"
        reference = (
            f"import time\nif len(input()) == 7: open({str(mark)!r}, 'w'); time.sleep(19)\nprint(0)"
        )
        call = self.call(generator, "{ print (length == 17 || length == 9) }", reference)
        command = (*testing.cardjudge_command(), *call, "--add", "--shrink-time=600")
        with testing.in_terminal(*command, cwd=self.folder) as terminal:
            while not mark.exists() and terminal.process.poll() is None:
                time.sleep(0.01)
            terminal.process.send_signal(signal.SIGINT)
            self.assertEqual(terminal.process.wait(), -signal.SIGINT)
        self.assertEqual(self.read("tests/a_1.in"), "x" * 9 + "\n")

    @testing.long_check
    def test_a_timeout_is_shrunk_to_a_timeout_under_the_real_limit(self):
        # From 3 on it takes 0.3 s, and from 9 on it never ends.
        loop = "while n > 8 or n > 2 and time.process_time() < 0.3: pass"
        self.write("slow.py", f"import time\nn = int(input())\n{loop}\nprint(0)")
        _, _, *rest = self.call(SEEDED + "print(randint(0, 99))", "")
        result = self.cardjudge("stress", "slow.py", *rest, "-t1", "--save=s", "--shrink-time=600")
        self.assertIn("9\nTLE: used more than 1 s", result.stdout)
        self.assertEqual(self.read("s.in"), "9\n")

    @testing.long_check
    def test_the_tasks_of_the_benchmark_give_small_valid_inputs(self):
        tasks = runpy.run_path(str(SCRIPTS / "bench/shrink_tasks.py"))["TASKS"]
        for task, fresh in [*((task, "") for task in tasks), (tasks[1], "1")]:
            with self.subTest(task.name, fresh=fresh):
                self.write_all(task.sources())
                stem = f"{task.name}{fresh}"
                call = ("stress", "wrong.py", "brute.py", "gen.py", "--seed=1", f"--save={stem}")
                self.cardjudge(*call, "--shrink-time=600", env={"CARDJUDGE_FRESH_PYTHON": fresh})
                text = self.read(f"{stem}.in")
                self.assertLessEqual(len(text.split()), 1.5 * task.smallest)
                self.assert_exit(
                    testing.run(sys.executable, self.folder / "validate.py", stdin=text), 0
                )
                self.assert_exit(self.cardjudge("wrong.py", f"{stem}.in"), 1)
