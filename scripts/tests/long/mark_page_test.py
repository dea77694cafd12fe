"""The teacher's page for 200 students and 50 tests, in two browsers."""

import http.server
import itertools
import re
import tempfile
import threading
import unittest
from pathlib import Path

from browser import chromium_tab, firefox_tab

from cardjudge import testing
from cardjudge.base.errors import CompileError
from cardjudge.base.model import Result, Run, Test
from cardjudge.judging.scoring import Scheme
from cardjudge.mark.folder import page_names_for, write_folder
from cardjudge.mark.marks import BrokenSource, Mark
from cardjudge.mark.page import page
from cardjudge.mark.roster import Student
from cardjudge.mark.trials import Trial
from cardjudge.mark.wording import feedback
from cardjudge.problem.loading import Problem
from cardjudge.problem.manifest import Group

LARGE = "large/a_name_that_is_much_too_long_for_a_heading_"
TESTS = [f"small/{number}" for number in range(10)] + [f"{LARGE}{number}" for number in range(40)]
SCHEME = Scheme({Group("small", (), 20, "all"): TESTS[:10], Group("large", (), 80): TESTS[10:]}, 10)
MARKUP = "</script><img src=x onerror=alert(1)>"
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" * 4
NAMES = [
    MARKUP,
    "Ирина\u00a0Лё",
    LONG_NAME,
    "Łukasz Sørensen",
    *(f"Student {n}" for n in range(4, 200)),
]
TRACEBACK = "Traceback\n" + f'  File "a.py", in f {MARKUP}\n' * 400 + "RecursionError: too deep"
WRONG = Result("", "WA", cause='line 1: expected "42", got "41"')
ONE_TEST = Scheme({Group("all", (), 100): ["1"]}, 100)
MANY_GROUPS = [f"subtask {number}" for number in range(12)]
LONG_GROUP = ["small", "inputs in which every card is a face card and no suit repeats " * 4]
LAPTOP, PHONE = (1366, 700), (360, 640)
FOCUS = "document.activeElement"
NAME_IN_FOCUS = f"{FOCUS}.closest('tr').querySelector('bdi').textContent"
DETAIL = "document.querySelector('#detail')"
IS_OPEN = "document.querySelector('dialog').open"
BY_REASON = "No name matches. By reason: "
FETCHED = "performance.getEntriesByType('resource').filter(e => !e.name.endsWith('favicon.ico'))"
# Whether the first and the last letter of the last test's name lie within its heading.
ENDS_IN_VIEW = """[0, 1].map(end => {
  const name = document.querySelector('#headings th:last-child bdi'), letter = new Range();
  const at = end * (name.textContent.length - 1), box = name.parentElement.getBoundingClientRect();
  letter.setStart(name.firstChild, at);
  letter.setEnd(name.firstChild, at + 1);
  const { top, bottom } = letter.getBoundingClientRect();
  return top >= box.top - 1 && bottom <= box.bottom + 1;
})"""
NAMES_SHOWN = "[...document.querySelectorAll('tbody tr:not([hidden]) bdi')].map(e => e.textContent)"
# Whether the focused cell is on top at two corners, and its row's name and score in their middles.
IS_IN_VIEW = """[[document.activeElement, 0.1], [document.activeElement, 0.9],
  ...[0, 1].map(column => [document.activeElement.parentElement.cells[column], 0.5]),
].every(([cell, part]) => {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return cell.contains(document.elementFromPoint(x + part * width, y + part * height));
})"""
# Whether the first three students' names and reasons are on top from their left to their right end.
REASONS_IN_VIEW = """[...document.querySelectorAll('tbody tr:nth-child(-n+3) :is(.name, .reason)')]
.every(cell => [0.02, 0.98].every(part => {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return width > 90 && cell.contains(document.elementFromPoint(x + part * width, y + height / 2));
}))"""


