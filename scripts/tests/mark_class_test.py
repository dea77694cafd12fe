"""Who the students are, what their rows say, and marking into the same folder again."""

import os

from marking import PY, MarkingTest, under

from cardjudge.testing import ALL_TESTS, long_check, zipped

PARTS = {
    "main.py": "from calc import twice\nprint(twice(int(input())))",
    "calc.py": "twice = 2 .__mul__",
}
WRONG = "print(input())\n"
NO_TEXT = "There is no student submission text data for this assignment."
# As commit c369986 wrote them, except that index.html and feedback/s2.txt are left out.
RELEASED_MARKS = {
    "marks.csv": b"\xef\xbb\xbfstudent,score,max_score,verdict,reason,program,site_id\r\n"
    b"s1,100,100,AC,,a.py,s1\r\ns2,100,100,AC,,a.py,s2\r\n",
    "feedback/s1.txt": b"Feedback for s1: t\n\nScore: 100 of 100\nProgram: a.py\n"
    b"Built with: Python 3.11.2\n\nEvery test passed.\n\nTests:\n  Accepted         1\n",
    ".written.json": b'{"version": 1, "files": {'
    b'"feedback/s1.txt": "ef70379c4ca5558a2d160e3930124d4881ad29f5fa08f23a939d8c3fe17e0e51", '
    b'"feedback/s2.txt": "2860fd91cfdbd8833b3bb480d05c33876c3048926579f7755cd363b9d1bc55d6", '
    b'"index.html": "f97f7d67eabf08a29d4faa73723a1668115cc793899c5908373248acebd24525", '
    b'"marks.csv": "36b9686d9cc94c505ad99d15a7da7d1be22a7c30d8917d2754e808b47a8f9011"}}',
}


def blackboard(user, files, day=1, title="HW_1", word="attempt", text=NO_TEXT):
    """One attempt as Blackboard writes it. A file may get another name in the download."""
    start = f"{title}_{user}_{word}_2026-10-0{day}-11-00-00"
    stored = {name: f"{start}_{name.replace('é', '_')}" for name in files}
    receipt = f"Name: A (B) C ({user})\nAssignment: {title}\n\nSubmission Field:\n{text}\n\n"
    receipt += "Comments:\nNone.\n\nFiles:\n"
    for name in files:
        receipt += f"\tOriginal filename: {name}\n\tFilename: {stored[name]}\n\n"
    return {f"{start}.txt": receipt} | {stored[name]: files[name] for name in files}


