"""The compile cache never runs a stale program, and the precompiled header changes no meaning."""

import json
import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from cardjudge import testing
from cardjudge.base.places import program_path

PRINTS_V = '#include <stdio.h>\n#include "my v.h"\nint main() { printf("%d", V); }'
CALLS_V = '#include <stdio.h>\nint v(void);\nint main() { printf("%d", v()); }'
SLOWLY_PRINTS_V = "#include <unistd.h>\n// __DATE__\n" + PRINTS_V.replace("{", "{ usleep(9000);")
WAITS_FOR_GO = """#include <stdio.h>
#include <unistd.h>
int main() {
  fopen("HERE/started", "w");
  for (int tries = 0; tries < 5000 && access("HERE/go", F_OK); ++tries) usleep(10000);
  puts("2");
}"""
EVERYTHING = "#include <bits/stdc++.h>\n"
# Stands for <bits/stdc++.h>, which takes seconds to compile.
SMALL_EVERYTHING = (
    "#include <cassert>\n#include <cstdio>\nnamespace std { template <class> class vector; }"
)
ASSERTS = 'int main() { int n = 0; assert(++n); printf("%d", n); }'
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
            self.write("cxx", '#!/bin/sh\necho "$@" >> calls\nexec g++ "$@"', executable=True)
        )
        self.write("a.cpp", PRINTS_V)
        header = self.write("my v.h", "#ifndef V\n#define V 1\n#endif")
        self.assertEqual(self.output("a.cpp", CXX=compiler), "1")
        (self.folder / "calls").unlink()
        self.write("unrelated.h", "")
        self.assertEqual(self.output("a.cpp", CXX=compiler), "1")
        self.assertNotIn(" -o ", (self.folder / "calls").read_text())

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
        ways = ["v.o", "@flags", "v.c", "-Lfirst -Lsecond -lv"]
        for flags in ways if testing.ALL_TESTS else ways[:2]:
            for value in "12":
                self.make_library("second/libv.a", value)
                self.assertEqual(self.output("a.c", CFLAGS=flags), value, flags)
        self.assertEqual(self.output("a.c", CFLAGS="-Lfirst -Lsecond -lv"), "2")
        self.make_library("first/libv.a", 3)
        self.assertEqual(self.output("a.c", CFLAGS="-Lfirst -Lsecond -lv"), "3")

    def check_meaning_under_precompiling(self, flags, more_sources):
        sources = {
            f"// A comment.\n{EVERYTHING}{ASSERTS}": "1",
            f"#define NDEBUG\n{EVERYTHING}{ASSERTS}": "0",
            f"// Joined \\\n{EVERYTHING}#include <cstdio>\nnamespace std "
            f'{{ int vector = 5; }}\nint main() {{ printf("%d", std::vector); }}': "5",
        }
        cache = {"CARDJUDGE_CACHE_DIR": str(self.folder / "cache"), "CXXFLAGS": flags}
        for source, printed in (sources | more_sources).items():
            self.assertEqual(self.output(self.write("a.cpp", source), **cache), printed)
        call = (program_path("cardjudge"), self.write("b/b.cpp", EVERYTHING + ASSERTS))
        elsewhere = testing.run_script(
            *call, "--tests", "../tests", cwd=self.folder / "b", env=cache
        )
        self.assertIn("output: 1", elsewhere.stdout)
        self.assertEqual(len(list(self.folder.glob("cache/**/*.gch"))), 1)

    def test_a_precompiled_header_changes_no_meaning(self):
        self.write("small/bits/stdc++.h", SMALL_EVERYTHING)
        time.sleep(0.05)  # A header that has only just been saved is not kept.
        self.check_meaning_under_precompiling(f"-I'{self.folder}/small'", {})

    @testing.long_check
    def test_the_real_precompiled_header_changes_no_meaning(self):
        self.check_meaning_under_precompiling("-Wall", {EVERYTHING + COUNTS_ALLOCATIONS: "1"})

    def test_a_changed_header_is_precompiled_again(self):
        self.write("a.cpp", EVERYTHING + ASSERTS)
        for value in "67":
            self.write("lib/bits/stdc++.h", f"#include <cstdio>\n#define assert(x) n = {value}\n")
            self.assertEqual(self.output("a.cpp", "-I", "lib"), value)

    def test_any_name_for_a_folder(self):
        names = ["a\tb", 'a"b\\c', "a#b$c: d", "a\nb", "папка"]
        for folder in names if testing.ALL_TESTS else ["".join(names)]:
            for value in "12":
                self.write_all(
                    {f"{folder}/a.c": PRINTS_V, f"{folder}/my v.h": f"#define V {value}"}
                )
                self.assertEqual(self.output(f"{folder}/a.c", "--tests", "tests"), value, folder)

    @testing.long_check
    @testing.needs("rustc")
    def test_a_rust_module(self):
        self.write("a.rs", 'mod v;\nfn main() { print!("{}", v::V); }')
        for value in "12":
            self.write("v.rs", f"pub const V: i32 = {value};")
            self.assertEqual(self.output("a.rs"), value)


class SharedCacheTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.cache = {"CARDJUDGE_CACHE_DIR": str(self.folder / "cache")}
        self.write_all({f"tests/{n}.{end}": "2" for n in range(6) for end in ("in", "ans")})

    def age_the_cache(self):
        long_ago = time.time() - 15 * 24 * 3600
        for lock in self.folder.glob("cache/**/*lock"):
            os.utime(lock, (long_ago, long_ago))

    def test_many_processes_build_run_edit_and_clear_out_at_once(self):
        def work(seed):
            choose = random.Random(seed)
            self.write(f"{seed}/a.c", SLOWLY_PRINTS_V)
            for _ in range(5 if testing.ALL_TESTS else 2):
                # All use few values, so that they meet on the same builds.
                value, flags = choose.randint(1, 3), choose.choice(("", "", "-lc"))
                self.write(f"{seed}/my v.h", f"#define V {value}")
                self.age_the_cache()
                sources = (f"{seed}/a.c", "right.c", "wrong.c")
                call = ("run", "--tests", "tests", "--json", "-", "--solution", *sources)
                result = self.cardjudge(*call, env=self.cache | {"CFLAGS": flags})
                self.assert_exit(result, 1)
                verdicts = [test["verdict"] for test in json.loads(result.stdout)["tests"]]
                self.assertEqual(verdicts[:6], ["AC" if value == 2 else "WA"] * 6)
                self.assertEqual(verdicts[6:], ["AC"] * 6 + ["WA"] * 6)

        self.write("my v.h", "")
        self.write("right.c", "#define V 2\n" + SLOWLY_PRINTS_V)
        self.write("wrong.c", "#define V 7\n" + SLOWLY_PRINTS_V)
        processes = 4 if testing.ALL_TESTS else 2
        with ThreadPoolExecutor(processes) as pool:
            list(pool.map(work, range(processes)))

    def test_clearing_out_waits_for_users_and_takes_only_old_builds(self):
        def programs():
            return set(self.folder.glob("cache/**/program"))

        self.write_all({"a.c": WAITS_FOR_GO.replace("HERE", str(self.folder)), "b.py": "print(2)"})
        self.write_all({"cache/other/data": "mine", "cache/other/.lock": "", "cache/lock": ""})
        time.sleep(0.05)  # A source that has only just been saved is not kept.
        call = (*testing.cardjudge_command(), "a.c", "-j", "1", "--wall-limit", "60", "-q")
        with subprocess.Popen(
            call, cwd=self.folder, env=os.environ | self.cache, stdout=subprocess.DEVNULL
        ) as user:
            while not (self.folder / "started").exists() and user.poll() is None:
                time.sleep(0.01)
            self.age_the_cache()
            self.assert_exit(self.cardjudge("b.py", env=self.cache), 0)
            self.write("go", "")
        self.assertEqual((user.returncode, len(programs())), (0, 1))

        self.age_the_cache()
        self.assert_exit(self.cardjudge("b.py", env=self.cache), 0)
        self.assertEqual(programs(), set())
        self.assertEqual((self.folder / "cache/other/data").read_text(), "mine")
