"""The folder that a solution runs in."""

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

    def test_a_failure_that_may_come_from_sharing_names_the_flag(self):
        self.write("t/2.in", "")
        self.write("t/2.ans", "ok")
        for solution, hinted in (("echo no", False), ("sleep 0.05; echo > tmp.txt", True)):
            result = self.judge("run", "-j2", "t", "--", "sh", "-c", solution)
            self.assertEqual("--fresh-dir" in result.stderr, hinted)

    @needs("bwrap")
    def test_a_full_disk_is_the_judges_fault(self):
        small_disk = ("bwrap", "--dev-bind", "/", "/", "--size", "65536", "--tmpfs", self.scratch)
        call = (JUDGE, "run", *NAMED, "t", "--", "sh", "-c", "head -c 99999 /dev/zero > output.txt")
        result = run(*small_disk, *call, cwd=self.folder, env=self.environment)
        self.assert_exit(result, 2)
        self.assertRegex(result.stdout, r"JE .*\n.*is full")