class ClassTest(MarkingTest):
    def call(self, students, *options):
        return super().call(students, "--no-sandbox", *options)

    def roster(self, files, code=0, form="class"):
        """`form` is the folder "class", its files in "a.zip", or the folder itself in "b.zip".

        The long checks mark all three, and expect the same rows.
        """
        self.write_all(under("class", files))
        self.write_all({"a.zip": zipped(files), "b.zip": zipped(under("Lab 1", files))})
        rosters = [
            [(row["student"], row["score"], row["site_id"]) for row in self.mark(name, code=code)]
            for name in (("class", "a.zip", "b.zip") if ALL_TESTS else [form])
        ]
        self.assertEqual(rosters, rosters[:1] * len(rosters))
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
        expected += [("Kim", "", "14"), ("late", "100", "")]
        self.assertEqual(self.roster(files, 2, "a.zip"), expected)
        self.assertEqual(list(self.rows()[0])[-2:], ["site_id", "name"])
        self.assertIn("Ann Lee_12.txt", os.listdir(self.folder / "out/feedback"))

    def test_blackboard(self):
        accented = {"main.py": PARTS["main.py"].replace("calc", "é"), "é.py": PARTS["calc.py"]}
        files = (
            blackboard("s_ann", PARTS)
            | blackboard("s_bob", {"hw.zip": zipped(PARTS), "notes.txt": "hi"})
            | blackboard("s_cy", accented)
            | blackboard("s_dee", {"a.py": "input()"})  # The receipt is not her work.
            | blackboard("s_eve", {})
            | blackboard("s_fay", {"a.py": WRONG}, text=PY)
            | blackboard("s_gus", {"a.py": PY})
            | blackboard("s_gus", {"a.py": WRONG}, day=2)
        )
        names = ["s_ann", "s_bob", "s_cy", "s_dee", "s_eve", "s_fay", "s_gus"]
        scores = ["100", "100", "100", "0", "", "", "0"]
        self.assertEqual(self.roster(files, 2), list(zip(names, scores, names, strict=True)))
        self.assertIn("7 students, from Blackboard's download\n[1/7]", self.result.stdout)
        self.assertIn("no file was attached", self.rows()[4]["reason"])
        self.assertIn("Only the last of 2 attempts", self.rows()[-1]["reason"])
        self.assertIn("only the last attempt is marked for s_gus", self.result.stderr)

    def test_blackboard_gives_the_name_in_the_receipt(self):
        lines = {
            "s1": "Name: Ann (Annie) Lee (s1)\nAssignment: HW (old)\n",
            "s2": "\ufeffNaam: Zoë O'Neil (s2)\r\n",
            "s3": "名称：王芳 (s3)\n",
            "s4": "Name: =1+1 <b> (s4)",
            "s5": "",
        }
        for user, receipt in lines.items():
            start = f"class/HW_{user}_attempt_2026-10-01-11-00-00"
            self.write_all({f"{start}.txt": receipt, f"{start}_a.py": PY})
        names = ["Ann (Annie) Lee", "Zoë O'Neil", "王芳", "'=1+1 <b>", ""]
        rows = [(row["student"], row["name"]) for row in self.mark("class")]
        self.assertEqual(rows, list(zip(lines, names, strict=True)))
        feedback = (self.folder / "out/feedback/s1.txt").read_text()
        self.assertTrue(feedback.startswith("Feedback for Ann (Annie) Lee (s1): "), feedback)
        self.assertIn("=1+1 &lt;b&gt;", (self.folder / "out/index.html").read_text())

    def test_blackboard_translated_without_receipts_or_with_two_assignments(self):
        one = {"a.py": PY}
        both = blackboard("ann", one) | blackboard("bob", one)
        classes = {
            "translated": (blackboard("ann_lee", PARTS, word="poging"), ["ann_lee"]),
            "bare": ({name: PY for name in both if name.endswith(".py")}, ["ann", "bob"]),
            "two": (
                blackboard("ann", one) | blackboard("ann", one, title="HW_2"),
                ["HW_1_ann", "HW_2_ann"],
            ),
            "dated": (
                {f"hw_{name}_2026-10-01-11-00-00_a.py": PY for name in "xy"},
                [f"hw_{name}_2026-10-01-11-00-00_a" for name in "xy"],
            ),
        }
        for folder, (files, names) in classes.items():
            self.write_all(under(folder, files))
            rows = [(row["student"], row["score"]) for row in self.mark(folder)]
            self.assertEqual(rows, [(name, "100") for name in names])

    def test_it_says_first_how_it_read_the_class(self):
        classes = {
            "1 student, one for each file, folder or zip": ["a.py"],
            "2 students, from Canvas's download": ["ann_1_11_a.py", "bob_2_12_a.py"],
            "2 students, from Moodle's download, except 1 that it did not name: late.py": [
                "Ann_1_assignsubmission_file/a.py",
                "late.py",
            ],
        }
        for number, (line, names) in enumerate(classes.items()):
            self.write_all(under(f"class{number}", dict.fromkeys(names, PY)))
            self.mark(f"class{number}")
            self.assertEqual(self.result.stdout.splitlines()[0], line)

    def test_a_class_with_two_readings_is_refused_until_the_layout_is_given(self):
        lab = {"lab_3_20231_ann.py": WRONG, "lab_3_20232_bob.py": PY}
        classes = {
            "one name": lab,
            "a late file": lab | {"cy.py": PY},
            "two labs": {"lab_3_20231_ann.py": WRONG, "lab_4_20232_bob.py": PY},
            "two courses": lab | {"phys_4_20233_cy.py": WRONG, "phys_4_20234_dee.py": "("},
            "a notebook": {"lab_3_20231_ann.ipynb": "{}", "lab_3_20232_bob.py": PY},
            "a typo": lab | {"lab_3_20233_cy.py": PY + "#", "lap_4_20234_dee.py": PY},
        }
        for folder, files in classes.items():
            with self.subTest(folder):
                self.write_all(under(folder, files))
                self.assert_refused(self.call(folder), "Canvas's download, a student named lab")
                self.assertRegex(self.result.stderr, "--layout canvas.*--layout entries")
        self.assertFalse((self.folder / "out").exists())
        for layout, scores in (("entries", ["0", "100"]), ("canvas", ["100"])):
            rows = self.mark("one name", "--layout", layout)
            self.assertEqual([row["score"] for row in rows], scores)
        self.write("other/a.py", PY)
        self.assert_refused(self.call("other", "--layout", "canvas"), "expected Canvas's names")

    def test_a_small_download_from_canvas_has_one_reading(self):
        classes = {
            "project": {f"ann_1_1{n}_{name}": PARTS[name] for n, name in enumerate(PARTS)},
            "late": {"ann_LATE_1_11_a.py": PY, "ann_LATE_1_12_report.pdf": "%PDF"},
            "draft": {"ann_1_11_a.py": PY, "ann_1_12_b.py": WRONG, "bob_2_13_a.py": PY},
        }
        for folder, files in classes.items():
            self.write_all(under(folder, files))
            row = self.mark(folder)[0]
            self.assertEqual((row["student"], row["score"]), ("ann", "100"))

    def test_it_says_if_one_name_has_two_rows(self):
        self.write_all(
            under("class", dict.fromkeys(["fay.py", "fay.pdf", "Gus/a.py", "gus.py"], PY))
        )
        self.assertEqual(len(self.mark("class", code=2)), 4)
        for names in ("fay.pdf, fay.py", "Gus/, gus.py"):
            self.assertIn(f"{names} are marked as 2 students", self.result.stderr)

    def test_canvas(self):
        files = {
            "leeann_11_901_main-1.py": PARTS["main.py"],
            "leeann_11_902_calc-1.py": PARTS["calc.py"],
            "leeann_11_903_notes_1_2_a.pdf": "",
            "poejo_LATE_12_904_hw.zip": zipped(PARTS),
            "kimsu_13_text.html": "sorry",
            "王芳_14_905_a.py": PY,
        }
        expected = [("kimsu", "", "13"), ("leeann", "100", "11"), ("poejo", "100", "12")]
        self.assertEqual(self.roster(files, 2, "b.zip"), [*expected, ("王芳", "100", "14")])

    def test_canvas_groups_anonymous_ids_combining_marks_and_a_ninth_upload(self):
        ninth = "-0f3a9c1e-1111-4222-8333-44444444beef"
        starts = {
            "ann_11": ("ann", "11", 900, ""),
            "bob_12": ("bob", "12", 900, ""),
            "anon_Xy7Pq": ("anon_Xy7Pq", "Xy7Pq", 902, ""),
            "LATE_anon_xy7pq": ("anon_xy7pq", "xy7pq", 904, "-2"),
            "cy_LATE_13": ("cy", "13", 906, ninth),
            "शर्माप्रिया_14": ("शर्माप्रिया", "14", 908, ""),
            "ศรีสุข_15": ("ศรีสุข", "15", 910, ""),
        }
        files = {
            f"{start}_{number + place}_{name.replace('.', again + '.')}": PARTS[name]
            for start, (_, _, number, again) in starts.items()
            for place, name in enumerate(PARTS)
        }
        expected = [(name, "100", site_id) for name, site_id, _, _ in starts.values()]
        self.assertCountEqual(self.roster(files), expected)

    def test_numbers_in_names_are_in_order(self):
        names = ["Student1", "student2", "student10", "student10a"]
        rows = self.roster({f"{name}.py": PY for name in names})
        self.assertEqual([row[0] for row in rows], names)

    def test_a_class_in_which_everyone_has_tests_or_drafts_is_no_class_of_sections(self):
        work = under("src", PARTS) | {"tests/a.py": "print(f())", "draft.py": "print(2)"}
        rows = self.roster(under("ann", work) | under("bob", work))
        self.assertEqual(rows, [("ann", "100", ""), ("bob", "100", "")])

    def test_each_program_runs_once_and_none_after_full_marks(self):
        def logs(letter):
            return f"open({str(self.folder / 'log')!r}, 'a').write({letter!r})\n"

        self.write("class/a.py", PY)
        self.write_all(under("class/b", {"main.py": logs("b") + PY, "old.py": logs("x")}))
        self.write_all(under("class/c", {"c.py": f"{logs('c')}print(input())", "in.txt": "1"}))
        self.mark("class", "-j1")
        self.assertEqual((self.folder / "log").read_text(), "bbcc")

    def test_advice_on_options_is_for_the_teacher_alone(self):
        self.write_all({"class/a.py": "print(2.0 * int(input()))", "class/b.py": "open('x', 'w')"})
        self.assertIn("--float-tolerance", self.mark("class")[0]["reason"])
        self.assertIn("--input-file", (self.folder / "out/index.html").read_text())
        feedback = "".join((self.folder / f"out/feedback/{name}.txt").read_text() for name in "ab")
        self.assertRegex(feedback, '(?s)got "2.0"\\. Passed.*read none of its standard input')
        self.assertNotIn("--", feedback)

    def test_the_page_has_the_inputs_and_answers_of_zipped_tests(self):
        self.write("t.zip", zipped({"1.in": "1\n", "1.ans": "2\n"}))
        self.write("class/a.py", f"{PY}input('Press Enter')")
        call = ("mark", "class", "--tests", "t.zip", "-o", "out", "--no-sandbox")
        self.assert_exit(self.cardjudge(*call), 0)
        page = (self.folder / "out/index.html").read_text()
        self.assertRegex(
            page, r"input:  1\\n.*answer: 1 \| 2\\n +output: 1 \| 2\\n +2 \| Press Enter"
        )

    def test_a_short_input_is_shown_whole_and_no_input_is_named_by_its_path(self):
        self.write_all({"t/1.in": "1\r\n" + "7\r\n" * 114, "t/2.in": "21\n" + "8\n" * 1000})
        self.write_all({"class/a.py": WRONG, "class/b.py": "print(1 + int(input()))"})
        self.assertNotIn("CRLF", self.mark("class")[0]["reason"])
        short, long = ((self.folder / f"out/feedback/{name}.txt").read_text() for name in "ab")
        self.assertRegex(short, r"CRLF.*\n +input:  1\n( +7\n){114}\n")
        self.assertRegex(long, r"input:  21\n +8\n +8\n +\(too long to show in full\)\n")
        self.assertNotIn("2.in", long)

    def test_the_summary_counts_what_did_not_compile(self):
        self.write_all({"class/a.py": "print(", "class/b.py": "print 2", "class/c.py": PY})
        self.mark("class")
        for text in (self.result.stdout, (self.folder / "out/index.html").read_text()):
            self.assertRegex(text, r"2 did not compile with Python 3\.\d+")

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

    @long_check
    def test_a_zipped_class_whose_first_students_earn_nothing_is_still_a_class(self):
        files = {f"{letter}.py": f"print(input(), {letter!r})" for letter in "ABCDEFGHIJKL"}
        self.assertEqual(len(self.roster(files | {"Z.py": PY})), 13)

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

    def test_names_as_older_windows_zips_them(self):
        def old(files):
            return zipped(files).replace(b"_U_", "_ü_".encode("cp437"))

        self.write("class.zip", old({"M_U_ller.py": PY, "b.py": PY}))
        self.assert_refused(self.call("class.zip"), r"the name M_\x81_ller is not UTF-8")
        self.write("class/a.zip", old({"_U_/a.py": PY}))
        self.write("class/b.zip", old({"a.py": "input(); open('_ü_')", "_U_": "2"}))
        self.assertEqual([row["score"] for row in self.mark("class", code=2)], ["100", ""])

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

    def test_the_marks_of_an_earlier_release_are_marked_again_and_keep_their_edits(self):
        edit = {"feedback/s2.txt": b"Feedback for s2: t\n\nWell done\n"}
        self.write_all(under("out", RELEASED_MARKS | edit))
        for user in ("s1", "s2"):
            self.write_all(under("class", blackboard(user, {"a.py": PY})))
        self.assertEqual([row["name"] for row in self.mark("class")], ["A (B) C"] * 2)
        self.assertEqual(self.contents("out/earlier"), edit)
        columns = RELEASED_MARKS["marks.csv"].splitlines()[0]
        self.assertEqual(self.contents("out")["marks.csv"].splitlines()[0], columns + b",name")

    def test_a_late_student_costs_the_class_nothing(self):
        """Not even a namesake, whose feedback gets the same name."""
        self.write("class/Ann_11_assignsubmission_file/a.py", PY)
        self.write("late/Ann_12_assignsubmission_file/a.py", PY)
        self.mark("class")
        before = self.contents("out")
        del before[".written.json"]
        self.mark("late")
        self.assertEqual(self.contents("out/earlier"), before)
        self.assertIn("kept as out/earlier\n", self.result.stderr)
        (self.folder / "late/Bob.py").write_text(PY)
        self.mark("late")
        self.assertFalse((self.folder / "out/earlier-2").exists())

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
