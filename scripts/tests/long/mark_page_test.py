"""The teacher's page for 200 students and 50 tests, in a browser."""

import base64
import http.server
import re
import tempfile
import threading
import unittest
from pathlib import Path

from browser import chromium_tab

from cardjudge import testing
from cardjudge.base.errors import CompileError
from cardjudge.base.model import Result, Run
from cardjudge.judging.scoring import Scheme
from cardjudge.mark.folder import page_names_for, write_folder
from cardjudge.mark.marks import Mark
from cardjudge.mark.page import page
from cardjudge.mark.roster import Student
from cardjudge.mark.wording import feedback
from cardjudge.problem.manifest import Group

TESTS = [f"small/{number}" for number in range(10)] + [f"large/{number}" for number in range(40)]
SCHEME = Scheme({Group("small", (), 20, "all"): TESTS[:10], Group("large", (), 80): TESTS[10:]}, 10)
MARKUP = "</script><img src=x onerror=alert(1)>"
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" * 4
NAMES = [MARKUP, "Ирина\u00a0Лё", LONG_NAME, *(f"Student {number}" for number in range(3, 200))]
TRACEBACK = "Traceback\n" + f'  File "a.py", in f {MARKUP}\n' * 400 + "RecursionError: too deep"
LAPTOP, PHONE = (1366, 700), (360, 640)
FOCUS = "document.activeElement"
NAMES_SHOWN = "[...document.querySelectorAll('tbody tr:not([hidden]) bdi')].map(e => e.textContent)"
# Whether the focused cell is on top at two corners, and its row's name and score in their middles.
IS_IN_VIEW = """[[document.activeElement, 0.1], [document.activeElement, 0.9],
  ...[0, 1].map(column => [document.activeElement.parentElement.cells[column], 0.5]),
].every(([cell, part]) => {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return cell.contains(document.elementFromPoint(x + part * width, y + part * height));
})"""


def mark_of(number):
    """Student n fails the last n % 10 tests; of every fifty, one is not marked and one has a CE."""
    student, nothing = Student(NAMES[number], {}, str(7000 + number)), Run("", len(TESTS))
    if number % 50 == 20:
        return Mark(student, nothing._replace(obstacle="go was not found"), None)
    if number % 50 == 30:
        return Mark(student, nothing._replace(compile_error=CompileError("error: no")), [0, 0])
    failure = Result("", "RE", cause="ended with exit code 1", evidence=TRACEBACK)
    results = {
        name: failure if place >= len(TESTS) - number % 10 else Result("", "AC")
        for place, name in enumerate(TESTS)
    }
    return Mark(student, nothing._replace(results=results), list(SCHEME.scores(results).values()))


