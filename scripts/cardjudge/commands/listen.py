"""`cardjudge listen`"""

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
        "Save each problem that Competitive Companion sends as a folder below this one."
    )
    parser.add_argument(
        "--port",
        type=int,
        default=27121,
        metavar="N",
        help="on loopback (27121); 0 takes a free one",
    )
    parser.add_argument("--once", action="store_true", help="end after one problem or contest")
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
            # A problem that is being saved is finished, and no other begun.
            listener.lock.acquire()
        listener.shutdown()
    return 0
