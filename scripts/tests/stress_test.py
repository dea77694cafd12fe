import random
import unittest
from unittest import mock

from cardjudge import testing
from cardjudge.base.places import ROOT
from cardjudge.stress import text_shrinker
from cardjudge.stress.text_shrinker import TextShrinker

GENERATOR = "#!/bin/sh\nseq $1 $(($1 + 999)) | sed 's/$/ 5 70/'\n"
REFERENCE = "#!/bin/sh\nexec awk '$1 < 3 { exit 1 } { print $1 }'\n"
PLANTED_BUG = "#!/bin/sh\nexec awk '{ print $1 + ($1 > 700 && $1 < 720) }'\n"


class ShrinkerTest(unittest.TestCase):
    def shrunk(self, text, has_property):
        def first(texts):
            return next((at for at, each in enumerate(texts) if has_property(each.decode())), None)

        shrinker = TextShrinker(text.encode(), first)
        shrinker.shrink()
        return shrinker.best.decode()

    def test_two_distant_lines_are_kept(self):
        text = "".join(f"x{number}y\n" for number in range(1000))
        shrunk = self.shrunk(text, lambda text: "x13y" in text and "x900y" in text)
        self.assertEqual(shrunk, "x13y\nx900y\n")

    def test_a_number_falls_to_its_threshold_and_keeps_its_sign(self):
        def is_low(text):
            return min(map(int, text.split())) <= -1000003

        self.assertEqual(self.shrunk("5 -987654321 7\n", is_low), "-1000003\n")

    def test_a_count_follows_what_it_counts(self):
        def holds(text):
            count, *items = map(int, text.split())
            return count == len(items) and 42 in items

        items = list(map(str, range(100)))
        self.assertEqual(self.shrunk("100\n" + "\n".join(items) + "\n", holds), "1\n42\n")
        self.assertEqual(self.shrunk("100\n" + " ".join(items) + "\n", holds), "1\n42\n")

    def test_a_permutation_stays_one(self):
        def holds(text):
            deck = list(map(int, text.split()))
            return sorted(deck) == list(range(1, len(deck) + 1)) and deck[0] != 1

        self.assertEqual(self.shrunk(" ".join(map(str, range(300, 0, -1))), holds), "2 1")

    def test_zero_gets_no_sign(self):
        self.assertEqual(self.shrunk("-17 -4.5\n", lambda text: len(text.split()) == 2), "0 -0.5\n")

    def test_a_palindrome_of_odd_length_stays_one(self):
        def holds(text):
            word = text.strip()
            return word == word[::-1] and len(word) % 2 and "aaa" in word

        self.assertEqual(self.shrunk("wasitaaatisaw\n", holds), "aaa\n")

    def test_the_size_of_the_batches_does_not_change_the_result(self):
        for seed in range(20):
            generator = random.Random(seed)
            rows = [generator.sample(range(999), generator.randint(1, 5)) for _ in range(30)]
            text = "".join(" ".join(map(str, row)) + "\n" for row in rows)

            def holds(text):
                return sum(map(int, text.split())) % 7 < 2 < len(text.split())

            with mock.patch.object(text_shrinker, "_LARGEST_BATCH", 1):
                one_by_one = self.shrunk(text, holds)
            self.assertEqual(self.shrunk(text, holds), one_by_one)


