"""Tests of the solution's working directory."""

import json
import re
import signal
import subprocess
from pathlib import Path

from harness import JUDGE, JudgeTest

from cardjudge.testing import needs, run

NAMED = ("--input-file", "input.txt", "--output-file", "output.txt")


class FolderTest(JudgeTest):
    def test_each_test_starts_empty_but_for_the_copies(self):
        self.write("t/2.in", "")
        self.write("t/2.ans", "ok")
        self.write("more/deep/b", "k")
        self.write("a", "o")
        solution = "[ -e left ] || cat a deep/b; touch left; echo x > a; chmod 0 deep"
        tests = self.report("-j1", "--copy", "a", "--copy", "more", "t", "--", "sh", "-c", solution)
        self.assertEqual([test["verdict"] for test in tests], ["AC", "AC"])
        self.assertEqual((self.folder / "a").read_text(), "o")

    def test_a_script_is_still_found(self):
        self.write("a.sh", "#!/bin/sh\nls; echo ok", executable=True)
        self.expect("AC", ["./a.sh"], "--fresh-dir")
        self.expect("AC", ["sh", "a.sh"], "--fresh-dir")

    def test_named_files(self):
        self.write("t/1.ans", "question")
        self.write("output.txt", "question")
        self.expect("AC", "echo noise; cp input.txt output.txt", *NAMED)
        self.expect(
            "AC", ["cp", "input.txt", "output.txt"], *NAMED, "--checker", "sh -c 'cmp $0 $1'"
        )
        for solution in ("cat", f"ln -s {self.folder}/t/1.ans output.txt", "mkfifo output.txt"):
            test = self.expect("WA", solution, *NAMED, "--copy", "output.txt")
            self.assertIn("did not write the file output.txt", test["message"])
        for after in ("", "; sleep 19"):
            self.expect(
                "OLE", f"head -c 1048577 /dev/zero > output.txt{after}", *NAMED, "--output-limit=1"
            )
        self.assert_refused(
            self.judge("run", "--output-file", "../x", "t", "--", "cat"), "no folder"
        )

    def test_a_folder_is_used_again_only_if_it_is_as_new(self):
        acts = [":", ":", "touch .hidden", "chmod 500 .", 'rmdir "$PWD"', ":"]
        for number, act in enumerate(acts):
            self.write_all({f"d/{number}.in": f"pwd >&2; ls -A; ls -ld . | cut -c-4; {act}"})
            self.write(f"d/{number}.ans", "drwx")
        tests = self.report("-j1", "--fresh-dir", "--details", "-v", "d", "--", "sh")
        self.assertEqual({test["verdict"] for test in tests}, {"AC"})
        self.assertEqual(len({test["stderr"] for test in tests}), 4)

    def test_a_failure_says_what_the_judge_saw(self):
        seen = {
            "echo no": "; it read none of its standard input; for a problem with named files",
            "read x; echo > sum.out": "; it wrote sum.out; for a problem with named files, give",
            "touch a b c": "; it read none of its standard input, and wrote a and 2 more; for",
        }
        for solution, note in seen.items():
            self.assertIn(note, self.expect("WA", solution, "--fresh-dir")["message"])
        self.assertEqual(self.expect("AC", "touch a; echo ok", "--fresh-dir")["message"], "")
        for solution, options in (("cat", ("--copy", "t")), ("echo no > output.txt", NAMED)):
            self.assertNotIn("named files", self.expect("WA", solution, *options)["message"])

    def test_a_solution_that_dies_before_it_reads_gets_no_advice_on_files(self):
        for verdict, solution in (("RE", "exit 1"), ("RE", "kill -9 $$"), ("TLE", "sleep 19")):
            message = self.expect(verdict, solution, "--fresh-dir", "--wall-limit=0.3")["message"]
            self.assertTrue(message.endswith("it read none of its standard input"), message)
        self.assertIn("named files", self.expect("RE", "touch x; exit 1", "--fresh-dir")["message"])

    def test_an_answer_on_standard_output_instead_of_in_the_file(self):
        test = self.expect("WA", "echo ok", *NAMED, "--details")
        self.assertEqual(test["cause"], "it did not write the file output.txt")
        self.assertEqual(test["notes"], ["it printed on standard output, which is not judged"])
        self.assertEqual((test["printed"], test["output_start"]), (True, "ok\n"))
        self.assertTrue(test["printed_instead_of_file"])
        self.assertEqual(self.expect("WA", "true", *NAMED, "--details")["notes"], [])

    @needs("bwrap")
    def test_a_full_disk_is_the_judges_fault(self):
        small_disk = ("bwrap", "--dev-bind", "/", "/", "--size", "65536", "--tmpfs", self.scratch)
        call = (JUDGE, "run", *NAMED, "t", "--", "sh", "-c", "head -c 99999 /dev/zero > output.txt")
        result = run(*small_disk, *call, cwd=self.folder, env=self.environment)
        self.assert_exit(result, 2)
        self.assertRegex(result.stdout, r"JE .*\n.*is full")


