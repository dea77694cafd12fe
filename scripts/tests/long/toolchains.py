"""What the tests of languages share: German settings, and more compilers than those in PATH."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from cardjudge import testing


def paths_with(tool: str) -> list[str]:
    """PATH as it is, and then with each toolchain in front that has the tool.

    $CARDJUDGE_TOOLCHAINS lists the bin folders of the toolchains, with colons between them.
    """
    testing.require_tools(tool)
    folders = filter(None, os.environ.get("CARDJUDGE_TOOLCHAINS", "").split(":"))
    others = [f"{each}:{os.environ['PATH']}" for each in folders if Path(each, tool).exists()]
    if not others and os.environ.get("CARDJUDGE_NO_SKIP"):
        raise testing.lacking(f"{tool} in $CARDJUDGE_TOOLCHAINS")
    return [os.environ["PATH"], *others]


class GermanTest(testing.FolderTest):
    """The user's settings write 1,5 for 1.5 and translate messages."""

    @classmethod
    def setUpClass(cls) -> None:
        testing.require_tools("localedef", "/usr/share/i18n/locales/de_DE")
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        made = testing.run("localedef", "-i", "de_DE", "-f", "UTF-8", f"{folder}/de_DE.UTF-8")
        assert made.returncode == 0, made.stderr
        settings = {"LOCPATH": folder, "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}
        cls.enterClassContext(mock.patch.dict(os.environ, settings))

    def with_each(self, tool: str, check: Callable[[], None]) -> None:
        """Calls check once for each toolchain that has the tool, with that first in PATH."""
        for path in paths_with(tool):
            with self.subTest(path.partition(":")[0]), mock.patch.dict(os.environ, PATH=path):
                check()
