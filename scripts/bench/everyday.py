"""Rows for whole commands, each against what a person would type in its place."""

import csv
import random
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import Row, Side, at_most, faster_by, longer_by_at_most

from cardjudge.base.places import PROBLEMS, TESTDATA, program_path

SORTER = """\
#include <bits/stdc++.h>
using namespace std;
int main() {
  int count;
  cin >> count;
  vector<long long> cards(count);
  for (auto& card : cards) cin >> card;
  sort(cards.begin(), cards.end());
  for (auto card : cards) cout << card << '\\n';
}
"""
REFERENCE = """\
#include <bits/stdc++.h>
using namespace std;
int main() {
  int count;
  cin >> count;
  for (int card : multiset<int>(istream_iterator<int>(cin), {})) cout << card << '\\n';
}
"""
GENERATOR = """\
#include <bits/stdc++.h>
using namespace std;
int main(int, char** argv) {
  mt19937 random(atoi(argv[1]));
  cout << "10\\n";
  for (int card = 0; card < 10; ++card) cout << random() % 1000 << '\\n';
}
"""
PYTHON_REFERENCE = "input()\nprint(*sorted(map(int, input().split())), sep='\\n')\n"
PYTHON_GENERATOR = """\
import random
import sys

random.seed(int(sys.argv[1]))
print(10)
print(*(random.randrange(1000) for _ in range(10)))
"""
WRONG_ON_ONE_CASE = """\
#include <bits/stdc++.h>
using namespace std;
int main() {
  int cases, count;
  for (cin >> cases; cases-- && cin >> count;) {
    vector<int> cards(count);
    for (auto& card : cards) cin >> card;
    cout << accumulate(cards.begin(), cards.end(), 0) + (cards[0] == 737) << '\\n';
  }
}
"""


def shell(folder: Path, script: str) -> Side:
    """The script runs in the folder, with its own caches of programs and of Python's bytecode."""
    start = 'cd "$1"; PATH="$2:$PATH"; export CARDJUDGE_CACHE_DIR="$1/cache"; '
    start += 'export PYTHONPYCACHEPREFIX="$1/bytecode"; unset PYTHONDONTWRITEBYTECODE; '
    return Side(["bash", "-ec", start + script, "bash", folder, program_path("cardjudge").parent])


def write_tests(folder: Path, count: int) -> None:
    generator = random.Random(1)
    folder.mkdir()
    for number in range(1, count + 1):
        cards = [generator.randrange(1000) for _ in range(100)]
        (folder / f"{number}.in").write_text(f"100\n{' '.join(map(str, cards))}\n")
        (folder / f"{number}.ans").write_text("".join(f"{card}\n" for card in sorted(cards)))


def edit_to_verdict(folder: Path) -> Iterator[Row]:
    (folder / "a.cpp").write_text(SORTER)
    write_tests(folder / "tests", 1)
    edit = 'echo "int edit_$(date +%s%N);" >> a.cpp; '
    yield Row(
        "edit to verdict with <bits/stdc++.h>, against g++ -O2 and one run",
        shell(folder, edit + "cardjudge a.cpp"),
        shell(folder, edit + "g++ -O2 a.cpp -o a; ./a < tests/1.in"),
        at_most(0.4),
        lambda report, output: (
            b"1 AC" in report and output == (folder / "tests/1.ans").read_bytes()
        ),
    )


def edit_to_debug_verdict(folder: Path) -> Iterator[Row]:
    (folder / "a.cpp").write_text(SORTER)
    write_tests(folder / "tests", 1)
    # sed saves by renaming, as many editors do.
    edit = 'sed -i "\\$a int edit_$(date +%s%N);" a.cpp; '
    move = 'new=$(mktemp -d new.XXXXXX); cp -R a.cpp tests "$new"; cd "$new"; '
    by_hand = "g++ -g -fsanitize=address,undefined -D_GLIBCXX_DEBUG a.cpp -o a; ./a < tests/1.in"
    for place, start in (("the same folder", edit), ("a new folder", move + edit)):
        yield Row(
            f"edit to --debug verdict in {place}, against g++ with sanitizers and one run",
            shell(folder, start + "cardjudge a.cpp --debug"),
            shell(folder, start + by_hand),
            at_most(0.7),
            lambda report, output: (
                b"1 AC" in report and output == (folder / "tests/1.ans").read_bytes()
            ),
        )


