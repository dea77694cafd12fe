"""Just enough of Chromium's DevTools protocol to use a page as a person would."""

import json
import os
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardjudge.testing import PATIENCE_SECONDS

_KEY_CODES = {
    "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "PageUp": 33, "PageDown": 34, "End": 35,
    "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
}  # fmt: skip
_FLAGS = (
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
)  # fmt: skip


class Tab:
    def __init__(self, connection: socket.socket) -> None:
        self._connection, self._unread, self._calls = connection, b"", 0
        self._session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def _next_message(self) -> Any:
        while b"\0" not in self._unread:
            chunk = self._connection.recv(1 << 20)
            if not chunk:
                raise EOFError("the browser has ended")
            self._unread += chunk
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def call(self, method: str, **parameters: object) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": parameters} | self._session
        self._connection.sendall(json.dumps(request).encode() + b"\0")
        while (message := self._next_message()).get("id") != self._calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def value(self, script: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["result"])
        return reply["result"].get("value")

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Waits for the page that the block leads to."""
        start = len(self.events)
        yield
        while not any(each.get("method") == "Page.frameNavigated" for each in self.events[start:]):
            self.events.append(self._next_message())
        self.value(
            "new Promise(done => { const look = () => document.readyState === 'complete'"
            " ? setTimeout(done) : setTimeout(look, 10); look(); })"
        )

    def open(self, address: str, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        for each in ("about:blank", address):
            with self.loading():
                self.call("Page.navigate", url=each)

    def press(self, *keys: str, control: bool = False) -> None:
        for key in keys:
            event = {"key": key, "windowsVirtualKeyCode": _KEY_CODES[key]}
            for kind in ("rawKeyDown", "keyUp"):
                self.call(
                    "Input.dispatchKeyEvent", type=kind, modifiers=2 if control else 0, **event
                )

    def click(self, selector: str) -> None:
        x, y = self.value(
            f"{{ const box = document.querySelector({selector!r}).getBoundingClientRect();"
            "[box.x + box.width / 2, box.y + box.height / 2] }"
        )
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)


@contextmanager
def chromium_tab() -> Iterator[Tab]:
    ours, theirs = socket.socketpair()
    ours.settimeout(PATIENCE_SECONDS)
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # It does not start otherwise.
    with ours, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # It reads the protocol from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&0 </dev/null >/dev/null 2>&1', "sh", "chromium"]
        with theirs:
            flags = [*_FLAGS, *as_root, f"--user-data-dir={profile}"]
            process = subprocess.Popen([*command, *flags], stdin=theirs.fileno())
        try:
            yield Tab(ours)
        finally:
            process.terminate()
            process.wait()
