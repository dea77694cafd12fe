"""Programs start in an empty folder, and a round in one folder gives each source its own tests."""

from cardjudge import testing

ADDS = "print(sum(map(int, input().split())))\n"
OWN_INPUT = 'import os, sys\nif os.path.exists("input.txt"): sys.stdin = open("input.txt")\n'
OWN_OUTPUT = 'import sys\nsys.stdout = open("sum.out", "w")\n'
GENERATOR = "import sys\nprint(sys.argv[1], 1)\n"
LIMITS = 'title = "x"\ntime_limit = 2\nmemory_limit = 256\n'


class EmptyFolderTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_all({"sum.in": "1 2", "sum.out": "3", "input.txt": "5 0"})

    def test_a_program_neither_reads_nor_writes_the_persons_files(self):
        self.write_all({"a.py": OWN_INPUT + ADDS, "b.py": OWN_OUTPUT + "print(input())"})
        self.assert_exit(self.cardjudge("a.py"), 0)
        self.assertIn(
            "it wrote sum.out\n    for a problem with named", self.cardjudge("b.py").stdout
        )
        self.assertEqual((self.folder / "sum.out").read_text(), "3")
        self.assertIn("1 WA", self.cardjudge("b.py", "--output-file", "sum.out").stdout)
        self.assertIn("1 WA", self.cardjudge("a.py", "--copy", "input.txt").stdout)

    def test_so_it_is_for_references_and_generators(self):
        self.write_all({"reference.py": OWN_INPUT + ADDS, "generate.py": OWN_INPUT + GENERATOR})
        self.write("a.py", OWN_INPUT + "print(input().split()[0])")
        call = ("stress", "a.py", "reference.py", "generate.py", "--runs", "3", "--save", "s/s")
        self.assert_exit(self.cardjudge(*call), 1)
        self.write_all({"problem.toml": LIMITS + '[generate]\nbig = "7"', "tests/.keep": ""})
        self.assert_exit(self.cardjudge("generate", "."), 0)
        self.assertEqual((self.folder / "tests/big.ans").read_text(), "8\n")
        self.write("reference.py", OWN_OUTPUT + ADDS)
        self.assert_refused(self.cardjudge("generate", "."), "printed nothing, but wrote sum.out")

    def test_modules_are_found_and_no_word_is_taken_for_a_file(self):
        self.write_all({"a.py": "import near, far", "near.py": "", "lib/far.py": ADDS, "-B": ""})
        self.assert_exit(self.cardjudge("a.py", env={"PYTHONPATH": "lib"}), 0)