class StressTest(testing.FolderTest):
    def stress(self, solution, *options, generator=GENERATOR):
        files = {"solution": solution, "reference": REFERENCE, "generator": generator}
        roles = [
            f"--{role}={self.write(role, text, executable=True)}" for role, text in files.items()
        ]
        return self.script("stress.py", *roles, "--save", "case", "--seed", "10", *options)

    def saved(self, stem="case"):
        return [(self.folder / f"{stem}{ending}").read_text() for ending in (".in", ".ans")]

    def test_a_bug_in_a_thousand_lines_comes_back_as_one(self):
        result = self.stress(PLANTED_BUG, "--shrink")
        self.assert_exit(result, 1)
        self.assertIn("seed 10: WA", result.stdout)
        self.assertEqual(self.saved(), ["701\n", "701\n"])
        self.assertEqual([text.count("\n") for text in self.saved("case.unshrunk")], [1000, 1000])

    def test_a_validator_decides_what_is_valid(self):
        validator = self.write(
            "valid", "#!/bin/sh\nawk 'NF != 3 { exit 1 }' && exit 42", executable=True
        )
        self.assert_exit(self.stress(PLANTED_BUG, "--validator", validator), 1)
        self.assertEqual(self.saved()[0], "701 0 0\n")

    def test_a_crash_and_a_time_out_are_differences_and_shrinking_can_be_turned_off(self):
        for verdict, text in (("RE", "kill -SEGV $$"), ("TLE", "sleep 19")):
            result = self.stress(
                f"#!/bin/sh\n{text}", "-t0.1", "--shrink-time=0", "--save", verdict
            )
            self.assert_exit(result, 1)
            self.assertIn(verdict + ":", result.stdout)
            self.assertEqual(self.saved(verdict)[0].count("\n"), 1000)

    def test_no_difference(self):
        self.assert_exit(self.stress(REFERENCE, "--runs", "3"), 0)
        self.assertEqual(list(self.folder.glob("case*")), [])

    def test_it_overwrites_nothing(self):
        self.write("case.ans", "mine")
        self.assert_refused(self.stress(PLANTED_BUG), "will not write over case.ans")
        self.assertEqual((self.folder / "case.ans").read_text(), "mine")

    def test_a_failing_generator_or_reference_is_named(self):
        broken = "#!/bin/sh\necho first >&2; echo the cause >&2; exit 3"
        cause = "the generator failed on seed 10: it ended with exit code 3: the cause"
        self.assert_refused(self.stress(REFERENCE, generator=broken), cause)
        result = self.stress(REFERENCE, "--seed", "1", "--save", "bad")
        self.assert_refused(result, "seed 1, the reference ended")
        self.assertIn("the input is in bad.in", result.stderr)
        self.assertTrue((self.folder / "bad.in").read_text().startswith("1 5 70\n2 5 70\n"))

    def test_a_generator_that_ignores_its_seed(self):
        result = self.stress(REFERENCE, "--runs", "20", generator="#!/bin/sh\necho 5")
        self.assert_refused(result, "the same input")

    def test_three_files_are_a_whole_call_and_the_finding_becomes_a_test(self):
        self.write_all(
            {
                "a.py": "n = int(input()); print(n + (n == 40))",
                "b.py": "print(input())",
                "tests/1.in": "",
            }
        )
        self.write("gen", "#!/bin/sh\necho $1", executable=True)
        call = ("stress", "a.py", "b.py", "gen", "--shrink-time=0", "--add")
        result = self.cardjudge(*call, "--seed", "1")
        self.assert_exit(result, 1)
        self.assertEqual(self.saved("tests/2"), ["40\n", "40\n"])
        again = self.cardjudge(*call, "--seed", "40")
        self.assert_exit(again, 1)
        self.assertIn("tests/2.in already has this input\n", again.stdout)
        self.assertEqual([*self.folder.glob("stress-*"), *self.folder.glob("tests/3*")], [])

    def test_only_a_checked_input_is_added_shrunk(self):
        reads = "count, *items = open(0).read().split()\n"
        strict = f"{reads}assert int(count) == len(items)\n"
        self.write_all({"p/problem.toml": 'title = "x"\ntime_limit = 2\nmemory_limit = 64'})
        self.write_all({"p/solution.py": "print(0)", "p/tests/1.in": "", "p/tests/1.ans": ""})
        self.write("p/generate.py", "print('3\\n4 5 6')")
        for number, (start, added) in enumerate(((reads, "3\n4 5 6\n"), (strict, "1\n1\n")), 2):
            self.write("p/reference.py", f"{start}print(max(items))")
            result = self.cardjudge("stress", "p", "--add")
            self.assertEqual(self.saved(f"p/tests/{number}")[0], added)
            self.assertEqual("unchecked" in result.stdout, start == reads)
            shown = "that the generator printed:\n    input:  3\n            4 5 6\nadded "
            self.assertEqual(shown in result.stdout, start == reads)

    def test_a_round_that_starts_without_tests_keeps_its_tests_apart(self):
        self.write_all({"A.py": "1 / 0", "B.py": "print(0)", "problem.toml": "ignore_case = true"})
        self.write_all({"brute.py": "print(1)", "gen.py": "import sys; print(sys.argv[1])"})
        call = ("brute.py", "gen.py", "--add", "--shrink-time", "0", "--seed", "1")
        crash = self.cardjudge("stress", "A.py", *call).stdout
        self.assertIn("\n            ZeroDivisionError: division by zero\n", crash)
        self.assert_exit(self.cardjudge("stress", "B.py", *call), 1)
        self.assertEqual(
            sorted(path.stem for path in self.folder.glob("tests/*.in")), ["A_1", "B_1"]
        )

    def write_cases(self):
        loop = "for _ in range(int(input())):\n    a = [input() for _ in range(int(input()))]\n"
        self.write("brute.py", f"{loop}    print(len(a))")
        self.write("solution.py", f"{loop}    print(len(a) + ('13' in a))")
        self.write(
            "gen.py",
            "print(20)\nfor n in range(20): print(n % 3 + 1, *range(n, n + n % 3 + 1), sep='\\n')",
        )

    def test_a_bare_call_takes_its_files_from_the_folder_and_shows_the_case(self):
        self.write_cases()
        shown = self.cardjudge("stress", "--case-time=600").stdout
        taken = "solution.py as the solution, brute.py as the reference, gen.py as the generator"
        self.assertIn(f"taking {taken}\n", shown)
        self.assertIn("case 12 of 20\n    input:  34 | 3\n", shown)
        self.write("mine.py", "print(0)")
        self.assertIn(
            "taking brute.py as the reference, gen", self.cardjudge("stress", "mine.py").stdout
        )
        (self.folder / "gen.py").unlink()
        self.assert_refused(self.cardjudge("stress"), "the generator is missing")

    def test_whole_cases_are_dropped_and_the_last_one_is_shrunk(self):
        self.write_cases()
        self.assertIn("input:  1\n", self.cardjudge("stress", "--shrink", "--save=case").stdout)
        self.assertEqual(self.saved(), ["1\n1\n13\n", "1\n"])

    def test_a_checker_and_an_interactor(self):
        self.write("gen", "#!/bin/sh\necho $1", executable=True)
        self.write("a", "#!/bin/sh\nread n; echo $((n < 9 ? n + 1 : 0))", executable=True)
        checker = ("--checker", "sh -c '[ $(cat $1) -gt $(cat $0) ]'")
        interactor = ("--interactor", "sh -c 'cat $0; read n; [ $n -gt $(cat $0) ]'")
        for files, jury in ((("a", "/bin/cat", "gen"), checker), (("a", "gen"), interactor)):
            result = self.cardjudge("stress", *files, *jury, "--seed=1", "--shrink-time=0.1")
            self.assertIn("seed 9: WA", result.stdout)

    def test_a_shared_scratch_file_is_no_difference(self):
        solution = "#!/bin/sh\nawk '{ print $1 }' > tmp; sleep 0.01; cat tmp"
        self.assert_exit(self.stress(solution, "--runs", "30"), 0)

    def test_a_problem_supplies_the_other_files(self):
        self.assert_exit(self.script("stress.py", "musala_stocks", "--runs", "2"), 0)
        wrong = ROOT / "problems/conway_topswop/wrong/reverses_before_looking.cpp"
        self.write("stress-conway_topswop-1.in", "mine")
        self.assert_exit(
            self.script("stress.py", "conway_topswop", "--solution", wrong, "--seed=1"), 1
        )
        self.assertEqual(self.saved("stress-conway_topswop-1-2"), ["1\n", "0\n"])
