"""Other systems, as far as this one can stand in for them."""

import sys
from unittest import mock

from cardjudge import testing
from cardjudge.base.errors import CompileError, MissingToolError, UserError
from cardjudge.base.places import ROOT, SCRIPTS
from cardjudge.compile.build import Build
from cardjudge.compile.program import build_program
from cardjudge.engine import toolchain
from cardjudge.sandbox import diagnosis

EVERYTHING = "#include <bits/stdc++.h>\nint main() { std::cout << std::set<int>{1, TWO}.size(); }"
# Like a compiler whose sanitizer libraries are not installed.
NO_SANITIZERS = '#!/bin/sh\ncase "$*" in *=address*) exit 1; esac\nexec cc "$@"'

# A compiler that defines the macros in %s, and compiles nothing.
REJECTS_ALL = """#!/bin/sh
case "$*" in *-dM*) printf '#define %%s 1\\n' %s; exit; esac
echo 'a.cpp:1:1: error: oops' >&2; exit 1"""


class OtherSystemTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write_all({"t/1.in": "1", "t/1.ans": "2", "class/a.py": "print(2)"})

    def pretending(self, change, *arguments):
        start = f"import os, sys, subprocess, tempfile; {change}; "
        start += "from cardjudge.commands import enter; enter()"
        call = (sys.executable, "-B", "-c", start, *arguments)
        return testing.run(*call, cwd=self.folder, env={"PYTHONPATH": str(SCRIPTS)})

    def test_a_python_without_linuxs_extras(self):
        self.assert_exit(
            self.pretending(
                "del os.sched_getaffinity",
                "mark",
                "class",
                "--tests",
                "t",
                "-o",
                "m",
                "--no-sandbox",
            ),
            0,
        )

    def test_windows_gets_one_line(self):
        self.assert_refused(self.pretending("sys.platform = 'win32'", "run"), "WSL")

    @testing.needs("git")
    def test_a_clone_by_git_for_windows_keeps_every_byte(self):
        files = {
            ".gitattributes": (ROOT / ".gitattributes").read_bytes(),
            "scripts/judge.py": b"#!/usr/bin/env python3\n",
            ".ci/run": b"#!/usr/bin/env bash\n",
            "judge/options.inc": b"{},\n",
            "testdata/a/unix.in": b"1\n",
            "testdata/a/windows.in": b"1\r\n",
            "problems/a/fast/lenient/windows.in": b"1\r\n",
        }
        self.write_all({f"tree/{name}": content for name, content in files.items()})
        git = ("git", "-C", self.folder / "tree", "-c", "core.autocrlf=true")
        for step in ("init", "add .", "checkout-index --all --prefix=../clone/"):
            self.assert_exit(testing.run(*git, *step.split()), 0)
        cloned = {name: (self.folder / "clone" / name).read_bytes() for name in files}
        self.assertEqual(cloned, files)

    def test_off_linux_mark_says_that_there_is_no_sandbox(self):
        call = ("mark", "class", "--tests", "t", "-o", "out")
        result = self.pretending("sys.platform = 'freebsd14'", *call)
        self.assert_refused(result, "no sandbox on this system")
        self.assertIn("--no-sandbox", result.stderr)
        self.assertFalse((self.folder / "out").exists())

    @testing.long_check
    @testing.needs("clang++")
    def test_our_bits_header_stands_in_under_libcxx_and_hides_no_other(self):
        probe = ("clang++", "-stdlib=libc++", "-x", "c++", "-E", "-")
        if testing.run(*probe, stdin="#include <cstddef>").returncode != 0:
            testing.require_tools("libc++")
        libcxx = {"CXX": "clang++", "CXXFLAGS": "-stdlib=libc++"}
        self.write("a.cpp", EVERYTHING.replace("TWO", "2"))
        self.assert_exit(self.cardjudge("a.cpp", "--tests", "t", env=libcxx), 0)
        self.write("gnu.cpp", EVERYTHING.replace("TWO", "std::__lg(4)"))
        result = self.cardjudge("gnu.cpp", "--tests", "t", env=libcxx)
        self.assertRegex(result.stdout, r'(?s)^CE .*__lg.*use GCC; .* put compiler = "g\+\+" under')
        self.write("mine/bits/stdc++.h", "#include <iostream>\n#include <set>\n#define TWO 2\n")
        self.write("a.cpp", "#define NOT_FIRST\n" + EVERYTHING)
        libcxx["CXXFLAGS"] += " -idirafter mine"
        self.assert_exit(self.cardjudge("a.cpp", "--tests", "t", env=libcxx), 0)

    def test_cpp_that_clang_rejects_gets_advice_on_gcc(self):
        def advice():
            with self.assertRaises(CompileError) as raised:
                build_program([self.folder / "a.cpp"], Build())
            return raised.exception.advice

        self.write("a.cpp", "oops")
        self.write("bin/g++", REJECTS_ALL % "__GNUC__ __clang__", executable=True)
        self.enterContext(mock.patch.dict("os.environ", PATH=str(self.folder / "bin"), CXX=""))
        with mock.patch("sys.platform", "darwin"):
            self.assertRegex(advice(), "online judges use GCC.*run 'brew install gcc', and put")
        gcc = self.write("bin/g++-15", REJECTS_ALL % "__GNUC__", executable=True)
        self.assertIn('GCC, put compiler = "g++-15" under [languages.cpp] in', advice())
        with mock.patch.dict("os.environ", CXX=str(gcc)):
            self.assertEqual(advice(), "")

    def test_bundle_verifies_with_the_chosen_compiler(self):
        compiler = self.write("cc", '#!/bin/sh\nexec cc -DTWO=2 "$@"', executable=True)
        self.write("cardjudge/config.toml", f'[languages.c]\ncompiler = "{compiler}"')
        self.write("a.c", '#include <stdio.h>\nint main() { printf("%d", TWO); }')
        call = ("bundle", "a.c", "--verify", "--tests", "t")
        self.assert_exit(self.cardjudge(*call, env={"XDG_CONFIG_HOME": str(self.folder)}), 0)

    def test_debug_uses_what_the_compiler_has(self):
        compiler = {"CC": str(self.write("cc", NO_SANITIZERS, executable=True))}
        source = (
            '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n + ADDS); }'
        )
        for added, verdict in (("1", "AC "), ("2147483647", "RE ")):
            self.write("a.c", source.replace("ADDS", added))
            result = self.cardjudge("a.c", "--tests", "t", "--debug", env=compiler)
            self.assertTrue(result.stdout.startswith(verdict), result)
            self.assertIn("no sanitizer libraries", result.stderr)

    def test_a_missing_tool_gets_this_systems_command(self):
        expected = {
            ("linux", "dnf"): "sudo dnf install gcc-c++ cmake gtest-devel",
            ("linux", "pacman"): "sudo pacman -S gcc cmake gtest",
            ("freebsd14", "pkg"): "sudo pkg install gcc cmake googletest",
            ("darwin", "brew"): "xcode-select --install && brew install cmake googletest",
        }
        for (system, installer), command in expected.items():
            tool = self.write(f"{installer}/{installer}", '#!/bin/sh\n>"$0.ran"', executable=True)
            with (
                mock.patch("sys.platform", system),
                mock.patch.dict("os.environ", PATH=str(tool.parent)),
                self.assertRaises(UserError) as raised,
            ):
                toolchain.install(["g++", "cmake", "libgtest-dev"])
            self.assertEqual(str(raised.exception).partition("run: ")[2], command)
            self.assertFalse(tool.with_suffix(".ran").exists())

    def test_apples_stub_of_javac_is_a_missing_tool(self):
        with (
            mock.patch("sys.platform", "darwin"),
            mock.patch("shutil.which", return_value="/usr/bin/javac"),
            mock.patch("subprocess.run", return_value=mock.Mock(returncode=1)),
            self.assertRaisesRegex(MissingToolError, "brew install openjdk"),
        ):
            toolchain.find_tool("javac", "default-jdk-headless")

    def test_a_sandbox_that_cannot_start_names_the_cure(self):
        def cure(version):
            bwrap = self.write("bwrap", f"#!/bin/sh\necho bubblewrap {version}", executable=True)
            signs = [self.folder / ".dockerenv"]
            with mock.patch.multiple(diagnosis, SETTINGS=self.folder, CONTAINER_SIGNS=signs):
                return diagnosis.advice_for(str(bwrap))

        self.assertEqual(cure("0.11.0"), "")
        self.assertIn("0.6.1, so install 0.8", cure("0.6.1"))
        self.write("user/max_user_namespaces", "0\n")
        self.assertIn("user.max_user_namespaces=1000", cure("0.8.0"))
        self.write("kernel/apparmor_restrict_unprivileged_userns", "1\n")
        manual = (SCRIPTS / "docs/sandbox.md").read_text()
        commands = cure("0.9.0").partition(": ")[2].split(" && ")
        self.assertIn("apparmor_parser", commands[-1])
        self.assertIn("\n".join(["```sh", *commands, "```"]), manual)
        self.write(".dockerenv", "")
        self.assertIn("seccomp=unconfined", cure("0.9.0"))
