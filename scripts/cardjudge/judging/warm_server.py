"""Runs one Python script many times, by forking an interpreter that has already started.

Usage: warm_server.py MOST_OUTPUT_BYTES, and then the words that launcher.py takes. It reads lists
of jobs from standard input, with marshal. A job is (arguments, input path, output path). For each
list it prints one line, with a word for each job: the exit code, a comma, and 1 if the input was
left unread or else 0.

If a run is slow, is killed, prints too much or leaves a file, the server ends after the replies so
far. This file imports as little as it can, since the script sees what it has imported.
"""

import atexit
import gc
import marshal
import os
import select
import sys
import time

# A longer run gains nothing from a quick start, so it is left to a fresh process and its limits.
_MOST_SECONDS = 1
_SIGKILL = 9
_STANDARD_FOLDER = os.path.dirname(os.__file__)


def _is_standard(name: str) -> bool:
    """Other libraries are not loaded ahead, since they may keep state, such as numpy's seed."""
    path = getattr(sys.modules[name], "__file__", None) or _STANDARD_FOLDER
    return name.partition(".")[0] in sys.stdlib_module_names and path.startswith(_STANDARD_FOLDER)


class _Server:
    def __init__(self, most_bytes: str, *launch: str) -> None:
        self.most_bytes = int(most_bytes)
        self.launcher = __import__("launcher").Launcher(*launch)
        del sys.modules["launcher"]  # The script may have a module of that name.
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        # Children name the standard modules that they had to import.
        self.imports_out, self.imports_in = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)

    def _finish(self, modules_before: int) -> None:
        """Do what Python does at its exit, as far as that can print anything."""
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        atexit._run_exitfuncs()
        added = list(sys.modules)[modules_before:]
        if standard := list(filter(_is_standard, added)):
            os.write(self.imports_in, f"{' '.join(standard)} ".encode())
        if not getattr(sys.stdout, "closed", False):
            sys.stdout.flush()
        # A file that the script never closed is flushed when it is freed.
        sys.stdout = sys.__stdout__
        for name in ("__main__", *added):
            del sys.modules[name]
        gc.collect()
        if sys.stdout and not sys.stdout.closed:
            sys.stdout.flush()

    def _be_child(self, arguments: list[str], source: int, sink: int) -> None:
        code = 1
        try:
            os.dup2(source, 0)
            os.dup2(sink, 1)
            modules_before = len(sys.modules)
            scripts_code = self.launcher.run(arguments)
            self._finish(modules_before)
            code = scripts_code
        finally:
            os._exit(code)

    def _save_output(self, pipe: int, path: str) -> bool:
        """Copy what the child prints until it ends. False if it passes a limit first."""
        deadline, room = time.monotonic() + _MOST_SECONDS, self.most_bytes
        with open(path, "wb") as file:
            while room >= 0 and (seconds := deadline - time.monotonic()) > 0:
                if select.select([pipe], [], [], seconds)[0]:
                    if not (chunk := os.read(pipe, 1 << 16)):
                        return True
                    room -= file.write(chunk)
        return False

    def _import_what_children_needed(self) -> None:
        if select.select([self.imports_out], [], [], 0)[0]:
            for name in os.read(self.imports_out, 1 << 16).decode().split():
                __import__(name)
            sys.stdout.flush()
            gc.freeze()  # So that a child's garbage collection leaves these objects alone.

    def _run(self, arguments: list[str], input_path: str, output: str) -> tuple[int, bool] | None:
        source = os.open(input_path, os.O_RDONLY)
        # The child keeps `sink` open beside its standard output, so the pipe ends with the child.
        pipe, sink = os.pipe()
        if (child := os.fork()) == 0:
            self._be_child(arguments, source, sink)
        os.close(sink)
        if not (has_ended := self._save_output(pipe, output)):
            os.kill(child, _SIGKILL)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        is_unread = os.lseek(source, 0, os.SEEK_CUR) == 0 < os.fstat(source).st_size
        os.close(source)
        os.close(pipe)
        self._import_what_children_needed()
        return (code, is_unread) if has_ended and code >= 0 and not os.listdir() else None

    def serve(self) -> None:
        gc.freeze()
        while self.requests.peek():
            jobs, replies = marshal.load(self.requests), []
            for job in jobs:
                if not (reply := self._run(*job)):
                    break
                replies.append(reply)
            self.replies.write(b" ".join(b"%d,%d" % reply for reply in replies) + b"\n")
            self.replies.flush()
            if len(replies) < len(jobs):
                return


if __name__ == "__main__":
    _Server(*sys.argv[1:]).serve()
