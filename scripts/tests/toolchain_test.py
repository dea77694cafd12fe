"""Setting up a bare machine, with stand-ins for apt-get and sudo."""

import sys

from cardjudge import testing
from cardjudge.base.places import ROOT

COMMAND = "sudo apt-get update && sudo apt-get install -y g++ cmake make"


class BareMachineTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.log = self.write("log", "")
        for tool in ("apt-get", "sudo"):
            self.write(f"bin/{tool}", f'#!/bin/sh\necho {tool} "$@" >> {self.log}', executable=True)
        self.environment = {
            "PATH": str(self.folder / "bin"),
            "CXX": "",
            "PYTHONPATH": str(ROOT / "scripts"),
        }

    def call(self, user):
        program = (
            f"import os; os.geteuid = lambda: {user}; from cardjudge.engine import toolchain;"
            "from cardjudge.commands import frame;"
            "frame.run(lambda: toolchain.require_build_tools() or 0)"
        )
        return sys.executable, "-B", "-c", program

    def test_root_installs_without_asking(self):
        self.assert_exit(testing.run(*self.call(0), env=self.environment), 0)
        self.assertEqual(
            self.log.read_text(), "apt-get update\napt-get install -y g++ cmake make\n"
        )

    def test_a_user_at_a_terminal_is_asked(self):
        for reply, code in (("", 2), ("y", 0)):
            with testing.in_terminal(*self.call(1000), env=self.environment) as terminal:
                self.assertIn(COMMAND, terminal.read_until("[y/N]"))
                self.assertEqual(self.log.read_text(), "")
                terminal.type(reply + "\n")
                terminal.read_until()
                self.assertEqual(terminal.process.wait(), code)
        self.assertEqual(" && ".join(self.log.read_text().splitlines()), COMMAND)

    def test_a_user_in_a_pipe_gets_the_command(self):
        self.assert_refused(testing.run(*self.call(1000), env=self.environment), COMMAND)
        self.assertEqual(self.log.read_text(), "")
