"""The rows of the benchmark, in groups. Each group makes its own inputs in a scratch folder.

A large input repeats a block of 50,000 or more random records, which is far too long for a branch
predictor to learn.
"""

import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import everyday
import shrinking
import strength
from measure import (
    Row,
    Side,
    Verdict,
    at_most,
    faster_by,
    longer_by_at_most,
)

from cardjudge.base.places import ROOT, build_folder, program_path, solution_path

BLOCK = 50_000


def baseline(name: str) -> Path:
    return build_folder() / "baseline" / name


def write(path: Path, block: str, copies: int = 1) -> Path:
    with path.open("wb") as file:
        file.writelines([block.encode()] * copies)
    return path


def generated(problem: str, records: int) -> str:
    generator = ROOT / "problems" / problem / "generate.py"
    return subprocess.check_output([sys.executable, generator, "1", str(records)], text=True)


def under_16_mib(ours: float, _theirs: float) -> Verdict:
    return Verdict(f"{ours:.1f} MiB", "under 16 MiB", ours < 16)


def no_more_memory(large: float, small: float) -> Verdict:
    # The kernel counts resident pages in batches, so equal peaks can differ by a little.
    return Verdict(f"{large:.1f} MiB against {small:.1f}", "no more memory", large < small + 0.5)


def judge_run(folder: Path) -> Iterator[Row]:
    solution = program_path("bridgepts")
    hands = generated("bridgepts", 1000)
    answers = subprocess.check_output([solution], input=hands, text=True)
    inputs = []
    for number, (hand, answer) in enumerate(
        zip(hands.splitlines(), answers.splitlines(), strict=True)
    ):
        inputs.append(write(folder / f"{number}.in", f"{hand}\n"))
        write(folder / f"{number}.ans", f"{answer}\n")

    def agree(report: bytes, printed: bytes) -> bool:
        return report.endswith(b"1000 tests: 1000 AC\n") and printed == answers.encode()

    loop = Side([baseline("spawn_loop"), solution, *inputs])
    for work, flags, ratio in (
        ("-j 1", ["-j", "1"], 1.2),
        ("-j 1 --fresh-dir", ["-j", "1", "--fresh-dir"], 1.2),
        ("with default jobs", [], 0.7),
        ("--fresh-dir with default jobs", ["--fresh-dir"], 0.7),
    ):
        ours = Side([program_path("judge"), "run", *flags, folder, "--", solution])
        yield Row(f"judge run {work}, 1,000 tiny tests", ours, loop, at_most(ratio), agree)


def judge_list(folder: Path) -> Iterator[Row]:
    def listing(count: int) -> Side:
        for number in range(count):
            for name in (f"{number}/input.txt", f"input{number}/1.txt"):
                for path in (name, name.replace("input", "output")):
                    (file := folder / str(count) / path).parent.mkdir(parents=True, exist_ok=True)
                    file.touch()
        return Side([program_path("judge"), "list", folder / str(count)])

    yield Row(
        "judge list, 10,000 tests in folders of their own against 1,000",
        listing(5000),
        listing(500),
        at_most(12),
        lambda large, small: (large.count(0), small.count(0)) == (30_000, 3000),
    )


