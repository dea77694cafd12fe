"""Tests of how the judge finds inputs and pairs them with answers."""

import os
import shutil

from harness import JUDGE, MISBEHAVE, JudgeTest

from cardjudge.testing import lacking, run


class DiscoveryTest(JudgeTest):
    def verdicts(self, *paths):
        return [(test["name"], test["verdict"]) for test in self.report(*paths, "--", "cat")]

    def pair(self, input_name, answer_name):
        self.write(input_name, repr(input_name))
        self.write(answer_name, repr(input_name))

    def test_all_layouts_in_natural_order(self):
        self.pair("d/10.in", "d/10.ans")
        self.write("d/10.out", "not the answer")
        self.pair("d/2.in", "d/2.out")
        self.pair("d/input/input7.txt", "d/output/output7.txt")
        self.pair("d/input03.txt", "d/output03.txt")
        self.pair("d/polygon/01", "d/polygon/01.a")
        self.pair("d/polygon/big", "d/polygon/big.a")
        self.write("d/README.md", "")
        self.write("d/._2.in", "")
        names = ["2", "10", "input/input7.txt", "input03.txt", "polygon/01", "polygon/big"]
        self.assertEqual(self.verdicts("d/"), [(f"d/{name}", "AC") for name in names])

    def test_the_general_rule_in_any_letter_case(self):
        pairs = {
            "2.IN": "2.OUT", "3.in": "3.Ans", "in4.txt": "out4.txt", "5.input": "5.output",
            "a_input.TXT": "a_expected.txt", "b-in-1": "b-OK-1", "c.in.txt": "c.sol.txt",
            "in/d.txt": "out/d.txt", "in/e.in": "out/e.ans", "Input/input.6": "Output/exp.6",
            "INPUT7.TXT": "OUTPUT7.TXT", "input8.in": "output8.out", "09": "09.A",
            "x.in": "x.OUT", "X.in": "X.OUT",
        }  # fmt: skip
        for input_name, answer_name in pairs.items():
            self.pair(f"d/{input_name}", f"d/{answer_name}")
        for other in ("main.txt", "maout.txt", "sol.cpp", "print.txt"):
            self.write(f"d/{other}", "")
        result = self.judge("run", "-q", "d", "--", "cat")
        self.assertEqual((result.stdout, result.stderr), ("15 tests: 15 AC\n", ""))
        self.assertEqual(self.verdicts("d/in"), [("d/in/d.txt", "AC"), ("d/in/e", "AC")])
        self.assertEqual(self.verdicts("d/2.IN"), [("d/2", "AC")])

    def test_names_that_file_managers_and_people_give(self):
        names = ["%s.txt", "%s 2.txt", "%s (3).txt", "%s - Copy.txt", "Copy of %s.txt"]
        names += ["%s — копия.txt", "%s(1).txt", "a.%s (1)", "%ss/1.txt"]
        for name in names:
            self.pair("d/" + name % "input", "d/" + name % "output")
        self.pair("d/bigInput1.txt", "d/bigOutput1.txt")
        self.pair("d/e/input.txt", "d/e/expected_output.txt")
        self.pair("d/sum.inp", "d/sum.out")
        result = self.judge("run", "-q", "d", "--", "cat")
        self.assertEqual((result.stdout, result.stderr), ("12 tests: 12 AC\n", ""))

    def test_whatever_else_looks_like_a_test_is_named(self):
        passed_over = ["t/test3.txt", "t/tests/big.txt", "t/Sample 2", "t/input copy.txt"]
        self.write_all(dict.fromkeys([*passed_over, "t/tests/README.txt", "t/tests/gen.py"], ""))
        warning = self.judge("run", "t", "--", "cat").stderr.strip()
        self.assertCountEqual(warning.partition("goes with ")[2].split(", "), passed_over)

    def test_an_answer_beats_an_output_and_two_of_a_rank_must_agree(self):
        cases = [  # The input, the answer, and an output left by an earlier run.
            ("1.in", "1.expected", "1.out"), ("1.in", "1.OK", "1.output"),
            ("1.in", "1.in.a", "1.out"),
            ("A.in1", "A.ans1", "A.out1"), ("input.txt", "expected_output.txt", "output.txt"),
            ("input1.txt", "answer1.txt", "output1.txt"), ("in/x/1", "expected/x/1", "out/x/1"),
            ("in/1.in", "out/1.ans", "in/1.out"), ("1.in", "1.expected.out", "1.stdout"),
        ]  # fmt: skip
        for number, (given, answer, left) in enumerate(cases):
            self.pair(f"d/{number}/{given}", f"d/{number}/{answer}")
            self.write(f"d/{number}/{left}", "stale")
        files = sorted(filter(os.path.isfile, self.folder.glob("d/**/*")))
        for paths in (["d"], files):
            result = self.judge("run", "-q", *paths, "--", "cat")
            self.assertEqual((result.stdout, result.stderr), ("9 tests: 9 AC\n", ""))
        for first, second in (("ans", "sol"), ("out", "output")):
            self.pair(f"{first}/1.in", f"{first}/1.{first}")
            self.pair(f"{first}/1.in", f"{first}/1.{second}")
            self.assertEqual(self.verdicts(first), [(f"{first}/1", "AC")])
            self.write(f"{first}/1.{second}", "other")
            self.assert_refused(self.judge("run", first, "--", "cat"), "two different answers")

    def test_words_in_a_tests_own_name_pair_it_with_no_other_test(self):
        layouts = ["%s.in %s.ans", "%s.in %s.out", "in/%s.txt out/%s.txt", "%s/1.in %s/1.ans"]
        for number, layout in enumerate(layouts):
            for name in ("zoom_in", "zoom_out", "zoom_ok", "in_in", "in_out"):
                self.pair(*(f"{number}/{path}" for path in (layout % (name, name)).split()))
            result = self.judge("run", "-q", str(number), "--", "cat")
            self.assertEqual((result.stdout, result.stderr), ("5 tests: 5 AC\n", ""), layout)
        for folder in ("in", "out"):
            self.pair(f"d/{folder}/1.in", f"d/{folder}/1.ans")
        self.assertEqual(self.verdicts("d"), [("d/in/1", "AC"), ("d/out/1", "AC")])
        self.assertEqual(self.verdicts("0/zoom_in.in"), [("0/zoom_in", "AC")])
        for lost in ("0/zoom_out.ans", "0/in_in.ans"):
            (self.folder / lost).unlink()
        failed = [pair for pair in self.verdicts("0") if pair[1] != "AC"]
        self.assertEqual(failed, [("0/in_in", "NA"), ("0/zoom_out", "NA")])

    def test_folders_pair_up_at_any_depth_from_wherever_they_are_asked_for(self):
        self.pair("d/input/large/deep/2.txt", "d/output/large/deep/2.txt")
        self.pair("d/input/large/3.in", "d/output/large/3.ans")
        for path in ("d", "d/input", "./d/input/large/", self.folder / "d/input/large"):
            self.assertEqual([verdict for _, verdict in self.verdicts(path)], ["AC", "AC"])
        self.assertEqual(self.verdicts("d/input/large/deep/2.txt")[0][1], "AC")
        inside = run(JUDGE, "run", "-q", ".", "--", "cat", cwd=self.folder / "d/input/large")
        self.assertEqual(inside.stdout, "2 tests: 2 AC\n")
        self.pair("h/cases/input1.txt", "h/output/output1.txt")
        self.assertEqual(self.verdicts("h/cases"), [("h/cases/input1.txt", "AC")])
        self.write("d/input/large/lost.txt", "")
        self.assertIn("goes with d/input/large/lost.txt", self.judge("list", "d").stderr)

    def test_only_data_is_an_input_or_an_answer(self):
        self.pair("d/1.in", "d/1.ans")
        for ending in (".py", ".CPP", ".tex", ".txt~", ".txt.bak", ".class"):
            self.pair(f"d/gen_input{ending}", f"d/gen_output{ending}")
        for start in (".", "#", ".git/", "x/.cache/"):
            self.pair(f"d/{start}input#", f"d/{start}output#")
        self.pair("d/in/README.txt", "d/out/README.txt")
        self.write_all({"d/.git/refs/heads/1742": "", "d/17": "#!/bin/sh\n", "d/a.in": ""})
        for program in ("a.out", "1000"):
            shutil.copyfile(MISBEHAVE, self.folder / "d" / program)
        self.assertEqual(self.verdicts("d"), [("d/1", "AC"), ("d/a", "NA")])
        self.assertEqual(self.judge("list", "d").stderr, "")
        self.assert_refused(self.judge("run", "d/gen_input.py", "--", "cat"), "is no test")

    def test_a_saved_output_never_becomes_the_answer(self):
        self.write("d/1.in", "1")
        for _ in range(2):
            self.assertEqual(self.verdicts("--save-output", ".", "d"), [("d/1", "NA")])

    def test_a_zip_is_refused(self):
        self.assert_refused(self.judge("run", self.write("t.zip", ""), "--", "cat"), "is a zip")

    def test_files_may_be_named_twice_or_with_their_answers(self):
        self.pair("d/1.in", "d/1.ans")
        self.assertEqual(self.verdicts("d/1.in", "d/1.ans", "d"), [("d/1", "AC")])

    def test_an_input_without_an_answer_is_na_and_its_output_is_shown(self):
        for name in ("d/01", "d/a.in", "d/input1.txt"):
            self.write(name, "")
        self.assertEqual({verdict for _, verdict in self.verdicts("d")}, {"NA"})
        self.assertEqual(self.judge("run", "d", "--", "echo", "hi").stdout.count("output: hi"), 3)

    def test_an_answer_without_an_input_gets_a_warning(self):
        for name in ("2.ans", "2.OUT", "output2.txt", "out/2.txt", "02.a", "in/3.txt"):
            lonely = self.write(f"t/{name}", "")
            self.assertIn(f"file goes with t/{name}", self.judge("run", "t", "--", "cat").stderr)
            lonely.unlink()

    def test_no_tests(self):
        self.assert_refused(self.judge("run", "scratch", "--", "cat"), "no tests in scratch")
        self.assert_refused(self.judge("run", "t", "absent", "--", "cat"), "cannot read absent")

    def test_odd_names(self):
        names = ["d/a b", 'd/it\'s "x" \\', "d/line\nbreak", "d/тест"]
        for name in names:
            self.pair(f"{name}.in", f"{name}.ans")
        self.assertEqual(self.verdicts("d"), [(name, "AC") for name in names])

    def test_a_name_that_is_not_utf8(self):
        try:
            self.pair(os.fsdecode(b"d/\xff.in"), os.fsdecode(b"d/\xff.ans"))
        except OSError:
            raise lacking("names of files that are not UTF-8") from None
        self.assertEqual(self.verdicts("d"), [("d/\\xff", "AC")])

    def test_links_are_followed_but_loops_are_not(self):
        self.pair("d/sub/1.in", "d/sub/1.ans")
        self.pair("elsewhere/2.in", "elsewhere/2.ans")
        links = {"a": "sub", "self": "self", "sub/up": "..", "out": "..", "z": "../elsewhere"}
        for name, target in links.items():
            (self.folder / "d" / name).symlink_to(target)
        self.assertEqual(self.verdicts("d"), [("d/sub/1", "AC"), ("d/z/2", "AC")])

    def test_broken_test_files_are_je(self):
        self.write("d/dangling.in", "")
        (self.folder / "d/dangling.ans").symlink_to("absent")
        os.mkfifo(self.folder / "d/fifo.in")
        self.write("d/utf16.in", "1\n")
        self.write("d/utf16.ans", "1\n".encode("utf-16"))
        tests = self.report("d", "--", "cat")
        for test, cause in zip(
            tests, ("No such file", "not a regular file", "UTF-16"), strict=True
        ):
            self.assertEqual(test["verdict"], "JE")
            self.assertIn(cause, test["message"])