def mark_of(number):
    """Student n fails the last n % 10 tests; of every fifty, one is not marked and one has a CE."""
    student, nothing = Student(NAMES[number], {}, str(7000 + number)), Run("", len(TESTS))
    if number % 50 == 20:
        return Mark(student, nothing._replace(obstacle="go was not found"), None)
    if number % 50 == 30:
        run = nothing._replace(compile_error=CompileError("error: no"))
        broken = [BrokenSource("a.cpp", run.compile_error, "g++ 12.2")]
        return Mark(student, run, [0, 0], compiler="g++ 12.2", broken=broken)
    failure = Result("", "RE", cause="ended with exit code 1", stderr_excerpt=TRACEBACK)
    results = {
        name: failure if place >= len(TESTS) - number % 10 else Result("", "AC")
        for place, name in enumerate(TESTS)
    }
    return Mark(student, nothing._replace(results=results), list(SCHEME.scores(results).values()))


def mark_with(name, results, scheme):
    run = Run("", len(results), results)
    scores = list(scheme.scores(results).values())
    return Mark(Student(name, {}), run, scores, trials=[Trial(["a.py"], run, scores)])


def class_failing(tests, failures):
    """`failures` has each student's failed tests. Returns their marks and the scheme."""
    scheme = Scheme({Group("all", (), 100): tests}, None)
    passed = dict.fromkeys(tests, Result("", "AC"))
    return [mark_with(name, passed | own, scheme) for name, own in failures.items()], scheme


def write_class(folder, numbers):
    write_marks(folder, list(map(mark_of, numbers)), SCHEME)


def write_marks(folder, marks, scheme):
    """The input and the answer of every test are 42."""
    folder.mkdir(exist_ok=True)
    (answer := folder / "answer").write_text("42\n")
    tests = [Test(name, answer, answer) for names in scheme.members.values() for name in names]
    problem = Problem("lab", "Lab", folder, folder, tests=tests)
    by_page = dict(zip(page_names_for([mark.student for mark in marks]), marks, strict=True))
    files = {name: feedback(mark, problem, scheme) for name, mark in by_page.items()}
    write_folder(folder, files | {"index.html": page(by_page, problem, scheme)})


def class_with_groups(names):
    """Forty students who fail every group's one test. Returns their marks and the scheme."""
    scheme = Scheme({Group(name, (), 5): [f"{name}/1"] for name in names}, None)
    results = {f"{name}/1": WRONG for name in names}
    return [mark_with(f"Student {number}", results, scheme) for number in range(40)], scheme