def judge_diff(folder: Path) -> Iterator[Row]:
    generator = random.Random(1)
    lengths = [8, 9, 10] * (BLOCK // 3) + [9] * (BLOCK % 3)  # Ten bytes a line, on average.
    generator.shuffle(lengths)
    block = "".join(f"{generator.randrange(10 ** (size - 1), 10**size)}\n" for size in lengths)
    answer, equal = (write(folder / name, block, 200) for name in ("answer", "equal"))
    crlf = write(folder / "crlf", block.replace("\n", "\r\n"), 200)
    tenth = write(folder / "tenth", block, 20)
    diff = [str(program_path("judge")), "diff"]
    cmp = Side(["cmp", answer, equal])
    whole = Side([*diff, answer, equal])
    yield Row(
        "judge diff, equal 100 MB files", whole, cmp, at_most(1.5), memory_target=under_16_mib
    )
    yield Row(
        "judge diff, 10 million lines, CRLF against LF",
        Side([*diff, answer, crlf]),
        cmp,
        at_most(5),
    )
    small = Side([*diff, tenth, write(folder / "other_tenth", block, 20)])
    yield Row(
        "judge diff, 100 MB against 10 MB", whole, small, at_most(11), memory_target=no_more_memory
    )

    numbers = [generator.uniform(-1000, 1000) for _ in range(BLOCK)]
    write(answer, "".join(f"{number:.6f}\n" for number in numbers), 200)
    write(equal, "".join(f"{number:.9f}\n" for number in numbers), 200)
    yield Row(
        "judge diff --float-tolerance, 10 million numbers",
        Side([*diff, "--float-tolerance", "1e-6", answer, equal]),
        Side([baseline("scanf_compare"), "1e-6", answer, equal]),
        faster_by(4),
    )


def million_records(folder: Path, problem: str, what: str, block: str, ratio: int) -> Iterator[Row]:
    """`block` holds 50,000 records, and is valid when repeated."""
    program = program_path(problem)
    million = write(folder / "million.in", block, 20)
    ours = Side([program], million)
    yield Row(
        f"{problem}, a million {what}",
        ours,
        Side([solution_path(problem)], million),
        faster_by(ratio),
    )
    yield Row(
        f"{problem}, a million {what} against a tenth",
        ours,
        Side([program], write(folder / "tenth.in", block, 2)),
        at_most(11),
        lambda large, small: large == small * 10,
        no_more_memory,
    )


def bridgepts(folder: Path) -> Iterator[Row]:
    return million_records(folder, "bridgepts", "hands", generated("bridgepts", BLOCK), 4)


def conway_topswop(folder: Path) -> Iterator[Row]:
    generator = random.Random(1)
    decks = (generator.sample(range(1, 14), 13) for _ in range(BLOCK))
    block = "".join(" ".join(map(str, deck)) + "\n" for deck in decks)
    return million_records(folder, "conway_topswop", "13-card decks", block, 5)


def musala_stocks(folder: Path) -> Iterator[Row]:
    """Each game is cut off before its illegal move, so that every move is played."""
    text = generated("musala_stocks", 2 * BLOCK)
    referee = program_path("musala_stocks")
    remarks = subprocess.run(
        [referee], input=text, text=True, capture_output=True, check=True
    ).stderr
    illegal = set(map(int, re.findall(r"line (\d+)", remarks)))
    lines, moves, legal = [], 0, True
    for number, line in enumerate(text.splitlines(keepends=True), 1):
        legal = line.startswith("game") or (legal and number not in illegal)
        if legal and moves < BLOCK:
            lines.append(line)
            moves += line.startswith("(")
    return million_records(folder, "musala_stocks", "moves", "".join(lines), 3)


def blackjack_dealer(folder: Path) -> Iterator[Row]:
    block = "cash 100\n" + generated("blackjack_dealer", BLOCK)
    return million_records(folder, "blackjack_dealer", "rounds", block, 3)


def longest_game(folder: Path, size: int, *options: str) -> Side:
    return Side(
        [program_path("conway_longest"), *options], write(folder / f"{size}.in", f"{size}\n")
    )


def conway_longest(folder: Path, size: int) -> Iterator[Row]:
    one, two = (longest_game(folder, size, f"--threads={count}") for count in (1, 2))
    if size <= 13:  # The solution would take minutes for more.
        solution = Side([solution_path("conway_longest")], one.input)
        yield Row(f"conway_longest, 1 thread, n = {size}", one, solution, faster_by(4))
    yield Row(f"conway_longest, 2 threads against 1, n = {size}", two, one, faster_by(1.8))


def sixteen_cards(folder: Path) -> Iterator[Row]:
    """n = 14 shows how fast the machine is."""
    yield Row(
        "conway_longest, 2 threads, n = 16, against n = 14",
        longest_game(folder, 16, "--threads=2"),
        longest_game(folder, 14, "--threads=2"),
        lambda ours, theirs: Verdict(f"{ours / theirs:.1f}x the time", "180 s", ours <= 180),
        lambda ours, _smaller: ours.startswith(b"139 1\n"),  # OEIS A000375 and A123398.
        once=True,
    )


def blackjack_odds(folder: Path) -> Iterator[Row]:
    source = write(folder / "game.in", "game 6\n")
    yield Row(
        "blackjack_odds, game 6",
        Side([program_path("blackjack_odds")], source),
        Side([solution_path("blackjack_odds")], source),
        faster_by(25),
        lambda ours, theirs: abs(float(ours) - float(theirs)) < 1e-9,
    )


def start_up(_folder: Path) -> Iterator[Row]:
    yield Row(
        "judge.py bridgepts, with nothing to build",
        Side([sys.executable, ROOT / "scripts" / "judge.py", "bridgepts"]),
        Side([sys.executable, "-c", "pass"]),
        longer_by_at_most(0.1),
        lambda report, _nothing: re.search(rb"\n(\d+) tests: \1 AC\n", report) is not None,
    )


GROUPS: dict[str, Callable[[Path], Iterator[Row | strength.Series | shrinking.Shrinking]]] = {
    "run": judge_run,
    "list": judge_list,
    "diff": judge_diff,
    "bridgepts": bridgepts,
    "conway_topswop": conway_topswop,
    "musala_stocks": musala_stocks,
    "blackjack_dealer": blackjack_dealer,
    "blackjack_odds": blackjack_odds,
    "musala_player": strength.musala_player,
    "start": start_up,
    "edit": everyday.edit_to_verdict,
    "debug": everyday.edit_to_debug_verdict,
    "case": everyday.failing_case,
    "stress": lambda folder: chain(everyday.stress(folder), everyday.stress_with_python(folder)),
    "shrink": everyday.shrink,
    "draws": shrinking.through_generator,
    "mark": everyday.mark,
    "longest13": lambda folder: conway_longest(folder, 13),
    "longest14": lambda folder: conway_longest(folder, 14),
    "longest16": sixteen_cards,
}
