from cardjudge import testing
from cardjudge.base.errors import UserError
from cardjudge.base.model import Program
from cardjudge.bundle.cpp import bundle
from cardjudge.compile.build import Build
from cardjudge.judging.evaluate import judge_program, with_built_jury
from cardjudge.problem.loading import load_problem, problem_names

ONCE = "#pragma once\nint once() { return 7; }\n"
GUARDED = "// About it.\n#ifndef GUARD\n#define GUARD\nint guarded() { return 7; }\n#endif\n"


def main(expression):
    return f"int main() {{ return {expression}; }}\n"


class OwnFileTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("src/once.hpp", ONCE)
        self.write("src/guarded.hpp", GUARDED)

    def bundled(self, source):
        return bundle(self.write("src/main.cpp", source), [self.folder / "library"])

    def assert_returns_7(self, source, *flag_sets):
        """Compile the bundle in an empty folder, once with each set of flags."""
        text = self.bundled(source)
        alone = self.write("alone/bundle.cpp", text).parent
        for flags in flag_sets or [""]:
            call = ["g++", "-std=c++17", "-Werror", *flags.split(), "bundle.cpp"]
            self.assert_exit(testing.run(*call, cwd=alone), 0)
            self.assert_exit(testing.run(alone / "a.out"), 7)
        return text.decode(errors="replace")

    def test_includes_in_comments_and_strings_stay(self):
        source = (
            '// #include "absent.hpp"\n/*\n#include "absent.hpp"\n*/\n'
            'const char* raw = R"x(\n)"\n#include "absent.hpp"\n)x";\n'
            'const char* joined = "/* \\\n#include <absent>";\n'
            "int big = 1'000; char quote = '\"';\n"
            '#include "once.hpp" /* a comment\n  that goes on */\n'
        )
        self.assertEqual(self.assert_returns_7(source + main("once()")).count("absent"), 4)

    def test_odd_spacing(self):
        for line in (' \t#  include"once.hpp"', '/* a */ # /* b */ include \\\n "once.hpp" // c'):
            self.assert_returns_7(f"{line}\n{main('once()')}")

    def test_one_header_by_several_paths(self):
        self.write("src/sub/other.hpp", '#include "../once.hpp"\n#include "../guarded.hpp"')
        (self.folder / "src/link.hpp").symlink_to("once.hpp")
        names = ("once.hpp", "guarded.hpp", "sub/other.hpp", "./link.hpp")
        text = self.assert_returns_7(
            "".join(f'#include "{name}"\n' for name in names) + main("once()")
        )
        self.assertEqual((text.count("int once"), text.count("int guarded")), (1, 1))

    def test_a_header_under_if_and_again_outside(self):
        self.write("src/outer.hpp", '#pragma once\n#include "once.hpp"\n#include "guarded.hpp"\n')
        source = (
            '#ifdef A\n#include "outer.hpp"\n#elif defined(B)\n#include "once.hpp"\n#endif\n'
            '#include "guarded.hpp"\n#include "outer.hpp"\n#include "once.hpp"\n'
        )
        self.assert_returns_7(source + main("once() & guarded()"), "", "-DA", "-DB")

    def test_headers_that_are_meant_to_repeat(self):
        self.write("src/item.inc", "+ ITEM\n")
        self.write("src/again.hpp", "#ifndef AGAIN\n#define AGAIN\n+ 1\n#endif\n")
        self.write("src/branch.hpp", "#ifndef SEEN\n#define SEEN\n#else\n+ 1\n#endif\n")
        item, again, branch = (
            f'#include "{name}"\n' for name in ("item.inc", "again.hpp", "branch.hpp")
        )
        terms = f"#define ITEM 2\n{item}{item}{again}#undef AGAIN\n{again}{branch}{branch}"
        self.assert_returns_7(main(f"\n{terms}"))

    def test_a_guard_that_another_file_has_taken(self):
        self.write("src/copy.hpp", '#ifndef GUARD\n#define GUARD\n#include "once.hpp"\n#endif\n')
        names = ("guarded.hpp", "copy.hpp", "once.hpp")
        self.assert_returns_7("".join(f'#include "{name}"\n' for name in names) + main("once()"))

    def test_pragmas_and_system_headers_keep_their_order(self):
        source = '#include <cstdio>\n#pragma GCC target("popcnt")\n#include "stdlib.h"\n'
        source += "#include <cassert>\n#define NDEBUG\n#include <cassert>\n"
        self.assertIn(source, self.bundled(source + main("7")).decode())

    def test_a_library_through_the_include_path(self):
        self.write("library/lib/x.hpp", "#pragma once\n#include <lib/y>\n")
        self.write("library/lib/y", ONCE)
        source = "#if __has_include(<lib/x.hpp>)\n#include <lib/x.hpp>\n#endif\n"
        self.assert_returns_7(source + main("once()"))

    def test_crlf_a_byte_order_mark_and_other_encodings(self):
        self.write(
            "src/windows.hpp", b"\xef\xbb\xbf" + ONCE.replace("\n", "\r\n").encode() + b"// \xff"
        )
        source = '\ufeff#include "windows.hpp"\r\n#include "windows.hpp"\r\n' + main("once()")
        self.assertNotIn("\r", self.assert_returns_7(source))
        self.assertIn(b"// \xff\n", self.bundled(source))

    def test_a_missing_header_is_an_error_only_where_it_is_reached(self):
        self.assert_returns_7('#ifdef LOCAL\n#include "debug.h"\n#endif\n' + main("7"))
        for header in ('"absent.hpp"', "<lib/absent.hpp>", '"./sub/../absent.hpp"'):
            with self.assertRaisesRegex(UserError, r"main.cpp:2: cannot find the header .*absent"):
                self.bundled(f"#if 1\n#include {header}\n#endif\n")

    def test_cycles(self):
        self.write("src/a.hpp", '#include "b.hpp"\n')
        self.write("src/b.hpp", '#include "a.hpp"\n')
        self.write("src/main.cpp", '#include "a.hpp"\n')
        result = self.script("bundle.py", "src/main.cpp")
        self.assert_refused(result, "src/a.hpp -> src/b.hpp -> src/a.hpp")
        self.write("src/b.hpp", '#include "a.hpp"\n'.join(ONCE.splitlines(keepends=True)))
        self.assert_returns_7('#include "a.hpp"\n' + main("once()"))

    def test_the_output_replaces_only_an_earlier_bundle(self):
        self.write("src/main.cpp", '#include "once.hpp"\n' + main("0"))
        for _ in range(2):
            self.assert_exit(self.script("bundle.py", "src/main.cpp", "-o", "out.cpp"), 0)
        for source, output in (("src/main.cpp", "src/once.hpp"), ("out.cpp", "out.cpp")):
            self.assert_refused(self.script("bundle.py", source, "-o", output), "will not write")
        self.assertEqual((self.folder / "src/once.hpp").read_text(), ONCE)

    def test_verify_fails_a_broken_or_wrong_file(self):
        self.write("t/1.in", "")
        self.write("t/1.ans", "1")
        for source, cause in ((main("oops"), "CE"), (main("0"), "WA t/1")):
            result = self.script(
                "bundle.py", self.write("a.cpp", source), "--verify", "--tests", "t"
            )
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(cause, result.stderr)

    def test_verify_takes_the_comparison_options(self):
        self.write_all({"t/1.in": "", "t/1.ans": "0.5000001"})
        self.write("a.c", '#include <stdio.h>\nint main() { puts("0.5"); }')
        call = ("bundle.py", "a.c", "--float-tolerance")
        self.assert_exit(self.script(*call, "1e-9", "--verify", "--tests", "t"), 1)
        self.assert_exit(self.script(*call, "1e-6", "--verify", "--tests", "t"), 0)
        self.assert_refused(self.script(*call, "1e-6"), "--float-tolerance goes with --verify")

    def test_verify_builds_as_a_judge_would(self):
        self.write_all({"t/1.in": "", "t/1.ans": "", "lib/my/once.hpp": ONCE})
        self.write(
            "a.cpp",
            "#include <my/once.hpp>\n#ifndef ONLINE_JUDGE\n#error\n#endif\n" + main("once() - 7"),
        )
        environment = {"CPLUS_INCLUDE_PATH": str(self.folder / "lib")}
        result = self.script("bundle.py", "a.cpp", "--verify", "--tests", "t", env=environment)
        self.assert_exit(result, 0)
        self.assertIn("int once()", result.stdout)

    def test_wrong_calls(self):
        self.assert_refused(self.script("bundle.py", "nonesuch"), "unknown problem")
        self.assert_refused(self.script("bundle.py", "absent.cpp"), "absent.cpp: No such file")
        self.assert_refused(
            self.script("bundle.py", "cheshire_cat", "--topcoder"), "no TopCoder form"
        )


