"""`cardjudge listen`: receive problems from the Competitive Companion browser extension."""

import threading
from pathlib import Path

from cardjudge.base.config import load_config
from cardjudge.base.console import printable
from cardjudge.base.errors import UserError
from cardjudge.base.places import TEMPLATE
from cardjudge.commands.frame import Parser
from cardjudge.companion.post import Post
from cardjudge.companion.server import Listener


def announce(folder: Path, post: Post) -> None:
    print(f"{printable(str(folder))}/: {post.summary}")


def main(words: list[str]) -> int:
    parser = Parser(
        "Save each problem that Competitive Companion sends in a new subfolder of this folder."
    )
    parser.add_argument(
        "--port",
        type=int,
        default=27121,
        metavar="N",
        help="port to listen on at 127.0.0.1 (default: 27121); 0 picks a free port",
    )
    parser.add_argument("--once", action="store_true", help="exit after one problem or contest")
    arguments = parser.parse_args(words)
    if not 0 <= arguments.port <= 65535:
        parser.error(f"--port is {arguments.port}; expected 0 to 65535")
    template = load_config().template or TEMPLATE / "starter.cpp"
    try:
        listener = Listener(arguments.port, template, announce)
    except OSError as error:
        raise UserError(
            f"cannot listen on port {arguments.port}: {error.strerror}; give another --port"
        ) from None
    with listener:
        print(
            f"listening on port {listener.server_port}; click the extension's + on a problem "
            "or a contest"
        )
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        try:
            (listener.batch_ended if arguments.once else threading.Event()).wait()
        finally:
            # Wait for a save in progress, and keep the lock so that no new save starts.
            listener.lock.acquire()
        listener.shutdown()
    return 0