class EditTest(JudgeTest):
    """With --fresh-dir, a test that changes was probably edited, so it is left as it is."""

    def changed_by(self, change):
        solution = f"cd {self.folder}/t; {change}; echo new"
        call = (JUDGE, "run", "--fresh-dir", "--details", "--json", "-", "t", "--", "sh", "-c")
        result = run(*call, solution, cwd=self.folder, env=self.environment)
        self.assert_exit(result, 2)
        self.assertNotIn("--input-file", result.stdout + result.stderr)
        kept = re.findall("its earlier content is in (.*)", result.stderr)
        self.assertEqual({Path(path).parent.parent for path in kept}, {self.scratch})
        return json.loads(result.stdout)["changed_files"], [Path(path).read_text() for path in kept]

    def files_now(self):
        return {path.name: path.read_text() for path in self.folder.glob("t/*")}

    def test_an_edit_stays_and_the_earlier_content_is_kept_elsewhere(self):
        self.assertEqual(self.changed_by("echo new > 1.ans"), (["t/1.ans"], ["ok\n"]))
        self.assertEqual(self.files_now(), {"1.in": "question\n", "1.ans": "new\n"})

    def test_a_file_that_is_replaced_or_removed_stays_so(self):
        changed = self.changed_by("echo new > x; mv x 1.in; rm 1.ans")
        self.assertEqual(changed, (["t/1.ans", "t/1.in"], ["ok\n", "question\n"]))
        self.assertEqual(self.files_now(), {"1.in": "new\n"})

    def test_files_of_the_same_name_are_both_kept(self):
        self.write_all({"t/more/1.in": "", "t/more/1.ans": "other\n"})
        _, kept = self.changed_by("echo new | tee 1.ans more/1.ans")
        self.assertEqual(kept, ["ok\n", "other\n"])


