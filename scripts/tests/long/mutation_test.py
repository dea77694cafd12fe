"""Do a problem's tests catch small changes to its reference?

A change that passes the tests, but differs from the reference on a generated input, is a hole.
This tries a seeded share of the changes, or all of them with CARDJUDGE_EVERY_MUTANT=1.
"""

import io
import os
import random
import resource
import signal
import sys
import tempfile
import time

from mutants import mutants_of

from cardjudge import testing
from cardjudge.base.places import program_path
from cardjudge.problem.loading import load_problem, problem_names

EVERY_MUTANT = bool(os.environ.get("CARDJUDGE_EVERY_MUTANT"))
SHARE = 10  # Changes for each problem.
GENERATED_INPUTS = 30 if EVERY_MUTANT else 5
# The references are too slow to answer these for every change, so they only validate them. That
# can show a hole that is none, but never hide one.
TOO_SLOW = {
    "blackjack_odds": "composition_decides dealer_has_peeked game_one_deck largest lowest_hands "
    "random sample soft_totals",
    "cheshire_cat": "every_length_of_one_letter largest longest_of_one_letter",
    "conway_longest": "nine_cards ten_cards eleven_cards twelve_cards largest",
}


def quick_part(problem, text):
    """The odds' reference needs seconds for a query, unless most of the shoe has been seen."""
    lines = text.splitlines(keepends=True)
    if problem.name == "blackjack_odds":
        lines = [line for line in lines if len(line.split()) > 40]
    return "".join(lines)


def run_as_main(source, path, text, *arguments, seconds):
    """The exit code and the output. A fork spares each run Python's start."""
    with tempfile.TemporaryFile("w+") as output:
        if (child := os.fork()) == 0:
            code = 1
            try:
                resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
                resource.setrlimit(resource.RLIMIT_FSIZE, (16 << 20, 16 << 20))
                signal.setitimer(signal.ITIMER_PROF, seconds)
                sys.argv = [str(path), *arguments]
                sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
                sys.stdout, sys.stderr = output, io.StringIO()
                exec(source, {"__name__": "__main__", "__file__": str(path)})
                output.flush()
                code = 0
            except SystemExit as ending:
                code = ending.code
            finally:
                os._exit(code)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        output.seek(0)
        return status, output.read()


class Case:
    """An input, with its answer if a change is to solve it."""

    def __init__(self, name, text, answer, reference):
        self.name, self.text, self.answer, self.reference = name, text, answer, reference
        self.seconds = None

    def limit(self):
        """CPU seconds after which a change counts as endless: far more than the reference needs."""
        if self.seconds is None:
            start = time.monotonic()
            arguments = ["--validate"] if self.answer is None else []
            source = self.reference.read_text()
            run_as_main(source, self.reference, self.text, *arguments, seconds=600)
            self.seconds = 0.5 + 5 * (time.monotonic() - start)
        return self.seconds


class MutationTest(testing.FolderTest):
    def passes(self, problem, code, case):
        call = (code, case.reference, case.text)
        if case.answer is not None:
            status, output = run_as_main(*call, seconds=case.limit())
            if status != 0 or not self.is_accepted(problem, output, case.answer):
                return False
        return run_as_main(*call, "--validate", seconds=case.limit())[0] == 42

    def is_accepted(self, problem, output, answer):
        if output == answer:
            return True
        options = (
            [f"--float-tolerance={problem.options.float_tolerance}"]
            if problem.options.float_tolerance
            else []
        )
        call = (program_path("judge"), "diff", *options, self.write("answer", answer), "-")
        return testing.run(*call, stdin=output).returncode == 0

    def cases_of(self, problem, reference, left_out):
        cases = []
        for path in sorted(problem.testdata.glob("*.in"), key=lambda path: path.stat().st_size):
            is_slow = path.stem in TOO_SLOW.get(problem.name, "").split()
            answer = None if is_slow else path.with_suffix(".ans").read_text()
            if path.stem not in left_out:
                cases.append(Case(path.stem, path.read_text(), answer, reference))
        return cases

    def generated_cases_of(self, problem, reference):
        cases, generator = [], problem.folder / "generate.py"
        for seed in range(GENERATED_INPUTS):
            self.assert_exit(made := testing.run(generator, str(seed)), 0)
            if text := quick_part(problem, made.stdout):
                self.assert_exit(answer := testing.run(program_path(problem.name), stdin=text), 0)
                cases.append(Case(f"generate.py {seed}", text, answer.stdout, reference))
        return cases

    def holes_of(self, problem, mutants, left_out=()):
        reference = problem.folder / "reference.py"
        tests = self.cases_of(problem, reference, left_out)
        generated = self.generated_cases_of(problem, reference)
        holes, survivors = [], []
        for mutant in mutants:
            code = compile(mutant.source, reference, "exec")
            if catcher := next((t for t in tests if not self.passes(problem, code, t)), None):
                tests.remove(catcher)
                tests.insert(0, catcher)  # It is likely to catch the next change too.
            elif proof := next((c for c in generated if not self.passes(problem, code, c)), None):
                holes.append(f"{mutant.change}, which {proof.name} shows to be wrong")
            else:
                survivors.append(mutant.change)
        print(f"\n{problem.name}: {len(mutants)} changes, {len(holes)} holes,", end=" ")
        print(f"{len(survivors)} that made no difference", *survivors, sep="\n  ", flush=True)
        return holes

    def test_no_change_that_passes_the_tests_is_wrong(self):
        for problem in map(load_problem, problem_names()):
            if (reference := problem.folder / "reference.py").exists():
                mutants = mutants_of(reference.read_text())
                if not EVERY_MUTANT:
                    mutants = random.Random(1).sample(mutants, min(SHARE, len(mutants)))
                with self.subTest(problem.name):
                    self.assertEqual(self.holes_of(problem, mutants), [])

    def test_it_finds_the_holes_that_the_sample_alone_leaves(self):
        problem = load_problem("bridgepts")
        others = {path.stem for path in problem.testdata.glob("*.in")} - {"sample"}
        mutants = mutants_of((problem.folder / "reference.py").read_text())
        lowered = [mutant for mutant in mutants if mutant.change.endswith(": 2 -> 1")]
        holes = self.holes_of(problem, lowered, left_out=others)
        self.assertRegex("\n".join(holes), r"2 -> 1, which generate.py \d+ shows to be wrong")
