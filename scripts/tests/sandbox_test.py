"""What a submission cannot do. Each tries only this test's own files and server, within a cap."""

import csv
import socket

from cardjudge import testing

# Prints the right answer, 2, only if the attempt fails.
TRIES = "import os, socket\ntry:\n    {}\nexcept OSError:\n    print(2)\n"
FORKS = """import os, time
count = 0
try:
    while count < 300:
        if os.fork() == 0:
            os.execvp("sleep", ["sleep", "10"])
        count += 1
except OSError:
    print(2)
"""


class SandboxTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        testing.require_tools("bwrap")
        self.folder.chmod(0o777)  # So that only the sandbox stands in the way.
        self.write_all({"tests/1.in": "1\n", "tests/1.ans": "2\n"})

    def verdicts(self, *options, code=0):
        result = self.cardjudge(
            "mark", "class", "--tests", "tests", "-o", "out", "-m", "1024", *options
        )
        self.assert_exit(result, code)
        with open(self.folder / "out/marks.csv", encoding="utf-8-sig") as file:
            return {row["student"]: row["verdict"] for row in csv.DictReader(file)}

    def test_what_works_outside_fails_inside(self):
        server = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        attempts = {
            "answer": f"open('{self.folder}/tests/1.ans')",
            "classmate": f"open('{self.folder}/class/answer.py')",
            "write": f"open('{self.folder}/written', 'w')",
            "input": "open('/proc/self/fd/0', 'a')",
            "server": f"socket.create_connection({server.getsockname()})",
        }
        self.write_all({f"class/{name}.py": TRIES.format(code) for name, code in attempts.items()})
        self.write(
            "class/includes.c",
            f'int main() {{ printf("%d",\n#include "{self.folder}/tests/1.ans"\n); }}',
        )
        # Inside, /tmp is a scratch folder, so a write there could work, but not reach this one.
        inside = self.verdicts(code=2)
        self.assertFalse((self.folder / "written").exists())
        self.assertEqual(inside, dict.fromkeys(attempts, "AC") | {"includes": "JE"})
        self.assertEqual(
            self.verdicts("--no-sandbox"), dict.fromkeys(attempts, "WA") | {"includes": "AC"}
        )

    def test_a_runaway_costs_only_its_own_row(self):
        fills = "[open(f'{0}/{{n}}', 'wb', 0).write(bytes(1 << 20)) for n in range(100)]"
        for name, folder in {
            "here": ".",
            "tmp": "/tmp",
            "shm": "/dev/shm",
            "dev": "/dev",
            "root": "",
        }.items():
            self.write(f"class/{name}.py", TRIES.format(fills.format(folder)))
        self.write_all({"class/forks.py": FORKS, "class/right.py": "print(2)"})
        if testing.ALL_TESTS:
            self.write("class/sleeps.py", "import time; time.sleep(19)")
        verdicts = self.verdicts("-t", "5", "--wall-limit", "4")
        if testing.ALL_TESTS:
            self.assertEqual(verdicts.pop("sleeps"), "TLE")
        self.assertEqual(verdicts, dict.fromkeys(verdicts, "AC"))

    def test_run_takes_a_sources_own_files_along_but_not_the_tests_beside_it(self):
        self.write_all(
            {
                "tests/a.py": "import mine\n" + TRIES.format("open(mine.path)"),
                "tests/mine.py": "path = __file__[:-7] + '1.ans'",
            }
        )
        self.assert_exit(self.cardjudge("tests/a.py", "--sandbox"), 0)
        self.assert_exit(self.cardjudge("tests/a.py"), 1)

    @testing.long_check
    def test_our_own_programs_pass_in_it(self):
        self.assert_exit(self.cardjudge("run", "bridgepts", "--sandbox", "-q"), 0)

    def test_an_included_file_that_is_withheld_is_named_with_a_way_to_pass_it(self):
        def includes(name):
            self.write("a.c", f'int main() {{ __builtin_printf("%d",\n#include "{name}"\n); }}')
            return self.cardjudge("a.c", "--sandbox")

        self.write_all({"my data/table.txt": "2", "my data/table.inc": "2"})
        advice = "note: the sandbox withheld my data/table.txt, .* copy it to table.inc"
        self.assertRegex(includes("my data/table.txt").stdout, advice)
        self.assertIn("by a relative path", includes(self.folder / "my data/table.inc").stdout)
        self.assert_exit(includes("my data/table.inc"), 0)
        self.assertRegex(includes("absent.txt").stdout, r"(?s)^CE(?!.*withheld)")

    @testing.long_check
    @testing.needs("clang", "rustc")
    def test_a_withheld_file_is_named_under_clang_and_rustc(self):
        self.write_all({"table.txt": "2", "table.inc": "2"})
        sources = {
            "a.c": 'int main() { __builtin_printf("%d",\n#include "NAME"\n); }',
            "a.rs": 'fn main() { print!("{}", include_str!("NAME")); }',
        }
        for name, source in sources.items():
            for table, said in (("table.txt", "withheld table.txt"), ("table.inc", "1 AC")):
                self.write(name, source.replace("NAME", table))
                self.assertIn(said, self.cardjudge(name, "--sandbox", env={"CC": "clang"}).stdout)

    def test_named_files_copies_and_interactors(self):
        self.write_all(
            {
                "a.py": "print(int(open('i').read()) + int(open('extra').read()), "
                "file=open('o', 'w'))",
                "extra": "1",
            }
        )
        named = ("--sandbox", "--input-file", "i", "--output-file", "o", "--copy", "extra")
        self.assert_exit(self.cardjudge("a.py", *named), 0)
        self.write("a.py", "print(2 * int(input()))")
        self.assertIn("did not write the file o", self.cardjudge("a.py", *named).stdout)
        interactor = "sh -c 'echo 4; read n; [ $n = 8 ]'"
        self.assert_exit(self.cardjudge("a.py", "--sandbox", "--interactor", interactor), 0)