class CallersFolderTest(JudgeTest):
    """Without --fresh-dir, the solution can overwrite the test files."""

    def setUp(self):
        super().setUp()
        self.files = {"sum.in": "1 2", "sum.out": "3", "t/1.in": "question\n", "t/1.ans": "ok\n"}
        self.write_all(self.files)

    def files_now(self):
        return {name: (self.folder / name).read_text() for name in self.files}

    def test_a_changed_file_is_put_back_and_earns_no_verdict(self):
        for solution, verdicts in {
            "echo 7 | tee sum.out": ["JE", "WA"],
            "printf 7 | tee sum.out": ["JE", "WA"],
            "echo 7 | tee t/1.ans": ["WA", "JE"],
            "rm -f sum.in; echo 3": ["JE", "WA"],
            "rm -rf t; echo 3": ["AC", "JE"],
            "echo 3 | tee other.txt": ["AC", "WA"],
        }.items():
            tests = self.report("-j1", "sum.in", "t", "--", "sh", "-c", solution)
            self.assertEqual([test["verdict"] for test in tests], verdicts, solution)
            self.assertEqual(self.files_now(), self.files)

    def test_the_changed_file_is_kept_too(self):
        for number in "12":
            result = self.judge("run", "sum.in", "--", "sh", "-c", f"echo {number} > sum.out")
            self.assertIn("--output-file", result.stdout)
            self.assertIn(f"put back; the changed file is sum.out.~{number}~", result.stderr)
            self.assertEqual((self.folder / f"sum.out.~{number}~").read_text(), f"{number}\n")

    def test_an_absolute_path_is_guarded_too(self):
        solution = f"echo 7 | tee {self.folder}/t/1.ans"
        self.write("elsewhere/keep", "")
        call = (JUDGE, "run", "../t", "--", "sh", "-c", solution)
        result = run(*call, cwd=self.folder / "elsewhere", env=self.environment)
        self.assert_exit(result, 2)
        self.assertEqual(self.files_now(), self.files)
        self.assert_nothing_left()

    def test_the_tests_beside_a_named_test_are_guarded_too(self):
        self.write_all({"2.in": "", "2.ans": ""})
        result = self.judge("run", "2.in", "--", "sh", "-c", "echo 7 > sum.out")
        self.assertIn("sum.out changed during the run, and is put back", result.stderr)
        self.assertEqual(self.files_now(), self.files)

    def test_a_file_that_is_still_being_written_is_not_cut(self):
        with open(self.folder / "sum.out", "ab", buffering=0) as writer:
            self.judge("run", "sum.in", "--", "sh", "-c", "printf 4 >> sum.out")
            writer.write(b"5")
        self.assertEqual((self.folder / "sum.out.~1~").read_text(), "345")
        self.assertEqual(self.files_now(), self.files)

    def test_a_link_stays_a_link(self):
        (self.folder / "t/1.ans").rename(self.folder / "real")
        (self.folder / "t/1.ans").symlink_to("../real")
        self.expect("JE", "echo 7 | tee t/1.ans")
        self.assertTrue((self.folder / "t/1.ans").is_symlink())
        self.assertEqual(self.files_now(), self.files)

    @needs("bwrap")
    def test_the_original_outlives_a_full_disk(self):
        (disk := self.folder / "disk").mkdir()
        script = (
            "echo 1 > 1.in; seq 9999 > 1.ans; $0 run . -- sh -c 'head -c 99999 /dev/zero > 1.ans'"
        )
        small_disk = ("bwrap", "--dev-bind", "/", "/", "--size", "65536", "--tmpfs", disk)
        result = run(*small_disk, "--chdir", disk, "sh", "-c", script, JUDGE, env=self.environment)
        command = result.stderr.partition("this prints the original: ")[2]
        self.assertEqual(run("sh", "-c", command).stdout, run("seq", "9999").stdout)

    def test_it_is_put_back_after_any_signal(self):
        call = [JUDGE, "run", "-t", "30", "sum.in", "--", "sh", "-c", "echo 7 > sum.out; sleep 19"]
        for number in (signal.SIGINT, signal.SIGKILL):
            with subprocess.Popen(call, cwd=self.folder, stderr=subprocess.PIPE) as judge:
                self.wait_until(lambda: self.files_now() != self.files)
                judge.send_signal(number)
                self.assertIn(b"put back", judge.communicate()[1])
            self.assertEqual(self.files_now(), self.files)


class SharedFolderTest(JudgeTest):
    """Without --fresh-dir, tests that run at the same time share the current directory."""

    def setUp(self):
        super().setUp()
        self.write_all({f"u/{n}.{end}": f"{n}\n" for n in range(12) for end in ("in", "ans")})

    def test_a_scratch_file_costs_no_verdict(self):
        self.write("work/tmp", "")
        for name in ("tmp", "work/tmp"):
            solution = f"cat > {name}; sleep 0.05; cat {name}"
            result = self.judge("run", "-q", "-j4", "u", "--", "sh", "-c", solution)
            self.assertEqual(result.stdout, "12 tests: 12 AC\n")
            self.assertIn(f"./{name} was written during a test", result.stderr)

    def test_a_wrong_solution_with_a_scratch_file_still_fails(self):
        tests = self.report("-j4", "u", "--", "sh", "-c", "cat > tmp; sleep 0.05; sed s/7/8/ tmp")
        self.assertEqual([test["name"] for test in tests if test["verdict"] != "AC"], ["u/7"])

    def test_a_failure_that_comes_only_once_stands(self):
        solution = f"read n; [ $n = 3 ] && mkdir {self.folder}/once 2> /dev/null || echo $n"
        tests = self.report("-j4", "u", "--", "sh", "-c", solution)
        self.assertEqual([test["name"] for test in tests if test["verdict"] != "AC"], ["u/3"])
