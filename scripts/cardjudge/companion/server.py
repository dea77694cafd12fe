"""An HTTP server on loopback that accepts the extension's posts, and rejects web pages' posts."""

import threading
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from cardjudge.base.console import note, printable
from cardjudge.companion.post import MalformedPostError, Post, read_post, save

LARGEST_BODY = 64 << 20


class Listener(ThreadingHTTPServer):
    """Uses a thread per connection, since a browser may open a connection and send nothing."""

    request_queue_size = 128  # A contest's problems all come at once.

    def __init__(self, port: int, template: Path, announce: Callable[[Path, Post], None]) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.template = template
        self.announce = announce
        self.batches: Counter[str] = Counter()
        self.batch_ended = threading.Event()
        self.lock = threading.Lock()

    def handle_error(self, _request: Any, _address: Any) -> None:
        note("a connection broke off")


class _Handler(BaseHTTPRequestHandler):
    server: Listener
    timeout = 10

    def log_message(self, *_arguments: Any) -> None:
        """Disable the default request log, since the listener prints its own line for each post."""

    def _reply(self, status: HTTPStatus, refusal: str = "") -> None:
        if refusal:
            note(f"refused a post: {refusal}")
        body = printable(refusal).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdigit()):
            return self._reply(HTTPStatus.LENGTH_REQUIRED, "it has no Content-Length")
        if len(length) > 18 or int(length) > LARGEST_BODY:
            return self._reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "it is over 64 MiB")
        body = self.rfile.read(int(length))
        if (origin := self.headers.get("Origin", "")).lower().startswith(("http:", "https:")):
            return self._reply(HTTPStatus.FORBIDDEN, f"it comes from the web page {origin[:100]}")
        if self.headers.get_content_type() != "application/json":
            return self._reply(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "expected application/json")
        try:
            post = read_post(body)
            with self.server.lock:
                folder = save(post, self.server.template)
                self.server.announce(folder, post)
        except MalformedPostError as error:
            return self._reply(HTTPStatus.BAD_REQUEST, str(error))
        except OSError as error:
            return self._reply(HTTPStatus.INTERNAL_SERVER_ERROR, f"cannot save it: {error}")
        self._reply(HTTPStatus.OK)
        with self.server.lock:
            self.server.batches[post.batch[0]] += 1
            if self.server.batches[post.batch[0]] >= post.batch[1]:
                self.server.batch_ended.set()
        return None
