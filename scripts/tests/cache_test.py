"""The compile cache never runs a stale program, and the precompiled header changes no meaning."""

import os

from cardjudge import testing

PRINTS_V = '#include <stdio.h>\n#include "my v.h"\nint main() { printf("%d", V); }'
CALLS_V = '#include <stdio.h>\nint v(void);\nint main() { printf("%d", v()); }'
EVERYTHING = "#include <bits/stdc++.h>\n"
COUNTS_ALLOCATIONS = """#define size 1
int calls;
void* operator new(std::size_t bytes) { return ++calls, malloc(bytes); }
int main() { static std::string text(99, 'x'); printf("%d", calls * size); }"""


class CacheTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("tests/1.in", "")

    def output(self, source, *options, **environment):
        result = self.cardjudge(source, *options, env=environment)
        self.assertIn("output: ", result.stdout, result.stdout + result.stderr)
        return result.stdout.split("output: ")[1].split()[0]

    def make_library(self, name, value):
        self.write("v.c", f"int v(void) {{ return {value}; }}")
        call = f"mkdir -p $(dirname {name}) && cc -c v.c && rm -f {name} && ar rc {name} v.o"
        self.assert_exit(testing.run("sh", "-c", call, cwd=self.folder), 0)

    def test_it_follows_the_source_its_headers_and_the_flags_and_nothing_else(self):
        compiler = str(
            self.write("cxx", '#!/bin/sh\necho >> calls\nexec g++ "$@"', executable=True)
        )
        self.write("a.cpp", PRINTS_V)
        header = self.write("my v.h", "#ifndef V\n#define V 1\n#endif")
        self.assertEqual(self.output("a.cpp", CXX=compiler), "1")
        (self.folder / "calls").unlink()
        self.write("unrelated.h", "")
        self.assertEqual(self.output("a.cpp", CXX=compiler), "1")
        self.assertFalse((self.folder / "calls").exists())

        self.assertEqual(self.output("a.cpp", CXX=compiler, CXXFLAGS="-DV=2"), "2")
        before = header.stat()
        header.write_text(header.read_text().replace("1", "3"))
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.output("a.cpp", CXX=compiler), "3")
        self.write("a.cpp", PRINTS_V.replace("V)", "4)"))
        self.assertEqual(self.output("a.cpp", CXX=compiler), "4")

    def test_a_new_header_that_hides_an_old_one(self):
        self.write("a.c", PRINTS_V.replace("my v.h", "sub/v.h"))
        for value, folder in enumerate(("last", "absent", "."), 1):
            self.write(f"{folder}/sub/v.h", f"#define V {value}")
            self.assertEqual(self.output("a.c", CFLAGS="-Iabsent -Ilast"), str(value))

    def test_a_new_header_that_hides_the_systems_or_that_is_tested_for(self):
        self.write(
            "a.c",
            '#include <stdio.h>\n#include <limits.h>\n#if __has_include("x.h")\n#define INT_MAX '
            '2\n#endif\nint main() { printf("%d", INT_MAX); }',
        )
        self.write("lib/other.h", "")
        self.assertEqual(self.output("a.c", "-I", "lib"), "2147483647")
        self.write("lib/limits.h", "#define INT_MAX 1")
        self.assertEqual(self.output("a.c", "-I", "lib"), "1")
        self.write("x.h", "")
        self.assertEqual(self.output("a.c", "-I", "lib"), "2")

    def test_objects_sources_and_libraries_in_the_flags(self):
        self.write_all({"a.c": CALLS_V, "flags": "-Lsecond -lv"})
        for flags in ("v.o", "v.c", "-Lfirst -Lsecond -lv", "@flags"):
            for value in "12":
                self.make_library("second/libv.a", value)
                self.assertEqual(self.output("a.c", CFLAGS=flags), value, flags)
        self.assertEqual(self.output("a.c", CFLAGS="-Lfirst -Lsecond -lv"), "2")
        self.make_library("first/libv.a", 3)
        self.assertEqual(self.output("a.c", CFLAGS="-Lfirst -Lsecond -lv"), "3")

    def test_the_precompiled_header_changes_no_meaning(self):
        asserts = 'int main() { int n = 0; assert(++n); printf("%d", n); }'
        sources = {
            f"// A comment.\n{EVERYTHING}{asserts}": "1",
            f"#define NDEBUG\n{EVERYTHING}{asserts}": "0",
            f"// Joined \\\n{EVERYTHING}#include <cstdio>\nnamespace std "
            f'{{ int vector = 5; }}\nint main() {{ printf("%d", std::vector); }}': "5",
            f"{EVERYTHING}{COUNTS_ALLOCATIONS}": "1",
        }
        cache = {"CARDJUDGE_CACHE_DIR": str(self.folder / "cache")}
        for source, printed in sources.items():
            self.assertEqual(self.output(self.write("a.cpp", source), **cache), printed)
        self.assertEqual(len(list(self.folder.glob("cache/*/*/*.gch"))), 1)
        self.write("lib/bits/stdc++.h", "#include <cstdio>\n#define assert(x) n = 6\n")
        self.assertEqual(self.output(self.write("a.cpp", EVERYTHING + asserts), "-I", "lib"), "6")
        self.write("lib/bits/stdc++.h", "#include <cstdio>\n#define assert(x) n = 7\n")
        self.assertEqual(self.output("a.cpp", "-I", "lib"), "7")

    @testing.needs("rustc")
    def test_a_rust_module(self):
        self.write("a.rs", 'mod v;\nfn main() { print!("{}", v::V); }')
        for value in "12":
            self.write("v.rs", f"pub const V: i32 = {value};")
            self.assertEqual(self.output("a.rs"), value)