class RoundTest(testing.FolderTest):
    def judged(self, *arguments):
        lines = self.cardjudge(*arguments).stdout.splitlines()
        return [line.split()[1] for line in lines if line.startswith("AC ")], lines[-1]

    def test_each_source_takes_the_tests_named_after_it(self):
        tests = {
            "A": {"A_1.in": "A_1.ans", "a_2.in": "a_2.ans"},
            "A2": {"A2_input0.txt": "A2_output0.txt"},
            "B": {"B.in1": "B.ans1", "B/1.in": "B/1.ans"},
            "1": {"1.in": "1.out"},
        }
        for name, pairs in tests.items():
            self.write(f"{name}.py", f"print('{name}')")
            self.write_all(dict.fromkeys([*pairs, *pairs.values()], name))
        self.write_all({"C.py": "", "10.in": "", "AB.in": "", "B.out1": "stale", "A_3.ans": ""})
        for name, pairs in tests.items():
            result = self.cardjudge(f"{name}.py")
            self.assert_exit(result, 0)
            self.assertIn(f": {len(pairs)} AC", result.stdout)
            last = result.stdout.splitlines()[-1]
            self.assertRegex(last, rf"^judged {len(pairs)} of the 8 tests; .*\.py has \d, ")
            self.assertIn("no source has 10.in, AB.in", last)
            self.assertIn("no input file goes with ./A_3.ans", result.stderr)
        self.assert_refused(self.cardjudge("C.py"), "none after C.py")
        self.assert_refused(self.cardjudge("A.py", "B.py"), "none after both A.py and B.py")

        self.write("gen.py", GENERATOR)
        self.assertIn(
            "added A_4.in", self.cardjudge("stress", "A.py", "B.py", "gen.py", "--add").stdout
        )

    def test_a_second_attempt_takes_no_test_away(self):
        self.write_all(dict.fromkeys(["a.py", "a2.py", "b.py"], ADDS))
        self.write_all({f"a{n}.{end}": "1" for n in "123" for end in ("in", "ans")})
        for source in ("a.py", "a2.py"):
            self.assertEqual(self.judged(source)[1], "3 tests: 3 AC")
        self.write_all({"b1.in": "1", "b1.ans": "1"})
        last = "judged 3 of the 4 tests; of the others, b.py has 1"
        self.assertEqual(self.judged("a.py"), (["a1", "a2", "a3"], last))
        self.assertIn(last, self.cardjudge("a.py", "--json", "-").stderr)

    def test_tests_in_a_subfolder(self):
        self.write_all(dict.fromkeys(["a.py", "b.py", "test.py"], ADDS))
        for name in "ab":
            self.write_all({f"test_data/{name}_{word}0.txt": "1" for word in ("input", "output")})
        self.assertEqual(self.judged("b.py")[0], ["test_data/b_input0.txt"])

    def test_add_names_its_test_after_the_source(self):
        self.write_all(dict.fromkeys(["a.py", "b.py"], ADDS))
        self.write_all({f"{name}.{end}": "1" for name in ("a1", "b1") for end in ("in", "ans")})
        self.write_all({"found/stress-a-7.in": "2", "found/stress-a-7.ans": "2"})
        pasted = "3\n---\n3\n"
        self.assert_refused(self.cardjudge("add", stdin=pasted), "(a.py, b.py); say whose")
        self.assert_exit(self.cardjudge("add", "--solution", "b.py", stdin=pasted), 0)
        self.assert_exit(self.cardjudge("add", "found/stress-a-7.in"), 0)
        self.assertEqual([self.judged(f"{name}.py")[0][1] for name in "ab"], ["a_1", "b_1"])
        self.assert_refused(self.cardjudge("add", "a.py"), "not taken for a test's input")

    def test_one_problem_with_several_sources_is_no_round(self):
        self.write_all({"sum.py": ADDS, "brute.py": ADDS})
        self.write_all(dict.fromkeys(["sum.in", "sum.out", "2.in", "2.out"], "1"))
        for source in ("sum.py", "brute.py"):
            self.assertEqual(self.judged(source), (["./2", "./sum"], "2 tests: 2 AC"))

    def test_tests_on_the_command_line(self):
        self.write_all({f"t/{n}.{end}": n for n in "123" for end in ("in", "ans")})
        self.write_all({"a.py": ADDS, "a.txt": ADDS, "mine.txt": "4 5"})
        (self.folder / "t/2.in").chmod(0o755)  # As every file is on some drives.
        for call in (
            ("a.py", "t/2.in", "t/3.in"),
            ("t/2.in", "t/2.ans", "t/3.in", "a.py"),
            ("a.py", "--tests", "t/2.in", "t/3.in"),
            ("run", "--solution", "a.py", "--tests", "t/2.in", "t/3.in"),
            ("a.txt", "t/2.in", "t/3.in", "--language", "python"),
        ):
            self.assertEqual(self.judged(*call), (["t/2", "t/3"], "2 tests: 2 AC"), call)
        for call in (("a.py", "t"), ("--tests", "t", "a.py")):
            self.assertEqual(self.judged(*call)[1], "3 tests: 3 AC")
        self.assertIn("output: 9", self.cardjudge("a.py", "mine.txt").stdout)