class OurProblemsTest(testing.FolderTest):
    def compiled(self, name, compiler, *flags):
        text = bundle(load_problem(name).folder / "main.cpp")
        self.assertLess(len(text), 128 << 10, name)  # Kattis's usual limit on a submission.
        alone = self.write(f"{name}/main.cpp", text).parent
        call = (compiler, "-std=c++17", "-Wall", "-Wextra", "-Werror", *flags, "main.cpp")
        self.assert_exit(testing.run(*call, cwd=alone), 0)
        return alone / "a.out"

    @testing.long_check
    def test_each_fast_program_compiles_alone_and_passes_on_the_portable_path(self):
        for name in problem_names():
            program = self.compiled(name, "g++", "-O1", "-DCARDJUDGE_PORTABLE")
            problem = load_problem(name).changed({"time_limit": 60})
            folders = [problem.testdata, *problem.folder.glob("fast/lenient")]
            problem = problem.with_given_tests(folders, self.folder)
            run = judge_program(with_built_jury(problem, Build()), Program([str(program)]))
            self.assertEqual((run.failures, len(run.results)), ([], run.total), name)

    @testing.long_check
    @testing.needs("clang++")
    def test_each_bundle_compiles_alone_on_the_fast_path_under_clang(self):
        for name in problem_names():
            self.compiled(name, "clang++", "-fsyntax-only")

    def test_a_problems_bundle_is_the_solution_under_one_line(self):
        for name in problem_names():
            text = self.script("bundle.py", name).stdout
            self.assertEqual(text.partition("\n")[2], load_problem(name).solution.read_text())

    def test_verify_judges_the_bundle(self):
        result = self.script("bundle.py", "bridgepts", "--verify")
        self.assert_exit(result, 0)
        self.assertRegex(result.stderr, r"passes (\d+) of \1 tests")

    @testing.long_check
    def test_the_topcoder_class_passes(self):
        result = self.script("bundle.py", "bridgepts", "--topcoder", "--verify")
        self.assert_exit(result, 0)
        self.assertIn("class BridgePts", result.stdout)
        self.assertNotIn("main(", result.stdout)