def failing_case(folder: Path) -> Iterator[Row]:
    generator = random.Random(1)
    cases = [
        [number, *generator.sample(range(1000), generator.randrange(20))]
        for number in range(1, 1001)
    ]
    rows = (f"{len(cards)}\n{' '.join(map(str, cards))}\n" for cards in cases)
    (folder / "1.in").write_text("1000\n" + "".join(rows))
    (folder / "1.ans").write_text("".join(f"{sum(cards)}\n" for cards in cases))
    (folder / "a.cpp").write_text(WRONG_ON_ONE_CASE)
    yield Row(
        "finding the failing case among 1,000, in C++, against the verdict alone",
        shell(folder, "! cardjudge a.cpp"),
        shell(folder, "! cardjudge a.cpp --case-time 0"),
        longer_by_at_most(0.5),
        lambda found, verdict: b"case 737 of 1000" in found and b"1 WA" in verdict,
    )


def stress(folder: Path) -> Iterator[Row]:
    for name, source in (("a", SORTER), ("brute", REFERENCE), ("gen", GENERATOR)):
        (folder / f"{name}.cpp").write_text(source)
        shell(folder, f"g++ -O2 {name}.cpp -o {name}").run()
    loop = "for i in $(seq 1000); do ./gen $i > in; ./a < in > x; ./brute < in > y; cmp x y; done"
    yield Row(
        "stress, 1,000 inputs to compiled C++, against a shell loop with cmp",
        shell(folder, "cardjudge stress a.cpp brute.cpp gen.cpp --runs 1000"),
        shell(folder, loop),
        faster_by(3),
        lambda report, differences: b"1000" in report and not differences,
    )


def stress_with_python(folder: Path) -> Iterator[Row]:
    (folder / "a.cpp").write_text(SORTER)
    (folder / "brute.py").write_text(PYTHON_REFERENCE)
    (folder / "gen.py").write_text(PYTHON_GENERATOR)
    shell(folder, "g++ -O2 a.cpp -o a").run()
    python = shlex.quote(sys.executable)  # For both sides, and without a version manager's shim.
    steps = f"{python} gen.py $i > in; ./a < in > x; {python} brute.py < in > y; cmp x y"
    yield Row(
        "stress, 500 inputs with the generator and the reference in Python, against a shell loop",
        shell(folder, f'{python} "$2/cardjudge" stress a.cpp brute.py gen.py --runs 500'),
        shell(folder, f"for i in $(seq 500); do {steps}; done"),
        faster_by(10),
        lambda report, differences: b"in 500 inputs" in report and not differences,
    )


def shrink(folder: Path) -> Iterator[Row]:
    largest = shlex.quote(str(TESTDATA / "bridgepts/largest.in"))
    (folder / "gen").write_text(f"#!/bin/sh\nexec cat {largest}\n")
    (folder / "gen").chmod(0o755)
    wrong = shlex.quote(str(PROBLEMS / "bridgepts/wrong/global_counters.cpp"))
    call = f'{shlex.quote(sys.executable)} "$2/cardjudge" stress bridgepts --solution {wrong}'
    script = f"rm -f s.*; {call} --generator gen --seed 1 --save s %s > /dev/null || cat s.in"
    yield Row(
        "shrinking 1,000 bridge hands, against fresh Python processes on one core",
        shell(folder, script % ""),
        shell(folder, "export CARDJUDGE_FRESH_PYTHON=1; " + script % "-j1"),
        faster_by(5),
    )


def mark(folder: Path) -> Iterator[Row]:
    write_tests(folder / "tests", 20)

    def marking(students: int, first: str = "") -> Side:
        """Every run gets sources that have never been compiled."""
        (folder / f"class{students}").mkdir(exist_ok=True)
        for number in range(students):
            source = f"{SORTER}int student_{number};\n"
            (folder / f"class{students}" / f"{number}.cpp").write_text(source)
        edit = f'sed -i "\\$a int edit_$(date +%s%N);" class{students}/*.cpp'
        call = f"cardjudge mark class{students} --tests tests -o marks{students} > /dev/null"
        return shell(folder, f"{first}{edit}; {call}; cat marks{students}/marks.csv")

    def full_marks(table: bytes) -> int:
        rows = csv.DictReader(table.decode("utf-8-sig").splitlines())
        return sum(row["score"] == row["max_score"] for row in rows)

    loop = """for source in class30/*.cpp; do
      g++ -O2 "$source" -o a
      for input in tests/*.in; do ./a < "$input" | cmp - "${input%.in}.ans"; done
    done"""
    thirty = marking(30)

    def against_loop(work: str, side: Side, most: float) -> Row:
        return Row(
            f"mark, 30 new C++ students on 20 tests, sandboxed, {work}, against a shell loop",
            side,
            shell(folder, loop),
            at_most(most),
            lambda table, differences: full_marks(table) == 30 and not differences,
            once=True,
        )

    yield against_loop("precompiling the header first", marking(30, "rm -rf cache; "), 0.5)
    yield against_loop("with the header precompiled", thirty, 0.3)
    yield Row(
        "mark, 300 students against 30",
        marking(300),
        thirty,
        at_most(11),
        lambda large, small: (full_marks(large), full_marks(small)) == (300, 30),
        once=True,
    )
