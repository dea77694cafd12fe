"""`cardjudge a.cpp -`"""

from cardjudge import testing

ADDS = "print(sum(map(int, input().split())))"


class OwnInputTest(testing.FolderTest):
    def on_input(self, source, *options, name="a.py"):
        return self.cardjudge(self.write(name, source), "-", *options, stdin="1 2\n")

    def test_the_output_is_passed_on_and_the_usage_goes_to_standard_error(self):
        result = self.on_input(f"import sys\n{ADDS}\nprint('thinking', file=sys.stderr)")
        self.assertEqual((result.stdout, result.returncode), ("3\n", 0))
        self.assertRegex(result.stderr, r"^thinking\n.*[\d.]+ s, [\d.]+ MiB\n$")

    def test_from_a_pipe(self):
        command = (*testing.cardjudge_command(), self.write("a.py", ADDS), "-")
        self.assertEqual(testing.run(*command, stdin="1 2\n").stdout, "3\n")

    def test_a_reader_that_waits_costs_no_time_and_no_output(self):
        done = self.folder / "done"
        source = "import sys\nfor n in range(99999): print(n); print(n, file=sys.stderr)\n"
        self.write("a.py", source + f"sys.stdout.flush(); open({str(done)!r}, 'w')")
        wait = f"for n in $(seq 600); do [ -e {done} ] && exec wc -l; sleep 0.1; done"
        script = f'"$@" a.py - -t 20 2>&1 | {{ {wait}; }}'
        result = testing.run(
            "sh", "-c", script, "sh", *testing.cardjudge_command(), cwd=self.folder
        )
        self.assertEqual(result.stdout.split(), [str(2 * 99999 + 1)])

    def test_the_limits_hold(self):
        for verdict, source, option in (
            ("TLE", "import time\nwhile time.process_time() < 20: pass", "-t0.2"),
            ("MLE", "data = b'x' * (200 << 20)", "-m50"),
            ("OLE", "for _ in range(3 << 10): print('x' * 1023)", "--output-limit=1"),
            ("RE", "exit(3)", "-t9"),
        ):
            with self.subTest(verdict):
                result = self.on_input(source, option)
                self.assert_exit(result, 1)
                self.assertIn(f" {verdict}: ", result.stderr)
                self.assertLessEqual(len(result.stdout), 1 << 20)

    def test_a_compile_error_stays_out_of_the_output(self):
        result = self.on_input("print(")
        self.assertEqual((result.stdout, result.returncode), ("", 1))
        self.assertIn("SyntaxError", result.stderr)

    def test_debug_names_the_line(self):
        source = '#include <cstdio>\nint main() {\n  int a = 0;\n  scanf("%d", &a);\n'
        result = self.on_input(source + "  return a + 2147483647;\n}", "--debug", name="a.cpp")
        self.assert_exit(result, 1)
        self.assertRegex(result.stderr, "a.cpp:5.*overflow")

    def test_named_files_and_an_empty_folder(self):
        source = "open('sum.out', 'w').write(open('sum.in').read() * 2)"
        result = self.on_input(source, "--input-file", "sum.in", "--output-file", "sum.out")
        self.assertEqual(result.stdout, "1 2\n1 2\n")
        self.assertEqual(self.on_input("import os; print(os.listdir())").stdout, "[]\n")

    def test_one_can_type_at_it_with_no_wall_limit(self):
        source = "import time\nprint('first?')\ntime.sleep(1)\n"
        source += "print('got', input())\nprint(len(open(0).read()))"
        command = (*testing.cardjudge_command(), self.write("a.py", source), "-", "--wall-limit=.5")
        with testing.in_terminal(*command) as terminal:
            terminal.read_until("first?")
            terminal.type("7\n")
            terminal.read_until("got 7")
            terminal.type("abc\n\x04")
            self.assertRegex(terminal.read_until(), r"\n4\n.* MiB")
            self.assertEqual(terminal.process.wait(), 0)

    def test_a_missing_source(self):
        self.assert_refused(self.cardjudge("run", "b.py", "-"), "b.py: no such file")

    def test_what_does_not_go_with_it(self):
        for option in (["--watch"], ["--json=-"], ["--checker=true"], ["b.py"]):
            self.assert_exit(self.on_input(ADDS, *option), 2)
