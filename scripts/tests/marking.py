"""What the tests of `mark` share. Their problem is to double a number."""

import csv
from collections.abc import Mapping
from subprocess import CompletedProcess

from cardjudge import testing

PY = "print(2 * int(input()))\n"
C = '#include <stdio.h>\nint main(void) { long n; scanf("%ld", &n); printf("%ld", 2 * n); }\n'


Files = Mapping[str, str | bytes]


def under(folder: str, files: Files) -> dict[str, str | bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def right(files: Files) -> tuple[Files, str, str]:
    return files, "100", ""


class MarkingTest(testing.FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_all({"t/1.in": "1\n", "t/1.ans": "2\n", "t/2.in": "21\n", "t/2.ans": "42\n"})

    def call(self, students: str, *options: str) -> CompletedProcess[str]:
        self.result = self.cardjudge("mark", students, "--tests", "t", "-o", "out", *options)
        return self.result

    def rows(self) -> list[dict[str, str]]:
        with open(self.folder / "out/marks.csv", encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def mark(self, students: str, *options: str, code: int = 0) -> list[dict[str, str]]:
        self.assert_exit(self.call(students, *options), code)
        return self.rows()

    def check(self, expected: Mapping[str, tuple[Files, str, str]], *options: str) -> None:
        """`expected` has each student's files, score, and a part of the reason."""
        for name, (files, _, _) in expected.items():
            self.write_all(under(f"class/{name}", files))
        self.call("class", "-t", "10", *options)
        self.assertNotIn("Traceback", self.result.stderr)
        rows = {row["student"]: row for row in self.rows()}
        self.assertEqual(sorted(rows), sorted(expected))
        for name, (_, score, reason) in expected.items():
            with self.subTest(name):
                self.assertEqual(rows[name]["score"], score, rows[name])
                self.assertIn(reason, rows[name]["reason"])
        self.assert_exit(self.result, 2 if any(not row["score"] for row in rows.values()) else 0)