class InAnyBrowser:
    """Loading, Back and reload are where browsers differ."""

    @classmethod
    def setUpClass(cls):
        cls.tab = cls.enterClassContext(cls.new_tab())
        cls.tab.driver.set_window_size(*LAPTOP)
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.requests = []
        write_class(cls.folder, range(len(NAMES)))

        class Handler(http.server.SimpleHTTPRequestHandler):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=cls.folder)

            def log_message(self, *_):
                cls.requests.append(self.path)

        server = cls.enterClassContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever).start()
        cls.addClassCleanup(server.shutdown)
        cls.address = f"http://127.0.0.1:{server.server_port}/index.html"

    def setUp(self):
        self.requests.clear()
        self.tab.open(self.address)

    def text(self, selector):
        return self.tab.value(f"document.querySelector({selector!r}).textContent")

    def open_marks(self, marks, scheme):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        write_marks(folder, marks, scheme)
        self.tab.open((folder / "index.html").as_uri())

    def assert_finds(self, typed, names, remark=""):
        self.tab.type_into("#search", typed)
        self.assertEqual(self.tab.value(NAMES_SHOWN), names, typed)
        self.assertRegex(self.text("#count"), rf"^{remark}(\d+ of \d+ shown)?$")

    def enter_grid(self):
        self.tab.click("#search")
        for _ in range(4):  # Firefox also stops at the box that scrolls.
            if not self.tab.value(f"!!{FOCUS}.closest('table')"):
                self.tab.press("TAB")
        self.assertEqual(self.tab.value(f"{FOCUS}.closest('tbody th').cellIndex"), 0)

    def assert_feedback_then_go_back(self, name):
        self.tab.wait_for("location.pathname.endsWith('.txt')")
        self.assertIn(f"Feedback for {name}:", self.text("body"))
        self.tab.driver.back()
        self.tab.wait_for(f"{FOCUS}.closest('tbody')")

    def test_it_counts_and_asks_for_nothing_else(self):
        self.assertEqual(
            self.text("#summary"),
            "200 students, 50 tests. 4 not marked, 4 with zero. "
            "Mean 88.78 of 100, with the zeros but without the 4 not marked.",
        )
        hardest = (
            f"Failed most often: test {LARGE}39 by 180 students, test {LARGE}38 by 160 students, "
            f"test {LARGE}37 by 140 students."
        )
        self.assertEqual(self.text("#hardest"), hardest)
        self.assertEqual(self.text("#findings"), "4 did not compile with g++ 12.2.")
        counts = "[...document.querySelectorAll('#failing .test')].map(cell => +cell.textContent)"
        self.assertEqual(self.tab.value(counts), [0] * 41 + list(range(20, 200, 20)))
        self.assertEqual(self.text("#failing th"), "Fail, of 192 run")
        self.assertIn("small: 20 points, only if all pass", self.text("header li"))
        self.assertEqual(self.tab.value(NAMES_SHOWN), NAMES)
        self.assertEqual(self.tab.value("document.images.length"), 0)
        self.assertLessEqual(set(self.requests), {"/index.html", "/favicon.ico"})
        self.assertEqual(self.tab.value(FETCHED), [])

    def test_a_long_name_of_a_test_keeps_its_end(self):
        self.assertEqual(self.tab.value(ENDS_IN_VIEW), [False, True])

    def test_sorting_filtering_and_searching(self):
        self.tab.click("#headings .score")
        self.assertEqual(self.tab.value(NAMES_SHOWN)[3:9:2], [NAMES[n] for n in (170, 80, 180)])
        self.tab.click("#headings .score")
        self.assertEqual(self.text("tbody .score"), "100")
        for wanted, count in (("With zero", 4), ("Not marked", 4), ("Below", 184), ("Every", 200)):
            self.tab.choose("#filter", wanted)
            self.assertEqual(len(self.tab.value(NAMES_SHOWN)), count)
        for typed, number in (("ирина ле", 1), ("sorensen, lukasz", 3), ("7199", 199)):
            self.tab.type_into("#search", typed)
            self.assertEqual(self.tab.value(NAMES_SHOWN), [NAMES[number]])
        self.tab.type_into("#search", "nobody")
        self.assertEqual(self.text("#count"), "No name or reason matches: 0 of 200 shown")

    def test_a_search_prefers_names_to_reasons(self):
        names = ["Ann O'Neil", "Anna D’Arcy", "Bob", "Li Ng", "Oliver Young"]
        self.open_marks([mark_with(name, {"1": WRONG}, ONE_TEST) for name in names], ONE_TEST)
        searches = {
            "Li Ng": names[3:4],
            "li": names[3:],
            "ann": names[:2],
            "o’neil": names[:1],
            "d'arcy": names[1:2],
            "bob wrong": names[2:3],
            "wrong line": names,
        }
        for typed, found in searches.items():
            self.tab.type_into("#search", typed)
            self.assertEqual(self.tab.value(NAMES_SHOWN), found, typed)

    def test_blackboards_students_are_shown_sorted_and_found_by_name(self):
        people = {"s1": "Zoe Ray", "s2": "Ann Lee", "s3": ""}
        marks = [
            mark_with(user, {"1": WRONG}, ONE_TEST)._replace(
                student=Student(user, {}, user, full_name=name)
            )
            for user, name in people.items()
        ]
        self.open_marks(marks, ONE_TEST)
        self.assertEqual(self.tab.value(NAMES_SHOWN), ["Ann Lee", "s3", "Zoe Ray"])
        self.assert_finds("s1", ["Zoe Ray"])
        self.assert_finds("lee", ["Ann Lee"])
        self.tab.click("tbody tr:not([hidden]) a")
        self.assert_feedback_then_go_back("Ann Lee (s2)")

    def test_the_filter_and_the_search_see_every_failure(self):
        crash = Result("", "RE", cause="ended with exit code 1", stderr="IndexError: too far")
        failures = {
            "Ann s71": {"1": WRONG, "7": crash, "max": WRONG},
            "Bob s17": {"1": crash, "70": WRONG},
            "Cy s3": {"7": WRONG, "70": Result("", "TLE")},
            "Max s4": {},
        }
        ann, bob, cy, max_ = failures
        self.open_marks(*class_failing(["1", "7", "70", "max"], failures))
        for wanted, names in {"Crashed": [ann, bob], "Too slow": [cy], "Accepted": [max_]}.items():
            self.tab.choose("#filter", wanted)
            self.assertEqual(self.tab.value(NAMES_SHOWN), names)
        self.tab.choose("#filter", "Everyone")
        self.assert_finds("7", [ann, cy], "Failing test 7: ")
        self.assert_finds("max", [max_])
        self.assert_finds("Test max", [ann], "Failing test max: ")
        for typed, names in {"indexerror": [ann, bob], "tle": [cy], "wrong 70": [bob]}.items():
            self.assert_finds(typed, names, BY_REASON)

    def test_a_search_for_a_test_agrees_with_its_heading(self):
        (ann, bob), scheme = class_failing(["3"], {"Ann": {"3": WRONG}, "Bob": {"3": WRONG}})
        bob = bob._replace(run=bob.run._replace(obstacle="a notebook"), scores=None)
        self.open_marks([ann, bob], scheme)
        self.assertEqual(self.text("#failing .test"), "1")
        self.assert_finds("test 3", ["Ann", "Bob"], r"Failing test 3 \(1 marked, 1 not marked\): ")
        self.assert_finds("test 41", [], "No name or reason matches: ")
        self.assert_finds("ann test 3", ["Ann"], BY_REASON)

    def test_the_reason_takes_the_room_that_the_tests_leave(self):
        self.open_marks([mark_with("Ann", {"1": WRONG}, ONE_TEST)], ONE_TEST)
        self.assertGreater(self.tab.value("document.querySelector('.reason').offsetWidth"), 800)

    def test_a_reason_matches_only_at_the_start_of_a_word(self):
        self.open_marks(*class_failing(["a"], {"Ann": {"a": WRONG}, "Bob": {"a": WRONG}}))
        for typed in ("Ron", "(.*", "[\\"):
            self.assert_finds(typed, [], "No name or reason matches: ")
        for typed in ("wro", '"41"', "41"):
            self.assert_finds(typed, ["Ann", "Bob"], BY_REASON)
        self.assert_finds("", ["Ann", "Bob"])

    def test_a_double_click_leaves_the_detail_open(self):
        self.open_marks(*class_with_groups(["a"]))
        # The second click lands beside the dialog for some of these rows, and on it for others.
        for row in range(1, 12, 2):
            self.tab.double_click(f"tbody tr:nth-child({row}) .reason")
            self.assertTrue(self.tab.value(IS_OPEN), row)
            self.assertEqual(self.tab.value("String(getSelection())"), "")
            self.tab.click_at(2, 2)
            self.assertFalse(self.tab.value(IS_OPEN), row)
        self.tab.click("tbody .reason")
        self.tab.double_click("#place")
        self.assertNotEqual(self.tab.value("String(getSelection())"), "")
        self.tab.click("dialog button")
        self.assertFalse(self.tab.value(IS_OPEN))

    def test_a_reload_after_marking_again_keeps_the_sort_on_its_test(self):
        def mark_again(*tests):
            failures = {"Ann": {}, "Bob": {"Score": WRONG} if "Score" in tests else {}}
            write_marks(self.folder / "sorted", *class_failing(tests, failures))

        mark_again("b", "Score")
        self.tab.open((self.folder / "sorted/index.html").as_uri())
        self.tab.click("#headings .test:last-child")
        mark_again("a", "b", "Score")
        self.tab.driver.refresh()
        self.assertEqual(self.text(".test[aria-sort]"), "Score")
        self.assertEqual(self.tab.value(NAMES_SHOWN), ["Bob", "Ann"])
        mark_again("a", "b", "c")
        self.tab.driver.refresh()
        self.assertEqual(self.text("[aria-sort]"), "Student")

    def test_a_detail_shows_a_short_input_and_where_the_output_differs_or_stops(self):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        numbers = "".join(f"{number}\n" for number in range(1, 81))  # 231 bytes
        copies = "for line in open(0):\n    print({})\n"
        files = {
            "t/1.in": numbers,
            "t/1.ans": numbers,
            "class/differs.py": copies.format("int(line) % 70"),
            "class/stops.py": copies.format("int(line) + 0 // (int(line) - 70)"),
        }
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        call = ("mark", "class", "--tests", "t", "-o", "out", "--no-sandbox")
        self.assertEqual(testing.run(*testing.cardjudge_command(), *call, cwd=folder).returncode, 0)
        self.tab.open((folder / "out/index.html").as_uri())
        for row, ending in enumerate(("70 | 0 71 | 1", "stderr: Traceback"), 1):
            for cell in (".test", ".reason"):
                self.tab.click(f"tbody tr:nth-child({row}) {cell}")
                detail = " ".join(self.text("#detail").split())
                self.assertIn(f"input: {' '.join(numbers.split())}", detail)
                self.assertIn("answer: 68 | 68 69 | 69 70 | 70", detail)
                self.assertIn(f"output: 68 | 68 69 | 69 {ending}", detail)
                self.tab.press("ESCAPE")

    def test_a_crash_or_a_timeout_that_was_not_compared_shows_the_output_and_the_answer(self):
        outputs = {
            "RE": (f"42\nPress Enter{MARKUP}\x1b", f"42\n            Press Enter{MARKUP}\\x1b"),
            "TLE": ("", "(nothing)"),
            "OLE": ("7\n" * 4096, "7\n            " * 20 + "..."),
        }
        marks = [
            mark_with(verdict, {"1": Result("", verdict, output_start=output)}, ONE_TEST)
            for verdict, (output, _) in outputs.items()
        ]
        self.open_marks(marks, ONE_TEST)
        for row, (_, shown) in enumerate(outputs.values(), 1):
            for cell in (".test", ".reason"):
                self.tab.click(f"tbody tr:nth-child({row}) {cell}")
                self.assertIn(f"answer: 42\n    output: {shown}", self.text("#detail"))
                self.tab.press("ESCAPE")
        self.tab.choose("#filter", "Crashed on every test")
        self.assertEqual(self.tab.value(NAMES_SHOWN), ["RE"])

    def test_the_filter_finds_a_compile_error_behind_a_score(self):
        marks = [mark_with(name, {"1": WRONG}, ONE_TEST) for name in "ab"]
        broken = [BrokenSource("main.c", CompileError(f"main.c:1:2: error: {MARKUP}"), "gcc")]
        self.open_marks([marks[0], marks[1]._replace(broken=broken)], ONE_TEST)
        self.tab.choose("#filter", "Does not compile")
        self.assertEqual(self.tab.value(NAMES_SHOWN), ["b"])
        remark = self.text("tbody tr:not([hidden]) .reason div:last-child")
        self.assertEqual(remark, f"Does not compile: main.c:1:2: error: {MARKUP}")

    def test_only_full_marks_show_as_full_and_only_nothing_as_zero(self):
        results = {
            "all": Result("", "AC"),
            "almost": Result("", "PC", points=99.996),
            "barely": Result("", "PC", points=0.004),
            "none": WRONG,
        }
        marks = [mark_with(name, {"1": each}, ONE_TEST) for name, each in results.items()]
        self.open_marks(marks, ONE_TEST)
        scores = "[...document.querySelectorAll('tbody .score')].map(cell => cell.textContent)"
        self.assertEqual(self.tab.value(scores), ["100", "99.99", "0.01", "0"])
        self.assertIn("Partly correct (99.99 of 100)", self.text("tbody"))
        for wanted, names in (("With zero", ["none"]), ("Below", ["almost", "barely", "none"])):
            self.tab.choose("#filter", wanted)
            self.assertEqual(self.tab.value(NAMES_SHOWN), names)

    def test_it_says_when_more_tests_are_tied(self):
        self.open_marks(*class_with_groups(MANY_GROUPS))
        self.assertIn("subtask 2/1 by 40 students, and 9 more tied at 40.", self.text("#hardest"))

    def test_paper_has_room_for_the_reasons_beside_many_groups(self):
        testing.require_tools("pdftotext")
        for groups in (MANY_GROUPS[:6], MANY_GROUPS, LONG_GROUP):
            self.open_marks(*class_with_groups(groups))
            (pdf := self.folder / "paper.pdf").write_bytes(self.tab.printed_on_a4())
            text = testing.run("pdftotext", "-layout", pdf, "-").stdout
            self.assertEqual(len(re.findall(r"Student \d+ +0 +WA", text)), 40)
            self.assertEqual(text.count("Wrong answer on test"), 40)
            self.assertEqual(text.count(f"Groups: {' + '.join('0' * len(groups))}\n"), 40)
            self.assertLessEqual(text.count("\f"), 3)

    def test_back_returns_to_the_same_order_and_the_same_row(self):
        for address in (self.address, (self.folder / "index.html").as_uri()):
            self.tab.open(address)
            self.tab.click("tbody tr:nth-child(2) a")
            self.assert_feedback_then_go_back(NAMES[1])
            self.assertEqual(self.tab.value(NAMES_SHOWN), NAMES)

            self.tab.click("#headings .name")
            self.tab.press("END", "HOME", *["PAGE_DOWN"] * 3)
            name = self.tab.value(NAME_IN_FOCUS)
            self.tab.press("ENTER")
            self.assert_feedback_then_go_back(name)
            self.assertEqual(self.tab.value(NAMES_SHOWN), NAMES[::-1])
            self.assertEqual(self.tab.value(NAME_IN_FOCUS), name)
            self.assertTrue(self.tab.value(IS_IN_VIEW))

    def test_a_reload_has_the_latest_search(self):
        self.tab.type_into("#search", "lukasz")
        self.tab.click("tbody tr:not([hidden]) .verdict")
        self.tab.press("ESCAPE")
        for typed, names in (("7199", NAMES[199:]), ("", NAMES)):
            self.tab.type_into("#search", typed)
            self.tab.driver.refresh()
            self.assertEqual(self.tab.value("document.querySelector('#search').value"), typed)
            self.assertEqual(self.tab.value(NAMES_SHOWN), names)

    def test_a_reload_after_marking_again_keeps_to_the_student(self):
        folder = self.folder / "again"
        write_class(folder, range(25))
        self.tab.open((folder / "index.html").as_uri())
        self.tab.click("tbody tr:nth-child(6) .verdict")
        self.tab.press("ESCAPE")
        write_class(folder, range(2, 25))
        self.tab.driver.refresh()
        self.assertEqual(self.tab.value(NAME_IN_FOCUS), NAMES[5])
        self.tab.choose("#filter", "Not marked")
        self.assertEqual(self.tab.value(NAMES_SHOWN), [NAMES[20]])
        write_class(folder, range(10))
        self.tab.driver.refresh()
        self.assertEqual(self.text("option:checked"), "Everyone")
        self.assertEqual(self.tab.value(NAMES_SHOWN), NAMES[:10])

    def test_a_detail_keeps_its_end_and_opens_at_its_top(self):
        self.enter_grid()
        self.tab.press("ARROW_DOWN", "END")
        for _ in range(2):
            self.tab.press("ENTER")
            self.assertIn(f"test {LARGE}39", self.text("#place"))
            self.assertRegex(self.text("#detail"), "(?s)Traceback.*left out.*RecursionError: too")
            self.assertIn(MARKUP, self.text("#detail"))
            self.assertEqual(self.tab.value(f"{DETAIL}.scrollTop"), 0)
            self.assertGreater(self.tab.value(f"{DETAIL}.clientHeight / innerHeight"), 0.8)
            self.tab.value(f"{DETAIL}.scrollTop = 500")
            self.tab.press("ESCAPE")
            self.assertEqual(self.tab.value(f"{FOCUS}.textContent"), "RE")
            self.tab.press("ARROW_DOWN")


