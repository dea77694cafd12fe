"""Runs a helper as Python would, except that the helper fails when one of its threads does.

Usage: launcher.py PLACE RECORDS SCRIPT [ARGUMENT...]. PLACE is "first" or "last": where the
script's folder goes in sys.path. RECORDS is "-", or the folder for recorder.py's files; the first
ARGUMENT is then their name, and the script does not get it.

This file imports as little as it can, since the script sees what it has imported.
"""

import _thread
import os
import sys

_OWN_FOLDER = os.path.dirname(os.path.realpath(__file__))


def _exit_code(stop: SystemExit) -> int:
    if stop.code is None or isinstance(stop.code, int):
        return (stop.code or 0) & 255
    sys.stderr.write(f"{stop.code}\n")
    return 1


def _end_with_thread(death: "_thread._ExceptHookArgs") -> None:
    """Python itself would go on, and exit with 0."""
    if not isinstance(death.exc_value, SystemExit):
        sys.excepthook(*death[:3])  # type: ignore[arg-type]
        os._exit(1)
    if code := _exit_code(death.exc_value):
        os._exit(code)


def _watch_threads() -> None:
    """Importing `threading` slows every fork by a tenth. CPython's takes its hook from _thread."""
    if hasattr(_thread, "_excepthook") and "threading" not in sys.modules:
        _thread._excepthook = _end_with_thread
    else:
        import threading

        threading.excepthook = _end_with_thread


class Launcher:
    def __init__(self, place: str, records: str, script: str) -> None:
        self.script, self.records = script, records
        if records != "-":
            sys.path.insert(0, _OWN_FOLDER)
            self.recorder = __import__("recorder").Recorder(records)
            del sys.modules["recorder"]  # The script may have a module of that name.
        with open(script, "rb") as source:
            self.code = compile(source.read(), script, "exec", dont_inherit=True)
        sys.path[:] = [each for each in sys.path if each != _OWN_FOLDER]
        folder = os.path.dirname(os.path.realpath(script))
        sys.path.insert(0 if place == "first" else len(sys.path), folder)
        _watch_threads()

    def run(self, arguments: list[str]) -> int:
        """Run the script as __main__, and return its exit code."""
        if self.records != "-":
            name, *arguments = arguments
            self.recorder.start(name, arguments)
        sys.argv = [self.script, *arguments]
        main = sys.modules["__main__"] = type(sys)("__main__")
        main.__dict__.update(__file__=self.script, __builtins__=sys.modules["builtins"])
        try:
            exec(self.code, main.__dict__)
        except SystemExit as stop:
            return _exit_code(stop)
        except BaseException as error:
            below_us = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(below_us), below_us)
            return 1
        return 0


if __name__ == "__main__":
    sys.exit(Launcher(*sys.argv[1:4]).run(sys.argv[4:]))