def write_class(folder):
    marks = list(map(mark_of, range(len(NAMES))))
    by_page = dict(zip(page_names_for([mark.student for mark in marks]), marks, strict=True))
    files = {name: feedback(mark, SCHEME, "Lab") for name, mark in by_page.items()}
    write_folder(folder, files | {"index.html": page(by_page, TESTS, SCHEME, "Lab")})


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        testing.require_tools("chromium")
        cls.folder = folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_class(folder)

        class Handler(http.server.SimpleHTTPRequestHandler):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=folder)

            def log_message(self, *_):
                pass

        server = cls.enterClassContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever).start()
        cls.addClassCleanup(server.shutdown)
        cls.address = f"http://127.0.0.1:{server.server_port}/index.html"
        cls.tab = cls.enterClassContext(chromium_tab())

    def setUp(self):
        self.tab.events.clear()
        self.tab.open(self.address, *LAPTOP)

    def tearDown(self):
        methods = [event.get("method") for event in self.tab.events]
        self.assertNotIn("Runtime.exceptionThrown", methods)

    def text(self, selector):
        return self.tab.value(f"document.querySelector({selector!r}).textContent")

    def enter_grid(self):
        self.tab.press("Tab", "Tab", "Tab", "Tab")
        self.assertEqual(self.tab.value(f"{FOCUS}.closest('tbody th').cellIndex"), 0)

    def test_it_counts_and_asks_for_nothing_else(self):
        self.assertEqual(
            self.text("#summary"),
            "200 students, 50 tests. 4 not marked, 4 with zero. "
            "Mean 88.78 of 100, with the zeros but without the 4 not marked.",
        )
        counts = "[...document.querySelectorAll('#failing .test')].map(cell => +cell.textContent)"
        self.assertEqual(self.tab.value(counts), [0] * 41 + list(range(20, 200, 20)))
        self.assertEqual(self.text("#failing th"), "Fail, of 192 run")
        self.assertIn("small: 20 points, only if all pass", self.text("header li"))
        self.assertEqual(self.tab.value(NAMES_SHOWN), NAMES)
        self.assertEqual(self.tab.value("document.images.length"), 0)
        requests = [each for each in self.tab.events if each["method"].endswith("WillBeSent")]
        addresses = {each["params"]["request"]["url"] for each in requests}
        self.assertEqual({each for each in addresses if "favicon" not in each}, {self.address})

    def test_sorting_filtering_and_searching(self):
        self.tab.click("#headings .score")
        self.assertEqual(self.tab.value(NAMES_SHOWN)[3:9:2], [NAMES[n] for n in (170, 80, 180)])
        self.tab.click("#headings .score")
        self.assertEqual(self.text("tbody .score"), "100")
        for wanted, count in (("zero", 4), ("JE", 4), ("lost", 184), ("", 200)):
            self.tab.value(f"element('filter').value = {wanted!r}; filter()")
            self.assertEqual(len(self.tab.value(NAMES_SHOWN)), count)
        for typed, names in (("ирина ле", NAMES[1:2]), ("7199", NAMES[199:]), ("nobody", [])):
            self.tab.click("#search")
            self.tab.value("element('search').select()")
            self.tab.call("Input.insertText", text=typed)
            self.assertEqual(self.tab.value(NAMES_SHOWN), names)
        self.assertEqual(self.text("#count"), "0 of 200 shown")

    def test_the_keyboard_keeps_the_cell_the_name_and_the_score_in_view(self):
        for size in (LAPTOP, PHONE):
            if size == PHONE:
                self.tab.open(self.address, *size)
            self.enter_grid()
            keys = ["PageDown", "PageDown", "End", "PageUp", "ArrowUp", *["ArrowLeft"] * 8, "Home"]
            for key in [*keys, *["ArrowRight"] * 7]:
                self.tab.press(key)
                self.assertTrue(self.tab.value(IS_IN_VIEW), (size, key))
            self.tab.press("End", control=True)
            self.assertTrue(self.tab.value(IS_IN_VIEW))
            self.assertIn("Student 199", self.tab.value(f"{FOCUS}.parentElement.textContent"))
            stops = "[...document.querySelectorAll('table *')].filter(e => e.tabIndex >= 0).length"
            self.assertEqual(self.tab.value(stops), 1)
            self.assertEqual(self.tab.value("document.documentElement.scrollWidth"), size[0])
            cut = "[...document.querySelectorAll('.name')].some(e => e.scrollWidth > e.clientWidth)"
            self.assertFalse(self.tab.value(cut))

    def test_a_detail_keeps_its_end_and_opens_at_its_top(self):
        self.enter_grid()
        self.tab.press("ArrowDown", "End")
        for _ in range(2):
            self.tab.press("Enter")
            self.assertIn("test large/39", self.text("#place"))
            self.assertRegex(self.text("#detail"), "(?s)Traceback.*left out.*RecursionError: too")
            self.assertIn(MARKUP, self.text("#detail"))
            self.assertEqual(self.tab.value("element('detail').scrollTop"), 0)
            self.assertGreater(self.tab.value("element('detail').clientHeight"), 0.8 * LAPTOP[1])
            self.tab.value("element('detail').scrollTop = 500")
            self.tab.press("Escape")
            self.assertEqual(self.tab.value(f"{FOCUS}.textContent"), "RE")
            self.tab.press("ArrowDown")

    def test_feedback_reads_rightly_and_back_returns_to_the_row(self):
        for address in (self.address, (self.folder / "index.html").as_uri()):
            if address != self.address:
                self.tab.open(address, *LAPTOP)
            self.tab.click("#headings .name")
            self.tab.press("End", "Home", *["PageDown"] * 3)
            name = self.tab.value(f"{FOCUS}.querySelector('bdi').textContent")
            with self.tab.loading():
                self.tab.press("Enter")
            self.assertIn(f"Feedback for {name}:", self.text("body"))
            with self.tab.loading():
                self.tab.value("history.back()")
            self.assertEqual(self.tab.value(f"{FOCUS}.querySelector('bdi').textContent"), name)
            self.assertTrue(self.tab.value(IS_IN_VIEW))
        self.tab.open(self.address, *LAPTOP)
        with self.tab.loading():
            self.tab.click("tbody tr:nth-child(2) a")
        self.assertIn(f"Feedback for {NAMES[1]}:", self.text("body"))

    def test_paper_has_every_student_and_the_screen_may_be_dark(self):
        pdf = base64.b64decode(self.tab.call("Page.printToPDF")["data"])
        self.assertGreater(len(re.findall(rb"/Type /Page\b", pdf)), 4)
        self.assertEqual(len(set(re.findall(rb"/URI \([^)]*feedback/[^\n]*", pdf))), len(NAMES))
        for scheme, colour in (("dark", "rgb(22, 22, 22)"), ("light", "rgb(255, 255, 255)")):
            feature = {"name": "prefers-color-scheme", "value": scheme}
            self.tab.call("Emulation.setEmulatedMedia", features=[feature])
            self.assertEqual(
                self.tab.value("getComputedStyle(document.body).backgroundColor"), colour
            )