class FirefoxTest(InAnyBrowser, unittest.TestCase):
    new_tab = staticmethod(firefox_tab)


class ChromiumTest(InAnyBrowser, unittest.TestCase):
    """Only Chromium tells of a script's errors, and can pose as a phone."""

    new_tab = staticmethod(chromium_tab)

    def tearDown(self):
        self.tab.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
        errors = [
            each for each in self.tab.driver.get_log("browser") if each["source"] != "network"
        ]
        self.assertEqual(errors, [])

    def set_screen(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.tab.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def test_groups_leave_the_students_and_the_reason_in_view(self):
        for screen, groups in itertools.product((LAPTOP, PHONE), (MANY_GROUPS, LONG_GROUP)):
            self.set_screen(*screen)
            self.open_marks(*class_with_groups(groups))
            self.assertTrue(self.tab.value(REASONS_IN_VIEW), (screen, groups))

    def test_a_phone_shows_the_hardest_tests_whole_above_the_compilers(self):
        self.set_screen(*PHONE)
        marks = list(map(mark_of, range(31)))
        compilers = [f"g++ (Debian 12.2.0-14+deb12u1) 12.2.{number}" for number in range(5)]
        broken = [marks[-1].broken[0]._replace(compiler=each) for each in compilers]
        self.open_marks([*marks[:-1], marks[-1]._replace(broken=broken)], SCHEME)
        hardest, findings = (
            self.tab.value(f"document.querySelector('{each}').getBoundingClientRect().toJSON()")
            for each in ("#hardest", "#findings")
        )
        height = self.tab.value("document.querySelector('#hardest').scrollHeight")
        self.assertAlmostEqual(hardest["height"], height, delta=1)
        self.assertLess(hardest["bottom"], min(findings["top"], PHONE[1]))

    def test_the_keyboard_keeps_the_cell_the_name_and_the_score_in_view(self):
        for width, height in (LAPTOP, PHONE):
            self.set_screen(width, height)
            self.tab.open(self.address)
            self.enter_grid()
            keys = ["PAGE_DOWN", "PAGE_DOWN", "END", "PAGE_UP", "UP", *["LEFT"] * 8, "HOME"]
            for key in [*keys, *["RIGHT"] * 7]:
                self.tab.press(key)
                self.assertTrue(self.tab.value(IS_IN_VIEW), (width, key))
            self.tab.press("END", control=True)
            self.assertTrue(self.tab.value(IS_IN_VIEW))
            self.assertEqual(self.tab.value(NAME_IN_FOCUS), "Student 199")
            stops = "[...document.querySelectorAll('table *')].filter(e => e.tabIndex >= 0).length"
            self.assertEqual(self.tab.value(stops), 1)
            self.assertEqual(self.tab.value("document.documentElement.scrollWidth"), width)
            cut = "[...document.querySelectorAll('.name')].some(e => e.scrollWidth > e.clientWidth)"
            self.assertFalse(self.tab.value(cut))

    def test_paper_has_every_student_and_the_screen_may_be_dark(self):
        pdf = self.tab.printed_on_a4()
        self.assertGreater(len(re.findall(rb"/Type /Page\b", pdf)), 4)
        self.assertEqual(len(set(re.findall(rb"/URI \([^)]*feedback/[^\n]*", pdf))), len(NAMES))
        for scheme, colour in (("dark", "rgb(22, 22, 22)"), ("light", "rgb(255, 255, 255)")):
            feature = {"name": "prefers-color-scheme", "value": scheme}
            self.tab.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})
            self.assertEqual(
                self.tab.value("getComputedStyle(document.body).backgroundColor"), colour
            )
