"""Who the students are, what their rows say, and marking into the same folder again."""

import os

from marking import PY, MarkingTest, under

from cardjudge.testing import zipped

PARTS = {
    "main.py": "from calc import twice\nprint(twice(int(input())))",
    "calc.py": "twice = 2 .__mul__",
}


class ClassTest(MarkingTest):
    def call(self, students, *options):
        return super().call(students, "--no-sandbox", *options)

    def roster(self, files, code=0):
        """The same from a zip, from a zip of its folder, and from a folder."""
        self.write_all(under("class", files))
        self.write_all({"a.zip": zipped(files), "b.zip": zipped(under("Lab 1", files))})
        rosters = [
            [(row["student"], row["score"], row["site_id"]) for row in self.mark(name, code=code)]
            for name in ("class", "a.zip", "b.zip")
        ]
        self.assertEqual(rosters[1:], rosters[:1] * 2)
        return rosters[0]

    def test_moodle(self):
        files = {
            "Ann Lee_11_assignsubmission_file/a.py": PY,
            "Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": "hello",
            "Ann Lee_12_assignsubmission_file_/hw.zip": zipped(PARTS),
            "J. R. Poe_13_assignsubmission_file_main.py": PARTS["main.py"],
            "J. R. Poe_13_assignsubmission_file_calc.py": PARTS["calc.py"],
            "Kim_14_assignsubmission_onlinetext/onlinetext.html": "sorry",
            "late.py": PY,
        }
        expected = [("Ann Lee", "100", "11"), ("Ann Lee", "100", "12"), ("J. R. Poe", "100", "13")]
        self.assertEqual(self.roster(files), [*expected, ("Kim", "0", "14"), ("late", "100", "")])
        self.assertEqual(list(self.rows()[0])[-1], "site_id")
        self.assertIn("Ann Lee_12.txt", os.listdir(self.folder / "out/feedback"))

    def test_canvas(self):
        files = {
            "leeann_11_901_main-1.py": PARTS["main.py"],
            "leeann_11_902_calc-1.py": PARTS["calc.py"],
            "leeann_11_903_notes_1_2_a.pdf": "",
            "poejo_LATE_12_904_hw.zip": zipped(PARTS),
            "kimsu_13_text.html": "sorry",
            "王芳_14_905_a.py": PY,
        }
        expected = [("kimsu", "0", "13"), ("leeann", "100", "11"), ("poejo", "100", "12")]
        self.assertEqual(self.roster(files), [*expected, ("王芳", "100", "14")])

    def test_names_that_only_look_like_a_sites(self):
        names = ["hw_1_2_ann", "hw_1_2_bob"]
        files = {f"{name}.py": PY for name in names}
        self.assertEqual(self.roster(files), [(name, "100", "") for name in names])

    def test_names_stay_as_handed_in(self):
        names = ["a.one", "b.two", "c\u00a0d", "e\u3000f", "g\u200ch\u200di"]
        files = {f"{name}/a.py": PY for name in names}
        self.assertEqual(self.roster(files), [(name, "100", "") for name in names])
        page = (self.folder / "out/feedback" / f"{names[2]}.txt").read_bytes()
        self.assertTrue(page.startswith(f"\ufeffFeedback for {names[2]}:".encode()))
        self.write("class/x\x1b[2J\u202e/a.py", PY)
        self.assertEqual(self.mark("class")[-1]["student"], "x\\x1b[2J\\u202e")

    def test_a_zip_of_one_students_project_is_one_row(self):
        for files in (PARTS, under("src", PARTS) | {"tests/test_a.py": "assert f()"}):
            self.write("class.zip", zipped(under("ann", files)))
            self.assertEqual([row["score"] for row in self.mark("class.zip")], ["100"])

    def test_a_download_that_lies_alone_in_the_folder_is_the_class(self):
        files = {f"{name}_1{n}_assignsubmission_file/a.py": PY for n, name in enumerate("AB")}
        self.write("class/download.zip", zipped(files))
        self.assertEqual([row["student"] for row in self.mark("class")], ["A", "B"])

    def test_a_class_is_never_marked_as_one_student(self):
        self.write_all({"one/lab/ann/a.py": PY, "one/lab/bob/a.py": PY})
        self.assert_refused(self.call("one"), "lab holds ann/, bob/")
        self.write_all({f"sections/{n}/{name}{n}/a.py": PY for n in "12" for name in "xy"})
        self.assert_refused(self.call("sections"), "1 holds x1/, y1/")
        self.write("packed/lab.zip", zipped({"ann/a.py": PY, "bob/a.py": PY}))
        self.assert_refused(self.call("packed"), "lab holds ann/, bob/")
        self.assertFalse((self.folder / "out/marks.csv").exists())
        # These could as well be one student's two programs.
        self.write_all({"loose/lab/ann.py": PY, "loose/lab/bob.py": PY})
        [row] = self.mark("loose", code=2)
        self.assertEqual(row["score"], "")
        self.assertIn("lab holds ann.py, bob.py", row["reason"])

    def test_a_damaged_class_zip_gives_nobody_a_zero(self):
        whole = zipped({"a/a.py": PY, "b.zip": zipped({"a.py": PY}), "c/a.py": PY + "\n"})
        for name, scores in ((b"a/a.py", ["", "100", "100"]), (b"b.zip", ["100", "", "100"])):
            damaged = bytearray(whole)
            damaged[whole.index(name) + len(name) + 5] ^= 0x10
            self.write("class.zip", bytes(damaged))
            self.assertEqual([row["score"] for row in self.mark("class.zip", code=2)], scores)
            self.assertIn("the class's zip cannot be read", self.result.stderr)
        self.write("class.zip", whole[:-30])
        self.assert_refused(self.call("class.zip"), "not a readable zip")

    def test_a_zip_that_only_we_cannot_unpack_is_no_zero(self):
        deflate64 = zipped({"a.py": PY}).replace(b"\x14\0\0\0\x08\0", b"\x14\0\0\0\x09\0")
        self.write_all({"class/a.zip": deflate64, "class/b.py": PY})
        self.assertEqual([row["score"] for row in self.mark("class", code=2)], ["", "100"])

    def test_the_reason_is_the_first_failure_that_cost_points(self):
        groups = '[[group]]\nname = "{0}"\ntests = "{0}"\npoints = {1}\n'
        start = 'title = "P"\ntime_limit = 5\nmemory_limit = 256\n'
        self.write("p/problem.toml", start + groups.format(1, 0) + groups.format(2, 10))
        (self.folder / "t").rename(self.folder / "p/tests")
        self.write("class/a.py", "print(1 // (int(input()) - 21))")
        self.assert_exit(self.cardjudge("mark", "class", "p", "-o", "out", "--no-sandbox"), 0)
        [row] = self.rows()
        self.assertEqual(row["verdict"], "RE")
        self.assertRegex(row["reason"], "^Crashed on test 2: .*ZeroDivisionError")
        self.assertIn("Test 2:", (self.folder / "out/feedback/a.txt").read_text())

    def contents(self, folder):
        paths = filter(os.path.isfile, (self.folder / folder).rglob("*"))
        return {str(path.relative_to(self.folder / folder)): path.read_bytes() for path in paths}

    def test_marking_again_keeps_every_edit(self):
        self.write_all({f"class/{name}.py": PY for name in "abc"})
        self.mark("class")
        self.mark("class")
        self.assertFalse((self.folder / "out/earlier").exists())

        before = self.contents("out")
        edits = {name: before[name] + b"Well done" for name in ("feedback/a.txt", "index.html")}
        edits["marks.csv"] = b"student;score\r\n"  # As a spreadsheet may save it.
        own = {"feedback/a, my copy.txt": before["feedback/a.txt"], "notes.txt": b"mine"}
        self.write_all(under("out", edits | own))
        (self.folder / "class/c.py").unlink()
        self.assertEqual(len(self.mark("class")), 2)
        gone = {"feedback/c.txt": before["feedback/c.txt"]}
        self.assertEqual(self.contents("out/earlier"), edits | gone)
        for name in edits | gone:
            self.assertIn(f"out/earlier/{name}", self.result.stderr)
        self.assertEqual(
            sorted(self.contents("out/feedback")), ["a, my copy.txt", "a.txt", "b.txt"]
        )

        self.write("out/feedback/a.txt", "Again")
        self.mark("class")
        self.assertEqual(self.contents("out/earlier-2"), {"feedback/a.txt": b"Again"})
        self.assertEqual(self.contents("out/earlier"), edits | gone)

    def test_a_folder_of_marks_without_a_record_is_taken(self):
        earlier = {
            "marks.csv": b"\xef\xbb\xbfstudent,score,max_score,verdict,reason,program\r\n",
            "index.html": b'<!DOCTYPE html>\n<meta name="generator" content="cardjudge mark">\n',
            "feedback/a.txt": b"Feedback for a: t\n\nWell done\n",
            "feedback/gone.txt": b"Feedback for gone: t\n",
        }
        self.write_all(under("out", earlier) | {"class/a.py": PY})
        self.assertEqual(self.mark("class")[0]["score"], "100")
        self.assertEqual(self.contents("out/earlier"), earlier)
        self.assertEqual(list(self.contents("out/feedback")), ["a.txt"])
