"""A script that an old Python starts goes on under a newer one, which it installs if need be."""

import shutil
import sys

from cardjudge import testing
from cardjudge.base.places import SCRIPTS

SCRIPT = SCRIPTS / "new_problem.py"
ARGUMENTS = ("a name", "--help")
COMMAND = "sudo apt-get update && sudo apt-get install -y python3.11"
AS_OLD_PYTHON = """import os, runpy, sys
sys.version_info, sys.platform, os.geteuid = (3, 10), {platform!r}, lambda: {user}
del sys.argv[0]
runpy.run_path(sys.argv[0])"""
# Passes the check of its version, and otherwise prints its name and arguments.
NEW_PYTHON = """#!/bin/sh
[ "$1" = -I ] || printf '%s\\n' "${0##*/}" "$@"
"""


class OldPythonTest(testing.FolderTest):
    def setUp(self):
        super().setUp()
        self.environment = {
            "PATH": f"{self.folder}/absent:{self.folder}/shims:{self.folder}/bin",
            "PYTHONPATH": str(SCRIPTS),
        }

    def call(self, platform="linux", user=1000):
        start = AS_OLD_PYTHON.format(platform=platform, user=user)
        return sys.executable, "-B", "-c", start, SCRIPT, *ARGUMENTS

    def start(self, **system):
        return testing.run(*self.call(**system), env=self.environment)

    def add_apt(self, *, has_python=True):
        python = self.write("package/python3.11", NEW_PYTHON, executable=True)
        copy = f"{shutil.which('cp')} '{python}' '{self.folder}/bin'" if has_python else "exit 100"
        self.write("bin/sudo", '#!/bin/sh\nexec "$@"', executable=True)
        self.write("bin/apt-get", f'#!/bin/sh\n[ "$1" = update ] || {copy}', executable=True)

    def test_it_starts_the_newest_python_that_works(self):
        self.write("shims/python3.13", "#!/bin/sh\nexit 127", executable=True)  # As pyenv's does.
        self.write("shims/python3.14", "not executable")
        for name in ("python3.9", "python3.11", "python3.12", "python3.12-config"):
            self.write(f"bin/{name}", NEW_PYTHON, executable=True)
        self.assertEqual(self.start().stdout.splitlines(), ["python3.12", str(SCRIPT), *ARGUMENTS])

    def test_root_installs_one_without_asking(self):
        self.add_apt()
        self.assertEqual(self.start(user=0).stdout.splitlines()[0], "python3.11")

    def test_a_user_at_a_terminal_is_asked(self):
        self.add_apt()
        for reply, code in (("", 2), ("y", 0)):
            with testing.in_terminal(*self.call(), env=self.environment) as terminal:
                self.assertIn(COMMAND, terminal.read_until("[y/N]"))
                terminal.type(reply + "\n")
                self.assertEqual("a name" in terminal.read_until(), reply == "y")
                self.assertEqual(terminal.process.wait(), code)

    def test_otherwise_it_prints_the_command(self):
        self.assert_refused(self.start(platform="darwin"), "this is 3.10; to install it, run: brew")
        self.assert_refused(self.start(), "conda create")
        self.add_apt(has_python=False)
        self.assert_refused(self.start(), COMMAND)
        failed = self.start(user=0)
        self.assert_exit(failed, 2)
        self.assertIn("apt-get did not install python3.11", failed.stderr)

    @testing.long_check
    @testing.needs("pypy3")
    def test_a_real_old_python_judges_with_the_newer_one(self):
        old = shutil.which("pypy3")
        if testing.run(old, "-c", "import tomllib").returncode == 0:
            raise testing.lacking("pypy3 older than Python 3.11")
        self.write_all({"a.py": "import tomllib", "1.in": "", "1.ans": ""})
        (self.folder / "bin").mkdir()
        (self.folder / "bin/python3.11").symlink_to(sys.executable)
        call = (old, "-B", SCRIPTS / "judge.py", "a.py")
        self.assert_exit(testing.run(*call, cwd=self.folder, env=self.environment), 0)
